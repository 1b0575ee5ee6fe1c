import BoltJobs

extension Rule {
  /// A plate may be a floor plan, which has no need of it.
  static let noGeoreferencing = Rule(
    name: "no-georeferencing", severity: .warning,
    summary: "Address points cannot reach a cell, for want of georeferencing"
  ) { binder in
    guard binder.hasAddressFile else { return [] }
    return binder.findingsOnPages { sheet, page in
      guard binder.isCell(sheet), page.georeference == nil, binder.sheets[sheet].info.isWhole else { return nil }
      return Finding(
        "\(page.georeferenceProblem ?? "it has no georeferencing"), so no address point is found on it",
        fix: "Export it with georeferencing, or run `bolt place`.")
    }
  }
}

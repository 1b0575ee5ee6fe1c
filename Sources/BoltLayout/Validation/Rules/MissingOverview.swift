import BoltBase

extension Rule {
  static let missingOverview = Rule(name: "missing-overview", severity: .error, summary: "There is no overview") {
    binder in
    guard binder.lacksOverview else { return [] }
    let wanted = binder.expectedOverview
    let fix =
      if let likely = binder.fileLinkingToMostSheets ?? wanted.closest(among: binder.sheets.map(\.file)) {
        "If \(likely) is the overview, rename it, or set overview = \(likely) under [binder] in bolt.ini."
      } else {
        "Export the index map as \(wanted), or name it with overview under [binder] in bolt.ini."
      }
    return [Finding("the overview, \(wanted), is missing", fix: fix)]
  }
}

extension Inspection {
  /// The first with links to at least half the binder.
  fileprivate var fileLinkingToMostSheets: String? {
    let linkCounts = links.filter { $0.target != nil && $0.target != $0.sheet }.map(\.sheet).tally
    let hubs = linkCounts.filter { $0.value * 2 >= sheets.count }.keys
    return hubs.min().map { sheets[$0].file }
  }
}

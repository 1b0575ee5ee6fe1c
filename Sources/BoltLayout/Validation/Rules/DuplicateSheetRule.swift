extension Rule {
  static let duplicateSheet = Rule(
    name: "duplicate-sheet", severity: .error,
    summary: "Two sheets draw the same map, or their names differ only by case"
  ) { binder in
    let twins = DuplicateSheet.caseTwins(in: binder)
    // Twins that also draw the same map get one finding.
    let copies = binder.duplicates.filter { pair in
      !twins.contains { $0.contains(pair.copy) && $0.contains(pair.original) }
    }
    return twins.flatMap { findings(forTwins: $0, in: binder) } + copies.map { $0.finding(in: binder) }
  }

  private static func findings(forTwins twins: [Int], in binder: Inspection) -> [Finding] {
    let first = binder.sheets[twins[0]].file
    let finding = Finding(
      "its name differs from \(first) only by case, so Dropbox and Windows keep just one of the two",
      fix: "Delete or rename one of them.")
    return twins.dropFirst().map { finding.on(binder.sheets[$0]) }
  }
}

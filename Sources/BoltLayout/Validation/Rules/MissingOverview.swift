import BoltBase

extension Rule {
  static let missingOverview = Rule(name: "missing-overview", severity: .error, summary: "There is no overview") {
    binder in
    guard binder.lacksOverview else { return [] }
    let wanted = binder.expectedOverview
    let fix =
      if let likely = binder.series.hub.map({ binder.sheets[$0].file })
        ?? wanted.closest(among: binder.sheets.map(\.file))
      {
        "If \(likely) is the overview, rename it, or set overview = \(likely) under [binder] in bolt.ini."
      } else {
        "Export the index map as \(wanted), or name it with overview under [binder] in bolt.ini. `bolt update` draws one for a book that has none."
      }
    return [Finding("the overview, \(wanted), is missing", fix: fix)]
  }
}

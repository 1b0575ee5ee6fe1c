import BoltCore
import BoltModel

extension Rule {
  static let missingOverview = Rule(name: "missing-overview", severity: .error, summary: "There is no overview") {
    binder in
    guard binder.atlas.overview == nil, !binder.atlas.isLoneFile else { return [] }
    let wanted = binder.overviewName ?? "grid.pdf"
    let linking = binder.links.filter { $0.target != nil && $0.target != $0.sheet }.map(\.sheet).tally.filter {
      $0.value * 2 >= binder.sheets.count
    }.keys.min()
    let likely = linking.map { binder.sheets[$0].file } ?? wanted.closest(among: binder.sheets.map(\.file))
    let fix = likely.map { "If \($0) is the overview, rename it, or set overview = \($0) under [binder] in bolt.ini." }
    return [
      Finding(
        "the overview, \(wanted), is missing",
        fix: fix ?? "Export the index map as \(wanted), or name it with overview under [binder] in bolt.ini.")
    ]
  }
}

import BoltCore
import BoltModel

extension Rule {
  static let gridGap = Rule(
    name: "grid-gap", severity: .info, summary: "A cell has no sheet, which is normal at a town's edge"
  ) { binder in
    guard let scheme = binder.atlas.grid.scheme, let (columns, rows) = binder.atlas.grid.extent,
      !binder.atlas.isLoneFile
    else { return [] }
    let reported = Set(
      binder.links.filter { $0.outcome == .missingFile }.compactMap(\.wantedName) + binder.misnamed.values)
    let taken = binder.atlas.grid.sheetAt
    // Only gaps that touch a sheet: the far corners of an odd-shaped county are not worth a line each.
    let gaps = Set(
      taken.keys.flatMap { place in Direction.allCases.map { place.moved($0.step.columns, $0.step.rows) } }
    )
    .filter { taken[$0] == nil && columns.contains($0.column) && rows.contains($0.row) }
    return gaps.sorted { ($0.row, $0.column) < ($1.row, $1.column) }.compactMap(scheme.name).filter {
      !reported.contains($0)
    }.map { name in
      var finding = Finding(
        "the cell \(name) has no sheet", fix: "Export \(name).pdf if there is anything to map there.")
      finding.sheet = name
      return finding
    }
  }
}

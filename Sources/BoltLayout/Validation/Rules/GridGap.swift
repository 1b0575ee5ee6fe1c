import BoltBase

extension Rule {
  static let gridGap = Rule(
    name: "grid-gap", severity: .info, summary: "A cell has no sheet, which is normal at a town's edge"
  ) { binder in
    guard let naming = binder.series.grid.naming, !binder.series.isLoneFile else { return [] }
    let brokenTargets = binder.links.filter { $0.outcome == .missingFile }.compactMap(\.wantedName)
    let reportedElsewhere = Set(brokenTargets + binder.misnamed.values)
    return binder.series.grid.gaps.compactMap(naming.name).filter { !reportedElsewhere.contains($0) }.map { name in
      Finding("the cell \(name) has no sheet", fix: "Export \(name).pdf if there is anything to map there.")
        .onMissingSheet(name)
    }
  }
}

extension Grid {
  /// Row by row. Only those that touch a sheet: the far corners of an odd-shaped county are not worth a line each.
  fileprivate var gaps: [GridPlace] {
    guard let (columns, rows) = extent else { return [] }
    let neighbors = sheetAt.keys.flatMap { place in
      Direction.allCases.map { place.moved($0.step.columns, $0.step.rows) }
    }
    let empty = neighbors.distinct.filter { sheetAt[$0] == nil && columns.contains($0.column) && rows.contains($0.row) }
    return empty.sorted { ($0.row, $0.column) < ($1.row, $1.column) }
  }
}

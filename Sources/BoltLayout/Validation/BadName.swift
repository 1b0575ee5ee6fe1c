import BoltBase

enum BadName {
  /// The name that each misnamed sheet should have.
  static func find(in binder: LinkedSheets) -> [Int: String] {
    let series = binder.series
    guard let naming = series.grid.naming else { return [:] }
    let openedFromOverview = Set(binder.links.filter { $0.sheet == series.overview }.compactMap(\.target))
    let openedFromOthers = Set(binder.links.filter { $0.sheet != series.overview }.compactMap(\.target))
    let linkedAsPlates = openedFromOthers.subtracting(openedFromOverview)
    var found: [Int: String] = [:]
    for sheet in binder.counted where series.kind(of: sheet) == .plate && !linkedAsPlates.contains(sheet) {
      found[sheet] = cellName(meantBy: binder.sheets[sheet], in: naming, of: series)
    }
    return found
  }

  private static func cellName(meantBy sheet: Sheet, in naming: CellNaming, of series: MapSeries) -> String? {
    guard let name = CellName(sheet.file.fileName.withoutExtension.trimmed) else { return nil }
    let right = naming.name(letters: name.letters, number: name.number)
    guard right != sheet.name else { return nil }
    let hasOwnPrefix = !name.form.prefix.isEmpty && name.form.prefix != naming.form.prefix
    guard hasOwnPrefix else { return right }
    // "Detail B2" beside B2, and "Building 5A", are plates.
    let isPlate = series.index(of: right) != nil || name.form.numberFirst
    return isPlate ? nil : right
  }
}

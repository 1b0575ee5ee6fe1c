import BoltBase
import BoltJobs
import BoltPlaces

/// All that placing needs of a sheet's first page, which is far less than its content.
struct SheetEvidence {
  let sheet: Sheet
  let page: MapPage
  let lines: LineWork
  let houses: [PageAddresses.House]
  /// Other sheets' names on its map.
  let printedNames: [Label]
  /// From the last time, if its drawing is the same.
  var earlier: Placement? { sheet.placement }
  var ownGeoreference: Georeference? { sheet.isGeoreferencedByPlacement ? nil : page.georeference }

  /// Enough to restore its georeferencing from.
  var anchorPoints: [Point] { page.frame.corners + [page.frame.center] }

  /// A line that this many different maps draw at the same place of the page is a legend's or an arrow's.
  private static let fewestSharingFurniture = 3, mostSampledForFurniture = 40

  /// `content` is that of a sheet's first page.
  static func all(of sheets: [Sheet], content: (Sheet) throws -> PageContent, onProgress: (Int) -> Void) throws
    -> [SheetEvidence]
  {
    var counts: [LineKey: Int] = [:]
    for sheet in sheets.distinct(by: \.drawingHash).sample(mostSampledForFurniture) {
      for key in Set(try content(sheet).strokes.filter { !$0.points.isEmpty }.map(LineKey.init)) {
        counts[key, default: 0] += 1
      }
    }
    let furniture = Set(counts.filter { $0.value >= fewestSharingFurniture }.keys)
    let names = Set(sheets.map(\.name))
    return try sheets.enumerated().map { done, sheet in
      defer { onProgress(done + 1) }
      let page = MapPage(sheet.info.pages[0], number: 1, of: sheet)
      let content = try content(sheet)
      let addresses = try PageAddresses(page, content: content)
      return SheetEvidence(
        sheet: sheet, page: page, lines: LineWork(content, on: page, addresses: addresses, furniture: furniture),
        houses: addresses.houses,
        printedNames: content.labels.filter { $0.zone == .map && $0.text != sheet.name && names.contains($0.text) })
    }
  }
}

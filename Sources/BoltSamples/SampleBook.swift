import BoltCore
import BoltModel
import BoltSystem

/// A map book of the made-up town: an overview, cells and plates.
package struct SampleBook: Sendable {
  package var rows = ["AA", "A", "B"], columns = 4
  /// Cells without a sheet.
  package var gaps: Set<String> = ["AA4"]
  package var paper = Rect(0, 0, 792, 612)
  package var hasPlates = true, hasLinks = true, isGeoreferenced = true
  /// Heavy, dense sheets like QGIS's, for benchmarks.
  package var isHeavy = false
  package var year = 2026
  /// Names a cell from its row and column, both counted from 0, in place of `rows`.
  package var naming: (@Sendable (Int, Int) -> String)?

  private static let metersPerPoint = 0.53

  package init() {}

  /// About this many heavy tabloid sheets, every one different.
  package init(sheets: Int) {
    let letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ".map(String.init)
    columns = max(1, Double(sheets).squareRoot().rounded(.up).whole)
    rows = Array(
      (letters + letters.flatMap { first in letters.map { first + $0 } }).prefix((sheets + columns - 1) / columns))
    (paper, isHeavy, hasPlates) = (Rect(0, 0, 1224, 792), true, false)
    gaps = Set((sheets..<rows.count * columns).map { name(row: $0 / columns, column: $0 % columns) })
  }

  package var frame: Rect { Rect(36, 56, paper.width - 36, paper.height - 52) }
  private var cellSize: Point { Point(frame.width, frame.height) * Self.metersPerPoint }
  package var area: Rect { Rect(0, 0, cellSize.x * Double(columns), cellSize.y * Double(rows.count)) }

  package var town: Town {
    let lake = Rect(
      around: Point(area.x1 - cellSize.x * 0.35, cellSize.y * 0.25), width: cellSize.x * 2, height: cellSize.y * 2.1)
    return isHeavy
      ? Town(frontage: 15)
      : Town(lake: gaps.isEmpty ? nil : lake, park: Rect(around: Point(560, 400), width: 150, height: 96))
  }

  package var cells: [(name: String, place: GridPlace)] {
    rows.indices.flatMap { row in (0..<columns).map { (name(row: row, column: $0), GridPlace(column: $0, row: row)) } }
      .filter { !gaps.contains($0.0) }
  }

  private func name(row: Int, column: Int) -> String { naming?(row, column) ?? rows[row] + String(column + 1) }

  private func area(of place: GridPlace) -> Rect {
    let corner = Point(cellSize.x * Double(place.column), cellSize.y * Double(place.row))
    return Rect(corner.x, corner.y, corner.x + cellSize.x, corner.y + cellSize.y)
  }

  private var plates: [(name: String, area: Rect)] {
    guard hasPlates else { return [] }
    return [("Plate1", GridPlace(column: 0, row: 1)), ("Plate2", GridPlace(column: columns - 2, row: rows.count - 1))]
      .map { name, place in
        (
          name,
          Rect(around: area(of: place).center + Point(50, 20), width: cellSize.x * 0.45, height: cellSize.y * 0.45)
        )
      }
  }

  package var sheetNames: [String] { ["grid"] + cells.map(\.name) + plates.map(\.name) }

  package func page(_ sheet: String) -> PageDraft {
    if sheet == "grid" { return overview }
    let all = cells
    let place = all.first { $0.name == sheet }?.place
    let shown = place.map(area(of:)) ?? plates.first { $0.name == sheet }?.area ?? area
    var painter = SheetPainter(town, area: shown, paper: paper, frame: frame)
    painter.paintRoads()
    painter.paintHouses(halos: isHeavy)
    painter.paintNames()
    for plate in plates where place != nil && shown.contains(plate.area.center) {
      let box = painter.toPage(plate.area)
      painter.page.color(fill: 0x1E4FA3, stroke: 0x1E4FA3, width: 1)
      painter.page.draw("[5 3] 0 d")
      painter.page.path(box.corners, "s [] 0 d")
      painter.page.text("See \(plate.name)", from: Point(box.x0 + 3, box.y0 - 4), size: 8)
      if hasLinks { painter.page.link(box, to: plate.name + ".pdf") }
    }
    let edges = [Direction.n, .e, .s, .w].compactMap { side in
      all.first { $0.place == place?.moved(side.step.columns, side.step.rows) }.map { (side, $0.name) }
    }
    painter.finish(
      title: "Heron Lake Fire Map Book - \(sheet)", edges: edges, year: year, isGeoreferenced: isGeoreferenced)
    return painter.page
  }

  private var overview: PageDraft {
    let scale = 1.06 * max(area.width / frame.width, area.height / frame.height)
    var painter = SheetPainter(
      town, area: Rect(around: area.center, width: frame.width * scale, height: frame.height * scale), paper: paper,
      frame: frame)
    painter.page.path(painter.toPage(area).corners, "h W n")
    if cells.count <= 600 { painter.paintRoads() }
    painter.page.color(fill: 0x1E4FA3, stroke: 0x1E4FA3, width: 1.2)
    for cell in cells {
      let box = painter.toPage(area(of: cell.place))
      painter.page.path(box.corners, "s")
      painter.page.text(cell.name, centeredAt: box.center, size: min(26, box.height / 3).rounded(places: 1))
      if hasLinks { painter.page.link(box, to: cell.name + ".pdf") }
    }
    painter.finish(title: "Heron Lake Fire Map Book - grid", edges: [], year: year, isGeoreferenced: isGeoreferenced)
    return painter.page
  }

  package func write(to folder: String) throws {
    for sheet in sheetNames {
      try Files.write(PDFDraft(page(sheet)).bytes, to: folder / (sheet + ".pdf"), durably: false)
    }
  }

  package var houses: [Town.House] { cells.flatMap { town.houses(in: area(of: $0.place)) } }
  package var hydrants: [Town.Hydrant] { cells.flatMap { town.hydrants(in: area(of: $0.place)) } }

  package var addressTable: String {
    Self.table("LON,LAT,NUMBER,STREET", houses.map { ($0.center, "\($0.number),\($0.street)") })
  }

  package var hydrantTable: String {
    Self.table(
      "Longitude,Latitude,ID,Flow,Status",
      hydrants.map { ($0.center, "\($0.id),\($0.flow),\($0.isInService ? "in service" : "out of service")") })
  }

  private static func table(_ header: String, _ rows: [(point: Point, cells: String)]) -> String {
    ([header]
      + rows.map { "\(Town.place(of: $0.point).lon.fixed(7)),\(Town.place(of: $0.point).lat.fixed(7)),\($0.cells)" })
      .map { $0 + "\n" }.joined()
  }
}

/// The contents of SamplePDFs, by path.
package func sampleFiles() -> [String: [UInt8]] {
  let book = SampleBook()
  let settings = "[binder]\nversion = 1\ntitle = Heron Lake\n"
  var files = ["addresses.csv": book.addressTable, "hydrants.csv": book.hydrantTable, "Maps/bolt.ini": settings]
    .mapValues { Array($0.utf8) }
  for sheet in book.sheetNames { files["Maps/\(sheet).pdf"] = PDFDraft(book.page(sheet)).bytes }

  var small = SampleBook()
  (small.rows, small.columns, small.gaps, small.hasPlates) = (["A", "B"], 3, [], false)
  var overview = small.page("grid")
  let wrong = ["A2": "A3.pdf", "B1": "/C/Users/gis/Maps/B1.pdf"]
  let boxes = overview.annotations
  overview.annotations = zip(small.cells, boxes).map { cell, link in
    wrong[cell.name].map { link.replacing("(\(cell.name).pdf)", with: "(\($0))") } ?? link
  }
  files["Broken/grid.pdf"] = PDFDraft(overview).bytes
  for sheet in ["A1", "A2", "A3", "B1"] { files["Broken/\(sheet).pdf"] = PDFDraft(small.page(sheet)).bytes }
  files["Broken/B2.pdf"] = Array(PDFDraft(small.page("B2")).bytes.prefix(9000))
  return files
}

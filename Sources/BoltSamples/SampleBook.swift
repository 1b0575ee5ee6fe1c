import BoltBase
import BoltLayout
import BoltSystem

/// The made-up town as a GIS would export it, with labels that Bolt has to infer from: an overview, cells and plates.
package struct SampleBook: Sendable {
  package var rows = ["AA", "A", "B"]
  package var columns = 4
  /// Cells without a sheet.
  package var gaps: Set<String> = ["AA4"]
  package var paper = Rect(0, 0, 792, 612)
  package var hasPlates = true
  package var hasLinks = true
  package var isGeoreferenced = true
  /// Heavy, dense sheets like QGIS's, for benchmarks.
  var isHeavy = false
  package var year = 2026
  /// Names a cell from its row and column, both counted from 0, in place of `rows`.
  package var naming: (@Sendable (Int, Int) -> String)?

  private static let metersPerPoint = 0.53
  private static let tabloid = Rect(0, 0, 1224, 792)
  /// In points.
  private static let sideMargin = 36.0, topMargin = 56.0, bottomMargin = 52.0
  /// A plate's width and height, as a share of a cell's.
  private static let plateShare = 0.45
  /// From the center of a plate's cell to its own, in meters.
  private static let plateOffset = Point(50, 20)
  /// The overview shows this many times the width or height of the town.
  private static let overviewRoom = 1.06
  /// An overview of more cells has no roads.
  private static let mostCellsWithRoads = 600

  package init() {}

  /// About this many heavy tabloid sheets, every one different.
  package init(sheets: Int) {
    let letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ".map(String.init)
    columns = max(1, Double(sheets).squareRoot().rounded(.up).whole)
    let twoLetters = letters.flatMap { first in letters.map { first + $0 } }
    let rowCount = (sheets + columns - 1) / columns
    rows = Array((letters + twoLetters).prefix(rowCount))
    paper = Self.tabloid
    isHeavy = true
    hasPlates = false
    gaps = Set((sheets..<rows.count * columns).map { name(row: $0 / columns, column: $0 % columns) })
  }

  var frame: Rect {
    Rect(Self.sideMargin, Self.topMargin, paper.width - Self.sideMargin, paper.height - Self.bottomMargin)
  }
  private var cellSize: Point { Point(frame.width, frame.height) * Self.metersPerPoint }
  var area: Rect { Rect(0, 0, cellSize.x * Double(columns), cellSize.y * Double(rows.count)) }

  var town: Town {
    if isHeavy { return Town(frontage: 15) }
    // The lake covers the top right corner, which is why the cell there has no sheet.
    let lakeCenter = Point(area.x1 - cellSize.x * 0.35, cellSize.y * 0.25)
    let lake = Rect(around: lakeCenter, width: cellSize.x * 2, height: cellSize.y * 2.1)
    let park = Rect(around: Point(560, 400), width: 150, height: 96)
    return Town(lake: gaps.isEmpty ? nil : lake, park: park)
  }

  package var cells: [(name: String, place: GridPlace)] {
    let places = rows.indices.flatMap { row in (0..<columns).map { GridPlace(column: $0, row: row) } }
    let all = places.map { (name: name(row: $0.row, column: $0.column), place: $0) }
    return all.filter { !gaps.contains($0.name) }
  }

  private func name(row: Int, column: Int) -> String { naming?(row, column) ?? rows[row] + String(column + 1) }

  private func area(of place: GridPlace) -> Rect {
    let corner = Point(cellSize.x * Double(place.column), cellSize.y * Double(place.row))
    return Rect(corner.x, corner.y, corner.x + cellSize.x, corner.y + cellSize.y)
  }

  private var plates: [(name: String, area: Rect)] {
    guard hasPlates else { return [] }
    return [
      ("Plate1", area(ofPlateIn: GridPlace(column: 0, row: 1))),
      ("Plate2", area(ofPlateIn: GridPlace(column: columns - 2, row: rows.count - 1))),
    ]
  }

  private func area(ofPlateIn place: GridPlace) -> Rect {
    let size = cellSize * Self.plateShare
    return Rect(around: area(of: place).center + Self.plateOffset, width: size.x, height: size.y)
  }

  package var sheetNames: [String] { ["grid"] + cells.map(\.name) + plates.map(\.name) }

  package func page(_ sheet: String) -> PageDraft {
    if sheet == "grid" { return overview }
    let place = cells.first { $0.name == sheet }?.place
    let shown = place.map(area(of:)) ?? plates.first { $0.name == sheet }?.area ?? area
    var painter = SheetPainter(town, area: shown, paper: paper, frame: frame)
    painter.paintRoads()
    painter.paintHouses(halos: isHeavy)
    painter.paintHydrants()
    painter.paintRoadNames()
    painter.paintPlaceNames()
    for plate in plates where place != nil && shown.contains(plate.area.center) {
      painter.paintPlate(plate.name, area: plate.area, isLinked: hasLinks)
    }
    let edges = place.map(neighbors) ?? []
    painter.finish(title: title(of: sheet), edges: edges, year: year, isGeoreferenced: isGeoreferenced)
    return painter.page
  }

  private func neighbors(of place: GridPlace) -> [(Direction, String)] {
    let cells = cells
    return [Direction.n, .e, .s, .w].compactMap { side in
      let beside = place.moved(side.step.columns, side.step.rows)
      return cells.first { $0.place == beside }.map { (side, $0.name) }
    }
  }

  private func title(of sheet: String) -> String { "Heron Lake Fire Map Book - \(sheet)" }

  private var overview: PageDraft {
    let scale = Self.overviewRoom * max(area.width / frame.width, area.height / frame.height)
    let shown = Rect(around: area.center, width: frame.width * scale, height: frame.height * scale)
    var painter = SheetPainter(town, area: shown, paper: paper, frame: frame)
    painter.clip(to: area)
    if cells.count <= Self.mostCellsWithRoads { painter.paintRoads() }
    painter.paintGrid(cells.map { ($0.name, area(of: $0.place)) }, isLinked: hasLinks)
    painter.finish(title: title(of: "grid"), edges: [], year: year, isGeoreferenced: isGeoreferenced)
    return painter.page
  }

  package func write(to folder: String) throws {
    for sheet in sheetNames {
      try Files.write(PDFDraft(page(sheet)).bytes, to: folder / (sheet + ".pdf"), durably: false)
    }
  }

  package var houses: [Town.House] { cells.flatMap { town.houses(in: area(of: $0.place)) } }
  package var hydrants: [Town.Hydrant] { cells.flatMap { town.hydrants(in: area(of: $0.place)) } }
}

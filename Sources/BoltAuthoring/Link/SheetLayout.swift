import BoltBase
import BoltJobs
import BoltLayout
import BoltTables

/// What tells where a binder's sheets lie.
package enum SheetLayout {
  /// Georeferencing, or `bolt place`.
  case measured
  /// A layer with a named shape for each sheet. `rect` is where its cells lie on an overview without georeferencing.
  /// The options' id column holds the sheets' names.
  case index(path: String, options: TableOptions, rect: Rect?)
  /// A rectangle on the overview, divided evenly.
  case table(rect: Rect, rows: String, columns: String)

  /// A link to be made.
  struct Box: Equatable {
    let sheet: Int
    let target: Int
    let rect: Rect
  }

  /// The cells' boxes on the overview, then the plates' boxes on the cells.
  func boxes(in series: MapSeries, overview: Int) throws -> [Box] {
    guard let page = series.sheets[overview].firstPage else { return [] }
    var placer = BoxPlacer(series, overview: overview, page: page)
    switch self {
    case .measured: break
    case .table(let rect, let rows, let columns):
      let skipped = series.grid.naming?.skipped ?? ""
      let table = CellTable(
        rect: rect, rows: Self.expand(rows, skipping: skipped), columns: Self.expand(columns, skipping: skipped))
      placer.givenBoxes = try table.boxes(in: series)
    case .index(let path, let options, let rect):
      try placer.use(index: IndexLayer.outlines(in: path, options: options, series: series), filling: rect)
    }
    return placer.boxes()
  }
}

/// Lays the sheets' outlines on the overview and on one another.
private struct BoxPlacer {
  /// By sheet: places on the overview that need no outline.
  var givenBoxes: [Int: Rect] = [:]
  private let series: MapSeries
  private let overview: Int
  private let page: PageInfo
  /// By sheet.
  private var outlines: [Int: [LonLat]] = [:]
  private var toOverview: ((LonLat) -> Point)?

  /// In square points: a smaller box could not be tapped.
  private static let leastArea = 4.0
  /// A sheet that covers this share of a cell is no detail of it.
  private static let wholeCell = 0.95
  /// Besides the cell that holds most of a plate, any that holds this share of it links to it.
  private static let shareWorthALink = 0.25

  /// `page` is the overview's.
  init(_ series: MapSeries, overview: Int, page: PageInfo) {
    self.series = series
    self.overview = overview
    self.page = page
    toOverview = page.georeference?.point(of:)
    for (index, sheet) in series.sheets.enumerated() where index != overview && sheet.originalOfConflict == nil {
      guard let page = sheet.firstPage, let georeference = page.georeference else { continue }
      outlines[index] = page.frame.corners.map(georeference.place)
    }
  }

  /// `rect` is where the index's cells lie on the overview.
  mutating func use(index shapes: [Int: [LonLat]], filling rect: Rect?) throws {
    for (sheet, shape) in shapes where sheet != overview { outlines[sheet] = shape }
    if let rect {
      let corners = shapes.filter { series.kind(of: $0.key) == .cell }.flatMap(\.value)
      toOverview = Self.stretching(corners, over: rect)
    }
    guard toOverview != nil else {
      throw BoltError(
        series.sheets[overview].file, "it is not georeferenced, so the index cannot be laid on it",
        "Say where the cells lie on it with --rect X0,Y0,X1,Y1.")
    }
  }

  func boxes() -> [SheetLayout.Box] {
    // Where names say nothing and no sheet is georeferenced, every sheet of the index is a cell.
    let cells = series.grid.places.isEmpty ? outlines.keys.sorted() : series.grid.places.keys.sorted()
    var rects = givenBoxes
    for cell in cells where rects[cell] == nil { rects[cell] = box(of: cell, on: overview, by: toOverview) }
    let onPage = rects.filter { page.bounds.contains($0.value.center) }.compactMapValues {
      $0.intersection(page.bounds)
    }
    let cellBoxes = parted(onPage).sorted { $0.key < $1.key }.map { cell, rect in
      SheetLayout.Box(sheet: overview, target: cell, rect: rect)
    }
    let plates = series.sheets.indices.filter {
      rects[$0] == nil && series.kind(of: $0) == .plate && series.sheets[$0].originalOfConflict == nil
    }
    let plateBoxes = Dictionary(grouping: plates.flatMap { boxes(ofPlate: $0, on: cells) }, by: \.sheet)
    return cellBoxes
      + plateBoxes.sorted { $0.key < $1.key }.flatMap { cell, boxes in
        let rects = parted(Dictionary(uniqueKeysWithValues: boxes.map { ($0.target, $0.rect) }))
        return rects.sorted { $0.key < $1.key }.map { SheetLayout.Box(sheet: cell, target: $0, rect: $1) }
      }
  }

  /// Where a sheet lies on another: by its outline on the ground, or else by the plane that they share.
  private func box(of sheet: Int, on other: Int, by toPage: ((LonLat) -> Point)?) -> Rect? {
    guard let toPage, let outline = outlines[sheet] else { return series.footprint(of: sheet, on: other) }
    return Rect(enclosing: outline.map(toPage))
  }

  private func boxes(ofPlate plate: Int, on cells: [Int]) -> [SheetLayout.Box] {
    let parts = cells.compactMap { cell -> (box: SheetLayout.Box, share: Double)? in
      guard let page = series.sheets[cell].firstPage else { return nil }
      let toCell = page.georeference?.point(of:) ?? outlines[cell].map { Self.stretching($0, over: page.frame) }
      guard let whole = box(of: plate, on: cell, by: toCell) else { return nil }
      guard let part = whole.intersection(page.frame) else { return nil }
      guard part.area > Self.leastArea, part.area < Self.wholeCell * page.frame.area else { return nil }
      return (SheetLayout.Box(sheet: cell, target: plate, rect: part), part.area / whole.area)
    }
    let greatestShare = parts.map(\.share).max()
    return parts.filter { $0.share == greatestShare || $0.share >= Self.shareWorthALink }.map(\.box)
  }

  /// Sheets often overlap a little; their boxes meet halfway instead.
  private func parted(_ boxes: [Int: Rect]) -> [Int: Rect] {
    var parted = boxes
    func part(toward direction: Direction, start: WritableKeyPath<Rect, Double>, end: WritableKeyPath<Rect, Double>) {
      for (cell, box) in boxes {
        guard let neighbor = series.neighbors(of: cell)[direction], let other = boxes[neighbor] else { continue }
        let middle = (box[keyPath: start] + box[keyPath: end]) / 2
        guard other[keyPath: start] > middle, other[keyPath: start] < box[keyPath: end] else { continue }
        let halfway = (box[keyPath: end] + other[keyPath: start]) / 2
        parted[cell]?[keyPath: end] = halfway
        parted[neighbor]?[keyPath: start] = halfway
      }
    }
    part(toward: .e, start: \.x0, end: \.x1)
    part(toward: .s, start: \.y0, end: \.y1)
    return parted
  }

  /// Stands in for georeferencing: north is up, and these places just fill the rectangle.
  private static func stretching(_ places: [LonLat], over rect: Rect) -> (LonLat) -> Point {
    func flat(_ place: LonLat) -> Point { Point(place.lon, -place.lat) }
    let fit = Transform(from: Rect(enclosing: places.map(flat)), to: rect)
    return { fit(flat($0)) }
  }
}

extension SheetLayout {
  /// Bounds the list that a slip of the finger can ask for.
  private static let possibleNumbers = 0..<10_000

  /// `AA,A-E` as AA, A, B, C, D, E; `01-03` as 01, 02, 03. A range leaves out the letters that the book skips.
  package static func expand(_ list: String, skipping skipped: String = "") -> [String] {
    list.parts(",").map(\.trimmed).flatMap { item -> [String] in
      guard let (first, last) = item.cut(at: "-") else { return [item] }
      if let numbers = numbers(from: first, through: last) { return numbers }
      guard let letters = letters(from: first, through: last) else { return [item] }
      return letters.filter { !skipped.has($0.uppercased()) }
    }
  }

  private static func numbers(from first: String, through last: String) -> [String]? {
    guard let start = Int(first), let end = Int(last), [start, end].allSatisfy(possibleNumbers.contains) else {
      return nil
    }
    let digits = min(first.count, last.count)
    return stride(from: start, through: end, by: start <= end ? 1 : -1).map {
      String($0).leftPadded(to: digits, with: "0")
    }
  }

  private static func letters(from first: String, through last: String) -> [String]? {
    guard first.utf8.count == 1, last.utf8.count == 1 else { return nil }
    guard let start = first.utf8.first, let end = last.utf8.first else { return nil }
    return stride(from: start, through: end, by: start <= end ? 1 : -1).map { String(utf8: [$0]) }
  }
}

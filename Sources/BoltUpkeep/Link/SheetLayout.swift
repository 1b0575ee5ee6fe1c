import BoltCore
import BoltModel
import BoltTables

/// What tells where a binder's sheets lie.
package enum SheetLayout {
  case georeferencing
  /// A layer with a named shape for each sheet. `rect` is where its cells lie on an overview without georeferencing.
  case index(path: String, nameColumn: String?, rect: Rect?)
  /// A rectangle on the overview, divided evenly.
  case table(rect: Rect, rows: String, columns: String)

  struct Box {
    let sheet: Int, target: Int
    var rect: Rect
  }

  /// The cells' boxes on the overview, then the plates' boxes on the cells.
  func boxes(in atlas: Atlas, overview: Int) throws -> [Box] {
    guard let page = atlas.sheets[overview].firstPage else { return [] }
    var outlines: [Int: [LonLat]] = [:]
    var onOverview: [Int: Rect] = [:]
    for (sheet, facts) in atlas.sheets.enumerated() where sheet != overview && facts.originalOfConflict == nil {
      outlines[sheet] = facts.firstPage.flatMap { page in page.georeference.map { page.frame.corners.map($0.place) } }
    }
    var toOverview = page.georeference?.point(of:)
    switch self {
    case .georeferencing: break
    case .table(let rect, let rows, let columns):
      let skipped = atlas.grid.scheme?.skipped ?? ""
      onOverview = try Self.divide(
        rect, rows: Self.expand(rows, skipping: skipped), columns: Self.expand(columns, skipping: skipped), atlas: atlas
      )
    case .index(let path, let column, let rect):
      let shapes = try Self.readIndex(path, nameColumn: column, atlas: atlas)
      outlines.merge(shapes.filter { $0.key != overview }) { _, indexed in indexed }
      if let rect {
        let fit = Transform(
          from: Rect(enclosing: shapes.filter { atlas.kind(of: $0.key) == .cell }.values.flatMap { $0.map(Self.flat) }),
          to: rect)
        toOverview = { fit(Self.flat($0)) }
      }
      guard toOverview != nil else {
        throw BoltError(
          atlas.sheets[overview].file, "it is not georeferenced, so the index cannot be laid on it",
          "Say where the cells lie on it with --rect X0,Y0,X1,Y1.")
      }
    }
    // Where names say nothing and no sheet is georeferenced, every sheet of the index is a cell.
    let cells = atlas.grid.places.isEmpty ? outlines.keys.sorted() : atlas.grid.places.keys.sorted()
    for cell in cells where onOverview[cell] == nil {
      onOverview[cell] = toOverview.flatMap { place in outlines[cell].map { Rect(enclosing: $0.map(place)) } }
    }
    let onMap = onOverview.filter { page.bounds.contains($0.value.center) }.compactMapValues {
      $0.intersection(page.bounds)
    }
    let plates = outlines.keys.sorted().filter { onOverview[$0] == nil && atlas.kind(of: $0) == .plate }
    return Self.parted(onMap, grid: atlas.grid).sorted { $0.key < $1.key }.map {
      Box(sheet: overview, target: $0.key, rect: $0.value)
    }
      + plates.flatMap { Self.boxes(ofPlate: $0, cells: cells, outlines: outlines, atlas: atlas) }
  }

  private static func flat(_ place: LonLat) -> Point { Point(place.lon, -place.lat) }

  /// On the cell that holds most of the plate, and on any other that holds a quarter of it.
  private static func boxes(ofPlate plate: Int, cells: [Int], outlines: [Int: [LonLat]], atlas: Atlas) -> [Box] {
    let outline = outlines[plate] ?? []
    let shares = cells.compactMap { cell -> (box: Box, share: Double)? in
      guard let page = atlas.sheets[cell].firstPage, let own = outlines[cell] else { return nil }
      let fit = Transform(from: Rect(enclosing: own.map(flat)), to: page.frame)
      let whole = Rect(enclosing: outline.map { page.georeference?.point(of: $0) ?? fit(flat($0)) })
      // A sheet that shows as much as the cell is no detail of it.
      guard let rect = whole.intersection(page.frame), rect.area > 4, rect.area < 0.95 * page.frame.area else {
        return nil
      }
      return (Box(sheet: cell, target: plate, rect: rect), rect.area / whole.area)
    }
    let most = shares.map(\.share).max() ?? 0
    return shares.filter { $0.share == most || $0.share >= 0.25 }.map(\.box)
  }

  /// Sheets often overlap a little; their boxes meet halfway instead.
  private static func parted(_ boxes: [Int: Rect], grid: Grid) -> [Int: Rect] {
    var parted = boxes
    for (cell, box) in boxes {
      if let east = grid.neighbor(of: cell, .e), let other = boxes[east], other.x0 < box.x1, other.x0 > box.center.x {
        parted[cell]?.x1 = (box.x1 + other.x0) / 2
        parted[east]?.x0 = (box.x1 + other.x0) / 2
      }
      if let south = grid.neighbor(of: cell, .s), let other = boxes[south], other.y0 < box.y1, other.y0 > box.center.y {
        parted[cell]?.y1 = (box.y1 + other.y0) / 2
        parted[south]?.y0 = (box.y1 + other.y0) / 2
      }
    }
    return parted
  }

  private static func divide(_ rect: Rect, rows: [String], columns: [String], atlas: Atlas) throws -> [Int: Rect] {
    func key(_ name: String) -> String { CellName(name).map { "\($0.letters)\($0.number)" } ?? name.uppercased() }
    let sheets = Dictionary(
      atlas.sheets.indices.sorted { (atlas.kind(of: $0) == .cell ? 0 : 1) < (atlas.kind(of: $1) == .cell ? 0 : 1) }.map
      { (key(atlas.sheets[$0].name), $0) }
    ) { first, _ in first }
    let size = Point(rect.width / Double(columns.count), rect.height / Double(rows.count))
    var boxes: [Int: Rect] = [:]
    for (y, row) in rows.enumerated() {
      for (x, column) in columns.enumerated() {
        guard let sheet = sheets[key(row + column)] ?? sheets[key(column + row)] else { continue }
        boxes[sheet] = Rect(
          around: Point(rect.x0 + (Double(x) + 0.5) * size.x, rect.y0 + (Double(y) + 0.5) * size.y), width: size.x,
          height: size.y)
      }
    }
    guard !boxes.isEmpty else {
      throw BoltError(
        "--rows and --columns", "no sheet is named by one of each", "For A1 to C4, write --rows A-C --columns 1-4.")
    }
    return boxes
  }

  /// Without a named column, the one whose values name the most sheets is taken.
  private static func readIndex(_ path: String, nameColumn: String?, atlas: Atlas) throws -> [Int: [LonLat]] {
    let sheets = Dictionary(atlas.sheets.enumerated().map { ($1.name.lowercased(), $0) }) { first, _ in first }
    var byColumn: [String: [Int: [LonLat]]] = [:]
    try Table(path: path).read { row in
      let outline = row.outline ?? []
      guard outline.allSatisfy(\.isPossible) else {
        throw BoltError(
          path, "its coordinates are projected, not longitude and latitude", "Export it in WGS 84, or as a GeoPackage.")
      }
      let columns = try row.header.column(named: nameColumn, or: []).map { [$0] } ?? Array(row.header.names.indices)
      for column in columns where outline.count >= 3 {
        if let sheet = row[column].flatMap({ sheets[$0.lowercased()] }) {
          byColumn[row.header.names[column], default: [:]][sheet] = outline
        }
      }
    }
    guard let best = byColumn.sorted(by: { $0.key < $1.key }).least(by: { -$0.value.count }) else {
      throw BoltError(
        path, "it has no polygon that carries a sheet's name",
        "Export the index layer with its name field, and give that with --name-column.")
    }
    return best.value
  }

  /// `AA,A-E` as AA, A, B, C, D, E; `01-03` as 01, 02, 03. A range leaves out the letters that the book skips.
  package static func expand(_ list: String, skipping skipped: String = "") -> [String] {
    list.parts(",").map(\.trimmed).flatMap { item -> [String] in
      guard let (first, last) = item.cut(at: "-") else { return [item] }
      if let low = Int(first), let high = Int(last), (0..<10_000).contains(low), (0..<10_000).contains(high) {
        return stride(from: low, through: high, by: low <= high ? 1 : -1).map {
          String($0).leftPadded(to: min(first.count, last.count), with: "0")
        }
      }
      guard first.utf8.count == 1, last.utf8.count == 1, let low = first.utf8.first, let high = last.utf8.first else {
        return [item]
      }
      return stride(from: low, through: high, by: low <= high ? 1 : -1).map { String(utf8: [$0]) }.filter {
        !skipped.has($0.uppercased())
      }
    }
  }
}

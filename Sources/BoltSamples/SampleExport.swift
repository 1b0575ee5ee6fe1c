import BoltBase

/// The made-up town's book as a department might have inherited it: a PDF for each district, with overlapping detail
/// sheets, blank pages and a printed index, and with no links and no georeferencing.
package struct SampleExport: Sendable {
  package struct Map: Sendable {
    package let name: String
    /// The ground that it is for. Its frame shows more.
    package let area: Rect
    package let metersPerPoint: Double

    package var shown: Rect {
      Rect(around: area.center, width: frame.width * metersPerPoint, height: frame.height * metersPerPoint)
    }

    /// Where a point of the town lies on its page.
    package func point(of spot: Point) -> Point { Transform(from: shown, to: frame)(spot) }
  }

  package var columns = 2, rows = 1
  /// What the overview prints in place of a sheet's name.
  var misprints = ["1203": "1303"]
  /// Details that the book lacks, as it does where few people live.
  var gaps: Set<String> = ["1204"]
  /// Its roads are drawn so regularly that many blocks look just alike.
  package var isRepetitive = false
  package var town: Town {
    Town(park: Rect(around: Point(560, 400), width: 150, height: 96), unevenness: isRepetitive ? 0 : 6)
  }

  private static let paper = Rect(0, 0, 792, 612), frame = Rect(36, 56, 756, 560)
  /// In meters. A district has four.
  private static let section = Point(380, 266)
  /// Details are at 1:1700, but for each district's last.
  private static let detailScale = 0.6, otherDetailScale = 0.66, districtScale = 1.3

  package init() {}

  /// With about this many maps.
  package init(maps: Int) {
    columns = max(1, (Double(maps) / 5).squareRoot().whole)
    rows = max(1, maps / 5 / columns)
    (misprints, gaps) = ([:], [])
  }

  var area: Rect { Rect(0, 0, 2 * Self.section.x * Double(columns), 2 * Self.section.y * Double(rows)) }

  package var districts: [Map] {
    (0..<rows * columns).map { index in
      let corner = Point(2 * Self.section.x * Double(index % columns), 2 * Self.section.y * Double(index / columns))
      let area = Rect(enclosing: [corner, corner + Self.section * 2])
      return Map(name: "\(index + 11)00", area: area, metersPerPoint: Self.districtScale)
    }
  }

  func details(of district: Map) -> [Map] {
    let all = (0..<4).map { index in
      let corner =
        district.area.corners[0] + Point(Self.section.x * Double(index % 2), Self.section.y * Double(index / 2))
      return Map(
        name: district.name.dropLast() + String(index + 1), area: Rect(enclosing: [corner, corner + Self.section]),
        metersPerPoint: index == 3 ? Self.otherDetailScale : Self.detailScale)
    }
    return all.filter { !gaps.contains($0.name) }
  }

  package var maps: [Map] { districts.flatMap { [$0] + details(of: $0) } }

  /// CSV, with each road's line as well-known text.
  package var centerlines: String {
    let rows = town.roads(near: area).flatMap { road in
      town.lines(of: road, near: area).map { line in
        let places = line.map(Town.place).map { "\($0.lon.fixed(7)) \($0.lat.fixed(7))" }
        return "\(road.name),\"LINESTRING (\(places.joined(separator: ", ")))\"\n"
      }
    }
    return "name,WKT\n" + rows.joined()
  }

  /// By name.
  package var files: [String: [UInt8]] {
    var files = ["Book_Front.pdf": PDFDraft(overview).bytes, "Book_Index.pdf": index.bytes]
    let allDetails = districts.flatMap(details)
    for district in districts {
      var draft = PDFDraft(page(of: district, among: allDetails))
      draft.pages += details(of: district).map { page(of: $0, among: allDetails) }
      if !draft.pages.count.isMultiple(of: 2) { draft.pages.append(blankPage) }
      files["Book_\(district.name)_Series.pdf"] = draft.bytes
    }
    return files
  }

  private func page(of map: Map, among details: [Map]) -> PageDraft {
    let isDistrict = map.metersPerPoint == Self.districtScale
    var painter = SheetPainter(town, area: map.shown, paper: Self.paper, frame: Self.frame)
    painter.paintRoads()
    if !isDistrict { painter.paintHouses(halos: false) }
    painter.paintHydrantsAsGlyphs()
    painter.paintRoadNames()
    if isDistrict { painter.paintGrid(self.details(of: map).map { ($0.name, $0.area) }, isLinked: false) }
    let edges = [Direction.n, .e, .s, .w].compactMap { side in
      let step = Point(Double(side.step.columns) * map.area.width, Double(side.step.rows) * map.area.height)
      return (isDistrict ? districts : details).first { $0.area.contains(map.area.center + step) }.map {
        (side, $0.name)
      }
    }
    return finished(&painter, title: map.name, edges: edges)
  }

  private func finished(_ painter: inout SheetPainter, title: String, edges: [(Direction, String)] = []) -> PageDraft {
    painter.finish(title: "Heron Lake Map Book - \(title)", edges: edges, year: 2009, isGeoreferenced: false)
    return painter.page
  }

  /// It draws no roads, so only the names on it tell where it lies.
  private var overview: PageDraft {
    let scale = 1.06 * max(area.width / Self.frame.width, area.height / Self.frame.height)
    let shown = Map(name: "", area: area, metersPerPoint: scale).shown
    var painter = SheetPainter(town, area: shown, paper: Self.paper, frame: Self.frame)
    painter.paintGrid(districts.flatMap(details).map { (misprints[$0.name] ?? $0.name, $0.area) }, isLinked: false)
    painter.paintGrid(districts.map { ($0.name, $0.area) }, isLinked: false)
    return finished(&painter, title: "Overview")
  }

  private var blankPage: PageDraft {
    var page = PageDraft(width: Self.paper.width, height: Self.paper.height)
    page.text("This page is left blank.", centeredAt: Self.paper.center, size: 12)
    return page
  }

  private var index: PDFDraft {
    var page = PageDraft(width: Self.paper.width, height: Self.paper.height)
    for (row, road) in town.roads(near: area).prefix(30).enumerated() {
      let names = districts.filter { town.roads(near: $0.area).contains { $0.name == road.name } }.map(\.name)
      page.text(
        "\(road.name): see \(names.prefix(8).joined(separator: ", "))", from: Point(72, 72 + 16 * Double(row)), size: 11
      )
    }
    var notes = PageDraft(width: Self.paper.width, height: Self.paper.height)
    notes.text("Report any mistake in this book to the quartermaster.", from: Point(72, 72), size: 11)
    return PDFDraft(page, notes)
  }
}

@testable import BoltBase
@testable import BoltJobs
@testable import BoltLayout

extension Link {
  init(_ action: Action = .launch, to written: String?, page: Int? = nil, box: Rect = Rect(0, 0, 10, 10)) {
    self.init()
    self.action = action
    self.written = written
    targetPage = page
    rect = box
  }
}

extension Sheet {
  static let frame = Rect(0, 0, 1000, 1000)

  init(_ name: String, links: [Link] = [], pageCount: Int = 1) {
    self.init(name: name, file: name + ".pdf")
    var page = PageInfo()
    page.frame = Self.frame
    info.pages = Array(repeating: page, count: pageCount)
    if pageCount > 0 { info.pages[0].links = links }
  }

  /// Georeferenced near the equator, where a cell is a hundredth of a degree each way.
  init(_ name: String, at place: GridPlace) {
    self.init(name)
    let corners = Self.frame.corners
    let places = corners.map { corner in
      LonLat(lon: (Double(place.column) + corner.x / 1000) / 100, lat: -(Double(place.row) + corner.y / 1000) / 100)
    }
    info.pages[0].georeference = Georeference(points: corners, places: places, isGeographic: false)
  }
}

/// Cells drawn as text: "A1 A2 / B1 B2" is two rows.
struct Drawing {
  enum Evidence: CaseIterable { case georeferencing, overview }

  let cells: [(name: String, place: GridPlace)]

  init(_ text: String) {
    cells = text.parts("/").enumerated().flatMap { row, line in
      line.words.enumerated().map { column, name in (name, GridPlace(column: column, row: row)) }
    }
  }

  /// The cells in the order drawn, then any overview.
  func sheets(placedBy evidence: Evidence) -> [Sheet] {
    if evidence == .georeferencing { return cells.map { Sheet($0.name, at: $0.place) } }
    let links = cells.map { name, place in
      let center = Point(Double(place.column) + 0.5, Double(place.row) + 0.5) * 100
      return Link(to: name + ".pdf", box: Rect(around: center, width: 100, height: 100))
    }
    return cells.map { Sheet($0.name) } + [Sheet("grid", links: links)]
  }
}

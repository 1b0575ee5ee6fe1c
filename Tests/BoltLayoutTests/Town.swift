@testable import BoltBase
@testable import BoltJobs
@testable import BoltLayout
@testable import BoltPlaces

/// A sound binder in memory, to plant faults in: two rows of three cells, an overview, and a plate on A1.
struct Town {
  private(set) var sheets: [Sheet] = []
  private let isGeoreferenced: Bool

  private static let frame = Rect(0, 0, 1000, 1000)

  init(isGeoreferenced: Bool = true) {
    self.isGeoreferenced = isGeoreferenced
    add("grid", showing: Rect(0, 0, 10, 10))
    for (row, letter) in ["A", "B"].enumerated() {
      for column in 0..<3 {
        let name = "\(letter)\(column + 1)"
        let corner = Point(Double(column), Double(row))
        add(name, showing: Rect(corner.x, corner.y, corner.x + 1, corner.y + 1))
        link(on: "grid", to: name + ".pdf", at: Rect(around: (corner + Point(0.5, 0.5)) * 100, side: 100))
      }
    }
    add("Mill", showing: Rect(0.4, 0.4, 0.6, 0.6))
    link(on: "A1", to: "Mill.pdf", at: Rect(400, 400, 600, 600))
  }

  /// A sheet's first page.
  subscript(name: String) -> PageInfo {
    get { sheets[index(name)].info.pages[0] }
    set { sheets[index(name)].info.pages[0] = newValue }
  }

  /// `ground` is in cells from the town's corner, each a hundredth of a degree near the equator.
  mutating func add(_ name: String, showing ground: Rect) {
    var page = PageInfo()
    page.bounds = Self.frame
    page.frame = Self.frame
    page.lettering = .text
    page.mapHash = UInt64(sheets.count + 1)
    let places = ground.corners.map { LonLat(lon: $0.x / 100, lat: -$0.y / 100) }
    if isGeoreferenced {
      page.georeference = Georeference(points: Self.frame.corners, places: places, isGeographic: false)
    }
    add(name, pages: [page])
  }

  mutating func add(_ name: String, pages: [PageInfo]) {
    var sheet = Sheet(name: name, file: name + ".pdf")
    sheet.info.pages = pages
    sheets.append(sheet)
  }

  mutating func remove(_ name: String) { sheets.remove(at: index(name)) }

  mutating func replace(_ name: String, with info: SheetInfo) { sheets[index(name)].info = info }

  mutating func link(on name: String, to path: String, at rect: Rect?, page: Int? = nil, caption: String? = nil) {
    var link = Link()
    link.annotation = self[name].links.count
    link.action = .launch
    link.written = path
    link.rect = rect
    link.targetPage = page
    link.caption = caption
    self[name].links.append(link)
  }

  /// Changes the overview's link to a cell. Nil takes it away.
  mutating func redirect(_ cell: String, to path: String?) {
    guard let position = self["grid"].links.firstIndex(where: { $0.written == cell + ".pdf" }) else { return }
    self["grid"].links[position].written = path
    if path == nil { self["grid"].links.remove(at: position) }
  }

  var series: MapSeries { MapSeries(sheets: sheets.naturallySorted(by: \.name)) }
  var findings: [Finding] { Rule.findings(in: Inspection(series)).findings }

  private func index(_ name: String) -> Int { sheets.map(\.name).firstIndex(of: name)! }
}

extension [Finding] {
  /// Each as its rule and its sheet.
  var inBrief: [String] { map { "\($0.rule) \($0.sheet ?? $0.file ?? "-")" } }
}

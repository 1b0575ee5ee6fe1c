import BoltBase

/// Draws part of the town on a page, the way a GIS lays out a sheet.
struct SheetPainter {
  private let town: Town
  private let area: Rect
  private let frame: Rect
  private let toPage: Transform
  private(set) var page: PageDraft

  private enum Ink {
    static let ground = 0xFBFAF6
    static let park = 0xD3EBC4, parkName = 0x3B6B2B
    static let lake = 0xB5DAF0, lakeName = 0x2A6A94
    static let road = 0xFFFFFF, roadEdge = 0x8C939B
    static let house = 0xEBE1D1, houseEdge = 0xB3A794, houseNumber = 0x7A1010
    static let hydrant = 0xD32F2F, hydrantEdge = 0xFFFFFF
    static let text = 0x1B2027
    static let link = 0x1E4FA3
  }

  /// In points.
  private enum TextSize {
    static let title = 16.0
    static let note = 8.0
    static let roadName = 8.5
    static let placeName = 10.0
    static let neighbor = 10.0
    static let largestHouseNumber = 11.0
    static let largestCellName = 26.0
  }

  /// The map fills `frame`, and shows `area` of the town.
  init(_ town: Town, area: Rect, paper: Rect, frame: Rect) {
    self.town = town
    self.area = area
    self.frame = frame
    toPage = Transform(from: area, to: frame)
    page = PageDraft(width: paper.width, height: paper.height)
    // Round joins and caps, and a clip to the frame, until `finish`.
    page.draw("q 1 j 1 J")
    page.path(frame.corners, "h W n")
    paintGround()
  }

  mutating func clip(to area: Rect) { page.path(toPage(area).corners, "h W n") }

  private mutating func paintGround() {
    page.color(fill: Ink.ground)
    page.path(frame.corners, "f")
    for (oval, color) in [(town.park, Ink.park), (town.lake, Ink.lake)] {
      guard let oval, oval.touches(area) else { continue }
      page.color(fill: color)
      page.path(Town.oval(oval).map { toPage($0) }, "f")
    }
  }

  /// A wider, darker line under each road gives it its edges.
  mutating func paintRoads() {
    let widthInMeters = 9.0
    let narrowest = 2.0
    let widestEdges = 1.4
    let lines = town.roads(near: area).flatMap { town.lines(of: $0, near: area) }.map { $0.map { toPage($0) } }
    let width = max(narrowest, widthInMeters * toPage.scale)
    let edges = min(widestEdges, width / 4)
    for (color, lineWidth) in [(Ink.roadEdge, width + edges), (Ink.road, width)] {
      page.color(stroke: color, width: lineWidth)
      for line in lines { page.path(line, "S") }
    }
  }

  mutating func paintHouses(halos: Bool) {
    let metersFromCenterToWall = 15.0
    let houses = town.houses(in: area.grown(by: metersFromCenterToWall))
    page.color(fill: Ink.house, stroke: Ink.houseEdge, width: 0.4)
    for house in houses { page.path(house.outline.map { toPage($0) }, "b") }
    page.color(fill: Ink.houseNumber)
    for house in houses where house.isLabeled && area.contains(house.center) { paintNumber(of: house, halo: halos) }
  }

  private mutating func paintNumber(of house: Town.House, halo: Bool) {
    let sizeInMeters = 3.4
    let sizeInHalfPoints = (sizeInMeters * toPage.scale * 2).rounded()
    let size = min(TextSize.largestHouseNumber, sizeInHalfPoints / 2)
    let rightward = house.facing.x < 0 ? house.facing * -1 : house.facing
    let number = String(house.number)
    let center = toPage(house.center)
    if halo { Halo.draw(behind: number, center: center, size: size, degrees: rightward.degrees, on: &page) }
    page.text(number, centeredAt: center, size: size, degrees: rightward.degrees)
  }

  mutating func paintHydrants() {
    let radius = 3.2
    let ring = stride(from: 0.0, to: 360, by: 30).map { Point(degrees: $0) * radius }
    page.color(fill: Ink.hydrant, stroke: Ink.hydrantEdge, width: 0.7)
    for hydrant in town.hydrants(in: area) { page.path(ring.map { toPage(hydrant.center) + $0 }, "b") }
  }

  /// In a symbol font, as Esri's programs draw them.
  mutating func paintHydrantsAsGlyphs() {
    let size = 8.0
    // The middle of ZapfDingbats' dot, from its origin.
    let middle = Point(0.396, -0.35) * size
    page.fonts = "/Z << /Type /Font /Subtype /Type1 /BaseFont /ZapfDingbats >>"
    page.color(fill: Ink.hydrant)
    for hydrant in town.hydrants(in: area) {
      page.text("l", from: toPage(hydrant.center) - middle, size: size, font: "Z")
    }
  }

  mutating func paintRoadNames() {
    let toPage = toPage
    page.color(fill: Ink.text)
    for road in town.roads(near: area) {
      guard let middle = placeForName(of: road) else { continue }
      let type = road.isAvenue ? "AVE" : "ST"
      let name = (road.name.uppercased().words.dropLast() + [type]).joined(separator: " ")
      // An avenue's name reads up the page, against the way that its distances run.
      func curve(_ offset: Double) -> Point {
        toPage(road.point(at: middle + (road.isAvenue ? -offset : offset) / toPage.scale))
      }
      page.text(name, along: curve, size: TextSize.roadName, lastFirst: road.isAvenue)
    }
  }

  /// A road is named once, mid-block, as near the middle of the sheet as it can be.
  private func placeForName(of road: Town.Road) -> Double? {
    let metersPastNextCorner = 200.0
    let sharesOfBlock = [0.5, 0.3, 0.7]
    let crossRoads = town.roads(near: area.grown(by: metersPastNextCorner)).filter(road.crosses)
    let corners = crossRoads.map { road.meeting(with: $0) }
    let places = zip(corners, corners.dropFirst()).flatMap { first, second in
      sharesOfBlock.map { first + (second - first) * $0 }
    }
    return places.filter { hasRoomForName(road, at: $0) }.least { road.point(at: $0).distance(to: area.center) }
  }

  private func hasRoomForName(_ road: Town.Road, at distance: Double) -> Bool {
    let halfOfName = 36.0
    let pointsFromFrame = 6.0
    let metersFromLake = 50.0
    let ends = [-halfOfName, halfOfName].map { toPage(road.point(at: distance + $0 / toPage.scale)) }
    let fitsInFrame = ends.allSatisfy(frame.grown(by: -pointsFromFrame).contains)
    return fitsInFrame && !Town.isIn(town.lake, road.point(at: distance), margin: metersFromLake)
  }

  mutating func paintPlaceNames() {
    let metersFromEdge = 20.0
    for (oval, name, color) in [(town.lake, "Heron Lake", Ink.lakeName), (town.park, "Founders Park", Ink.parkName)] {
      guard let oval, area.grown(by: -metersFromEdge).contains(oval.center) else { continue }
      page.color(fill: color)
      page.text(name, centeredAt: toPage(oval.center), size: TextSize.placeName)
    }
  }

  /// A dashed box around what a plate shows.
  mutating func paintPlate(_ name: String, area: Rect, isLinked: Bool) {
    let box = toPage(area)
    page.color(fill: Ink.link, stroke: Ink.link, width: 1)
    page.draw("[5 3] 0 d")
    page.path(box.corners, "s [] 0 d")
    page.text("See \(name)", from: Point(box.x0 + 3, box.y0 - 4), size: TextSize.note)
    if isLinked { page.link(box, to: name + ".pdf") }
  }

  /// The boxes of an overview.
  mutating func paintGrid(_ cells: [(name: String, area: Rect)], isLinked: Bool) {
    page.color(fill: Ink.link, stroke: Ink.link, width: 1.2)
    for cell in cells {
      let box = toPage(cell.area)
      let size = min(TextSize.largestCellName, box.height / 3).rounded(places: 1)
      page.path(box.corners, "s")
      page.text(cell.name, centeredAt: box.center, size: size)
      if isLinked { page.link(box, to: cell.name + ".pdf") }
    }
  }

  /// `edges` are the neighbors' names, set in the margin on their side.
  mutating func finish(title: String, edges: [(Direction, String)], year: Int, isGeoreferenced: Bool) {
    page.draw("Q")
    page.color(fill: Ink.text, stroke: Ink.text, width: 1)
    page.path(frame.corners, "s")
    page.text(title, from: Point(frame.x0, frame.y0 - 24), size: TextSize.title)
    let note = "Scale 1:\(mapScale)    Revised \(year)    A made-up town"
    page.text(note, from: Point(frame.x0, frame.y1 + 30), size: TextSize.note)
    let toMargin = Point(frame.width / 2 + 17, frame.height / 2 + 11)
    for (side, name) in edges {
      let offset = Point(Double(side.step.columns) * toMargin.x, Double(side.step.rows) * toMargin.y)
      page.text(name, centeredAt: frame.center + offset, size: TextSize.neighbor)
    }
    let toTown = toPage.inverse
    if isGeoreferenced { page.georeference { Town.place(of: toTown($0)) } }
  }

  /// How many times larger the town is than its map, to the nearest ten.
  private var mapScale: Int {
    let pointsPerMeter = 72 / 0.0254
    return (pointsPerMeter / toPage.scale / 10).whole * 10
  }
}

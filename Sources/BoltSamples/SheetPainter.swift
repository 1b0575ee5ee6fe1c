import BoltCore
import Glibc

/// Draws part of the town on a page, the way a GIS lays out a sheet.
struct SheetPainter {
  private let town: Town, area: Rect
  let frame: Rect, toPage: Transform
  var page: PageDraft

  /// The map fills `frame`, and shows `area` of the town.
  init(_ town: Town, area: Rect, paper: Rect, frame: Rect) {
    (self.town, self.area, self.frame) = (town, area, frame)
    toPage = Transform(from: area, to: frame)
    page = PageDraft(width: paper.width, height: paper.height)
    page.draw("q 1 j 1 J")
    page.path(frame.corners, "h W n")
    page.color(fill: 0xFBFAF6)
    page.path(frame.corners, "f")
    for (oval, color) in [(town.park, 0xD3EBC4), (town.lake, 0xB5DAF0)] {
      guard let oval, oval.touches(area) else { continue }
      page.color(fill: color)
      page.path(Town.oval(oval).map { toPage($0) }, "f")
    }
  }

  mutating func paintRoads() {
    let lines = town.roads(near: area).flatMap { town.lines(of: $0, near: area) }.map { $0.map { toPage($0) } }
    let width = max(2, 9 * toPage.scale)
    for (color, extra) in [(0x8C939B, min(1.4, width / 4)), (0xFFFFFF, 0)] {
      page.color(stroke: color, width: width + extra)
      for line in lines { page.path(line, "S") }
    }
  }

  mutating func paintHouses(halos: Bool) {
    let houses = town.houses(in: area.grown(by: 15))
    let size = min(11, (3.4 * toPage.scale * 2).rounded() / 2)
    page.color(fill: 0xEBE1D1, stroke: 0xB3A794, width: 0.4)
    for house in houses { page.path(house.outline.map { toPage($0) }, "b") }
    page.color(fill: 0x7A1010)
    for house in houses where house.isLabeled && area.contains(house.center) {
      let degrees = (house.facing.x < 0 ? house.facing * -1 : house.facing).degrees
      if halos { paintHalo(String(house.number), center: toPage(house.center), size: size, degrees: degrees) }
      page.text(String(house.number), centeredAt: toPage(house.center), size: size, degrees: degrees)
    }
    page.color(fill: 0xD32F2F, stroke: 0xFFFFFF, width: 0.7)
    for hydrant in town.hydrants(in: area) {
      page.path(stride(from: 0.0, to: 360, by: 30).map { toPage(hydrant.center) + Point(degrees: $0) * 3.2 }, "b")
    }
  }

  /// Each road is named once, mid-block, as near the middle of the sheet as it can be.
  mutating func paintNames() {
    let roads = town.roads(near: area)
    let toPage = toPage
    let size = 8.5
    page.color(fill: 0x1B2027)
    for road in roads {
      let meetings = town.roads(near: area.grown(by: 200)).filter { $0.isAvenue != road.isAvenue }.map {
        Town.meeting(road, $0)
      }
      let middles = zip(meetings, meetings.dropFirst()).flatMap { first, second in
        [0.5, 0.3, 0.7].map { first + (second - first) * $0 }
      }
      let clear = middles.filter { middle in
        [-36, 36].allSatisfy { frame.grown(by: -6).contains(toPage(road.point(at: middle + $0 / toPage.scale))) }
          && !Town.isIn(town.lake, road.point(at: middle), margin: 50)
      }
      guard let middle = clear.least(by: { road.point(at: $0).distance(to: area.center) }) else { continue }
      let words = road.name.uppercased().words
      let name = (words.dropLast() + [road.isAvenue ? "AVE" : "ST"]).joined(separator: " ")
      page.text(
        name, along: { toPage(road.point(at: middle + (road.isAvenue ? -$0 : $0) / toPage.scale)) }, size: size,
        lastFirst: road.isAvenue)
    }
    for (oval, name, color) in [(town.lake, "Heron Lake", 0x2A6A94), (town.park, "Founders Park", 0x3B6B2B)] {
      guard let oval, area.grown(by: -20).contains(oval.center) else { continue }
      page.color(fill: color)
      page.text(name, centeredAt: toPage(oval.center), size: 10)
    }
  }

  /// `edges` are the neighbors' names, set in the margin on their side.
  mutating func finish(title: String, edges: [(Direction, String)], year: Int, isGeoreferenced: Bool) {
    page.draw("Q")
    page.color(fill: 0x1B2027, stroke: 0x1B2027, width: 1)
    page.path(frame.corners, "s")
    page.text(title, from: Point(frame.x0, frame.y0 - 24), size: 16)
    page.text(
      "Scale 1:\((72 / 0.0254 / toPage.scale / 10).whole * 10)    Revised \(year)    A made-up town",
      from: Point(frame.x0, frame.y1 + 30), size: 8)
    for (side, name) in edges {
      page.text(
        name,
        centeredAt: frame.center
          + Point(Double(side.step.columns) * (frame.width / 2 + 17), Double(side.step.rows) * (frame.height / 2 + 11)),
        size: 10)
    }
    let back = toPage.inverse
    if isGeoreferenced { page.georeference { Town.place(of: back($0)) } }
  }

  /// What makes a QGIS export slow: some two dozen tiny curves for each glyph, with saved states that draw nothing.
  private mutating func paintHalo(_ text: String, center: Point, size: Double, degrees: Double) {
    let along = Point(degrees: degrees)
    let idle = "q\n1 0 0 1 188.976377 165.354330 cm\n0 0 0 SCN\n1 w 2 J 2 j []0  d\nQ\n"
    let matrix = [along.x, -along.y, along.y, along.x].map { $0.rounded(places: 9).plain }.joined(separator: " ")
    page.draw(String(repeating: idle, count: 6) + "q \(matrix) \(page.spelled(center)) cm 1 1 1 RG 0.85 w 1 j")
    for (position, digit) in text.utf8.enumerated() {
      page.content += Array(
        "q \((size / 6).rounded(places: 4).plain) 0 0 \((size / 6).rounded(places: 4).plain) \(((Double(position) - Double(text.count - 1) / 2) * 0.556 * size).rounded(places: 6).plain) 0 cm\n"
          .utf8)
      page.content += Self.outlines[Int(digit) % 10]
    }
    page.draw("Q")
  }

  private static let outlines: [[UInt8]] = (0..<10).map { digit in
    func point(_ step: Int, _ radius: Double) -> String {
      let angle = Double(step) / 39 * 2 * .pi
      let swell = radius * (1 + 0.16 * sin(angle * Double(2 + digit % 3)))
      return
        "\((1.3 * swell * cos(angle)).rounded(places: 8).plain) \((2 * swell * sin(angle)).rounded(places: 8).plain)"
    }
    let loops = [1, 0.62].map { radius in
      "\(point(0, radius)) m\n"
        + (0..<13).map { curve in (1...3).map { point(3 * curve + $0, radius) }.joined(separator: " ") + " c\n" }
        .joined() + "h\n"
    }
    return Array((loops.joined() + "S Q\n").utf8)
  }
}

import Testing

@testable import BoltBase
@testable import BoltJobs
@testable import BoltLayout
@testable import BoltPlaces

struct RoadStylesTests {
  private static let places = [100.0, 200, 300, 400]

  /// Four named streets each way.
  private func town(sharingVertices: Bool = true) -> PageContent {
    var page = PageContent()
    let stops = [20] + (sharingVertices ? Self.places : []) + [580]
    for (position, place) in Self.places.enumerated() {
      page.strokes.append(Stroke(points: stops.map { Point($0, place) }, width: 8, style: Style.road, color: 1))
      page.strokes.append(Stroke(points: stops.map { Point(place, $0) }, width: 8, style: Style.road, color: 1))
      page.labels.append(Label("\(position + 4)TH ST", at: Point(500, place)))
      page.labels.append(Label("\(position + 4)TH AVE", at: Point(place, 500), degrees: 90))
    }
    return page
  }

  private func styles(_ page: PageContent) -> RoadStyles {
    RoadStyles([PageFeatures(page, frame: pageFrame).styleEvidence])
  }

  private func areRoads(_ lines: [[Point]], color: Int = 2, named name: Label? = nil) -> Bool {
    var page = town()
    let strokes = lines.map { Stroke(points: $0, width: 3, style: Style.other, color: color) }
    page.strokes += strokes
    page.labels += [name].compactMap { $0 }
    #expect(styles(page).isRoad(page.strokes[0]))
    return styles(page).isRoad(strokes[0])
  }

  @Test func lanesInTheStreetsColorThatEndAtThemAreRoads() {
    #expect(areRoads([[Point(150, 100), Point(150, 200)], [Point(250, 200), Point(250, 300)]], color: 1))
  }

  @Test func aRiverOrRailThatPassesUnderTheStreetsIsNot() {
    #expect(!areRoads([[Point(150, 20), Point(160, 580)]], color: 1))
  }

  @Test func aSectionLineUnderAStreetsNameIsNot() {
    #expect(!areRoads([[Point(0, 100.2), Point(600, 100.2)], [Point(250, 0), Point(250, 600)]]))
  }

  @Test(arguments: [("LAKE PKWY", true), ("LAKE TRAIL", false)])
  func aLineWithANameOfItsOwnIsARoadUnlessItIsATrail(name: String, isRoad: Bool) {
    #expect(areRoads([[Point(20, 250), Point(580, 250)]], named: Label(name, at: Point(500, 250))) == isRoad)
  }

  @Test func aTownLineIsNotThoughItHasAName() {
    #expect(!areRoads([[Point(20, 250), Point(580, 250)]], named: Label("SPRINGFIELD", at: Point(500, 250))))
  }

  @Test func theLineUnderAFootpathsDotsIsNot() {
    var page = town()
    let paths = [[Point(150, 100), Point(150, 200)], [Point(250, 200), Point(250, 300)]]
    let under = paths.map { Stroke(points: $0, width: 3, style: Style.other, color: 1) }
    page.strokes += under + paths.map { Stroke(points: $0, width: 1, style: Style.lotLine, color: 9, isDashed: true) }
    #expect(!styles(page).isRoad(under[0]))
  }

  @Test func theEdgesOfAStreetBetweenLotsAreNot() {
    var page = PageContent()
    for (position, y) in Self.places.enumerated() {
      page.strokes += [y - 3, y + 12].map { .level(y: $0, width: 0.5, style: Style.lotLine) }
      page.labels.append(Label("\(position + 4)TH ST", at: Point(300, y)))
    }
    #expect(!styles(page).isRoad(page.strokes[0]))
  }

  @Test(arguments: [(2, true), (40, false)]) func aFabricOfLotsIsNoNetwork(sideLines: Int, isNetwork: Bool) throws {
    var content = town()
    content.strokes += (0..<sideLines).map {
      let x = 25 + 13 * Double($0)
      return Stroke(points: ([20] + Self.places + [580]).map { Point(x, $0) }, width: 8, style: Style.road, color: 1)
    }
    for index in content.strokes.indices where content.strokes[index].points[0].x == 20 {
      let y = content.strokes[index].points[0].y
      let stops = Self.places + [20, 580] + (0..<sideLines).map { 25 + 13 * Double($0) }
      content.strokes[index].points = stops.sorted().map { Point($0, y) }
    }
    var page = MapPage()
    page.frame = pageFrame
    let member = Neighborhoods.Member(page: page, fileHash: "", sheetNames: [])
    let reading = try Neighborhoods([member], load: { [content] _ in content }).reading(of: 0)
    #expect(reading.isNetwork == isNetwork)
  }

  @Test(arguments: [true, false]) func streetsThatOnlyCrossShowNoJunctions(sharesVertices: Bool) {
    #expect(styles(town(sharingVertices: sharesVertices)).showsJunctions == sharesVertices)
  }
}

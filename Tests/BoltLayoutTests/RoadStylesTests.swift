import Testing

@testable import BoltBase
@testable import BoltJobs
@testable import BoltLayout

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

  @Test(arguments: [true, false]) func streetsThatOnlyCrossShowNoJunctions(sharesVertices: Bool) {
    #expect(styles(town(sharingVertices: sharesVertices)).showsJunctions == sharesVertices)
  }
}

import Testing

@testable import BoltBase
@testable import BoltJobs
@testable import BoltLayout

struct GridEvidenceTests {
  /// P1, P2 and so on, each with one named road from west to east.
  private func pages(_ roads: [(name: String, y: Double)]) -> [Sheet] {
    zip(roads, 1...).map { road, number in
      var content = PageContent()
      content.strokes = [Stroke(points: [Point(0, road.y), Point(1000, road.y)], width: 8, style: Style.road)]
      content.labels = [Label(road.name, at: Point(500, road.y))]
      var sheet = Sheet("P\(number)")
      sheet.info.pages[0].edgeCrossings = EdgeCrossings(of: content, frame: Sheet.frame)
      return sheet
    }
  }

  private func placed(_ sheets: [Sheet]) -> [String] {
    let series = MapSeries(sheets: sheets)
    return sheets.indices.filter { series.placement(of: $0) != nil }.map { sheets[$0].name }
  }

  @Test func aRoadThatGoesOnBearsOutTheNames() {
    #expect(placed(pages([("ASH ST", 300), ("ASH ST", 300), ("ASH ST", 300)])) == ["P1", "P2", "P3"])
  }

  @Test func roadsThatDoNotMeetDoNot() {
    #expect(placed(pages([("ASH ST", 300), ("ASH ST", 400), ("ASH ST", 500)])).isEmpty)
  }

  @Test func norDoPagesThatAreEachCenteredOnTheirOwnStreet() {
    #expect(placed(pages([("ASH ST", 500), ("ELM ST", 500), ("OAK ST", 500)])).isEmpty)
  }

  @Test(arguments: [("P1 P2 P3 P4", 4), ("P1 P2 / P3 P4", 0), ("A1 A2 / B1 B2", 4)])
  func anOverviewBearsOutTheNamesThatItAgreesWith(layout: String, count: Int) {
    #expect(placed(Drawing(layout).sheets(placedBy: .overview)).count == count)
  }

  @Test func aTableOfContentsIsNoMap() {
    let links = (1...4).map { Link(to: "P\($0).pdf", box: Rect(100, 30 * Double($0), 400, 30 * Double($0) + 20)) }
    #expect(placed((1...4).map { Sheet("P\($0)") } + [Sheet("grid", links: links)]).isEmpty)
  }

  @Test(arguments: [("Scale 1:2,400", 2400.0), ("Maßstab 1 - 2500", 2500), ("Sheet 1 - 12", nil), ("1:00 pm", nil)])
  func aPrintedScale(label: String, denominator: Double?) {
    #expect(Scale.denominator(printedIn: label) == denominator)
  }
}

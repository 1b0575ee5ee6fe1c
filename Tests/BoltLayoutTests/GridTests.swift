import Testing

@testable import BoltBase
@testable import BoltJobs
@testable import BoltLayout
@testable import BoltPlaces

struct GridTests {
  static func series(_ names: String, settings: GridSettings = GridSettings()) -> MapSeries {
    MapSeries(sheets: names.words.map { Sheet($0) }, settings: settings)
  }

  static func neighbor(of name: String, _ direction: Direction, in series: MapSeries) -> String? {
    series.index(of: name).flatMap { series.grid.neighbor(of: $0, direction) }.map { series.sheets[$0].name }
  }

  @Test(
    arguments: [
      "A1 A2 A3 / B1 B2 B3", "A1 B1 C1 / A2 B2 C2", "B1 B2 B3 / A1 A2 A3", "A3 A2 A1 / B3 B2 B1", "C2 B2 A2 / C1 B1 A1",
      "H1 H2 / J1 J2", "BB1 BB2 / AA1 AA2 / A1 A2", "AA1 AA2 / AB1 AB2 / A1 A2", "Z1 Z2 / AA1 AA2", "1-A 2-A / 1-B 2-B",
      "0719 0733 0700 / 1612 1604 0300",
    ], Drawing.Evidence.allCases)
  func cellsLieAsTheyAreDrawn(text: String, evidence: Drawing.Evidence) throws {
    let drawing = Drawing(text)
    let grid = MapSeries(sheets: drawing.sheets(placedBy: evidence)).grid
    let origin = try #require(grid.places[0])
    let places = drawing.cells.indices.map { grid.places[$0]?.moved(-origin.column, -origin.row) }
    #expect(places == drawing.cells.map(\.place))
  }

  @Test(
    arguments: [
      ("A1 A2 B1", "A1", Direction.s, "B1"), ("A1 A2 B1", "A1", .e, "A2"), ("A1 A2 B1", "A1", .se, nil),
      ("H1 J1", "H1", .s, "J1"), ("A1 C1", "A1", .s, nil), ("A1 AA1", "A1", .n, "AA1"), ("Z1 AA1", "Z1", .s, "AA1"),
      ("A01 A02 A3", "A02", .e, nil),
    ] as [(String, String, Direction, String?)])
  func namesAloneGiveNeighbors(names: String, cell: String, direction: Direction, expected: String?) {
    #expect(Self.neighbor(of: cell, direction, in: Self.series(names)) == expected)
  }

  @Test func twoSwappedSheetsDoNotTurnTheBookAround() {
    let series = MapSeries(sheets: Drawing("A2 A1").sheets(placedBy: .georeferencing))
    #expect(Self.neighbor(of: "A1", .e, in: series) == "A2")
  }

  @Test func aSettingOutranksGeometry() {
    var settings = GridSettings()
    settings.lettersAreColumns = true
    let series = MapSeries(sheets: Drawing("A1 A2 / B1 B2").sheets(placedBy: .overview), settings: settings)
    #expect(series.grid.notes == ["Letters run right and numbers run down (set in bolt.ini)"])
  }

  @Test func notesSayWhatWasInferredAndWhy() {
    let series = MapSeries(sheets: Drawing("H-01 J-01 / H-02 J-02").sheets(placedBy: .overview))
    let expected = [
      "Cells are written like B-07 (4 names are)",
      "Letters run right and numbers run down (the overview agrees for 4 of 4 cells)",
      "The letters skip I (the overview agrees for 4 of 4 cells)",
    ]
    #expect(series.grid.notes == expected)
  }

  @Test(arguments: [(Point(500, 500), SheetKind.plate), (Point(500, 990), .cell)])
  func aSheetLinkedFromTheMidstOfACellIsItsDetail(center: Point, kind: SheetKind) {
    var sheets = [Sheet("P1")] + Drawing("A1 A2").sheets(placedBy: .overview)
    sheets[1].info.pages[0].links = [Link(to: "P1.pdf", box: Rect(around: center, width: 20, height: 20))]
    #expect(MapSeries(sheets: sheets).kind(of: 0) == kind)
  }

  @Test func readingGoesFromTheOverviewThroughTheRowsToThePlates() {
    let series = Self.series("A1 A2 AA1 B1 Depot grid")
    #expect(series.readingOrder.map { series.sheets[$0].name } == ["grid", "AA1", "A1", "A2", "B1", "Depot"])
  }

  @Test(arguments: [("GRID", 0, true), ("Key Map", 2, true), ("Key Map", 1, false), ("Cover", 2, false)])
  func theOverviewIsKnownByItsNameAndLinks(name: String, linkCount: Int, isOverview: Bool) {
    let links = ["A1.pdf", "A2.pdf"].prefix(linkCount).map { Link(to: $0) }
    let series = MapSeries(sheets: [Sheet(name, links: links), Sheet("A1"), Sheet("A2")])
    #expect(series.overview == (isOverview ? 0 : nil))
  }

  @Test(arguments: Drawing.Evidence.allCases) func neighborsLieEdgeToEdgeInOnePlane(evidence: Drawing.Evidence) throws {
    let series = MapSeries(sheets: Drawing("A1 A2").sheets(placedBy: evidence))
    let west = try #require(series.placement(of: 0, page: 1))
    let east = try #require(series.placement(of: 1, page: 1))
    #expect(west(Point(1000, 500)).distance(to: east(Point(0, 500))) < 1)
  }

  @Test(arguments: [3, 6]) func aLatticeFindsTheCellThatLiesElsewhere(side: Int) {
    var members = (0..<side * side).map { index in
      let place = GridPlace(column: index % side, row: index / side)
      return GridFit.Member(place: place, center: Point(Double(place.column) * 90, Double(place.row) * 60))
    }
    members[4] = GridFit.Member(place: members[4].place, center: Point(900, 900))
    let gridFit = GridFit(members, size: Point(100, 70))
    #expect(gridFit.outliers == [4])
    #expect(gridFit.place(at: Point(900, 900))?.place == GridPlace(column: 10, row: 15))
  }

  @Test(
    arguments: [
      ("East/A1 (Pat's conflicted copy 2026-01-02)", "East/A1.pdf"), ("A1.sync-conflict-20260102", "A1.pdf"),
      ("A1_conflict-2026", "A1.pdf"), ("A1 (2)", nil), ("(conflicted copy)", nil),
    ] as [(String, String?)])
  func aConflictedCopyKnowsItsOriginal(name: String, original: String?) {
    #expect(Sheet(name).originalOfConflict == original)
  }
}

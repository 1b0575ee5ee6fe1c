import Testing

@testable import BoltBase
@testable import BoltJobs
@testable import BoltLayout
@testable import BoltPlaces

extension Sheet {
  /// Fitted so that its frame covers a box of the plane.
  fileprivate init(_ name: String, over box: Rect, metersPerPoint: Double? = nil) {
    self.init(name)
    let fit = Transform(from: Self.frame, to: box)
    placement = Placement(of: self)
    placement?.transform = [fit.a, fit.b, fit.c, fit.d, fit.e, fit.f]
    placement?.placedBy = .drawing
    placement?.metersPerPoint = metersPerPoint
  }
}

struct SheetPlacementTests {
  private func neighbors(of name: String, in series: MapSeries) throws -> [String: String] {
    let found = series.neighbors(of: try #require(series.index(of: name)))
    return Dictionary(uniqueKeysWithValues: found.map { ($0.rawValue, series.sheets[$1].name) })
  }

  private func townships(metersPerPoint: Double? = nil) -> [Sheet] {
    [
      Sheet("100", over: Rect(0, 0, 6000, 6000), metersPerPoint: metersPerPoint),
      Sheet("200", over: Rect(5500, 100, 11_500, 6100)),
      Sheet("101", over: Rect(4000, 1000, 5000, 2000)), Sheet("102", over: Rect(4800, 1050, 5800, 2050)),
      Sheet("103", over: Rect(3900, 1700, 5100, 2900)), Sheet("104", over: Rect(500, 4000, 1500, 5000)), Sheet("loose"),
    ]
  }

  @Test func taxMapsHaveTheNeighborsThatTheGroundGivesThem() throws {
    let series = MapSeries(
      sheets: Drawing("4404BB 4404BA 4404AB / 4404BC 4404BD 4404AC").sheets(placedBy: .georeferencing))
    #expect(
      try neighbors(of: "4404BA", in: series) == [
        "w": "4404BB", "e": "4404AB", "sw": "4404BC", "s": "4404BD", "se": "4404AC",
      ])
    #expect(series.grid.naming == nil)
  }

  @Test func namesStandInOnlyForASheetWithoutAPlace() throws {
    let sheets = Drawing("A1 A3 A2 / B1 B2").sheets(placedBy: .georeferencing) + [Sheet("B3")]
    let series = MapSeries(sheets: sheets)
    #expect(try neighbors(of: "A1", in: series)["e"] == "A3")
    #expect(try neighbors(of: "B2", in: series)["e"] == "B3")
  }

  @Test func eachLevelHasItsOwnNeighbors() throws {
    let series = MapSeries(sheets: townships())
    #expect(series.sheets.indices.map(series.kind) == [.cell, .cell, .plate, .plate, .plate, .plate, .plate])
    #expect(try neighbors(of: "100", in: series) == ["e": "200"])
    #expect(try neighbors(of: "101", in: series) == ["e": "102", "s": "103"])
    #expect(try neighbors(of: "104", in: series) == [:])
    #expect(series.sheets.indices.map(series.placedBy) == Array(repeating: .drawing, count: 6) + [nil])
  }

  @Test func eachSheetHasItsOwnScaleOrNone() {
    let series = MapSeries(sheets: townships(metersPerPoint: 18))
    #expect(
      series.sheets.indices.map { series.metersPerPoint(of: $0)?.rounded(places: 3) } == [18, 18, 3, 3, 3.6, 3, nil])
    // One scale for the binder cannot be meant for both levels.
    #expect(MapSeries(sheets: townships(), cellScale: 3).metersPerPoint(of: 0) == nil)
  }

  @Test func aDetailOwnsItsMiddleButNotTheStripThatItRepeats() throws {
    let pages = MapSeries(sheets: townships()).mapPages
    #expect(pages[5].ownership(of: Point(500, 500)) < pages[0].ownership(of: Point(167, 750)))
    #expect(pages[5].ownership(of: Point(20, 500)) > pages[0].ownership(of: Point(87, 750)))
  }

  @Test func aPlacementFollowsItsDrawingUnlessThatHasATwin() {
    func sheet(_ name: String, drawing: UInt64) -> Sheet {
      var sheet = Sheet(name)
      sheet.info.pages[0].mapHash = drawing
      return sheet
    }
    var twin = Placement(of: sheet("lake", drawing: 3))
    twin.hasTwin = true
    let stored = Placements([Placement(of: sheet("old", drawing: 1)), Placement(of: sheet("edited", drawing: 2)), twin])
    let now = stored.applied(to: [
      sheet("new", drawing: 1), sheet("edited", drawing: 9), sheet("lake", drawing: 3), sheet("sea", drawing: 3),
    ])
    #expect(now.map(\.placement?.sheet) == ["old", nil, "lake", nil])
    #expect(now.map(\.hasLostItsPlacement) == [false, true, false, false])
  }
}

import Testing

@testable import BoltBase
@testable import BoltLayout
@testable import BoltPlaces
@testable import BoltRouting

struct NetworkTests {
  /// On the equator, where a point is about a meter.
  private static func ground(_ point: Point) -> LonLat { LonLat(lon: 1 + point.x * 9e-6, lat: -point.y * 9e-6) }

  private func road(_ name: String?, _ points: Point...) -> TracedRoad {
    TracedRoad(points: points, name: name, doubt: 0, isFreeway: false)
  }

  /// Of pages that lie `step` apart from west to east. Nil stands for one that could not be traced.
  private func drawn(step: Double = 600, _ roads: [TracedRoad]?...) throws -> RoadLists {
    let pages = roads.indices.map { column in
      var page = MapPage()
      page.sheet = "A\(column + 1)"
      page.kind = .cell
      page.bounds = pageFrame
      page.frame = pageFrame
      let places = pageFrame.corners.map { Self.ground($0 + Point(Double(column) * step, 0)) }
      page.georeference = Georeference(points: pageFrame.corners, places: places, isGeographic: true)
      return page
    }
    return try DrawnNetwork.build(pages: pages, unread: []) { page in
      pages.firstIndex { $0.sheet == page.sheet }.flatMap { roads[$0] }
    }
  }

  private func pieceCount(_ lists: RoadLists) -> Int { Set(lists.stretches.map(\.piece)).count }

  @Test(arguments: [
    ([Point(300, 100), Point(300, 300), Point(300, 500)], "ELM ST", 4, 1),
    ([Point(300, 100), Point(300, 500)], "ELM ST", 2, 2),
    ([Point(200, 100), Point(200, 300)], "ELM ST", 3, 1),
    ([Point(200, 100), Point(200, 298)], "ELM ST", 2, 2),
    ([Point(300, 100), Point(300, 300), Point(300, 500)], "I-70", 2, 2),
    ([Point(300, 100), Point(300, 300), Point(300, 500)], "I-70 DR SW", 4, 1),
  ])
  func roadsMeetOnlyWhereTheyShareAVertexOrOneEnds(points: [Point], name: String, stretches: Int, pieces: Int) throws {
    let across = TracedRoad(points: points, name: name, doubt: 0, isFreeway: false)
    let lists = try drawn([road("ASH ST", Point(100, 300), Point(300, 300), Point(500, 300)), across])
    #expect(lists.stretches.count == stretches)
    #expect(pieceCount(lists) == pieces)
  }

  @Test(arguments: [600.0, 500, 300]) func aRoadOnTwoSheetsIsOneRoad(step: Double) throws {
    let lists = try drawn(
      step: step, [road("ASH ST", Point(100, 300), Point(900, 300))],
      [road("ASH ST", Point(-200, 300.5), Point(500, 300.5))])
    #expect(lists.stretches.map(\.name) == ["ASH ST"])
    #expect(abs(lists.graph.edges[0].meters - (step + 400)) < 5)
  }

  @Test func aRoadThatEndsAtASheetsEdgeDoesNotJoinOneThatPassesBy() throws {
    let lists = try drawn(
      [road("ASH ST", Point(100, 300), Point(600, 300))], [road("ELM ST", Point(1, 0), Point(1, 600))])
    #expect(pieceCount(lists) == 2)
  }

  @Test func aSheetThatWasNotTracedIsNamedAndNotBridged() throws {
    let through = [road("ASH ST", Point(-900, 300), Point(1500, 300))]
    let lists = try drawn(through, nil, through)
    #expect(lists.summary.missingSheets == ["A2"])
    #expect(pieceCount(lists) == 2)
  }

  @Test(
    arguments: [
      (0, nil, true, 1), (1, nil, true, 1), (0, 1, true, 2), (0, nil, false, 1), (1, nil, false, 2),
    ] as [(Int, Int?, Bool, Int)])
  func centerlinesMeetAtTheirEndsOrOnOneLevel(level: Int, levelOfEnds: Int?, isCut: Bool, pieces: Int) {
    func lines(_ name: String, _ points: [Point], level: Int, levelOfEnds: Int?) -> [Centerline] {
      (isCut ? [points[...1], points[1...]] : [points[...]]).map { part in
        var line = Centerline()
        line.name = name
        line.places = part.map(Self.ground)
        line.level = level
        line.startLevel = levelOfEnds
        line.endLevel = levelOfEnds
        return line
      }
    }
    var list = CenterlineList()
    list.lines =
      lines(
        "ASH ST", [Point(0, 100), Point(100, 100), Point(200, 100)], level: 0, levelOfEnds: levelOfEnds.map { _ in 0 })
      + lines("ELM ST", [Point(100, 0), Point(100, 100), Point(100, 200)], level: level, levelOfEnds: levelOfEnds)
    #expect(pieceCount(CenterlineNetwork.build(list, around: nil)) == pieces)
  }
}

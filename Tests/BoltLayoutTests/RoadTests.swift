import Testing

@testable import BoltBase
@testable import BoltLayout
@testable import BoltPlaces

struct RoadTests {
  static let junction = Point(200, 200)
  static let ash = Road("ASH ST", Point(0, 200), junction)

  static func branch(turning degrees: Double) -> Road { Road(nil, junction, junction + Point(degrees: degrees) * 100) }

  @Test func aRoadRunsOutwardAtBothEnds() {
    let road = Road(points: [Point(0, 0), Point(50, 0), Point(50, 40)], width: 2)
    #expect(road.ends.map(\.outward) == [Point(-1, 0), Point(0, 1)])
  }

  @Test(arguments: [(0.0, Road.Doubt.straightOn), (30.0, Road.Doubt.bend), (90.0, Road.Doubt.corner)])
  func aSharperTurnCarriesANameWithMoreDoubt(degrees: Double, doubt: Double) {
    var roads = [Self.ash, Self.branch(turning: degrees)]
    RoadTracer.spreadNames(&roads)
    #expect(roads[1].name?.text == "ASH ST")
    #expect(roads[1].doubt == doubt)
  }

  @Test(arguments: [
    ([0.0, 90, -90], [true, false, false]), ([90, -90], [false, false]), ([150], [false]),
    ([30, 210], [false, false]),
  ])
  func aNameTakesOnlyTheNaturalWayOn(turns: [Double], areNamed: [Bool]) {
    var roads = [Self.ash] + turns.map(Self.branch)
    RoadTracer.spreadNames(&roads)
    #expect(roads.dropFirst().map { $0.name != nil } == areNamed)
  }

  @Test func aNameIsLostAtTheSecondCorner() {
    var roads = [Self.ash, Road(nil, Self.junction, Point(200, 300)), Road(nil, Point(200, 300), Point(300, 300))]
    RoadTracer.spreadNames(&roads)
    #expect(roads.map(\.name?.text) == ["ASH ST", "ASH ST", nil])
  }

  @Test func aRoadKeepsItsOwnName() {
    var roads = [Self.ash, Road("ELM ST", Self.junction, Point(400, 200), doubt: 1)]
    RoadTracer.spreadNames(&roads)
    #expect(roads.map(\.name?.text) == ["ASH ST", "ELM ST"])
  }

  @Test(arguments: [
    (Point(550, 200), Point(900, 200), true), (Point(600, 201), Point(900, 201), true),
    (Point(550, 210), Point(900, 210), false), (Point(590, 0), Point(590, 400), false),
  ])
  func aNameIsBorrowedFromTheSameRoadOnTheNextSheet(from: Point, to: Point, isSameRoad: Bool) {
    var roads = [Road(nil, Point(300, 200), Point(600, 200))]
    RoadTracer.borrowNames(&roads, from: [Road("ASH ST", from, to)], frame: pageFrame, slack: 2.5)
    #expect(roads[0].name?.text == (isSameRoad ? "ASH ST" : nil))
  }
}

import BoltCore
import Testing

@testable import BoltIndex

struct RoadTests {
  @Test func aRoadRunsOutwardAtBothEnds() {
    let road = Road(points: [Point(0, 0), Point(50, 0), Point(50, 40)], width: 2)
    #expect(road.ends.map(\.outward) == [Point(-1, 0), Point(0, 1)])
  }
}

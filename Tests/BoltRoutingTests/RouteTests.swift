import TestSupport
import Testing

@testable import BoltBase
@testable import BoltMarks
@testable import BoltPlaces
@testable import BoltRouting

struct RouteTests {
  private let start = Village.house(on: "ELM ST", 300, 85)
  private let end = Village.house(on: "ASH ST", 700, 315)

  private func route(from start: Hit?, to end: Hit, on map: MarkMap = Village.map()) throws -> Route {
    try map.router(inFeet: false).get().route(from: start, to: end).get()
  }

  private func refusal(from start: Hit?, to end: Hit, on map: MarkMap) -> String {
    #expect(throws: BoltError.self) { try route(from: start, to: end, on: map) }?.description ?? ""
  }

  @Test func theStepsAreInADriversWords() throws {
    let route = try route(from: start, to: end)
    #expect(
      route.steps.map(\.instruction) == ["Head east on ELM ST", "Turn right onto 2ND AVE", "Turn left onto ASH ST"])
    #expect(route.steps.map(\.sheets) == [["A1"], ["A1"], ["A1", "A2"]])
    #expect(isAbout(route.meters, 600))
    #expect(route.arrival == "9 ASH ST is on the right")
  }

  @Test(arguments: [(315.0, "right"), (285, "left"), (299, nil)] as [(Double, String?)])
  func theSideIsTheDrivers(y: Double, side: String?) throws {
    #expect(try route(from: start, to: Village.house(on: "ASH ST", 700, y)).side?.rawValue == side)
  }

  @Test func aCornerHouseIsReachedFromItsOwnStreet() throws {
    let route = try route(from: start, to: Village.house(on: "ASH ST", 510, 270))
    #expect(route.steps.last?.street == "ASH ST")
    #expect(route.notes == [])
  }

  @Test(arguments: [(Point(700, 110), 260.0), (Point(500, 300), 200.0)])
  func aStreetWhoseNameStopsShortIsFollowedOnlyStraightOn(onward: Point, meters: Double) throws {
    let streets = [Village.blocks[0], Village.Street(nil, Point(500, 100), onward)]
    let route = try route(from: start, to: Village.house(on: "ELM ST", 560, 130), on: Village.map(streets))
    #expect(isAbout(route.meters, meters))
  }

  @Test func anotherRoadThatStandsInIsNamedAsSuch() throws {
    let notes = try route(from: start, to: Village.house(on: "FIR LN", 700, 315)).notes
    #expect(notes == ["No road near 9 FIR LN is known as FIR LN, so the nearest road stands in for it."])
  }

  @Test func aGapIsNeverJumped() {
    let streets = [
      Village.Street("ELM ST", Point(100, 100), Point(500, 100)),
      Village.Street("ASH ST", Point(500, 101), Point(700, 300)),
    ]
    #expect(refusal(from: start, to: end, on: Village.map(streets)) != "")
  }

  @Test func aOneWayStreetIsDrivenOneWay() throws {
    var streets = Village.blocks
    streets[5].traffic = .backward
    #expect(isAbout(try route(from: start, to: end, on: Village.map(streets)).meters, 1000))
    #expect(isAbout(try route(from: end, to: start, on: Village.map(streets)).meters, 600))
  }

  @Test(
    arguments: [
      (nil, 1000.0), ("closed", 1000), ("road closed", 1000), ("abandoned", 1000), ("cleared", 600),
    ] as [(String?, Double)])
  func aClosureHoldsUntilItIsCleared(status: String?, meters: Double) throws {
    let map = Village.map(marks: [Village.mark("flood", "closure", 503, 200, status: status)])
    let route = try route(from: start, to: end, on: map)
    #expect(isAbout(route.meters, meters))
    #expect(route.notes.contains("It goes around the closure on 2ND AVE (flood).") == (meters > 600))
  }

  @Test func aClosureInAJunctionClosesAllOfIt() throws {
    let map = Village.map(marks: [Village.mark("crash", "closure", 500, 301)])
    #expect(try route(from: start, to: end, on: map).steps.map(\.street) == ["ELM ST", "3RD AVE", "ASH ST"])
  }

  @Test func aPlaceThatIsCutOffHasNoRoute() {
    let marks = [Village.mark("west", "closure", 600, 300), Village.mark("east", "closure", 800, 300)]
    #expect(refusal(from: start, to: end, on: Village.map(marks: marks)).has("every way to it is closed"))
  }

  @Test func aClosureOffTheRoadsIsNotPassedInSilence() throws {
    let map = Village.map(marks: [Village.mark("fair", "closure", 440, 200)])
    #expect(try route(from: start, to: end, on: map).notes.map { $0.hasPrefix("NOT AVOIDED") } == [true])
  }

  @Test func theStationInServiceThatIsNearestByRoadIsTheStart() throws {
    let marks = [
      Village.mark("Far", "station", 110, 90), Village.mark("Near", "station", 910, 200),
      Village.mark("Shut", "station", 720, 310, status: "out of service"),
    ]
    #expect(try route(from: nil, to: end, on: Village.map(marks: marks)).start.title == "Near")
    #expect(refusal(from: nil, to: end, on: Village.map()).has("Give --from"))
  }

  @Test func aJogAcrossADividedRoadIsNoStep() throws {
    let streets = [
      Village.Street("ELM ST", Point(100, 100), Point(500, 100)), Village.Street(nil, Point(500, 100), Point(508, 100)),
      Village.Street("ELM ST", Point(508, 100), Point(900, 100)),
    ]
    let route = try route(from: start, to: Village.house(on: "ELM ST", 700, 85), on: Village.map(streets))
    #expect(route.steps.map(\.instruction) == ["Head east on ELM ST"])
    #expect(isAbout(route.meters, 400))
  }

  @Test func everyWayIsAsShortAsTryingAllOfThemGives() throws {
    var random = Seeded(16)
    for _ in 0..<20 {
      let corners = (0..<9).map { _ in Point(random.number(0...1200), random.number(0...600)) }
      let streets = (0..<14).map { _ in corners.shuffled(using: &random) }.map {
        Village.Street(nil, $0[0], $0[1], traffic: random.pick([.bothWays, .forward, .backward]))
      }
      let map = Village.map(streets)
      let network = try map.network.get()
      let shortest = shortestByAllPairs(network.graph)
      let places = network.graph.junctions.map { junction in
        var hit = Hit()
        hit.place = network.plane.place(of: junction)
        return hit
      }
      for (from, row) in shortest.enumerated() {
        for (to, expected) in row.enumerated() {
          let found = try? route(from: places[from], to: places[to], on: map)
          let meters = found.flatMap { $0.isAgainstTraffic ? nil : $0.meters } ?? .infinity
          #expect(meters == expected || abs(meters - expected) < 0.01)
        }
      }
    }
  }

  /// By Floyd and Warshall's method.
  private func shortestByAllPairs(_ graph: RoadGraph) -> [[Double]] {
    let all = graph.junctions.indices
    var meters = all.map { from in all.map { $0 == from ? 0 : Double.infinity } }
    for edge in graph.edges {
      if edge.traffic.contains(.forward) { meters[Int(edge.start)][Int(edge.end)] = edge.meters }
      if edge.traffic.contains(.backward) { meters[Int(edge.end)][Int(edge.start)] = edge.meters }
    }
    for via in all {
      for from in all {
        for to in all { meters[from][to] = min(meters[from][to], meters[from][via] + meters[via][to]) }
      }
    }
    return meters
  }
}

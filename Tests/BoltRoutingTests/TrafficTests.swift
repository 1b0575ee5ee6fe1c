import TestSupport
import Testing

@testable import BoltBase
@testable import BoltMarks
@testable import BoltRouting

struct TrafficTests {
  @Test func aRouteRunsAgainstTheTrafficOnlyWhereItMustAndAsLittleAsItCan() throws {
    var streets = Village.blocks
    func route() throws -> Route {
      try Village.map(streets).router(inFeet: false).get()
        .route(from: Village.house(on: "ELM ST", 300, 85), to: Village.house(on: "ELM ST", 850, 85)).get()
    }
    streets[1].traffic = .backward
    #expect(try !route().isAgainstTraffic && isAbout(route().meters, 1050))
    streets[6].traffic = .forward
    #expect(try route().isAgainstTraffic && isAbout(route().meters, 1050))
    #expect(try route().notes[0].hasPrefix("AGAINST TRAFFIC for 200 m on 3RD AVE"))
  }
}

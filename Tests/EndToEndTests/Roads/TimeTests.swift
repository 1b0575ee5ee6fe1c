import BoltSystem
import Testing

@testable import BoltBase

struct TimeTests {
  /// The short way is 500 m, and the long one 700 m.
  @Test(arguments: [
    ("SpeedLimit", "15", "55", 700, 28), ("maxspeed", "25", "55", 700, 46), ("maxspeed", "30 mph", "50", 500, 37),
    ("highway", "residential", "primary", 700, 46), ("lanes", "2", "4", 500, nil),
  ]) func aRouteGoesByTime(column: String, short: String, long: String, meters: Int, seconds: Int?) throws {
    let space = try Workspace(.small)
    let corners = [Point(0, 0), Point(0, -100), Point(500, -100), Point(500, 0)].map {
      LonLat(lon: -123.419, lat: 45.309).moved(by: $0)
    }
    func line(_ places: [LonLat]) -> String {
      "\"LINESTRING (\(places.map { "\($0.lon.fixed(7)) \($0.lat.fixed(7))" }.joined(separator: ",")))\""
    }
    try space.write(
      "name,\(column),WKT\nAsh St,\(short),\(line([corners[0], corners[3]]))\nLake Pkwy,\(long),\(line(corners))\n",
      "lines.csv")
    func route(_ words: String...) throws -> JSON {
      let ends = [corners[3], corners[0]].map { "\($0.lat.fixed(7)), \($0.lon.fixed(7))" }
      return try space.run(
        Workspace.program,
        ["route", ends[0], "--from", ends[1], "--centerlines", "lines.csv", "--json", "Maps"] + words
      ).json
    }
    let fastest = try route("--by", "time")
    #expect(fastest["meters"].double?.whole == meters)
    #expect(fastest["seconds"].int == seconds)
    #expect(try route()["meters"].double?.whole == 500)
  }
}

extension LonLat {
  /// In meters east and north.
  func moved(by offset: Point) -> LonLat {
    LonLat(lon: lon + offset.x / metersPerDegree.x, lat: lat + offset.y / metersPerDegree.y)
  }
}

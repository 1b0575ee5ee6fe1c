import BoltCore
import TestSupport
import Testing

@testable import BoltParser

struct DatumTests {
  @Test func utmMatchesAKnownPoint() {
    // From PROJ: easting 600000, northing 4500000 in zone 18 north.
    #expect(
      Datum(code: "WGE").place(utm: Point(600_000, 4_500_000), zone: 18, isSouth: false).meters(
        to: LonLat(lon: -73.81730038, lat: 40.64479965)) < 0.02)
  }

  @Test func fourCornersPlaceAWholeProjectedSheet() throws {
    var random = Seeded(3)
    for _ in 0..<100 {
      let corner = Point(random.number(300_000...680_000), random.number(1e6...7e6))
      let scale = random.number(0.1...20)
      let turn = Point(degrees: random.number(-40...40))
      func truth(_ point: Point) -> LonLat {
        Datum(code: "WGE").place(
          utm: corner + (turn * point.x + turn.normal * point.y) * scale, zone: 33, isSouth: false)
      }
      let corners = Rect(0, 0, 1224, 792).corners
      let probe = Point(random.number(0...1224), random.number(0...792))
      let fitted = try #require(Georeference(points: corners, places: corners.map(truth), isGeographic: false))
      #expect(fitted.place(of: probe).meters(to: truth(probe)) < 1)
      #expect(fitted.point(of: fitted.place(of: probe)).distance(to: probe) < 0.001)
    }
  }

  @Test func anOldDatumIsShifted() {
    let place = LonLat(lon: -122.4, lat: 37.8)
    let offset = place.offset(to: Datum(describedBy: "DATUM[\"D_North_American_1927\"").onWGS84(place))
    #expect((-100 ... -80).contains(offset.x) && abs(offset.y) < 15)
  }
}

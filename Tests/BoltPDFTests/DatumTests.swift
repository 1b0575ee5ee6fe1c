import TestSupport
import Testing

@testable import BoltBase
@testable import BoltPDF

struct DatumTests {
  @Test func fourCornersPlaceAWholeProjectedSheet() throws {
    let utm = try CoordinateSystem("EPSG:32633", name: "").conversionToWGS84()
    var random = Seeded(3)
    for _ in 0..<100 {
      let corner = Point(random.number(300_000...680_000), random.number(1e6...7e6))
      let scale = random.number(0.1...20)
      let turn = Point(degrees: random.number(-40...40))
      func truth(_ point: Point) throws -> LonLat {
        try #require(utm.place(of: corner + (turn * point.x + turn.normal * point.y) * scale))
      }
      let corners = Rect(0, 0, 1224, 792).corners
      let probe = Point(random.number(0...1224), random.number(0...792))
      let fitted = try #require(Georeference(points: corners, places: try corners.map(truth), isGeographic: false))
      #expect(try fitted.place(of: probe).meters(to: truth(probe)) < 1)
      #expect(fitted.point(of: fitted.place(of: probe)).distance(to: probe) < 0.001)
    }
  }

  private static func text(datum: String, radius: Double = 6_378_206.4) -> String {
    #"GEOGCS["x",DATUM["\#(datum)",SPHEROID["s",\#(radius),294.9786982]],PRIMEM["Greenwich",0],UNIT["Degree",0.0174532925199433]]"#
  }

  @Test(arguments: [
    ("D_North_American_1927", LonLat(lon: -122.3, lat: 47.6), 94.0),
    ("D_Old_Hawaiian", LonLat(lon: -157.85, lat: 21.31), 450),
    ("D_North_American_1983_HARN", LonLat(lon: -122.3, lat: 47.6), 0),
  ])
  func anOlderDatumIsShifted(name: String, place: LonLat, meters: Double) throws {
    let shifted = try Datum(wellKnownText: Self.text(datum: name), code: nil).onWGS84([place])
    #expect(abs(try #require(shifted.first).meters(to: place) - meters) < 8)
  }

  @Test func aDatumThatNobodyKnowsIsNotTakenForWGS84() {
    #expect(throws: BoltError.self) {
      try Datum(wellKnownText: Self.text(datum: "Town_1901"), code: nil).onWGS84([LonLat()])
    }
  }
}

import Testing

@testable import BoltBase
@testable import BoltJobs
@testable import BoltPlaces
@testable import BoltSamples

@MainActor struct ViewportTests {
  @Test func theLargestViewportIsTheMapAndAnInsetIsNot() throws {
    func viewport(_ box: String, _ corners: String) -> String {
      "<< /BBox [\(box)] /Measure << /Subtype /GEO /GPTS [\(corners)] /GCS << /Type /GEOGCS >> >> >>"
    }
    let inset = viewport("400 20 500 100", "0 0 9 0 9 9 0 9")
    // Written top first, as ArcMap does, and without LPTS.
    let map = viewport("50 350 550 50", "46 7 45 7 45 8 46 8")
    var drawn = PageDraft()
    drawn.entries = "/VP [\(inset) \(map)]"
    drawn.text("12", centeredAt: Point(450, 330), size: 8)
    drawn.text("2026", centeredAt: Point(100, 20), size: 8)
    let (info, content) = try PDFDraft(drawn).read()
    let georeference = try #require(info.georeference)
    #expect(georeference.place(of: Point(50, 50)).meters(to: LonLat(lon: 7, lat: 46)) < 0.01)
    #expect(content.labels.map(\.zone) == [.inset, .margin])
  }

  private func info(viewports: (box: String, corners: String)...) throws -> PageInfo {
    let all = viewports.map {
      "<< /BBox [\($0)] /Measure << /Subtype /GEO /GPTS [\($1)] /GCS << /Type /GEOGCS >> >> >>"
    }
    return try page { $0.entries = "/VP [\(all.joined())]" }.info
  }

  @Test func twoViewportsOfEqualSize() throws {
    let (left, right) = ("10 10 290 390", "310 10 590 390")
    let (here, there, county) = (
      "45 7 45.01 7 45.01 7.01 45 7.01", "45 8 45.01 8 45.01 8.01 45 8.01", "44 6 46 6 46 8 44 8"
    )
    let withLocator = try info(viewports: (left, county), (right, here))
    #expect(try #require(withLocator.georeference).place(of: Point(310, 390)).meters(to: LonLat(lon: 7, lat: 45)) < 1)
    #expect(!withLocator.hasSecondMap)
    let twoMaps = try info(viewports: (left, here), (right, there))
    #expect(twoMaps.hasSecondMap)
    #expect(!twoMaps.shows(Point(450, 200)))
    #expect(try info(viewports: (left, here), (left, here)).georeference != nil)
    #expect(try info(viewports: (left, here), (left, there)).georeferenceProblem?.has("different places") == true)
  }

  private func info(olderProjection projection: String) throws -> PageInfo {
    try page { $0.entries = "/LGIDict << /CTM [(1) 0 0 (1) (500000) 0] /Projection << \(projection) >> >>" }.info
  }

  @Test func olderGeoreferencingInUTM() throws {
    let georeference = try #require(
      info(olderProjection: "/ProjectionType (UT) /Zone 31 /Hemisphere (N)").georeference)
    #expect(georeference.place(of: Point(0, 400)).meters(to: LonLat(lon: 3, lat: 0)) < 0.01)
  }

  @Test(arguments: [
    ("/ProjectionType (VA)", "VA is unsupported"), ("/ProjectionType (UT) /Zone 31 /Datum (XYZ)", "XYZ is unsupported"),
    ("/ProjectionType (UT) /Zone 61", "impossible"),
  ])
  func olderGeoreferencingThatCannotBeUsed(projection: String, problem: String) throws {
    #expect(try info(olderProjection: projection).georeferenceProblem?.has(problem) == true)
  }

  /// Each is Oregon North, whose origin lies 2,500 km east of zero. In GDAL's reading only that origin is in feet.
  @Test(arguments: [
    "/ProjectionType (SPCS) /Zone 3601 /Datum (NAR)",
    "/ProjectionType (LE) /CentralMeridian (-120.5) /OriginLatitude (43.6666666666667) /StandardParallelOne 46 "
      + "/StandardParallelTwo (44.3333333333333) /FalseEasting (8202099.738) /FalseNorthing 0",
  ])
  func olderGeoreferencingInStatePlane(projection: String) throws {
    let entries = "/LGIDict << /CTM [1 0 0 1 2500000 0] /Projection << \(projection) /Units (FT) >> >>"
    let georeference = try #require(page { $0.entries = entries }.info.georeference)
    #expect(georeference.place(of: Point(0, 400)).meters(to: LonLat(lon: -120.5, lat: 43.6666667)) < 0.1)
  }

  @Test func impossibleCoordinatesPlaceNothing() throws {
    let info = try page { $0.georeference { LonLat(lon: $0.x * 9, lat: $0.y * 9) } }.info
    #expect(info.georeference == nil)
    #expect(info.georeferenceProblem?.has("impossible") == true)
  }
}

import Testing

@testable import BoltBase
@testable import BoltSamples
@testable import BoltSystem

struct RouteTests {
  /// Along Alder Street from 1st Avenue to 5th, across two sheet edges.
  private var trueMeters: Double {
    let alder = Town.Road.street(0)
    return stride(from: alder.meeting(with: .avenue(0)), to: alder.meeting(with: .avenue(4)), by: 1).map(alder.point)
      .length
  }

  private func alongAlder(in space: Workspace) throws -> Workspace.Run {
    try space.bolt("route", "Alder & 5th", "--from", "Alder & 1st", "--json", "Maps")
  }

  /// Alder Street alone, one-way from east to west, with even numbers on its left that no sheet labels.
  private func writeCenterlines(in space: Workspace) throws {
    let places = stride(from: 0.0, through: 1100, by: 20).map { Town.place(of: Town.Road.street(0).point(at: $0)) }
    let shape = places.map { "\($0.lon) \($0.lat)" }.joined(separator: ", ")
    try space.write(
      "WKT,name,oneway,L_From,L_To\n\"LINESTRING (\(shape))\",Alder Street,TF,9000,9098", "Maps/streets.csv")
    try space.write("[roads]\ncenterlines = streets.csv", "Maps/bolt.ini")
  }

  @Test(arguments: [true, false]) func aRouteRunsOnAcrossSheets(isGeoreferenced: Bool) throws {
    let space = try Workspace(.small.with { $0.isGeoreferenced = isGeoreferenced })
    try space.write("scale = 1:1502", "Maps/bolt.ini")
    let route = try alongAlder(in: space)
    #expect(abs((route.json["meters"].double ?? 0) - trueMeters) < 8, "\(route.errors)")
    #expect(route["steps"]["street"] == ["ALDER ST"])
    #expect(route["steps"].first?["sheets"].items.map(\.plainText) == ["A1", "A2", "A3"])
    #expect(route.output.has("nothing of one-way streets"))
  }

  @Test func withoutAScaleThereIsNoRouteAndTheWayOutIsNamed() throws {
    let route = try alongAlder(in: Workspace(.small.with { $0.isGeoreferenced = false }))
    #expect(route.status == 1)
    #expect(route.json["meters"] == .null)
    #expect(route.errors.has("scale = 1:2400"))
  }

  @Test func aChangedSheetChangesTheNetwork() throws {
    let space = try Workspace(.small)
    #expect(try alongAlder(in: space)["steps"].count == 1)
    try space.write("%PDF-1.4 cut short", "Maps/A2.pdf")
    let detour = try alongAlder(in: space)
    #expect((detour.json["meters"].double ?? 0) > trueMeters + 300)
    #expect(detour.output.has("roads of A2 are not known"))
  }

  @Test func aBatchAnswersEveryLineInOrder() throws {
    let space = try Workspace(.small)
    try space.write("Alder & 1st\tAlder & 5th\n\nAlder & 1st\tCedar St\r\nAlder & 1st\t110 Alder St\n", "trips.txt")
    let batch = try space.bolt("route", "--batch", "trips.txt", "--json", "Maps")
    let answered = try batch.output.lines.filter { !$0.isEmpty }.map {
      try JSON(parsing: Array($0.utf8))["meters"] != .null
    }
    #expect(batch.status == 0)
    #expect(answered == [true, false, false, true])
  }

  @Test func theNetworkIsListedDrawnAndWrittenOut() throws {
    let space = try Workspace(.small)
    let roads = try space.bolt("roads", "--json", "--image", "roads.png", "Maps")
    #expect(roads.json["piece_count"].int == 1)
    #expect(roads["roads"]["name"].contains("CEDAR ST"))
    #expect(space.exists("roads.png"))
    #expect(try space.bolt("roads", "--geojson", "Maps")["features"].count == roads["roads"].count)
  }

  @Test func centerlinesTakeOver() throws {
    let space = try Workspace(.small)
    try writeCenterlines(in: space)
    #expect(try space.bolt("roads", "--json", "Maps")["roads"]["name"] == ["Alder Street"])
    #expect(try alongAlder(in: space).json["against_traffic"] == .bool(true))
    #expect(try space.bolt("route", "Alder & 1st", "--from", "Alder & 5th", "Maps").output.has("Head west"))
    let hits = try space.bolt("search", "9050 Alder St", "--json", "Maps")["hits"]
    #expect(hits["certainty"] == ["possible"])
    #expect(hits["sheet"] == ["A2"])
    #expect(hits["estimated"] == ["true"])
    #expect(try space.bolt("search", "9051 Alder St", "Maps").status == 1)
    space.remove("Maps/streets.csv")
    #expect(try space.binder().faults() == ["missing-centerlines -"])
  }

  @Test func aRunSheetShowsTheLastTurnsAndTheLay() throws {
    let space = try Workspace.withHydrants(.small)
    try space.mark("add --kind station --address 'Alder & 1st' --text 'Station 7'")
    try space.write("[roads]\nhose_length = 50 ft", "Maps/bolt.ini")
    let lays = try space.bolt("nearest", "214 Cedar St", "--by", "road", "--json", "Maps")["marks"]
    let meters = lays.compactMap { $0["road_meters"].double }
    #expect(meters.count == 3)
    #expect(meters == meters.sorted())
    try space.bolt("runsheet", "214 Cedar St", "--out", "run.pdf", "Maps")
    let printed = try space.run("pdftotext", ["run.pdf", "-"]).output
    for words in ["From Station 7", "onto CEDAR ST", "\(lays[1]["hose_lengths"].plainText) lengths of 50 ft"] {
      #expect(printed.has(words))
    }
  }

  @Test func anAuditShowsTheRoadsWithoutCover() throws {
    let space = try Workspace.withHydrants(.small)
    func uncovered(_ distance: String) throws -> [String] {
      let audit = try space.bolt("audit", "--hydrant-distance", distance, "--by", "road", "--geojson", "Maps")
      #expect(audit.json["type"].string == "FeatureCollection")
      return audit["features"].map { $0["geometry"]["type"].plainText }.distinct
    }
    #expect(try uncovered("30m") == ["LineString"])
    #expect(try uncovered("2000m") == [])
  }
}

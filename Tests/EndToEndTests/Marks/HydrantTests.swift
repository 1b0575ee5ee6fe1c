import BoltBase
import BoltKit
import BoltPlaces
import BoltSearch
import BoltStore
import BoltSystem
import Testing

struct HydrantTests {
  private let place = "-123.4171234,45.3071234"

  private func imported(_ table: String, _ options: String = "", into space: Workspace) throws -> Workspace.Run {
    try space.write(table, "hydrants.csv")
    return try space.shell("bolt mark import hydrants.csv --kind hydrant \(options) Maps")
  }

  private func offered(in space: Workspace) throws -> [String] {
    try space.bolt("nearest", "110 Alder St", "--json", "Maps")["marks"]["ref"]
  }

  @Test func theKeysAddedToFormatOneStillOpen() throws {
    let space = try Workspace(.small)
    try space.run("cp", ["-r", Workspace.project / "Tests/EndToEndTests/Formats/1.1/.", "Maps"])
    let placed = try space.binder().marks().mark(named: "123")
    #expect(
      placed.summary(inFeet: false) == "INOP; CONFLICT: E1 said inop, and E2 said in service; flow 1600 L/min (class C)"
    )
    #expect(try space.binder().faults() == ["mark-conflict -"])
  }

  @Test func aWordThatIsNotUnderstoodIsNamedUntilItIsTaught() throws {
    let space = try Workspace(.small)
    let table = "HYD_NUM,lon,lat,HYD_STATUS\nH1,\(place),MITFL"
    #expect(try imported(table, "--dry-run", into: space).errors.has("working = mitfl"))
    #expect(!space.exists("Maps/Marks"))
    #expect(try imported(table, into: space).output.has("mitfl: NOT UNDERSTOOD"))
    #expect(try offered(in: space) == [])
    try space.write("[kind hydrant]\nworking = MITFL", "Maps/bolt.ini")
    #expect(try offered(in: space) == ["H1"])
  }

  @Test func aCrewsWordOutlivesImportsAndAnOldChangeFromATablet() throws {
    let space = try Workspace(.small)
    _ = try imported("id,lon,lat,status\nH1,\(place),Active", into: space)
    let id = try space.mark("edit H1 --status frozen").json["mark"]["id"].plainText
    #expect(try imported("id,lon,lat,status\nH1,\(place),In Service", into: space).errors.has("that stays so: H1"))
    #expect(try offered(in: space) == [])
    let (server, url) = try space.serve()
    defer { server.stop() }
    let old = JSON(["id": "tablet-01", "mark": id, "status": "ok", "time": "2020-01-01T00:00:00Z"])
    let mark = try space.http(url + "api/marks", body: old.bytes).json["mark"]
    #expect(mark["status"].string == "frozen")
    #expect(mark["conflict"].items["status"] == ["frozen", "ok"])
    try space.http(url + "api/marks", body: old.adding(["id": "tablet-02", "seen": mark["status_ids"]]).bytes)
    #expect(try offered(in: space) == ["H1"])
    #expect(try space.binder().faults() == [])
  }

  @Test func codesAreReadAsTheirWords() throws {
    let space = try Workspace(.small)
    try space.write(
      """
      {"geometryType": "esriGeometryPoint", "spatialReference": {"wkid": 4326}, "fields": [{"name": "STATUS",
       "type": "esriFieldTypeInteger", "domain": {"type": "codedValue", "codedValues": [{"code": 0, "name": "Active"}]}}],
       "features": [{"attributes": {"STATUS": 0}, "geometry": {"x": -123.4171234, "y": 45.3071234}}]}
      """, "query.json")
    #expect(try space.mark("import query.json --kind hydrant")["statuses"]["status"] == ["active"])
  }

  @Test func oneThatLeftItsListIsNotOfferedUnlessTheFileIsPartial() throws {
    let space = try Workspace(.small)
    let rows = ["id,lon,lat", "H1,\(place)", "H2,-123.4181234,45.3071234", "H3,-123.4191234,45.3071234"]
    func offered(after count: Int, _ options: String = "") throws -> [String] {
      try space.write(rows.prefix(1 + count).joined(separator: "\n"), "list.csv")
      try space.mark("import list.csv --kind hydrant " + options)
      return try self.offered(in: space).sorted()
    }
    #expect(try offered(after: 3) == ["H1", "H2", "H3"])
    #expect(try offered(after: 2) == ["H1", "H2"])
    #expect(try offered(after: 3) == ["H1", "H2", "H3"])
    #expect(try offered(after: 1) == ["H1", "H2", "H3"])
    #expect(try offered(after: 1, "--retire-missing") == ["H1"])
  }

  @Test func aRunSheetDropsNoHazardAndGivesTheCorner() throws {
    let space = try Workspace(.small)
    let rows = (0..<60).map { "Drum\($0)x,abandoned,\(place)" }
    let house = try #require(try space.binder().search("110 Alder St").hits.first?.place)
    try space.write(
      (["text,status,lon,lat"] + rows).joined(separator: "\n").replacing(place, with: "\(house.lon),\(house.lat)"),
      "h.csv")
    try space.mark("import h.csv --kind hazard")
    try space.mark("add --kind hazard --sheet grid --text Drum60x")
    try space.bolt("runsheet", "110 Alder St", "--units", "feet", "--out", "run.pdf", "Maps")
    let printed = try space.run("pdftotext", ["run.pdf", "-"]).output
    #expect((0...60).filter { !printed.has("Drum\($0)x") } == [])
    #expect(printed.has("Nearest corner on this sheet: ALDER ST & "))
    #expect(printed.has("00 ft"))
  }
}

import BoltBase
import BoltKit
import BoltPlaces
import BoltSearch
import BoltSystem
import Testing

/// What is printed and exported, and what is not.
struct RunSheetTests {
  private func text(for query: String, in space: Workspace) throws -> String {
    try #require(space.bolt("runsheet", query, "--out", "run.pdf", "Maps").status == 0)
    return try space.run("pdftotext", ["run.pdf", "-"]).output.words.joined(separator: " ")
  }

  @Test func aHazardBelongsToAnAddressPointThatTheMapDoesNotLabel() throws {
    let space = try Workspace(.small)
    let house = try #require(try space.binder().search("214 Cedar St").hits.first?.place)
    let shed = LonLat(lon: house.lon, lat: house.lat + 0.0002)
    try space.write("lon,lat,number,street\n\(shed.lon),\(shed.lat),298,Cedar Street\n", "Maps/points.csv")
    try space.write("[addresses]\nfile = points.csv", "Maps/bolt.ini")
    try space.mark("add --kind hazard --lon \(shed.lon) --lat \(shed.lat) --text Propane")
    #expect(try text(for: "214 Cedar St", in: space).has("By 298 Cedar Street"))
  }

  @Test func itHasTheCommentsTheWholeMessageAndItsGaps() throws {
    let space = try Workspace.withHydrants()
    let prose = String(repeating: "Then go on past the shed. ", count: 40)
    try space.mark("comment H-3-2 --text 'Chain sheared'")
    try space.mark(
      "comment \(space.addMark("--kind hazard --address '214 Cedar St' --text Propane")) --text 'Also chlorine'")
    try space.mark("add --address '214 Cedar St' --text '\(prose) Dog at the end'")
    try space.write("", "Maps/Marks/20260101-000000-0123456789abcdef.jsonl")
    let text = try text(for: "FIRE 214 CEDAR ST APT 2R, SPRINGFIELD \(prose) CHILD TRAPPED", in: space)
    for part in ["Chain sheared", "Also chlorine", "Dog at the end", "CHILD TRAPPED", "unit 2R", "NOT BE READ"] {
      #expect(text.has(part), "\(part)")
    }
  }

  @Test(arguments: [true, false]) func itHasOnlyTheHousesOwnCode(isByAddress: Bool) throws {
    let space = try Workspace(.small)
    let house = try #require(space.binder().search("214 Cedar St").hits.first)
    let place =
      isByAddress
      ? "--address '214 Cedar St'" : "--sheet \(house.sheet) --at \(house.rect.x1.whole),\(house.rect.y1.whole)"
    try space.mark(
      "comment \(space.addMark("--kind key-box \(place) --text Porch --field code=4711")) --text 'Was 0815'")
    let (own, neighbors) = (try text(for: "214 Cedar St", in: space), try text(for: "210 Cedar St", in: space))
    #expect(["Porch", "4711", "0815"].map(own.has) == [true, true, true])
    #expect(["Porch", "4711", "0815", "Key box"].map(neighbors.has) == [false, false, false, true])
  }

  @Test(arguments: ["214 1/2,Cedar Street", "214,Quince Alley", "214,Cedar Court"])
  func aLikeAddressNextDoorIsANeighbor(address: String) throws {
    let space = try Workspace(.small)
    let house = try #require(space.binder().search("214 Cedar St").hits.first?.place)
    let rows = ["214,Cedar Street,\(house.lon),\(house.lat)", "\(address),\(house.lon),\(house.lat + 1.3e-4)"]
    try space.write((["number,street,lon,lat"] + rows).joined(separator: "\n"), "Maps/addresses.csv")
    try space.write("[addresses]\nfile = addresses.csv", "Maps/bolt.ini")
    try space.mark("add --kind key-box --address '\(address.substituting(",", " "))' --field code=4711")
    let text = try text(for: "214 Cedar St", in: space)
    #expect(text.has("Key box"))
    #expect(!text.has("4711"))
  }

  @Test(arguments: ["list --csv Maps > out.csv", "export --out out.csv Maps", "export --out out.geojson Maps"])
  func aFileGetsCodesOnlyOnRequest(command: String) throws {
    let space = try Workspace(.small)
    try space.mark("add --kind key-box --address '214 Cedar St' --field code=code-4711")
    let statuses = try ["", "--private"].map {
      try space.shell("bolt mark \(command) \($0); grep code-4711 out.*").status
    }
    #expect(statuses == [1, 0])
  }

  @Test(arguments: [
    "mark take huge", "mark import huge --kind hydrant", "mark add --sheet A1 --photo huge", "search --batch huge",
    "search 214 --addresses huge", "place --points huge", "mark import log --kind hydrant",
    "mark import rows --kind hydrant",
  ])
  func aHugeFileIsRefusedBeforeItIsRead(command: String) throws {
    let space = try Workspace(.small)
    try space.shell("truncate -s 1500M huge; yes 'a line of a log' | head -c 2M > log; truncate -s 900M log")
    if command.has("rows") {
      try space.shell("{ echo id,lon,lat; yes 1,2,3 | head -c 6M; } > rows; truncate -s 900M rows")
    }
    // The sanitizer needs far more address space than that.
    let cap = Environment["ASAN_OPTIONS"] == nil ? "prlimit --as=\(1 << 30)" : ""
    let run = try space.shell("\(cap) bolt \(command) Maps")
    #expect(run.status == 2, "\(run.errors)")
  }
}

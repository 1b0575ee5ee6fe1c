import BoltBase
import BoltSystem
import Testing

extension Workspace {
  /// Serves the workspace on loopback.
  func serveFeeds() throws -> (process: ChildProcess, url: String) {
    let (process, line) = try start("python3", [Self.project / "Tests/Tools/feed_server.py"], until: "http://")
    environment.append("no_proxy=*")
    return (process, line)
  }

  /// One reading each quarter of an hour, the last of them `quartersAgo`.
  func writeGauge(_ path: String, _ values: [Double], quartersAgo: Int = 0, next: String? = nil) throws {
    let last = Timestamp.now.seconds / 900 - Int64(quartersAgo)
    let features = values.reversed().enumerated().map { age, value in
      """
      {"geometry":{"coordinates":[-123.415,45.306]},"properties":{"monitoring_location_id":"USGS-0042","parameter_code":"00065",
      "time":"\(Timestamp(seconds: (last - Int64(age)) * 900).text)","value":"\(value.plain)","unit_of_measure":"ft"}}
      """
    }
    let links = next.map { #"{"rel":"next","href":"\#($0)"}"# } ?? ""
    try write(
      #"{"type":"FeatureCollection","links":[\#(links)],"features":[\#(features.joined(separator: ","))]}"#, path)
  }

  func writeAlert(_ path: String, headline: String) throws {
    try write(
      """
      <alert><identifier>\(SHA256.hex(of: headline))</identifier><sender>county</sender><status>Actual</status><msgType>Alert</msgType>
      <info><event>Flood Warning</event><severity>Severe</severity><description>Prose</description><headline>\(headline)</headline>
      <area><areaDesc>Heron Lake</areaDesc><circle>45.3,-123.4 20</circle></area></info></alert>
      """, path)
  }

  @discardableResult func post(_ url: String, _ members: KeyValuePairs<String, any JSONConvertible>) throws -> (
    status: Int, json: JSON
  ) {
    let reply = try http(url, body: JSON(members).bytes)
    return (reply.status, reply.json)
  }
}

struct FeedTests {
  @Test func pagesAreFollowedAndAFeedThatFailsChangesNothing() throws {
    let space = try Workspace(.small)
    let (service, url) = try space.serveFeeds()
    defer { service.stop() }
    try space.writeGauge("first.json", [1, 2], quartersAgo: 2, next: url + "second.json")
    try space.writeGauge("second.json", [3, 4])
    func fetch(_ path: String) throws -> Workspace.Run {
      let megabytes = path == "dense.json" ? 2 : 1
      let feed = "[feed creek]\nformat = usgs\nsource = \(url)\(path)\ncontact = gis@example.org\n"
      try space.write(
        "[limits]\nfeed_megabytes = \(megabytes)\nfeed_seconds = \(path == "slow" ? 1 : 90)\n" + feed, "Maps/bolt.ini")
      return try space.bolt("feed", "Maps")
    }
    #expect(try fetch("moved?/first.json").output.has("1 mark added"))
    #expect(try space.text("requests.log").has("bolt-maps (gis@example.org)"))
    #expect(try space.bolt("mark", "list", "Maps").output.has("stage 4 ft (rising, "))
    let log = try space.contents("Maps/Marks")
    try space.write("{\"type\":", "cut.json")
    try space.write("[" + String(repeating: "{},", count: 500_000) + "{}]", "dense.json")
    let faults = [
      ("first.json", "nothing new"), ("slow", "limit of 1 s"), ("endless", "limit of 1 MB"),
      ("busy?api_key=hush", "answered 429"),
      ("gone", "answered 404"), ("cut.json", "JSON"), ("dense.json", "more than 1000000 values"),
      ("moved?" + url.replacing("127.0.0.1", with: "localhost"), "it leads on to"),
    ]
    for (path, words) in faults {
      let run = try fetch(path)
      #expect(
        (run.output + run.errors).has(words),
        "\(run)")
      #expect(
        !run.errors.has("hush"),
        "\(run)")
      #expect(
        run.status == (path == "first.json" ? 0 : 1),
        "\(run)")
    }
    #expect(try space.contents("Maps/Marks") == log)
    #expect(try fetch("gone").output.has("FAILED; its marks are from"))
  }

  @Test func onlyAServerThatIsToldToPollsAndItSaysWhatIsDown() throws {
    let space = try Workspace(.small)
    let (service, feeds) = try space.serveFeeds()
    defer { service.stop() }
    try space.writeAlert("alert.xml", headline: "Creek over the road")
    try space.write(
      "[feed river]\nformat = usgs\nsource = \(feeds)gone\n[feed county]\nformat = cap\nsource = \(feeds)alert.xml\n",
      "Maps/bolt.ini")
    let (quiet, quietURL) = try space.serve()
    try space.shell("bolt validate Maps; bolt mark list Maps")
    #expect(try space.http(quietURL + "api/status").json["feeds"].items == [])
    #expect(!space.exists("requests.log"))
    quiet.stop()
    let (server, url) = try space.serve("--feeds")
    defer { server.stop() }
    try eventually("both are fetched") { try space.http(url + "api/status").json["feeds"].items.count == 2 }
    #expect(try space.http(url + "api/status").json["feeds"].items["problem"] == ["the server answered 404", ""])
    #expect(try space.http(url + "api/marks").json["marks"].items["text"] == ["Creek over the road"])
    try space.bolt("runsheet", "214 Cedar St", "--out", "run.pdf", "Maps")
    let sheet = try space.bolt("labels", "run.pdf").output
    #expect(sheet.has("Area-wide: Alert. Creek over the road"))
    #expect(!sheet.has("Prose"))
  }

  @Test func aCallIsPlacedOnlyWhileItsTextIsSure() throws {
    let space = try Workspace(.small)
    let (server, url) = try space.serve()
    defer { server.stop() }
    func call(_ text: String) throws -> JSON {
      try space.post(url + "api/calls", ["id": 7001, "text": text]).json["mark"]
    }
    let first = try call("FIRE 214 CEDAR ST")
    #expect(first["ref"].string == "7001")
    #expect(first["address"].string == "214 CEDAR ST")
    #expect(first["status"].string == "open")
    try space.mark("edit 7001 --status closed")
    let log = try space.contents("Maps/Marks")
    #expect(try call("FIRE 214 CEDAR ST")["status"].string == "closed")
    #expect(try space.contents("Maps/Marks") == log)
    #expect(try call("FIRE 212 CEDAR ST")["lon"].isNull)
    #expect(try call("FIRE 210 CEDAR ST")["address"].string == "210 CEDAR ST")
    let again = try space.post(
      url + "api/calls", ["id": 7002, "text": "CRASH", "status": "road closed, units en route"])
    #expect(try space.mark("list --kind incident --current")["marks"]["ref"].sorted() == ["7001", "7002"])
    #expect(again.status == 200)
    try space.mark("edit 7001 --address '218 Cedar St'")
    #expect(try call("NOW OUT")["address"].string == "218 CEDAR ST")
    #expect(try space.post(url + "api/calls", ["text": "FIRE"]).status == 400)
    #expect(
      try space.post(url + "api/calls", ["id": "x", "text": String(repeating: "x", count: 20_000)]).status == 413)
  }

  @Test func positionsStayOutOfTheLogAndWithinTheirLimits() throws {
    let space = try Workspace(.small)
    try space.write("[limits]\nvehicles = 2\ncalls_per_minute = 1\n", "Maps/bolt.ini")
    try space.write("id,lat,lon,tools\nE2,45.3,-123.4,jaws\n", "fleet.csv")
    try space.mark("import fleet.csv --kind vehicle")
    let (server, url) = try space.serve()
    defer { server.stop() }
    func report(_ unit: String, _ lon: Double, time: String? = nil) throws -> Int {
      try space.post(url + "api/positions", ["unit": unit, "lon": lon, "lat": 45.307, "time": JSON(time)]).status
    }
    #expect(
      try [report("e2", -123.41), report("L1", -123.3), report("E9", -123.3), report("E2", 999)] == [
        200, 200, 429, 400,
      ])
    let (log, stamp) = try (space.contents("Maps/Marks"), space.http(url + "api/positions").json["stamp"].plainText)
    #expect(try [report("E2", -123.417), report("E2", -123, time: "2020-01-01")] == [200, 200])
    #expect(try space.contents("Maps/Marks") == log)
    #expect(try space.http(url + "api/positions?since=" + stamp).json["positions"].items["lon"] == ["-123.417"])
    #expect(try space.http(url + "api/marks").json["marks"].items["lon"].sorted() == ["-123.3", "-123.417"])
    #expect(
      try space.bolt("nearest", "214 Cedar St", "--kind", "vehicle", "--json", "Maps")["marks"]["lon"] == [
        "-123.417", "-123.3",
      ])
    #expect(try space.mark("list --kind hydrant --sheet B1")["marks"] == [])
    #expect(try (1...4).map { try space.post(url + "api/calls", ["id": $0, "text": "SMOKE"]).status }.contains(429))
  }
}

import BoltBase
import BoltSamples
import BoltSystem
import Testing

struct ServerTests {
  @Test func itRefusesWhatIsForeignTooLargeOrOutside() throws {
    let space = try Workspace(.small)
    let (server, url) = try space.serve()
    defer { server.stop() }
    let home = try space.http(url)
    #expect(url.hasPrefix("http://127.0.0.1:"))
    #expect(home.status == 200)
    #expect(home.headers.has("Content-Security-Policy: default-src 'self'"))
    for header in [
      "Host: other.example", "Host: 127.0.0.1.example", "Origin: http://other.example", "Origin: null",
      "Sec-Fetch-Site: cross-site",
    ] { #expect(try space.http(url + "api/marks", "-H", header).status == 403, "\(header)") }
    try space.write("secret", "secret.png")
    for path in [
      "../secret.png", "pictures/../../secret.png", "pictures/%2e%2e/%2e%2e/secret.png", "photos/../../../secret.png",
      "A1.pdf", "pictures/A1.tiles/0/0_0.png",
    ] { #expect(try space.http(url + path).status == 404, "\(path)") }
    #expect(try space.http(url + "api/marks", body: Array(repeating: 32, count: 1 << 20 + 1)).status == 413)
    #expect(try space.http(url + "api/marks", body: Array("{}".utf8), type: "text/plain").status == 415)
    #expect(try space.http(url + "api/photos", body: Array("<svg/>".utf8), type: "image/svg+xml").status == 415)
    for bad in [
      "{", "{}", #"{"id":"00000001","mark":"../../../x"}"#, #"{"id":"00000001","mark":"00000002","photo":"../x.png"}"#,
    ] { #expect(try space.http(url + "api/marks", body: Array(bad.utf8)).status == 400) }
    #expect(!space.exists("Maps/Marks"))
  }

  @Test func itOutlivesAnUpgradeOfItsProgram() throws {
    let space = try Workspace(.small)
    for (name, path) in [("bolt", "usr/bin/bolt"), ("bolt-worker", "usr/libexec/bolt/bolt-worker")] {
      try space.run("install", ["-D", Workspace.program.folder / name, path])
    }
    let (server, line) = try space.start(
      space.root / "usr/bin/bolt", ["serve", "--json", "--port", "0", "Maps"], until: "\"url\"")
    defer { server.stop() }
    try space.run("rm", ["-r", "usr"])
    let (url, query) = try #require(try JSON(parsing: Array(line.utf8))["url"].plainText.cut(at: "?"))
    let token = String(query.dropFirst("token=".count))
    #expect(try space.http(url + "pictures/A1.png", "--oauth2-bearer", token).status == 200)
  }

  @Test func itMayUseHTTPS() throws {
    let space = try Workspace(.small)
    try space.shell(
      "openssl req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=maps -addext subjectAltName=IP:127.0.0.1"
    )
    let (server, url) = try space.serve("--allow-host", "maps.example", "--cert", "cert.pem", "--key", "key.pem")
    defer { server.stop() }
    #expect(url.hasPrefix("https://"))
    #expect(try space.http(url + "api/marks", "--cacert", "cert.pem").status == 200)
  }

  @Test func itMakesACertificateThatAppleAccepts() throws {
    let space = try Workspace(.small)
    func serve() throws -> (process: ChildProcess, answer: JSON) {
      let words = ["serve", "--https", "--host", "127.0.0.1", "--port", "0", "--json", "Maps"]
      let (process, line) = try space.start(Workspace.program, words, until: "\"url\"")
      return (process, try JSON(parsing: Array(line.utf8)))
    }
    let (server, answer) = try serve()
    let join = answer["join_url"].plainText
    #expect(try space.http(join).status == 0)
    #expect(try String(utf8: space.http(join, "-k").body).has("Download the certificate"))
    try space.write(space.http(join.replacing("/join", with: "/bolt-maps.crt"), "-k").body, "ca.pem")
    #expect(try space.http(answer["url"].plainText, "--cacert", "ca.pem").status == 200)
    #expect(
      try space.shell("openssl x509 -in ca.pem -noout -fingerprint -sha256 | tr : ' '").output.has(
        answer["fingerprint"].plainText))
    try space.shell("openssl s_client -connect \(join.parts("/")[1]) </dev/null | openssl x509 > server.pem")
    let terms = try space.shell("openssl x509 -in server.pem -noout -text").output
    #expect(["TLS Web Server Authentication", "IP Address:127.0.0.1", "ecdsa-with-SHA256"].allSatisfy(terms.has))
    #expect(try space.shell("openssl x509 -in server.pem -noout -checkend \(825 * Timestamp.day)").status == 1)
    server.stop()
    #expect(try serve().answer["fingerprint"] == answer["fingerprint"])
    #expect(try space.shell("grep -rl 'PRIVATE KEY' Maps cache").output == "")
  }

  @Test func aDeviceFetchesOnlyTheMarksThatChanged() throws {
    let space = try Workspace(.small)
    let rows = (0..<600).map { row in
      let place = Town.place(of: Point(100 + Double(row % 30) * 20, 100 + Double(row / 30) * 20))
      return "H\(row),\(place.lon),\(place.lat)\n"
    }
    try space.write("id,lon,lat\n" + rows.joined(), "hydrants.csv")
    try space.mark("import hydrants.csv --kind hydrant")
    let (server, url) = try space.serve()
    defer { server.stop() }
    let route = try url + "api/packed-marks?build=" + space.http(url + "api/binder").json["build"].plainText
    let hashes = try space.http(route).json["parts"].items["hash"]
    try space.mark("add --kind note --sheet A1 --at 9,9 --text new")
    var parts: [JSON] = []
    try eventually("the note is served") {
      parts = try space.http(route + "&has=" + hashes.joined(separator: ",")).json["parts"].items
      return parts["hash"] != hashes
    }
    #expect(parts.count == 4)
    #expect(parts.count { !$0["packed"].isNull } == 1)
  }

  @Test func changesThatAnExportHandedOverAreTakenOnce() throws {
    let space = try Workspace(.small)
    try space.write(Files.read(Workspace.project / "Tests/EndToEndTests/Formats/Changes1/changes.json"), "changes.json")
    #expect(try (0..<2).map { _ in try space.mark("take changes.json").json["taken_count"].int } == [2, 0])
    let marks = try space.mark("list")["marks"]
    #expect(marks["text"] == ["Gate is chained"])
    #expect(marks["comment_count"] == ["1"])
    #expect(marks["author"] == ["Engine 2"])
    for (text, cause) in [("{\"bolt_changes\": 2}", "format 2"), ("{\"bolt_changes\": 1, \"chan", "not a whole file")] {
      try space.write(text, "other.json")
      let run = try space.bolt("mark", "take", "other.json", "Maps")
      #expect(run.status == 2)
      #expect(run.errors.has("other.json"))
      #expect(run.errors.has(cause))
    }
  }

  @Test func routes() throws {
    let space = try Workspace(.small)
    let (server, url) = try space.serve()
    defer { server.stop() }
    #expect(
      try space.http(url + "api/search?q=110+alder+st").json["hits"]
        == space.bolt("search", "110 alder st", "--json", "Maps").json["hits"])
    let picture = try space.http(url + "api/binder").json["pages"].items[0]["picture"].plainText
    #expect(try space.http(url + "pictures/A1.png").body == space.read("Maps/Renders/A1.png"))
    let compact = try space.http(url + picture)
    #expect(compact.status == 200)
    #expect(try compact.body.count < space.read("Maps/Renders/A1.png").count)
    let (plain, zipped) = (try space.http(url + "api/index"), try space.http(url + "api/index", "--compressed"))
    #expect(zipped.headers.has("Content-Encoding: gzip"))
    #expect(!plain.headers.has("Content-Encoding"))
    #expect(zipped.body == plain.body)
    let change = JSON([
      "id": "change-01", "mark": "mark-0001", "kind": "hazard", "place": JSON(["sheet": "A1", "x": 9, "y": 9]),
      "fields": JSON(["UN Number": 1075]),
    ])
    for _ in 0..<2 {
      #expect(
        try space.http(url + "api/marks", body: change.bytes).json["mark"]["fields"] == JSON(["un_number": "1075"]))
    }
    #expect(try space.http(url + "api/marks", body: change.adding(["comment": "other"]).bytes).status == 409)
    #expect(try space.http(url + "api/marks", body: change.adding(["txt": "typo"]).bytes).status == 400)
    #expect(try space.contents("Maps/Marks").count == 1)
  }

  @Test func anEditToAShapefilesTableIsANewEdition() throws {
    let book = SampleBook.small
    let space = try Workspace(book)
    try space.write(book.addressTable, "points.csv")
    try space.write("[addresses]\nfile = points.shp", "Maps/bolt.ini")
    let convert =
      "ogr2ogr -a_srs EPSG:4326 -oo X_POSSIBLE_NAMES=lon* -oo Y_POSSIBLE_NAMES=lat* Maps/points.shp points.csv"
    try #require(space.shell(convert).status == 0)
    let (server, url) = try space.serve()
    defer { server.stop() }
    func certainty() throws -> String {
      try space.http(url + "api/search?q=110+Alder+St").json["hits"].items.first?["certainty"].plainText ?? ""
    }
    let edition = try space.http(url + "api/status").json["edition"]
    #expect(try certainty() == "confirmed")
    try space.shell("sed -i s/Alder/Aspen/gI Maps/points.dbf")
    try eventually("the edition changes") { try space.http(url + "api/status").json["edition"] != edition }
    #expect(try certainty() != "confirmed")
  }

  @Test func anExportLeavesOutPrivateMarksAndReplacesOnlyItself() throws {
    let space = try Workspace(.small)
    try space.write("dpi = 20", "Maps/bolt.ini")
    try space.mark("add --kind key-box --sheet A1 --at 9,9 --field code=code-4711")
    func holdsCode() throws -> Bool {
      try space.shell("grep -Eo '[A-Za-z0-9+/=]{40,}' Out/*/api/marks.js | base64 -d | grep -q code-4711").status == 0
    }
    #expect(try space.bolt("export", "Out", "Maps").output.has("1 private mark left out"))
    #expect(try !holdsCode())
    #expect(try space.bolt("export", "--private", "Out", "Maps").status == 0)
    #expect(try holdsCode())
    try space.write("mine", "Out/notes.txt")
    #expect(try space.bolt("export", "Out", "Maps").status == 0)
    #expect(try space.text("Out/notes.txt") == "mine")
    try space.write("mine", "Other/index.html")
    #expect(try space.bolt("export", "Other", "Maps").status == 2)
    #expect(!space.exists("Maps/Renders"))
  }
}

import BoltBase
import BoltSamples
import BoltSystem
import Testing

/// A push service on loopback, which the workspace's bolt.ini allows.
final class PushService {
  let origin: String, keys: JSON
  private let space: Workspace
  private let process: ChildProcess

  init(in space: Workspace) throws {
    let script = Workspace.project / "Tests/Tools/push_service.py"
    let (process, line) = try space.start("/usr/bin/python3", [script], until: "origin")
    let greeting = try JSON(parsing: Array(line.utf8))
    (self.space, self.process, origin, keys) = (space, process, greeting["origin"].plainText, greeting["keys"])
    space.environment.append("no_proxy=*")
    try space.write("units = feet\n[push]\ncontact = gis@town.example\nservices = \(origin)\n", "Maps/bolt.ini")
  }

  deinit { process.stop() }

  /// All that it has had, once that is so many.
  func received(_ count: Int) throws -> [JSON] {
    var lines: [String] = []
    try eventually("\(count) are pushed") {
      lines = try space.text("pushed.jsonl").lines.filter { $0.hasSuffix("}") }
      return lines.count >= count
    }
    return try lines.map { try JSON(parsing: Array($0.utf8)) }
  }
}

struct PushTests {
  @Test func eachDeviceIsToldOnceOfWhatItAskedFor() throws {
    let space = try Workspace(.small)
    let service = try PushService(in: space)
    let pond = try space.addMark("--kind water-source --sheet A1 --at 300,200 --text Pond --field level=80")
    try space.mark("add --kind alert --text 'Old news'")
    var (server, url) = try space.serve()
    defer { server.stop() }
    for (path, followed) in [("/plain", [String]()), ("/angler", [pond]), ("/gone", [])] {
      let reply = try space.post(
        url + "api/push", ["endpoint": service.origin + path, "keys": service.keys, "followed": followed])
      #expect(reply.status == 200)
    }
    try space.mark("add --kind alert --text Paving --field priority=low")
    try space.mark("add --kind alert --text 'Évacuez \"B\" " + String(repeating: "火", count: 3000) + "'")
    let first = try service.received(3)
    #expect(first["path"].sorted() == ["/angler", "/gone", "/plain"])
    #expect(first.allSatisfy { $0["message"]["text"].plainText.hasPrefix("Évacuez \"B\" 火") })
    #expect(first[0]["sub"].plainText == "mailto:gis@town.example")
    try eventually("the service's answers are stored") { try space.shell("grep -rq /gone state").status == 1 }

    server.stop()
    try space.mark("edit \(pond) --field level=10")
    (server, url) = try space.serve()
    #expect(try service.received(4)[3]["path"].plainText == "/angler")
    #expect(try space.http(url + "api/status").json["push_key"] == first[0]["server_key"])
    try space.post(url + "api/push", ["endpoint": service.origin + "/angler"])
    try space.mark("add --kind alert --text Last")
    let last = try service.received(5)[4...].map { $0["path"].plainText + " " + $0["message"]["text"].plainText }
    #expect(last == ["/plain Last"])
  }

  @Test func onlyAListedServiceIsAcceptedAndOnlyWhereItIsTurnedOn() throws {
    let space = try Workspace(.small)
    let service = try PushService(in: space)
    let (server, url) = try space.serve()
    defer { server.stop() }
    #expect(try space.post(url + "api/push", ["endpoint": url + "api/sync", "keys": service.keys]).status == 400)
    let broken = JSON(["p256dh": "AAAA", "auth": service.keys["auth"]])
    #expect(try space.post(url + "api/push", ["endpoint": service.origin + "/a", "keys": broken]).status == 400)
    try space.write("", "Maps/bolt.ini")
    try eventually("it is off") { try space.http(url + "api/status").json["push_key"].isNull }
    #expect(try space.post(url + "api/push", ["endpoint": service.origin + "/a", "keys": service.keys]).status == 409)
  }
}

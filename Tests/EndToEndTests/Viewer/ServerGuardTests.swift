import Glibc
import Testing

@testable import BoltBase
@testable import BoltKit
@testable import BoltStore
@testable import BoltSystem

struct ServerGuardTests {
  private let hazard = Array(
    #"{"id":"change-01","mark":"mark-0001","kind":"hazard","text":"Chlorine","place":{"lon":-123.415,"lat":45.307}}"#
      .utf8)

  @Test func theTokenIsAlwaysNeededAndCanBeRenewed() throws {
    let space = try Workspace(.small)
    let (server, url) = try space.serve()
    defer { server.stop() }
    let old = try #require(space.served?.token)
    space.served = nil
    let statuses = try ["", "api/marks", "?token=wrong", "?token=" + old].map {
      try space.http(url + $0, "-c", "jar").status
    }
    #expect(statuses == [401, 401, 401, 200])
    #expect(try space.http(url + "api/marks", "-b", "jar").status == 200)
    try space.serve().process.stop()
    #expect(space.served?.token == old)
    try space.serve("--new-token").process.stop()
    let new = try #require(space.served?.token)
    #expect(try space.http(url + "api/marks", "-b", "jar").status == 401)
    #expect(try [old, new].map { try space.http(url + "api/marks?token=" + $0).status } == [401, 200])
    #expect(try space.shell("grep -rl \(new) cache Maps").output == "")
  }

  @Test func anEarlierReleasesTokenMovesOutOfTheCache() throws {
    let space = try Workspace(.small)
    let (token, path) = (String(repeating: "ab", count: 16), try space.binder().loader.spareFolder / "viewer-token")
    try Files.write(token, to: path)
    try space.serve().process.stop()
    #expect(space.served?.token == token)
    #expect(!Files.exists(path))
  }

  @Test(arguments: [
    "mv Maps Gone", "rm -r Maps", "mv Maps Gone; mkdir Maps", "mv Maps Gone; mkdir Maps; cp Gone/B2.pdf Maps/A1.pdf",
  ])
  func aServerWhoseBinderHasGoneWritesNothing(mishap: String) throws {
    let space = try Workspace(.small)
    let (server, url) = try space.serve()
    defer { server.stop() }
    try space.shell(mishap)
    #expect(try space.http(url + "api/marks", body: hazard).status == 503)
    #expect(try space.http(url + "api/calls", body: Array(#"{"id":1,"text":"FIRE 214 CEDAR ST"}"#.utf8)).status == 503)
    #expect(try space.http(url + "api/photos", body: [0xFF, 0xD8, 0xFF], type: "image/jpeg").status == 503)
    #expect(try space.http(url + "api/marks").status == 503)
    #expect(try space.shell("find . -name Marks").output == "")
  }

  @Test func aServerStartedInsideItsBinderStaysAtThatPath() throws {
    let space = try Workspace(.small)
    let words = ["-C", "Maps", Workspace.program, "serve", "--port", "0", "--json"]
    let (server, line) = try space.start("env", words, until: "\"url\"")
    defer { server.stop() }
    try space.shell("cp -r Maps Next; mv Maps Archive; mv Next Maps")
    let link = try JSON(parsing: Array(line.utf8))["url"].plainText
    #expect(try space.http(link.replacing("/?", with: "/api/marks?"), body: hazard).status == 200)
    #expect(space.exists("Maps/Marks"))
    #expect(!space.exists("Archive/Marks"))
  }

  @Test func aLongMessageIsReadToItsEnd() throws {
    let space = try Workspace(.small)
    let (server, url) = try space.serve()
    defer { server.stop() }
    let message =
      "FIRE+214+CEDAR+ST+" + String(repeating: "SMOKE%2C+UNITS+RESPONDING.+", count: 600) + "CORRECTION+110+ALDER+ST"
    #expect(try space.http(url + "api/search?q=" + message).json["hits"].items.first?["certainty"].string == "possible")
  }

  @Test func slowClientsCannotTakeEveryPlace() throws {
    let space = try Workspace(.small)
    let (server, url) = try space.serve()
    defer { server.stop() }
    Environment.allowManyOpenFiles()
    var address = sockaddr_in()
    address.sin_family = sa_family_t(AF_INET)
    address.sin_port = try #require(UInt16(url.parts(":")[2].dropLast())).bigEndian
    address.sin_addr.s_addr = inet_addr("127.0.0.1")
    let slow = try (0..<2200).map { _ in
      let client = Descriptor(socket(AF_INET, Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue), 0), name: "a client")
      let status = withUnsafeBytes(of: address) {
        connect(client.number, $0.assumingMemoryBound(to: sockaddr.self).baseAddress, socklen_t($0.count))
      }
      try #require(status == 0)
      send(client.number, "GET /", 5, Int32(MSG_NOSIGNAL))
      return client
    }
    #expect(try space.http(url + "api/status", "--max-time", "50").status == 200)
    withExtendedLifetime(slow) {}
  }
}

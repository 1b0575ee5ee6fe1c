import Testing

@testable import BoltBase
@testable import BoltSync
@testable import BoltSystem

struct RcloneTests {
  @Test(arguments: [
    ("path/insufficient_space/..", "out of space"), ("too_many_requests/", "rate limited"),
    ("expired_access_token/", "not signed in"), (#"{"level":"error","msg":"403 Forbidden"}"#, "not allowed"),
    ("dial tcp: i/o timeout", "no network, or the server does not answer"),
    ("first\nodd trouble\n", "rclone failed (odd trouble)"), ("bad secret made-up", "rclone failed"),
    (#"{"msg":"Failed to read hash: timeout"}"#, "rclone failed"), (#"{"msg":"timeout","stats":{}}"#, "rclone failed"),
  ])
  func errorsInPlainWords(log: String, cause: String) {
    #expect(RcloneLog.explain(log, remote: "dropbox:", showsDetail: true).cause == cause)
  }

  @Test func detailCanBeWithheld() {
    #expect(RcloneLog.explain("odd trouble", remote: ":webdav,…", showsDetail: false).cause == "rclone failed")
  }

  @Test(arguments: [
    (#"{"level":"error","msg":"Quota exceeded"}"#, true), (#"{"level":"notice","msg":"quota exceeded"}"#, false),
    (#"{"level":"error","msg":"A1.pdf is locked"}"#, false),
  ])
  func onlyASharedCauseStopsEveryTransfer(line: String, stops: Bool) throws {
    #expect(RcloneLog.stopsEveryTransfer(try #require(LogEntry(line: line))) == stops)
  }

  @Test(arguments: [
    ("dropbox:Maps, new", "dropbox:Maps, new"), (":webdav,pass=made-up:Maps", ":webdav,…"),
    ("nas,pass=made-up:Maps", "nas,…"), (":local:Maps", ":local:Maps"),
  ])
  func aConnectionStringIsNeverPrinted(location: String, name: String) {
    #expect(RcloneRemote.printable(location) == name)
  }

  @Test(arguments: [
    (#""Hashes":{"md5":"m","dropbox":"d"}"#, "d"), (#""Hashes":{"md5":"m","dropbox":""}"#, "m"),
    (#""ModTime":"2026-01-05T12:00:07Z""#, "9 2026-01-05T12:00:07Z"), (#""ModTime":"2026-01-05T12:00:08Z""#, ""),
    (#""ModTime":"soon""#, ""),
  ])
  func aTokenIsAHashOrASettledTime(fields: String, token: String) throws {
    let listed = try JSON.decode(ListedFile.self, from: Array(#"{"Path":"A1.pdf","Size":9,\#(fields)}"#.utf8))
    #expect(listed.remoteFile(at: try #require(Timestamp("2026-01-05T12:00:10Z"))).token == token)
  }
}

import BoltCore
import Testing

@testable import BoltSync

struct SyncStateTests {
  @Test(arguments: [("7", "7", "hash"), ("7", "8", nil), ("", "", nil)])
  func aNotedHashHoldsOnlyForItsToken(noted: String, listed: String, hash: String?) {
    var state = SyncState()
    state.files["A1.pdf"] = SyncState.Seen(token: noted, hash: "hash")
    #expect(state.hash(of: RemoteFile(path: "A1.pdf", size: 1, token: listed)) == hash)
  }

  @Test func anotherRemoteMayHoldAnAncestorUntilItIsSeen() {
    var state = SyncState()
    state.turn(to: KnownRemote(name: "cloud"))
    state.edition = "first"
    state.files["A1.pdf"] = SyncState.Seen(token: "7", hash: "hash")
    state.turn(to: KnownRemote(name: "share"))
    #expect(state.files.isEmpty)
    #expect(state.follows("first"))
    #expect(!state.follows("a stranger's"))
    state.edition = "second"
    #expect(!state.follows("first"))
  }

  @Test(arguments: [(2, 2, false), (3, 6, false), (3, 5, true)])
  func mostSheetsDoNotVanishAtOnce(removed: Int, of sheetCount: Int, waits: Bool) throws {
    let reason = try KnownRemote().exchange().reasonToWait(
      for: Delivery(), of: nil, removals: (1...removed).map { "A\($0).pdf" }, sheetCount: sheetCount)
    #expect((reason != nil) == waits)
  }

  @Test(arguments: [(0, true), (2, false)]) func aSheetThatIsStillOldIsAwaitedForADay(days: Int64, isAwaited: Bool)
    throws
  {
    var exchange = try KnownRemote(hashes: ["A1.pdf": "old", "B1.pdf": "old"]).exchange()
    exchange.state.manifestSeen = Timestamp(seconds: Timestamp.now.seconds - days * Timestamp.day)
    let reason = try exchange.reasonToWait(
      for: Delivery(accepted: ["A1.pdf": "new"]), of: Manifest(files: ["A1.pdf": "new", "B1.pdf": "new"]), removals: [],
      sheetCount: 2)
    #expect((reason == "The new edition has not wholly arrived (B1.pdf)") == isAwaited)
  }
}

import Testing

@testable import BoltBase
@testable import BoltStore
@testable import BoltSync

struct SyncStateTests {
  @Test(arguments: [("7", "7", "hash"), ("7", "8", nil), ("", "", nil)])
  func aNotedHashHoldsOnlyForItsToken(noted: String, listed: String, hash: String?) {
    var state = SyncState()
    state.files["A1.pdf"] = SyncState.Seen(token: noted, hash: "hash")
    #expect(state.hash(of: RemoteFile(path: "A1.pdf", size: 1, token: listed)) == hash)
  }

  /// Without `follows`, as a release before 1.2 published it.
  private static func edition(_ id: String, on day: Int64, follows: [String]? = nil) -> Lineage {
    Lineage(id: id, published: Timestamp(seconds: day * Timestamp.day), follows: follows)
  }

  @Test(arguments: [
    (edition("b-1", on: 2, follows: ["a-1"]), Succession.same),
    (edition("c-1", on: 0, follows: ["a-1", "b-1"]), .newer),
    (edition("a-2", on: 3, follows: ["a-1", "b-1"]), .newer),
    (edition("a-1", on: 9, follows: []), .older),
    (edition("x-1", on: 9, follows: ["a-1"]), .diverged),
    (edition("x", on: 3), .newer), (edition("x", on: 1), .older), (edition("a", on: 9), .older),
  ])
  func historyCountsForMoreThanTheClock(theirs: Lineage, succession: Succession) {
    var state = SyncState()
    state.hold(Self.edition("b-1", on: 2, follows: ["a-1"]))
    _ = state.turn(to: KnownRemote(name: "stick"), isNamed: true)
    #expect(state.succession(of: theirs) == succession)
    #expect(state.follows(theirs) == [.same, .older].contains(succession))
  }

  @Test func anEditionKeepsItsIdOnAnotherRemote() {
    var state = SyncState()
    let (first, second) = (Self.edition("a-1", on: 1, follows: []), Self.edition("b-1", on: 2, follows: ["a-1"]))
    state.hold(second)
    #expect(state.lineage(ofEdition: "b", replacing: nil) == second)
    #expect(state.lineage(ofEdition: "b", replacing: first) == second)
    #expect(state.lineage(ofEdition: "c", replacing: first).follows == ["a-1", "b-1"])
  }

  @Test(arguments: [(2, 4, false), (2, 3, true), (3, 14, true), (4, 49, false), (5, 49, true)])
  func manySheetsDoNotVanishAtOnce(missing: Int, of count: Int, areTooMany: Bool) {
    #expect(EditionSize.areTooMany(missing: missing, of: count) == areTooMany)
  }
}

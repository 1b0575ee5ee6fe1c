import Testing

@testable import BoltSync

struct PublishPlanTests {
  private let old = Manifest(files: ["A1.pdf": "a", "B1.pdf": "b", "C1.pdf": "c"])

  /// `byHand` are files that came to the remote after the old edition.
  private func plan(_ files: [String: String], byHand: [String: String] = [:], deleting: Bool = false) throws
    -> PublishPlan
  {
    var exchange = try KnownRemote(hashes: old.files.merging(byHand) { _, later in later }).exchange()
    exchange.manifest = old
    return try PublishPlan(files, exchange: exchange, deleting: deleting)
  }

  @Test func onlyWhatDiffersGoesUp() throws {
    let plan = try plan(["A1.pdf": "a", "B1.pdf": "new", "B10.pdf": "x", "B2.pdf": "y"])
    #expect(plan.changed == ["B1.pdf", "B2.pdf", "B10.pdf"])
    #expect(plan.withdrawn == ["C1.pdf": "c"])
    #expect(plan.deletions + plan.rescues + plan.respelled == [])
  }

  @Test func deletingTakesPicturesAlongAndLeavesOtherFiles() throws {
    let others = ["Renders/A1.png": "p", "Renders/C1.png": "p", "minutes.txt": "t"]
    let plan = try plan(["A1.pdf": "a", "B1.pdf": "b"], byHand: others, deleting: true)
    #expect(plan.deletions == ["C1.pdf", "Renders/C1.png"])
  }

  @Test(arguments: [("a1.pdf", ["A1.pdf", "Renders/A1.png"]), ("A1.PDF", ["A1.pdf"])])
  func anOldSpellingGoesFirst(name: String, respelled: [String]) throws {
    #expect(try plan([name: "a"], byHand: ["Renders/A1.png": "p"]).respelled == respelled)
  }

  @Test(arguments: [(false, ["A1.pdf"]), (true, ["A1.pdf", "D1.pdf"])])
  func workByHandIsRescued(deleting: Bool, rescues: [String]) throws {
    #expect(try plan(old.files, byHand: ["A1.pdf": "edited", "D1.pdf": "d"], deleting: deleting).rescues == rescues)
  }

  @Test(arguments: [true, false]) func anUnseenEditionIsNotRolledBack(hasSeenIt: Bool) throws {
    var exchange = try KnownRemote(hashes: old.files).exchange()
    exchange.manifest = old
    if hasSeenIt { exchange.state.hold(old.lineage) }
    let plan = try PublishPlan(["A1.pdf": "new"], exchange: exchange, deleting: false)
    #expect((plan.rollback == nil) == hasSeenIt)
  }
}

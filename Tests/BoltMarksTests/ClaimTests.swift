import TestSupport
import Testing

@testable import BoltBase
@testable import BoltMarks

struct ClaimTests {
  private let dead = "out of service", alive = "in service"

  private func change(
    _ id: String, _ status: String, sequence: Int, at seconds: Int64 = 0, seen: [String]?, isImport: Bool = false
  ) -> MarkEntry {
    var entry = MarkEntry(of: "mark", [.status(status)], sequence: sequence, at: seconds)
    entry.id = id
    entry.seen = seen
    entry.isImport = isImport
    entry.list = isImport && seen != nil ? "list" : nil
    return entry
  }

  private func mark(_ kind: String = "hydrant", _ changes: MarkEntry...) -> Mark {
    Mark(history: [MarkEntry(of: "mark", [.kind(kind)])] + changes, legend: Legend())
  }

  @Test func ofEditsMadeApartTheSafeOneStandsUntilSomeoneHasSeenBoth() {
    let out = change("a", dead, sequence: 2, seen: [])
    let back = change("b", alive, sequence: 3, at: 9, seen: [])
    #expect(mark("hydrant", out, back).status == dead)
    #expect(mark("hydrant", out, back).claims.conflict.map(\.id) == ["a", "b"])
    #expect(mark("hydrant", out, back, change("c", alive, sequence: 4, seen: ["b"])).status == dead)
    let settled = mark("hydrant", out, back, change("c", alive, sequence: 4, seen: ["a", "b"]))
    #expect(settled.status == alive)
    #expect(settled.claims.conflict == [])
  }

  @Test func aHazardStaysIfEitherSaysSo() {
    let both = mark(
      "hazard", change("a", "leaking", sequence: 2, seen: []), change("b", "resolved", sequence: 3, seen: []))
    #expect(both.status == "leaking")
    #expect(!both.isOver(at: Timestamp()))
  }

  @Test func twoThatAgreeAreNoConflict() {
    #expect(
      mark("hydrant", change("a", dead, sequence: 2, seen: []), change("b", dead, sequence: 2, seen: [])).claims
        .conflict == [])
  }

  @Test(arguments: [(3, 20, "in service"), (3, 5, "out of service"), (2, 20, "out of service")])
  func releaseOneHasSeenOnlyWhatIsEarlierInSequenceAndTime(sequence: Int, seconds: Int64, status: String) {
    let out = change("a", dead, sequence: 2, at: 10, seen: nil)
    #expect(mark("hydrant", out, change("b", alive, sequence: sequence, at: seconds, seen: nil)).status == status)
  }

  @Test(arguments: [["a"], nil]) func anImportNeverRevivesWhatACrewPutOut(seen: [String]?) {
    let held = mark(
      "hydrant", change("a", dead, sequence: 2, seen: []),
      change("b", "active", sequence: 3, seen: seen, isImport: true))
    #expect(held.status == dead)
    #expect(held.claims.conflict == [])
  }

  @Test func aStatusThatReleaseOneLeftInAFieldCountsUntilACrewSaysOtherwise() {
    var imported = MarkEntry(of: "mark", [.status("active"), .field(name: "in_service", value: "N")], sequence: 2)
    imported.isImport = true
    #expect(mark("hydrant", imported).condition == .notWorking)
    #expect(
      mark("hydrant", imported, change("b", "act", sequence: 3, seen: nil, isImport: true)).condition == .notWorking)
    #expect(mark("hydrant", imported, change("b", alive, sequence: 3, seen: [imported.id])).condition == .working)
  }
}

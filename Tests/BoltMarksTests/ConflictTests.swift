import TestSupport
import Testing

@testable import BoltBase
@testable import BoltMarks

/// Changes that were made apart.
struct ConflictTests {
  /// Its id is also its author.
  private func change(
    _ id: String, _ values: MarkValue..., comment: String? = nil, sequence: Int = 2, at seconds: Int64 = 0,
    follows: [String]? = ["first"]
  ) -> MarkEntry {
    var entry = MarkEntry(
      id: id, mark: "mark", time: Timestamp(seconds: seconds), author: id, values: values, comment: comment)
    entry.sequence = sequence
    entry.follows = follows
    return entry
  }

  private func mark(_ kind: String, _ changes: MarkEntry...) -> Mark {
    Mark(history: [change("first", .kind(kind), sequence: 1, follows: nil)] + changes, legend: Legend())
  }

  private func code(_ value: String) -> MarkValue { .field(name: "code", value: value) }

  @Test(arguments: [true, false]) func theLaterShowsUntilSomeoneHasSeenBoth(saysWhatItFollows: Bool) {
    let comment = change("a", comment: "stiff", at: 1, follows: saysWhatItFollows ? ["first"] : nil)
    let early = change("b", code("1111"), sequence: 3, at: 2, follows: saysWhatItFollows ? ["a"] : nil)
    let late = change("c", code("2222"), at: 9, follows: saysWhatItFollows ? ["first"] : nil)
    let apart = mark("key-box", comment, early, late)
    #expect(apart[field: "code"] == "2222")
    #expect(apart.conflicts.map { $0.inWords(hidingValues: false) } == ["code: c said 2222, and b said 1111"])
    #expect(apart.conflicts.map { $0.inWords(hidingValues: true) } == ["code: c changed it, and b changed it"])
    #expect(
      mark("key-box", comment, early, late, change("d", .text("x"), sequence: 4, follows: apart.heads)).hasConflict)
    var settling = apart.settlement.change.entry("d", to: "mark", by: "d", at: Timestamp(), legend: Legend())
    (settling.sequence, settling.follows) = (4, apart.heads)
    let settled = mark("key-box", comment, early, late, settling)
    #expect(settled[field: "code"] == "2222")
    #expect(!settled.hasConflict)
  }

  @Test(arguments: [["a"], nil]) func aWrongClockUndoesNoEditThatWasSeen(follows: [String]?) {
    let edited = mark(
      "note", change("a", .text("old"), at: 9), change("b", .text("new"), sequence: 3, at: 1, follows: follows))
    #expect(edited.text == "new")
    #expect(!edited.hasConflict)
  }

  @Test func otherFieldsAndEqualValuesAreNoConflict() {
    #expect(!mark("key-box", change("a", .text("porch"), code("1")), change("b", .heading(9), code("1"))).hasConflict)
  }

  @Test(arguments: [
    ("hazard", 1, false), ("closure", 9, false), ("hydrant", 9, true), ("note", 1, true), ("note", 9, false),
  ])
  func aRemovalAndAnEditThatItHadNotSeen(kind: String, editTime: Int64, isRemoved: Bool) {
    let (removal, edit) = (change("a", .removed(true), at: 5), change("b", comment: "Also chlorine", at: editTime))
    #expect(mark(kind, removal, edit).isRemoved == isRemoved)
    #expect(mark(kind, removal, edit).hasConflict)
    let again = mark(kind, removal, edit, change("c", .removed(true), sequence: 3, follows: ["a", "b"]))
    #expect(again.isRemoved)
    #expect(!again.hasConflict)
  }

  @Test func aHazardIsNotResolvedBySomeoneWhoMissedAnEdit() {
    let (resolved, edit) = (change("a", .status("resolved"), at: 9), change("b", .text("Now chlorine"), at: 1))
    #expect(!mark("hazard", resolved, edit).isOver(at: Timestamp()))
    #expect(mark("hazard", resolved, edit).hasConflict)
    let again = change("c", .status("resolved"), sequence: 3, at: 10, follows: ["a", "b"])
    #expect(mark("hazard", resolved, edit, again).isOver(at: Timestamp()))
  }

  @Test func aHydrantBackInServiceLosesItsOutagesEnd() {
    let out = change("a", .status("out of service"), .field(name: "until", value: "2026-12-01"))
    #expect(
      mark("hydrant", out, change("b", .status("in service"), sequence: 3, follows: ["a"]))[field: "until"] == nil)
    let forAWhile = change(
      "b", .status("in service"), .field(name: "until", value: "2030-01-01"), sequence: 3, follows: ["a"])
    #expect(mark("hydrant", out, forAWhile)[field: "until"] == "2030-01-01")
  }

  private func until(_ day: String) -> MarkValue { .field(name: "until", value: day) }

  private func settled(_ kind: String, _ first: MarkEntry, _ second: MarkEntry) -> Mark {
    var settling = mark(kind, first, second).settlement.change.entry(
      "z", to: "mark", by: "z", at: Timestamp(seconds: 2_000_000_000), legend: Legend())
    (settling.sequence, settling.follows) = (3, [first.id, second.id])
    return mark(kind, first, second, settling)
  }

  @Test(arguments: [(-9, nil), (9, nil), (-9, "2040-01-01"), (9, "2040-01-01")] as [(Int64, String?)])
  func aHazardIsNotEndedBySomeoneWhoMissedAnEdit(offset: Int64, end: String?) {
    let ending = change("a", until("2001-01-01"), at: 1_500_000_000)
    let edit = change("b", end.map(until) ?? .text("Still leaking"), at: 1_500_000_000 + offset)
    #expect(mark("hazard", ending, edit)[field: "until"] == end)
    #expect(mark("hazard", ending, edit).hasConflict)
    #expect(settled("hazard", ending, edit)[field: "until"] == end)
    #expect(!settled("hazard", ending, edit).hasConflict)
  }

  @Test func aHazardThatWasMadeANoteAndRemovedStillStays() {
    let kept = mark("hazard", change("a", .text("Leaking")), change("b", .kind("note"), .removed(true), at: 9))
    #expect(kept.kind == "hazard")
    #expect(!kept.isRemoved)
    #expect(kept.hasConflict)
  }

  @Test func aRemovalByAnEarlierReleaseBeatsNoEditThatItMayHaveMissed() {
    let hazard = mark(
      "hazard", change("a", .text("Leaking"), at: 1), change("b", comment: "Gone", at: 2, follows: nil),
      change("c", .removed(true), sequence: 3, at: 3, follows: nil))
    #expect(!hazard.isRemoved)
    #expect(hazard.hasConflict)
  }

  @Test(arguments: [1, 9] as [Int64]) func anOutageThatWasExtendedApartGoesOn(time: Int64) {
    let out = change("a", .status("out of service"), until("2030-01-01"))
    let extended = change("b", until("2030-04-01"), sequence: 3, at: 5, follows: ["a"])
    var back = change("c", .status("in service"), sequence: 3, at: time, follows: ["a"])
    back.seen = ["a"]
    let apart = mark("hydrant", out, extended, back)
    #expect(apart.condition != .working)
    #expect(apart.hasConflict)
    #expect(apart[field: "until"] == "2030-04-01")
    var again = change("d", .status("in service"), sequence: 4, at: 20, follows: apart.heads)
    again.seen = apart.claims.ids
    let mended = mark("hydrant", out, extended, back, again)
    #expect(mended.condition == .working)
    #expect(!mended.hasConflict)
    #expect(mended[field: "until"] == nil)
  }

  @Test(arguments: ["2030-04-01", nil]) func soDoesOneThatShowedAsTheSafeStatus(end: String?) {
    let (out, denied) = (
      change("a", .status("out of service"), until("2030-01-01")), change("b", .status("in service"))
    )
    var back = change("c", .status("in service"), sequence: 3, follows: ["a", "b"])
    back.seen = ["a", "b"]
    let extended = change("d", .field(name: "until", value: end), sequence: 3, follows: ["a", "b"])
    let apart = mark("hydrant", out, denied, back, extended)
    #expect(apart.condition != .working)
    #expect(apart.hasConflict)
  }

  @Test func twoMachinesThatPollOneFeedReviveNoAlert() {
    let canceled = change("feed b", until("2001-01-01"), sequence: 3, at: 1_500_000_000, follows: ["feed a"])
    let alert = mark(
      "alert", change("feed a", until("2040-01-01")), canceled,
      change("feed c", until("2040-01-01"), at: 1_600_000_000),
      change("d", comment: "Seen"))
    #expect(alert[field: "until"] == "2001-01-01")
    #expect(!alert.hasConflict)
  }

  @Test func aHydrantsEndIsNotErasedBySomeoneWhoMissedIt() {
    let (ending, back) = (change("a", until("2001-01-01")), change("b", .status("in service"), at: 1_500_000_000))
    #expect(mark("hydrant", ending, back)[field: "until"] == "2001-01-01")
    #expect(mark("hydrant", ending, back).hasConflict)
    #expect(!settled("hydrant", ending, back).hasConflict)
  }

  @Test func threeDevicesAgreeOnTheLatestChangeThatNoOtherHasSeen() {
    var random = Seeded(27)
    for _ in 0..<100 {
      var logs = Array(repeating: [change("first", .kind("note"), sequence: 1, follows: nil)], count: 3)
      var replaced = Set<String>()
      for step in 0..<12 {
        let device = random.pick([0, 1, 2])
        if random.pick([true, false]) { logs[device] = (logs[device] + random.pick(logs)).distinct(by: \.id) }
        let known = Mark(history: logs[device], legend: Legend())
        let setsText = random.pick([true, false])
        if setsText { replaced.formUnion(logs[device].map(\.id)) }
        logs[device].append(
          change(
            "e\(step)", setsText ? .text("e\(step)") : .heading(0), sequence: known.sequence + 1,
            at: Int64(random.pick(Array(0..<50)) * 100 + step), follows: known.heads))
      }
      let all = logs.joined().distinct(by: \.id)
      let standing = all.filter { $0.values[0].key == "text" && !replaced.contains($0.id) }.sorted { $0.time > $1.time }
      let merged = Mark(history: all.shuffled(using: &random), legend: Legend())
      #expect(merged.text == standing.first?.id ?? "")
      #expect(merged.conflicts.flatMap(\.versions).map(\.author) == (standing.count > 1 ? standing.map(\.id) : []))
    }
  }
}

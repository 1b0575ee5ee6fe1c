import TestSupport
import Testing

@testable import BoltBase
@testable import BoltMarks
@testable import BoltPlaces
@testable import BoltViewModel

struct MarkTests {
  private let now = Timestamp(seconds: 1000)

  /// Beside the edge that A1 shares with A2.
  private let house = Village.page("A1").hit("214", at: Rect(around: Point(590, 300), side: 8), .likely)

  private func mark(_ id: String, _ kind: String, east: Double, status: String? = nil) -> Mark {
    Mark(id, .kind(kind), .status(status), .place(MarkPlace(ground: Village.ground(590 + east, 300))))
  }

  private func tablet(_ marks: [Mark]) -> Tablet {
    var edition = TabletEdition()
    edition.pages = [Village.page("A1"), Village.page("A2", column: 1)]
    let tablet = Tablet()
    tablet.open(edition)
    MarkPart.all(of: marks.map { CommentedMark($0, comments: []) }).forEach(tablet.marks.setSaved)
    return tablet
  }

  @Test func anyOrderOfArrivalGivesOneMarkWhateverTheClocks() {
    var random = Seeded(11)
    for _ in 0..<100 {
      let earlier = (0..<8).map { step in
        let value = random.pick([MarkValue.text("\(step)"), .status("\(step)"), .field(name: "a", value: "\(step)")])
        return MarkEntry(of: "mark", [value], sequence: step / 2 + 1, at: random.pick([0, 9, 4_000_000_000]))
      }
      var last = MarkEntry(of: "mark", [.text("last")], sequence: 5)
      last.follows = Mark(history: earlier, legend: Legend()).heads
      let history = earlier + [last]
      #expect(Mark(history: history, legend: Legend()).text == "last")
      #expect(
        Mark(history: history, legend: Legend()) == Mark(history: history.shuffled(using: &random), legend: Legend()))
    }
  }

  @Test(arguments: [
    ("Out of Service - leak", false), ("Removed", false), ("OOS (stem)", false), ("In Service", true),
    ("loose cap", true),
  ])
  func aStatusMayTakeAMarkOutOfUse(status: String, isAvailable: Bool) {
    #expect(Mark("mark", .status(MarkWords.status(status))).isAvailable(at: now) == isAvailable)
  }

  @Test func theNearestHydrantsMayBeOnAnotherSheetAndDeadOnesArePassedOver() {
    let marks = [
      mark("dead", "hydrant", east: 5, status: "out of service"), mark("across", "hydrant", east: 40),
      mark("behind", "hydrant", east: -200), mark("dead and far", "hydrant", east: 500, status: "dead"),
    ]
    let nearest = tablet(marks).map(at: now).nearest("hydrant", to: house, limit: 2)
    #expect(nearest.usable.map { $0.directions(inFeet: false) } == ["40 m E", "200 m W"])
    #expect(nearest.usable.map { $0.placed.spots[0].sheet } == ["A2", "A1"])
    #expect(nearest.passedOver.map(\.placed.mark.id) == ["dead"])
  }

  @Test func aBriefingPutsHazardsFirstAndLeavesOutWhatIsFarOrOver() {
    let marks = [
      mark("note", "note", east: 1), mark("hazard", "hazard", east: 90), mark("far", "hazard", east: 150),
      mark("over", "hazard", east: 2, status: "resolved"), mark("engine", "vehicle", east: 3),
    ]
    let tablet = tablet(marks)
    tablet.usesFeet = false
    tablet.openCall(house, at: now)
    #expect(tablet.call?.notes.map { "\($0.placed.mark.id): \($0.location)" } == ["hazard: 90 m E", "note: Here"])
  }

  @Test func aChangeThatWaitsOnTheTabletCountsAtOnce() {
    let tablet = tablet([mark("near", "hydrant", east: 5), mark("next", "hydrant", east: 50)])
    tablet.marks.setWaiting([MarkEntry(of: "near", [.status("out of service")], comment: "Stem bent")])
    #expect(tablet.map(at: now).nearest("hydrant", to: house, limit: 1).usable.map(\.placed.mark.id) == ["next"])
    #expect(tablet.marks["near"]?.comments.map(\.text) == ["Stem bent"])
  }
}

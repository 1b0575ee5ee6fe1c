import TestSupport
import Testing

@testable import BoltBase
@testable import BoltMarks
@testable import BoltPlaces
@testable import BoltViewModel

struct SurfaceTests {
  private func sheet(_ name: String, _ kind: SheetKind, at corner: Point, scale: Double) -> MapPage {
    var page = Village.page(name)
    page.kind = kind
    page.placement = Transform(
      from: page.frame, to: Rect(corner.x, corner.y, corner.x + 600 * scale, corner.y + 600 * scale))
    return page
  }

  /// Twenty by twenty cells under an overview, and a plate in the first.
  private func surface() -> SeamlessMap {
    var edition = TabletEdition()
    edition.pages = (0..<400).map {
      sheet("C\($0)", .cell, at: Point(Double($0 % 20), Double($0 / 20)) * 600, scale: 1)
    }
    edition.pages += [
      sheet("grid", .overview, at: Point(0, 0), scale: 21), sheet("Plate", .plate, at: Point(100, 100), scale: 0.25),
    ]
    let tablet = Tablet()
    tablet.open(edition)
    return tablet.surface
  }

  @Test func theMostDetailedSheetShowsAsTheViewCloses() {
    let surface = surface()
    func sheets(_ x: Double, _ y: Double, side: Double) -> [String] {
      surface.pieces(in: Rect(around: Point(x, y), side: side)).map(\.page.sheet)
    }
    #expect(sheets(175, 175, side: 5000) == ["grid"])
    #expect(sheets(300, 300, side: 450) == ["C0"])
    #expect(sheets(175, 175, side: 200) == ["Plate", "C0"])
    #expect(sheets(175, 175, side: 100) == ["Plate"])
    #expect(sheets(600, 300, side: 300).sorted() == ["C0", "C1"])
    // The overview is no use beside a cell, but better than nothing.
    #expect(sheets(12000, 300, side: 300) == ["C19"])
    #expect(sheets(12400, 300, side: 300) == ["grid"])
  }

  @Test func anyViewIsCoveredByFewSheets() {
    let surface = surface()
    var random = Seeded(20)
    func number(_ range: ClosedRange<Double>) -> Double { Double.random(in: range, using: &random) }
    for _ in 0..<300 {
      let side = number(50...2000)
      let view = Rect(around: Point(number(1000...11000), number(1000...11000)), side: side)
      let pieces = surface.pieces(in: view)
      let point = Point(number(view.x0...view.x1), number(view.y0...view.y1))
      #expect(pieces.count <= 12)
      #expect(pieces.contains { $0.toPlane($0.outline).contains(point) })
    }
  }
}

struct CallTests {
  private let now = Timestamp(seconds: 1000)
  private let house = Village.house(on: "ELM ST", 700, 80)
  private let station = Village.mark("Station 1", "station", 100, 290)

  private func tablet(_ marks: [Mark]) -> Tablet {
    let tablet = Village.tablet(marks: marks)
    tablet.usesFeet = false
    tablet.openCall(house, at: now)
    return tablet
  }

  @Test func onlyWorkingHydrantsAreNumbered() throws {
    let tablet = tablet([
      Village.mark("dead", "hydrant", 710, 105, status: "out of service"), Village.mark("near", "hydrant", 760, 105),
      Village.mark("far", "hydrant", 520, 105),
    ])
    func numbers() -> [String] { tablet.call?.hydrants.map { "\($0.number ?? 0) \($0.nearby.placed.mark.id)" } ?? [] }
    #expect(numbers() == ["0 dead", "1 near", "2 far"])
    #expect(tablet.call?.crossStreets == "Between 2ND AVE and 3RD AVE")
    #expect(["far", "dead"].map { tablet.call?.hydrant(chosen: $0)?.number } == [2, 1])
    tablet.marks.setWaiting([MarkEntry(of: "near", [.status("out of service")])])
    tablet.openCall(house, at: now)
    #expect(numbers() == ["0 dead", "0 near", "1 far"])
  }

  @Test func noDataIsNotNoWorkingHydrant() {
    #expect(tablet([]).call?.hydrantHeading == "No hydrant data in this binder")
    let dead = Village.mark("dead", "hydrant", 710, 105, status: "out of service")
    #expect(tablet([dead]).call?.hydrantHeading == "No working hydrant is known")
  }

  @Test func hazardsAreUrgentAndKeyBoxesAreNot() {
    let notes =
      tablet([Village.mark("box", "key-box", 700, 80), Village.mark("gas", "hazard", 740, 80)]).call?.notes ?? []
    #expect(
      notes.map { "\($0.placed.mark.id) \($0.isUrgent) \($0.location)" } == ["gas true 40 m E", "box false Here"])
  }

  @Test func theEngineIsFollowedAndRoutedAgainWhenItStrays() {
    let tablet = tablet([station])
    func drive(_ x: Double, _ y: Double, heading: Double? = nil, accuracy: Double = 5) -> String? {
      tablet.fix = Fix(Village.ground(x, y), accuracy: accuracy, heading: heading)
      return tablet.call?.guidance.announcements(inFeet: false).last?.words
    }
    #expect(tablet.call?.guidance.next?.words == "Head north on 1ST AVE")
    #expect(drive(100, 200, heading: 0) == "In 100 m, Turn right onto ELM ST")
    #expect(drive(100, 190, heading: 180) == "Turn around")
    // One fix off the route may be a reflection.
    #expect(drive(840, 300) == nil)
    #expect(drive(850, 300, heading: 90) == "In 50 m, Turn left onto 3RD AVE")
    #expect(drive(900, 200, accuracy: 70) == "POSITION TOO ROUGH, so no turn is given.")
    #expect(tablet.call?.guidance.next == nil)
    tablet.fix = nil
    tablet.openCall(tablet.call?.hit, at: Timestamp(seconds: 1000))
    #expect(tablet.call?.guidance.next == nil)
    #expect(tablet.call?.guidance.doubt == "POSITION LOST, so no turn is given.")
    #expect(drive(705, 100)?.has("is on the right") == true)
    _ = drive(640, 100)
    #expect(tablet.call?.guidance.hasArrived == true)
  }

  @Test func aChangedMarkChangesOnlyItsOwnPart() {
    var marks = (0..<2000).map { CommentedMark(Village.mark("H\($0)", "hydrant", Double($0 % 600), 9), comments: []) }
    let before = MarkPart.all(of: marks)
    marks[7].mark = Village.mark("H7", "hydrant", 7, 9, status: "out of service")
    let changed = zip(before, MarkPart.all(of: marks)).filter { $0.packed != $1.packed }.map(\.1)
    let device = Tablet().marks
    (before + changed).forEach(device.setSaved)
    #expect(before.count == 8)
    #expect(changed.count == 1)
    #expect(device["H7"]?.mark.status == "out of service")
    #expect(device.current(kind: nil, in: .everywhere).count == 2000)
  }
}

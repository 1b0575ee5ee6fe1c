import TestSupport
import Testing

@testable import BoltBase
@testable import BoltMarks
@testable import BoltRouting
@testable import BoltViewModel

/// The house is on the north side of ELM ST, and the engine comes from the west.
struct SceneTests {
  private func call(_ marks: Mark...) throws -> (tablet: Tablet, call: Call) {
    let tablet = Village.tablet(marks: marks + [Village.mark("S", "station", 100, 250)])
    tablet.usesFeet = false
    tablet.openCall(Village.house(on: "ELM ST", 600, 70), at: Timestamp(seconds: 1000))
    return (tablet, try #require(tablet.call))
  }

  @Test(arguments: [
    (510.0, 110.0, "Southeast corner of", ", on your right, 90 m before the house"),
    (498, 92, "North side of ELM ST at 2ND AVE", " m before the house"),
    (700, 108, "South side of ELM ST", ", on your right, 100 m past the house"),
    (603, 94, "North side of ELM ST", ", on your left, at the house"), (508, 200, "East side of 2ND AVE", "2ND AVE"),
  ]) func waterIsToldInWords(x: Double, y: Double, start: String, end: String) throws {
    let (_, call) = try call(Village.mark("H", "hydrant", x, y))
    let words = try #require(
      call.briefing.whereabouts(of: call.hydrants[0].nearby, on: call.guidance.found, inFeet: false))
    #expect(words.hasPrefix(start) && words.hasSuffix(end), "\(words)")
  }

  @Test func aHydrantAroundTwoCornersIsNotPastTheHouse() throws {
    let route = try #require(call().call.guidance.found)
    let line = [Point(0, -30), Point(), Point(100, 0), Point(100, 100), Point(130, 100), Point(130, 108)].map {
      $0 + route.end.curb.point
    }
    #expect(
      HoseLay(distance: Distance(meters: 230), setback: 8, toDoor: 30, line: line).approach(on: route, inFeet: false)
        == nil)
  }

  @Test func hoseIsCountedToTheDoor() throws {
    let lay = try #require(call(Village.mark("H", "hydrant", 700, 108)).call.hydrants[0].nearby.lay)
    #expect(isAbout(lay.wholeMeters, 138))
    #expect(lay.lengths(of: Distance(meters: 20)) == 7)
  }

  @Test func otherWaterComesFirstOnlyWhereNoHydrantIsNear() throws {
    var empty = Village.mark("empty", "water-source", 610, 110)
    empty.setField("level", to: "0", at: Timestamp(seconds: 1000))
    let (pond, shut) = (
      Village.mark("pond", "water-source", 750, 110),
      Village.mark("shut", "water-source", 620, 110, status: "out of service")
    )
    func offered(hydrantAt x: Double) throws -> [String] {
      try call(empty, pond, shut, Village.mark("H", "hydrant", x, 105)).call.hydrants.map(\.nearby.placed.mark.id)
    }
    #expect(try offered(hydrantAt: 150) == ["pond", "H"])
    #expect(try offered(hydrantAt: 400) == ["H"])
  }

  @Test func aHazardIsAnnouncedBeforeItIsReachedAndNotAfter() throws {
    let (tablet, _) = try call(Village.mark("wires", "hazard", 450, 110), Village.mark("far", "hazard", 300, 200))
    let announced = [(100.0, 240.0), (200, 100), (520, 100)].map { x, y in
      tablet.fix = Fix(Village.ground(x, y), accuracy: 5)
      return tablet.call?.guidance.obstaclesAhead.map(\.obstacle.words)
    }
    #expect(announced == [[], ["Hazard: wires"], []])
  }

  @Test(arguments: [
    ("FIRE 9 ELM ST", "FIRE 9 ELM ST ALL OUT", "ALL OUT"), ("FIRE 9 ELM ST", "TWO TRAPPED", "TWO TRAPPED"),
    ("FIRE 9 ELM ST E2 L1", "FIRE 19 ELM ST E2 L1", "FIRE 19 ELM ST (was 9)"),
    ("FIRE 9 ELM ST ENTRAPMENT", "FIRE 9 ELM ST", "No longer: ENTRAPMENT"),
  ]) func anUpdateIsWhatHasChanged(before: String, after: String, change: String) {
    #expect(Dispatched.change(from: before, to: after) == change)
  }

  @Test func noWordThatAnUpdateAddsIsLost() {
    var random = Seeded(1)
    for _ in 0..<500 {
      let (before, after) = (
        random.text(from: ["A ", "B ", "C "], most: 6), random.text(from: ["A ", "B ", "C ", "D "], most: 6)
      )
      #expect(Dispatched.change(from: before, to: after).words.count { $0 == "D" } == after.words.count { $0 == "D" })
    }
  }

  @Test func aVoiceIsGivenWholeWords() {
    #expect("In 300 ft, Turn left onto W CEDAR ST".spoken == "in 300 feet, turn left onto west cedar street")
    #expect("In 50 m, 12 ST MARYS RD APT 3".spoken == "in 50 meters, 12 st marys road apartment 3")
  }
}

import TestSupport
import Testing

@testable import BoltBase
@testable import BoltMarks
@testable import BoltRouting

struct HoseLayTests {
  private let house = Village.house(on: "ELM ST", 300, 150)
  /// One is behind the house, and 600 m away by road.
  private let hydrants = [Village.mark("behind", "hydrant", 300, 295), Village.mark("along", "hydrant", 520, 95)]

  private func nearest(_ marks: [Mark], on streets: [Village.Street] = Village.blocks, limit: Int = 1) -> NearestMarks {
    Village.map(streets, marks: marks).nearestByRoad("hydrant", to: house, limit: limit)
  }

  @Test func theShortestLayComesFirstAndTheOneOverTheFenceIsNamed() throws {
    let found = nearest(hydrants)
    #expect(found.usable.map(\.placed.mark.id) == ["along"])
    #expect(found.nearerInLine.map(\.placed.mark.id) == ["behind"])
    let lay = try #require(found.usable.first?.lay)
    #expect(isAbout(lay.distance.meters, 220))
    #expect(lay.lengthsInWords(of: Distance(meters: 20), inFeet: nil) == "14 lengths of 20 m")
  }

  @Test func aDeadHydrantIsPassedOver() {
    let found = nearest(hydrants + [Village.mark("dead", "hydrant", 310, 95, status: "out of service")])
    #expect(found.usable.map(\.placed.mark.id) == ["along"])
    #expect(found.passedOver.map(\.placed.mark.id) == ["dead"])
  }

  @Test func hoseRunsAgainstTrafficButNotThroughAClosure() {
    var streets = Village.blocks
    streets[0].traffic = .backward
    #expect(nearest(hydrants, on: streets).usable.map(\.placed.mark.id) == ["along"])
    #expect(nearest(hydrants + [Village.mark("cut", "closure", 400, 100)]).usable.map(\.placed.mark.id) == ["behind"])
  }

  @Test func aCloseOneOffTheRoadIsOfferedByItsStraightLine() {
    let found = nearest(hydrants + [Village.mark("yard", "hydrant", 300, 200)], limit: 2)
    #expect(found.usable.map(\.placed.mark.id) == ["yard", "along"])
    #expect(found.usable[0].lay == nil)
    #expect(found.areByRoad)
  }

  @Test func aVehicleKeepsToOneWayStreets() {
    var streets = Village.blocks
    streets[0].traffic = .forward
    let vehicles = [Village.mark("past", "vehicle", 350, 100), Village.mark("before", "vehicle", 150, 100)]
    let found = Village.map(streets, marks: vehicles).nearestByRoad("vehicle", to: house, limit: 2)
    #expect(found.usable.map(\.placed.mark.id) == ["before", "past"])
  }

  @Test func withoutRoadsItKeepsToStraightLinesAndSaysSo() {
    let found = nearest(hydrants, on: [])
    #expect(found.usable.map(\.placed.mark.id) == ["behind"])
    #expect(!found.areByRoad)
    #expect(found.roadNote?.has("draw no network") == true)
  }

  @Test func askingForFewerGivesTheFirstOfAll() {
    var random = Seeded(17)
    for _ in 0..<30 {
      let marks = (0..<12).map { number in
        let line = random.pick(Village.blocks).points
        let point =
          line.point(at: random.number(0...line.length)) + Point(random.number(-40...40), random.number(-40...40))
        return Village.mark("h\(number)", "hydrant", point.x, point.y)
      }
      let all = nearest(marks, limit: marks.count).usable.map { $0.lay?.distance.meters }
      #expect(all.count == marks.count)
      #expect(nearest(marks, limit: 2).usable.map { $0.lay?.distance.meters } == Array(all.prefix(2)))
    }
  }

  @Test func coverIsMeasuredAlongTheRoadsFromWorkingHydrants() throws {
    let marks = [Village.mark("good", "hydrant", 450, 95), Village.mark("dead", "hydrant", 900, 200, status: "dead")]
    let map = Village.map(marks: marks)
    let cover = map.roadCover(meters: 120, in: try map.network.get())
    let gaps = cover.gaps()
    let covered = 120.0 + 50 + 70 + 70
    #expect(isAbout(gaps.map(\.meters).reduce(0, +), 2200 - covered))
    #expect(isAbout(gaps.first { $0.street == "2ND AVE" }?.meters, 130))
    #expect(cover.gap(at: Village.house(on: "ELM ST", 350, 60)) == nil)
    #expect(isAbout(cover.gap(at: Village.house(on: "ASH ST", 450, 200))?.meters, 300))
  }
}

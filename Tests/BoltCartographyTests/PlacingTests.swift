import TestSupport
import Testing

@testable import BoltBase
@testable import BoltCartography
@testable import BoltJobs

struct PlacingTests {
  private let frame = Paper.letter.frame

  private func road(_ name: String, _ points: Point...) -> MapRoad {
    var road = MapRoad()
    (road.name, road.points) = (name, points)
    return road
  }

  private func house(_ number: Int, _ street: String, at point: Point) -> House {
    var house = House()
    (house.number, house.street, house.point) = (String(number), street, point)
    return house
  }

  /// At a meter to the point.
  private func layOut(_ town: TownData) -> MapLayout {
    let geos = GEOS()
    let layout = MapLayout(Scene(town, ground: frame, frame: frame, geos: geos), typesetter: Typesetter(), geos: geos)
    layout.placeNamesAndNumbers { _ in true }
    return layout
  }

  private func crowd(of count: Int, seed: Int) -> TownData {
    var random = Seeded(seed)
    var town = TownData()
    town.roads = [road("Ash Street", Point(100, 300), Point(500, 340))]
    town.houses = (0..<count).map { house($0 + 1, "Ash Street", at: random.point(in: Rect(220, 260, 380, 380))) }
    return town
  }

  @Test(arguments: 1...4) func eachNumberIsAtItsHouseAndStruckByNothingOrElseKnownToBeLeft(seed: Int) throws {
    let town = crowd(of: 50 * seed, seed: seed)
    let layout = layOut(town)
    let texts = layout.labels.flatMap(\.texts)
    for (index, text) in texts.enumerated() {
      #expect(text.line.style.size >= 6)
      #expect(!texts[..<index].contains { $0.box.meets(text.box) })
    }
    let numbers = layout.labels.flatMap(\.declared).filter { $0.role == .house }.map(\.text)
    #expect((numbers + layout.unplaced.map(\.house.number)).sorted() == town.houses.map(\.number).sorted())
    #expect(layout.unplaced.isEmpty || seed > 2)
    for label in layout.labels where label.declared[0].role == .house {
      let point = try #require(label.declared[0].house)
      #expect(label.leader.map { $0.start.distance(to: point) < 1.5 } ?? label.bounds.grown(by: 2).contains(point))
    }
  }

  @Test func aCornerHouseIsTurnedTowardItsOwnStreet() {
    var town = TownData()
    town.roads = [
      road("Ash Street", Point(100, 300), Point(500, 300)), road("Oak Street", Point(300, 100), Point(300, 600)),
    ]
    town.houses = [house(11, "Ash St", at: Point(320, 325)), house(22, "Oak St", at: Point(275, 280))]
    let axes = Dictionary(layOut(town).labels.flatMap(\.texts).map { ($0.line.text, abs($0.axis.x).whole) }) { own, _ in
      own
    }
    #expect(axes == ["11": 0, "22": 1, "Ash Street": 1, "Oak Street": 0])
  }

  @Test func aStreetThatOnlyGrazesACrowdedFrameIsNamedInTheMargin() {
    var margin = MarginNames(frame: frame)
    let name = Typesetter().line("Winchester Blvd", TextStyle(size: 6.5))
    let sliver = [[Point(frame.x0, 200), Point(frame.x0 + 2, 204), Point(frame.x0, 208)]]
    let middle = [[Point(frame.x0, frame.center.y), Point(frame.x0 + 2, frame.center.y)]]
    let placed = [sliver, [[frame.center, frame.center + Point(1, 1)]], middle].map { margin.place(name, for: $0) }
    #expect(placed == [true, false, false])
  }

  @Test func onePlatePrintsWhatItsCellCannot() throws {
    var job = CellJob()
    (job.name, job.ground, job.town) = ("K11", frame, crowd(of: 320, seed: 5))
    let sheets = CellSheets(job).plan().map(\.summary)
    #expect(sheets.map(\.name) == ["K11", "K11a"])
    #expect(sheets.flatMap(\.listed) == [])
    #expect(sheets[0].houses.count == 320)
    #expect(try #require(sheets.last).houses.allSatisfy { sheets[1].ground.contains($0.point) })
  }

  @Test func theBusiestWindowHoldsAllThatItClaims() {
    var random = Seeded(6)
    for _ in 0..<30 {
      let points = Dictionary(uniqueKeysWithValues: (0..<40).map { ($0, random.point(in: frame)) })
      let (ground, ids) = Plate.busiestWindow(among: points, size: Point(200, 250), margin: 20, within: frame)
      #expect(frame.grown(by: 1e-6).contains(ground))
      #expect(ids.count > 3 && ids.allSatisfy { points[$0].map(ground.contains) == true })
    }
  }

  @Test func theSeaLiesToTheRightOfItsCoast() {
    var town = TownData()
    town.features = [MapFeature(.coast, parts: [[Point(300, 2000), Point(320, 400), Point(300, -2000)]])]
    let water = Scene(town, ground: frame, frame: frame, geos: GEOS()).features.filter { $0.kind == .water }
    #expect(water.map { $0.parts.enclose(Point(500, 400)) && !$0.parts.enclose(Point(100, 400)) } == [true])
  }

  @Test func aLetterThatNoFontHasIsReported() {
    let typesetter = Typesetter()
    for name in ["中山路", "רחוב הרצל", "شارع النيل", "ถนนสุขุมวิท", "Ash \u{10FFF0}"] {
      _ = typesetter.line(name, TextStyle(size: 7))
    }
    #expect(typesetter.unprintable == ["Ash \u{10FFF0}"])
  }
}

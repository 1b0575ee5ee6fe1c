import TestSupport
import Testing

@testable import BoltBase
@testable import BoltMarks
@testable import BoltViewModel

/// A tablet on which orders are carried out, and time passes.
private final class Crew {
  let tablet: Tablet
  var now = Timestamp(seconds: 1_800_000_000)
  private var waiting: [MarkEntry] = []

  init(_ marks: [Mark] = []) {
    tablet = Village.tablet(marks: marks)
    tablet.usesFeet = false
  }

  var map: MarkMap { tablet.map(at: now) }
  var fleet: Fleet { Fleet(on: map, inFeet: false) }
  subscript(id: String) -> Mark { tablet.marks[id]?.mark ?? Mark() }

  @discardableResult func carry(_ orders: [MarkEdit]) -> String {
    let ids = orders.map { order in
      let id = order.mark ?? "made-\(waiting.count)"
      waiting.append(order.change.entry("entry-\(waiting.count)", to: id, by: "E1", at: now, legend: Legend()))
      return id
    }
    tablet.marks.setWaiting(waiting)
    return ids.first ?? ""
  }

  func set(_ id: String, _ values: MarkValue...) {
    waiting.append(MarkEntry(id: "entry-\(waiting.count)", mark: id, time: now, author: "E1", values: values))
    carry([])
  }

  func report(_ unit: String, _ x: Double, _ y: Double) {
    let key = VehiclePosition.key(of: unit)
    tablet.positions[key] = VehiclePosition(unit: unit, place: Village.ground(x, y), time: now).following(
      tablet.positions[key])
  }
}

struct FleetTests {
  private let house = Village.house(on: "ELM ST", 700, 80)

  private func crew() -> Crew {
    let crew = Crew([Village.mark("fire", "incident", 700, 80)])
    // Across the block is nearer in a line, and along the street by road.
    for (unit, x, y, tools) in [
      ("E1", 700.0, 300.0, "Jaws of life, foam"), ("E2", 300, 100, "jaws"), ("E3", 690, 100, "ladder"),
    ] {
      crew.set(unit, .kind("vehicle"), .ref(unit), .field(name: "tools", value: tools))
      crew.report(unit, x, y)
    }
    return crew
  }

  @Test func theNearestFreeVehicleWithTheToolByRoad() {
    let crew = crew()
    var suggested: [String?] { crew.fleet.suggestions(for: crew["fire"], at: house).map(\.vehicle.mark.ref) }
    #expect(suggested == ["E3", "E2", "E1"])
    crew.set("fire", .field(name: "needs", value: "JAWS"))
    #expect(suggested == ["E2", "E1"])
    crew.set("E2", .status("on scene"))
    crew.now.seconds += 3600
    #expect(suggested == ["E1"])
    #expect(crew.fleet.suggestions(for: crew["fire"], at: house)[0].doubt == "Reported 60 min ago")
  }

  @Test func aRunIsCountedFromAssigningToReleasing() {
    let crew = crew()
    crew.set(
      "E2", .field(name: "fuel_use", value: "50 L/100 km"), .field(name: "fuel_price", value: "$2 per liter"),
      .field(name: "hourly_cost", value: "120"))
    crew.set("E1", .field(name: "fuel_use", value: "5"))
    crew.carry(crew.fleet.assign(crew["E2"], to: crew["fire"]) + crew.fleet.assign(crew["E1"], to: crew["fire"]))
    #expect(!crew.fleet.isFree(crew["E2"]))
    #expect(crew.fleet.assign(crew["E2"], to: crew["fire"]).isEmpty)
    let news = NewsItem.all(on: crew.map, vehicle: crew["E2"], followed: nil)
    #expect(news[0].topic == .message)
    #expect(news[0].incident == "fire")
    crew.carry(crew.fleet.acknowledge(news[0].mark))
    #expect(crew.fleet.messages(to: crew["E2"]).map(crew.fleet.state) == ["Acknowledged just now"])
    crew.now.seconds += 1800
    crew.report("e2", 700, 100)
    crew.set("E1", .status("out of service"))
    crew.carry(crew.fleet.close(crew["fire"]))
    crew.now.seconds += 9000
    let totals = crew.fleet.totals(by: "vehicle").sorted { $0.name < $1.name }
    #expect(isAbout(totals[1].meters, 400))
    #expect(totals[1].inWords(inFeet: false).hasSuffix("30 min, 0.2 L, cost 60.40"))
    #expect(totals[1].gaps == [])
    #expect(totals[0].meters == nil)
    #expect(totals[0].gaps.contains("fuel_use “5” of E1 is not understood"))
    #expect(crew.fleet.totals(by: "incident").map(\.seconds) == [3600])
    #expect(crew.fleet.isFree(crew["E2"]))
    #expect(crew["E1"].status == "out of service")
  }

  @Test func anOdometerCountsNeitherWanderingNorJumps() {
    let crew = crew()
    var random = Seeded(5)
    for _ in 0..<200 {
      crew.now.seconds += 5
      crew.report("E2", 300 + random.number(-6...6), 100 + random.number(-6...6))
    }
    crew.report("E2", 9000, 100)
    crew.report("E2", 300, 100)
    #expect(crew.tablet.positions["e2"]?.odometer == 0)
    for x in stride(from: 305.0, through: 900, by: 5) {
      crew.now.seconds += 1
      crew.report("E2", x, 100)
    }
    #expect((575...605).contains(crew.tablet.positions["e2"]?.odometer ?? 0))
  }

  @Test func aListIsSearchedFilteredAndSorted() {
    let crew = crew()
    func listed(_ kind: String, _ text: String = "", _ filter: MarkList.Filter = .all) -> [String] {
      MarkList(of: kind, text: text, filter: filter, order: .distance, from: house, on: crew.tablet, at: crew.now).rows
        .map(\.mark.id)
    }
    #expect(listed("vehicle") == ["E3", "E1", "E2"])
    #expect(listed("vehicle", "tools~jaws foam") == ["E1"])
    #expect(listed("incident", "ladder") == [])
    crew.carry(crew.fleet.assign(crew["E3"], to: crew["fire"]))
    #expect(listed("vehicle", "", .past) == ["E3"])
    #expect(listed("incident", "Ladder") == ["fire"])
  }
}

struct LevelTests {
  @Test func crossingABandIsNewsForADay() {
    let crew = Crew([Village.mark("pond", "water-source", 100, 100)])
    for level in ["80", "70", "40", "38"] {
      crew.now.seconds += 600
      crew.set("pond", .field(name: "level", value: level))
    }
    #expect(NewsItem.crossings(on: crew.map).map(\.text) == ["level fell into medium, 10 min ago"])
    #expect(LevelHistory.all(of: crew.map.placed(crew["pond"]), at: crew.now)[0].past.map(\.value) == [80, 70, 40, 38])
    crew.now.seconds += 86_400
    #expect(NewsItem.crossings(on: crew.map).isEmpty)
  }

  @Test func anAlertForTheWholeBinderIsOnEveryCardBehindItsOwnHazards() {
    let crew = Crew([Village.mark("propane", "hazard", 700, 80)])
    crew.set("storm", .kind("alert"), .text("storm"))
    crew.set("pollen", .kind("alert"), .text("pollen"), .field(name: "priority", value: "low"))
    crew.tablet.openCall(Village.house(on: "ELM ST", 700, 80), at: crew.now)
    #expect(crew.tablet.call?.notes.filter(\.isUrgent).map(\.placed.mark.text) == ["propane", "storm"])
    #expect(crew.tablet.call?.notes.count == 3)
  }

  @Test func numbersAreDialedAsDigits() {
    #expect(
      ["+49 (0)30 19-240", "(555) 010.0199", "javascript:1"].map { PhoneNumber(name: "", written: $0)?.dialed } == [
        "+493019240", "5550100199", nil,
      ])
  }
}

struct FieldSurveyTests {
  @Test func entriesAreCountedFadeAndOutliveClearing() throws {
    let crew = Crew()
    let (hole, tree) = (SurveySymbol(sign: "●", name: "Pothole; deep"), SurveySymbol(sign: "▲", name: "Tree"))
    let id = crew.carry([try FieldSurvey.make("Lanes", legend: [hole, tree], on: crew.map).get()])
    var survey: FieldSurvey { FieldSurvey(crew[id]) }
    #expect(survey.legend.map(\.name) == ["Pothole, deep", "Tree"])
    #expect((try? FieldSurvey.make("Lanes", legend: [tree], on: crew.map).get()) == nil)
    let made = [tree, hole, tree].map { symbol in
      crew.now.seconds += 300
      return crew.carry([survey.record(symbol, at: MarkPlace(ground: Village.ground(700, 80)), heading: 90)])
    }
    crew.set(made[2], .field(name: FieldSurvey.timeField, value: "2020-01-01T00:00:00Z"))
    let entries = survey.entries(inRound: 1, on: crew.map)
    #expect(entries.map(\.mark.id) == [made[2], made[0], made[1]])
    #expect(survey.counts(of: entries).map(\.count) == [1, 2])
    #expect(entries.map { FieldSurvey.opacity(of: $0, at: crew.now) } == [0.3, 0.3, 0.5])
    crew.carry([survey.start(round: 2)])
    #expect(survey.entries(inRound: survey.round, on: crew.map).isEmpty)
    #expect(survey.entries(inRound: 1, on: crew.map).count == 3)
    #expect(crew.tablet.marks(onSheet: "A2", at: crew.now).isEmpty)
  }
}

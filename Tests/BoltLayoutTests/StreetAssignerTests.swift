import Testing

@testable import BoltBase
@testable import BoltLayout
@testable import BoltPlaces

/// Ash runs across the page at y = 300 and Elm down it at x = 300. Houses stand 20 points from their street.
struct StreetAssignerTests {
  typealias House = HouseSite

  static let ash = Road("ASH ST", Point(0, 300), Point(600, 300))
  static let elm = Road("ELM ST", Point(300, 0), Point(300, 600))
  static let corner = Point(280, 280)
  /// 102 to 110, from the west toward the corner.
  static let alongAsh = (1...5).map { house(100 + 2 * $0, at: Point(Double(40 + 40 * $0), 280)) }
  /// 702 to 710, from the north toward the corner.
  static let alongElm = (1...5).map { house(700 + 2 * $0, at: Point(280, Double(40 + 40 * $0))) }

  static func house(_ value: Int, at center: Point, degrees: Double = 0) -> House {
    House(value: value, center: center, direction: Point(degrees: degrees), size: 6)
  }

  static func sureStreet(of house: House, among others: [House], roads: [Road] = [ash, elm]) -> String? {
    let verdict = StreetAssigner.assign([house] + others, count: 1, roads: roads, frame: pageFrame)[0]
    return verdict.isSure ? verdict.streets[0].name.text : nil
  }

  @Test(arguments: [(112, "ASH ST"), (712, "ELM ST"), (4000, nil)] as [(Int, String?)])
  func aCornerHouseContinuesTheRunOfItsStreet(number: Int, street: String?) {
    #expect(Self.sureStreet(of: Self.house(number, at: Self.corner), among: Self.alongAsh + Self.alongElm) == street)
  }

  @Test func aLoneCornerHouseIsOfferedOnBothStreets() {
    let house = Self.house(112, at: Self.corner)
    let verdict = StreetAssigner.assign([house], count: 1, roads: [Self.ash, Self.elm], frame: pageFrame)[0]
    #expect(verdict.streets.map(\.name.text) == ["ASH ST", "ELM ST"])
    #expect(!verdict.isSure)
  }

  @Test(arguments: [(112, "ASH ST"), (113, "ELM ST")])
  func parityDecidesWhereBothStreetsHaveSuchNumbers(number: Int, street: String) {
    let oddAlongElm = Self.alongElm.map { Self.house($0.value - 599, at: $0.center) }
    #expect(Self.sureStreet(of: Self.house(number, at: Self.corner), among: Self.alongAsh + oddAlongElm) == street)
  }

  @Test(arguments: [(90.0, "ASH ST"), (0, "ELM ST")])
  func aCornerNumberIsTurnedLikeTheOthers(degrees: Double, street: String) {
    let acrossAsh = Self.alongAsh.map { Self.house($0.value, at: $0.center, degrees: 90) }
    let acrossElm = Self.alongElm.map { Self.house($0.value - 600, at: $0.center) }
    let house = Self.house(112, at: Self.corner, degrees: degrees)
    #expect(Self.sureStreet(of: house, among: acrossAsh + acrossElm) == street)
  }

  @Test(arguments: [
    (Point(140, 245), true), (Point(140, 210), false), (Point(120, 245), false),
  ])
  func aHouseMayStandBackButNotFarOrBehindAnother(center: Point, isSure: Bool) {
    let street = Self.sureStreet(of: Self.house(106, at: center), among: Self.alongAsh, roads: [Self.ash])
    #expect((street != nil) == isSure)
  }

  @Test(arguments: [("ASH ST", 0.4, true), ("ASH ST", 1, false), (nil, 0, false)] as [(String?, Double, Bool)])
  func aHouseIsNoSurerThanItsRoadsName(name: String?, doubt: Double, isSure: Bool) {
    let road = Road(name, Point(0, 300), Point(600, 300), doubt: doubt)
    let street = Self.sureStreet(of: Self.house(112, at: Self.corner), among: Self.alongAsh, roads: [road])
    #expect((street != nil) == isSure)
  }

  @Test(arguments: [true, false]) func aGuessedRoadNeedsARunOfNumbers(hasRun: Bool) {
    var road = Self.ash
    road.isGuessed = true
    let street = Self.sureStreet(
      of: Self.house(112, at: Self.corner), among: hasRun ? Self.alongAsh : [], roads: [road])
    #expect((street != nil) == hasRun)
  }

  @Test func withoutRoadsNoHouseHasAStreet() {
    let verdicts = StreetAssigner.assign(Self.alongAsh, count: 2, roads: [], frame: pageFrame)
    #expect(verdicts.map(\.streets.count) == [0, 0])
  }
}

import BoltBase
import BoltPlaces

/// Gives each house number its street. Each nearby street gets a cost: first from where the number lies (`RoadMap`) and
/// how it is turned (`NumberTurn`), then from how it fits the numbers around it (`Numbering`).
///
/// The weights and limits of all four types were chosen on two QGIS books of real addresses.
struct StreetAssigner {

  struct Verdict {
    /// Named streets, best first, each with how much worse it fits than the best road of all.
    var streets: [(name: StreetName, cost: Double)] = []
    /// Whether the first is sure enough to be called likely.
    var isSure = false
    /// Where it stands by the first, if that is the best road of all and within reach.
    var site: StreetOption?
    var mayBeNoHouse = false
    /// It is unlike the numbers around it, as a legend's year is.
    var isStray = false
  }

  /// Where an option is kept in `options`.
  private struct Slot {
    var house: Int
    var position: Int
  }

  private let houses: [HouseSite]
  private let map: RoadMap
  /// By house.
  private var options: [[StreetOption]]

  /// How often houses hear their neighbors, whose own beliefs change each time.
  private static let rounds = 3
  /// The belief that it takes for a house to have a say on a street.
  private static let credibleBelief = 0.05
  /// In houses.
  private static let weightOfCarriedName = 0.25, leastLeadOfCounting = 3.0

  /// The first `count` houses are the page's own and get a verdict; the rest lie on neighboring sheets.
  static func assign(_ houses: [HouseSite], count: Int, roads: [Road], frame: Rect) -> [Verdict] {
    guard count > 0 else { return [] }
    var assigner = StreetAssigner(houses: houses, map: RoadMap(roads: roads, houses: houses, frame: frame))
    assigner.weighTurns()
    assigner.weighNeighbors()
    return (0..<count).map(assigner.verdict)
  }

  private init(houses: [HouseSite], map: RoadMap) {
    self.houses = houses
    self.map = map
    options = houses.map(map.options)
  }

  // MARK: Weighing

  private mutating func weighTurns() {
    guard let turn = NumberTurn(houses: houses, options: options) else { return }
    for house in houses.indices {
      for (position, option) in options[house].enumerated() {
        options[house][position].placeCost += turn.cost(of: houses[house], on: option)
      }
    }
  }

  private mutating func weighNeighbors() {
    updateBeliefs()
    let streets = slotsOfEachStreet()
    let rows = Counting.rows(of: houses, on: map)
    for slots in streets { weighCounting(slots, rows: rows) }
    let numbering = Numbering(streets: streets.map { $0.map(member) }, setback: map.setback)
    for _ in 0..<Self.rounds {
      for slots in streets {
        let credible = StreetRun(
          slots.map(member).filter { $0.option.belief > Self.credibleBelief }, center: \.house.center)
        for slot in slots {
          options[slot.house][slot.position].agreement = numbering.agreement(of: member(at: slot), with: credible)
        }
      }
      updateBeliefs()
    }
  }

  /// `slots` are those of one street, which counts as it does where its own label names it.
  private mutating func weighCounting(_ slots: [Slot], rows: [Counting.Row?]) {
    let members = slots.map(member)
    let countings = zip(slots, members).map { rows[$0.house]?.counting(along: $1.option.tangent) }
    func weight(of counting: Counting) -> Double {
      zip(members, countings).filter { $1 == counting }.reduce(0) { sum, row in
        sum + row.0.option.belief * (map.roads[row.0.option.road].doubt == 0 ? 1 : Self.weightOfCarriedName)
      }
    }
    let (byOne, byTwo) = (weight(of: .byOne), weight(of: .byTwo))
    guard abs(byOne - byTwo) > Self.leastLeadOfCounting else { return }
    for (slot, counting) in zip(slots, countings) {
      options[slot.house][slot.position].countsOtherwise = counting == (byOne > byTwo ? .byTwo : .byOne)
    }
  }

  private mutating func updateBeliefs() {
    for house in options.indices { options[house].updateBeliefs() }
  }

  private func slotsOfEachStreet() -> [[Slot]] {
    var slots: [Int: [Slot]] = [:]
    for house in options.indices {
      for (position, option) in options[house].enumerated() {
        slots[option.street, default: []].append(Slot(house: house, position: position))
      }
    }
    return Array(slots.values)
  }

  private func member(at slot: Slot) -> Numbering.Member {
    Numbering.Member(house: houses[slot.house], option: options[slot.house][slot.position])
  }

  // MARK: Judging

  /// The lead in cost over the next street that `likely` takes: odds of five to one.
  private static let sureLead = 1.6

  /// In setbacks: how far from its road a house can be sure.
  private enum Reach {
    /// A guessed road has rivals that nobody drew, so only a number right beside it is sure.
    static let guessedRoad = 1.5
    static let ordinary = 2.2
    /// A house that continues the street's run, on the right side, may stand far back on its lot.
    static let deepLot = 3.5
  }

  /// The fit to the street's other numbers that it takes.
  private enum Fit {
    /// On a drawn road, it is enough that they do not speak against it.
    static let drawnRoad = -0.2
    /// With less than this either way, no other number is near on its street.
    static let alone = 0.03
    static let deepLot = 0.3
    static let guessedRoad = 0.4
  }

  /// In setbacks: a number this near the way from a house to its road stands in front of it.
  private static let halfLotWidth = 0.7
  private static let years = 1900...2099
  /// How many numbers a block takes up, and how many other houses show that there is one.
  private static let block = 100, fewestInBlock = 2

  private func verdict(for house: Int) -> Verdict {
    let ranked = options[house].sorted { ($0.cost, $0.road) < ($1.cost, $1.road) }
    guard let best = ranked.first else { return Verdict() }
    let streets = ranked.compactMap { option in
      map.roads[option.road].name.map { (name: $0, cost: option.cost - best.cost) }
    }
    let lead = ranked.count > 1 ? ranked[1].cost - best.cost : .infinity
    let isBesideStreet = map.roads[best.road].name != nil && best.distance < Reach.deepLot * map.setback
    return Verdict(
      streets: streets, isSure: isSure(houses[house], on: best, lead: lead), site: isBesideStreet ? best : nil,
      isStray: isStray(houses[house], on: best))
  }

  /// A year needs a block of such houses around it, and a high number that is alone on its street some like it.
  private func isStray(_ house: HouseSite, on option: StreetOption) -> Bool {
    let others = houses.lazy.filter { $0.center.distance(to: house.center) > house.size }.map(\.value)
    if Self.years.contains(house.value) {
      return others.filter { abs($0 - house.value) <= Self.block }.prefix(Self.fewestInBlock).count < Self.fewestInBlock
    }
    guard abs(option.agreement.fit) < Fit.alone, let highest = others.max() else { return false }
    return house.value > 2 * highest + Self.block
  }

  private func isSure(_ house: HouseSite, on option: StreetOption, lead: Double) -> Bool {
    let road = map.roads[option.road]
    guard road.name != nil, road.doubt < Road.Doubt.unsure, !option.countsOtherwise else { return false }
    guard lead > Self.sureLead + road.doubt else { return false }
    let neededFit = road.isGuessed ? Fit.guessedRoad : Fit.drawnRoad
    guard option.agreement.fit > neededFit else { return false }
    return option.distance < reach(of: house, on: option) * map.setback
  }

  private func reach(of house: HouseSite, on option: StreetOption) -> Double {
    if map.roads[option.road].isGuessed { return Reach.guessedRoad }
    let continuesRun = option.agreement.fit > Fit.deepLot && option.agreement.parity > 0
    return continuesRun && !isBehindAnother(house, on: option) ? Reach.deepLot : Reach.ordinary
  }

  /// A second row of houses is likelier on a road that the map leaves out than on the one in front.
  private func isBehindAnother(_ house: HouseSite, on option: StreetOption) -> Bool {
    guard option.distance > Reach.ordinary * map.setback else { return false }
    let roadside = house.center - option.offset
    return houses.contains { other in
      guard other.center.distance(to: house.center) > map.setback else { return false }
      let nearestOnWay = other.center.nearest(onSegmentFrom: house.center, to: roadside)
      return other.center.distance(to: nearestOnWay) < Self.halfLotWidth * map.setback
    }
  }
}

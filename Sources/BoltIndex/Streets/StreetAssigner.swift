import BoltCore
import Glibc

/// Gives each house number its street. Each nearby street gets a cost, like a negative log-likelihood: first from
/// where the number lies and how it is turned, then from how it fits the run and parity of the numbers around it.
struct StreetAssigner {
  struct House {
    var value: Int, center: Point, direction: Point, size: Double
  }

  struct Verdict {
    /// Named streets, best first, each with how much worse it fits than the best road of all.
    var streets: [(name: StreetName, cost: Double)] = []
    /// Whether the first is sure enough to be called likely.
    var isSure = false
  }

  private struct Option {
    /// Roads of one name share a number; each unnamed road has its own.
    var street: Int, road: Int
    var offset: Point, tangent: Point, distance: Double
    var placeCost = 0.0, cost = 0.0, belief = 0.0
    /// From −1 to 1: how the number fits the others on this street.
    var fit = 0.0, parity = 0.0
  }

  private let houses: [House], roads: [Road], index: SegmentIndex
  private var options: [[Option]] = []
  /// The usual distance from a number to the nearest road.
  private let setback: Double

  /// The lead over the next street that `likely` takes.
  private static let sureMargin = 1.6

  /// The first `count` houses are the page's own and get a verdict; the rest lie on neighboring sheets.
  static func assign(_ houses: [House], count: Int, roads: [Road], frame: Rect) -> [Verdict] {
    guard count > 0 else { return [] }
    var assigner = StreetAssigner(houses: houses, roads: roads, frame: frame)
    assigner.weighPlaces()
    assigner.weighNeighbors()
    return (0..<count).map(assigner.verdict)
  }

  private init(houses: [House], roads: [Road], frame: Rect) {
    let index = SegmentIndex(roads.map(\.points), within: frame.grown(by: max(frame.width, frame.height)), side: 96)
    let size = houses.map(\.size).median ?? 6
    let sample = stride(from: 0, to: houses.count, by: max(1, houses.count / 60))
    (self.houses, self.roads, self.index) = (houses, roads, index)
    setback = max(
      size,
      sample.compactMap { index.feet(of: houses[$0].center, within: 40 * size).first?.distance }.median ?? 6 * size)
  }

  private mutating func weighPlaces() {
    var numbering: [String: Int] = [:]
    let streets = roads.enumerated().map { position, road in
      guard let key = road.name?.key else { return position }
      if numbering[key] == nil { numbering[key] = position }
      return numbering[key] ?? position
    }
    options = houses.map { house in
      let near = index.feet(of: house.center, within: 4.5 * setback)
      let feet = (near.count >= 2 ? near : index.feet(of: house.center, within: 10 * setback)).distinct {
        streets[$0.line]
      }.prefix(6)
      return feet.map { foot in
        var option = Option(
          street: streets[foot.line], road: foot.line, offset: house.center - foot.point, tangent: foot.tangent,
          distance: foot.distance)
        let isAcrossAnother = index.crossings(from: house.center, to: foot.point).contains {
          streets[$0.line] != option.street && $0.point.distance(to: foot.point) > 0.3 * setback
        }
        let pastEnd = abs(option.offset.dot(foot.tangent)) / setback
        option.placeCost = 3 * log(0.5 + foot.distance / setback) + (isAcrossAnother ? 2 : 0) + min(2, 1.5 * pastEnd)
        return option
      }
    }
    weighTurns()
    for house in options.indices {
      for position in options[house].indices { options[house][position].cost = options[house][position].placeCost }
    }
    updateBeliefs()
  }

  /// Learns whether this map turns its numbers toward their street, along it, or not at all.
  private mutating func weighTurns() {
    let turned = houses.indices.filter { abs(houses[$0].direction.y) > 0.02 && !options[$0].isEmpty }
    guard turned.count * 3 > houses.count else { return }
    func alignment(_ house: Int, _ option: Option) -> Double { abs(houses[house].direction.dot(option.tangent)) }
    let across = turned.count { alignment($0, options[$0][0]) < 0.2 }
    let along = turned.count { alignment($0, options[$0][0]) > 0.98 }
    guard Double(max(across, along)) > 0.65 * Double(turned.count) else { return }
    for house in houses.indices {
      for (position, option) in options[house].enumerated() {
        let squared = pow(alignment(house, option), 2)
        options[house][position].placeCost += Weight.turn * min(1, 3 * (across > along ? squared : 1 - squared))
      }
    }
  }

  private mutating func updateBeliefs() {
    for house in options.indices {
      let least = options[house].map(\.cost).min() ?? 0
      let total = options[house].reduce(0) { $0 + exp(least - $1.cost) }
      for position in options[house].indices {
        options[house][position].belief = exp(least - options[house][position].cost) / total
      }
    }
  }

  private mutating func weighNeighbors() {
    var members: [Int: [(house: Int, position: Int)]] = [:]
    for house in options.indices {
      for (position, option) in options[house].enumerated() {
        members[option.street, default: []].append((house, position))
      }
    }
    let pace = pace(members)
    for _ in 0..<3 {
      for group in members.values {
        let credible = group.filter { options[$0.house][$0.position].belief > 0.05 }.map {
          (house: houses[$0.house], option: options[$0.house][$0.position])
        }
        for (house, position) in group {
          let (fit, parity) = agreement(of: houses[house], options[house][position], with: credible, pace: pace)
          (options[house][position].fit, options[house][position].parity) = (fit, parity)
          options[house][position].cost = options[house][position].placeCost - Weight.fit * fit - Weight.parity * parity
        }
      }
      updateBeliefs()
    }
  }

  /// How fast numbers usually rise along a street here, for each point of distance.
  private func pace(_ members: [Int: [(house: Int, position: Int)]]) -> Double {
    let rates = members.values.flatMap { group -> [Double] in
      let sure = group.filter { options[$0.house][$0.position].belief > 0.7 }.map { houses[$0.house] }.sorted {
        $0.value < $1.value
      }
      return zip(sure, sure.dropFirst(min(4, max(1, sure.count / 2)))).compactMap { a, b in
        a.center.distance(to: b.center) > 0.5 * setback
          ? Double(b.value - a.value) / a.center.distance(to: b.center) : nil
      }
    }
    return max(rates.median ?? 0, 2 / setback)
  }

  /// Both run from −1 to 1, and stay near 0 where few numbers are around.
  private func agreement(of house: House, _ option: Option, with others: [(house: House, option: Option)], pace: Double)
    -> (fit: Double, parity: Double)
  {
    var fit = 0.0
    var fitWeight = Weight.prior
    var parity = 0.0
    var parityWeight = Weight.prior
    for other in others {
      let step = other.house.center - house.center
      let distance = step.length
      // The same house on another sheet is no second opinion.
      guard other.house.value != house.value || distance > 0.5 * setback else { continue }
      let apart = distance / (Weight.reach * setback)
      let weight = other.option.belief / (1 + apart * apart)
      let difference = Double(abs(other.house.value - house.value))
      let along = abs(step.dot(option.tangent))
      let excess = difference / (pace * (Weight.slope * along + Weight.base * setback))
      let score = 2 / (1 + excess * excess) - 1
      fit += weight * score
      fitWeight += weight
      guard score > -0.5, abs(option.tangent.dot(other.option.tangent)) > 0.7 else { continue }
      let isSameSide = option.offset.dot(other.option.offset) > 0
      let isSameParity = (house.value ^ other.house.value) & 1 == 0
      parity += isSameSide == isSameParity ? weight : -weight
      parityWeight += weight
    }
    return (fit / fitWeight, parity / parityWeight)
  }

  /// A second row of houses is likelier on a road that the map leaves out than on the one in front.
  private func isBehindAnother(_ house: Int, _ option: Option) -> Bool {
    let center = houses[house].center
    return option.distance > 2.2 * setback
      && houses.contains { other in
        other.center.distance(to: center) > setback
          && other.center.distance(to: other.center.nearest(onSegmentFrom: center, to: center - option.offset)) < 0.7
            * setback
      }
  }

  private func verdict(_ house: Int) -> Verdict {
    let ranked = options[house].sorted { ($0.cost, $0.road) < ($1.cost, $1.road) }
    guard let best = ranked.first else { return Verdict() }
    let road = roads[best.road]
    let margin = ranked.count > 1 ? ranked[1].cost - best.cost : .infinity
    // A guessed road has rivals that nobody drew, so only a number right beside it, in a run, is sure.
    let isClose =
      best.distance
      < (road.isGuessed ? 1.5 : best.fit > 0.3 && best.parity > 0 && !isBehindAnother(house, best) ? 3.5 : 2.2)
      * setback
    let isSure =
      road.name != nil && road.doubt < 1 && isClose && best.fit > (road.isGuessed ? 0.4 : -0.2)
      && margin > Self.sureMargin + road.doubt
    return Verdict(
      streets: ranked.compactMap { option in roads[option.road].name.map { ($0, option.cost - best.cost) } },
      isSure: isSure)
  }
}

/// Chosen on two QGIS books of real addresses.
private enum Weight {
  /// The most that each kind of evidence can add to a cost.
  static let turn = 3.0, fit = 2.5, parity = 2.2
  /// How many close neighbors it takes to be half believed.
  static let prior = 0.5
  /// In setbacks: how far away a neighbor counts half.
  static let reach = 3.0
  /// Numbers may rise `slope` times faster than usual, and jump by `base` setbacks' worth.
  static let slope = 5.0, base = 6.0
}

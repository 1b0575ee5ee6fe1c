import BoltBase

/// How house numbers run along the streets of a page.
struct Numbering {
  /// A house, taken to be on one of its streets.
  struct Member {
    var house: HouseSite
    var option: StreetOption
  }

  /// A weighted mean that starts out at 0.
  private struct Vote {
    private var sum = 0.0
    /// It takes half a close neighbor to be half believed.
    private var weight = 0.5

    var mean: Double { sum / weight }

    mutating func add(_ score: Double, weight: Double) {
      sum += weight * score
      self.weight += weight
    }
  }

  private let setback: Double
  /// How fast numbers usually rise along a street, for each point of distance.
  private let pace: Double

  /// The belief that it takes for a house to count toward the pace.
  private static let settledBelief = 0.7
  /// The pace is measured between houses up to this many places apart in a street's order.
  private static let paceSpan = 4
  /// For each setback of distance.
  private static let slowestPace = 2.0
  /// In setbacks: two labels nearer than this are at one spot.
  private static let sameSpot = 0.5
  /// In setbacks: how far away a neighbor counts half.
  private static let halfWeightDistance = 3.0
  /// Numbers may rise this many times faster than usual, and jump besides by this many setbacks' worth.
  private static let allowedSpeedup = 5.0
  private static let allowedJump = 6.0
  /// A neighbor that fits worse than this is of another run, and says nothing of parity.
  private static let sameRunFit = -0.5
  /// The cosine of the widest bend, about 45°, across which sides of a street can be compared.
  private static let sameHeading = 0.7

  /// Each of `streets` holds the houses that may be on it.
  init(streets: [[Member]], setback: Double) {
    let rates = streets.flatMap { Self.rates(along: $0, setback: setback) }
    self.setback = setback
    pace = max(rates.median ?? 0, Self.slowestPace / setback)
  }

  func agreement(of member: Member, with others: StreetRun<Member>) -> Agreement {
    var fit = Vote()
    var parity = Vote()
    for other in others.neighbors(of: member.house.center) {
      let distance = other.house.center.distance(to: member.house.center)
      // The same house on another sheet is no second opinion.
      let isSameHouse = other.house.value == member.house.value && distance <= Self.sameSpot * setback
      if isSameHouse { continue }

      let remoteness = distance / (Self.halfWeightDistance * setback)
      let weight = other.option.belief / (1 + remoteness * remoteness)
      let score = fitScore(of: member, beside: other)
      fit.add(score, weight: weight)

      let hasSameHeading = abs(member.option.tangent.dot(other.option.tangent)) > Self.sameHeading
      guard score > Self.sameRunFit, hasSameHeading else { continue }
      parity.add(Self.paritiesAgree(member, other) ? 1 : -1, weight: weight)
    }
    return Agreement(fit: fit.mean, parity: parity.mean)
  }

  /// 1 for equal numbers, 0 for numbers as far apart as their distance allows, and toward −1 beyond that.
  private func fitScore(of member: Member, beside other: Member) -> Double {
    let difference = Double(abs(other.house.value - member.house.value))
    let distanceAlong = abs((other.house.center - member.house.center).dot(member.option.tangent))
    let allowed = pace * (Self.allowedSpeedup * distanceAlong + Self.allowedJump * setback)
    let excess = difference / allowed
    return 2 / (1 + excess * excess) - 1
  }

  private static func paritiesAgree(_ a: Member, _ b: Member) -> Bool {
    let isSameSide = a.option.offset.dot(b.option.offset) > 0
    let isSameParity = a.house.value.isMultiple(of: 2) == b.house.value.isMultiple(of: 2)
    return isSameSide == isSameParity
  }

  private static func rates(along street: [Member], setback: Double) -> [Double] {
    let houses = street.filter { $0.option.belief > settledBelief }.map(\.house).sorted { $0.value < $1.value }
    let span = min(paceSpan, max(1, houses.count / 2))
    return zip(houses, houses.dropFirst(span)).compactMap { lower, higher in
      let distance = lower.center.distance(to: higher.center)
      return distance > sameSpot * setback ? Double(higher.value - lower.value) / distance : nil
    }
  }
}

import BoltBase

/// How a map turns its house numbers to their street.
enum NumberTurn {
  case across, along

  /// The sine of the slightest turn that is not level, about 1°.
  private static let level = 0.02
  /// Cosines of the angle to the road, each within about 12° of square or of parallel.
  private static let square = 0.2
  private static let parallel = 0.98
  /// The share of the turned numbers that must be turned one way.
  private static let majority = 0.65
  private static let mostCost = 3.0
  /// A number that is about 35° off costs the most: the square of that angle's sine is a third.
  private static let steepness = 3.0

  /// Learns it from each number's nearest road. Nil where numbers are level, or turned by no one rule.
  init?(houses: [HouseSite], options: [[StreetOption]]) {
    let alignments = zip(houses, options).compactMap { house, options -> Double? in
      guard abs(house.direction.y) > Self.level, let nearest = options.first else { return nil }
      return Self.alignment(of: house, with: nearest)
    }
    let areManyTurned = alignments.count * 3 > houses.count
    let acrossCount = alignments.count { $0 < Self.square }
    let alongCount = alignments.count { $0 > Self.parallel }
    let mostAgree = Double(max(acrossCount, alongCount)) > Self.majority * Double(alignments.count)
    guard areManyTurned, mostAgree else { return nil }
    self = acrossCount > alongCount ? .across : .along
  }

  /// Zero for a street to which the number is turned just as the map's others are to theirs.
  func cost(of house: HouseSite, on option: StreetOption) -> Double {
    let alignment = Self.alignment(of: house, with: option)
    let squared = alignment * alignment
    let error = self == .across ? squared : 1 - squared
    return Self.mostCost * min(1, Self.steepness * error)
  }

  /// From 0 for a number square to the road to 1 for one along it.
  private static func alignment(of house: HouseSite, with option: StreetOption) -> Double {
    abs(house.direction.dot(option.tangent))
  }
}

import BoltBase
import Glibc

/// A street that a house may belong to, with the evidence for it.
struct StreetOption {
  /// Roads of one name share a number; each unnamed road has its own.
  var street: Int
  /// The street's nearest road.
  var road: Int
  /// From the nearest point of that road to the house.
  var offset: Point
  /// The road's direction there.
  var tangent: Point
  var distance: Double
  /// The cost of where the number lies and how it is turned.
  var placeCost = 0.0
  var agreement = Agreement()
  /// Its row counts by one where the street's houses count by two, or the other way around.
  var countsOtherwise = false
  /// The chance that this is the house's street. Those of one house add up to 1.
  var belief = 0.0

  private static let fitWeight = 2.5
  private static let parityWeight = 2.2
  private static let countingCost = 2.0

  /// Like a negative log-likelihood: a street that costs 1 more is e times less likely.
  var cost: Double {
    placeCost - Self.fitWeight * agreement.fit - Self.parityWeight * agreement.parity
      + (countsOtherwise ? Self.countingCost : 0)
  }
}

extension [StreetOption] {
  /// Shares out one house's belief by the costs.
  mutating func updateBeliefs() {
    let least = map(\.cost).min() ?? 0
    let total = reduce(0) { $0 + exp(least - $1.cost) }
    for position in indices { self[position].belief = exp(least - self[position].cost) / total }
  }
}

/// How a number fits the others on a street. Both run from −1 to 1, and stay near 0 where few numbers are around.
struct Agreement {
  /// Whether it is about as high as the numbers near it.
  var fit = 0.0
  /// Whether it keeps odd numbers to one side and even ones to the other.
  var parity = 0.0
}

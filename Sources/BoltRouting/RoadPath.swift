import BoltBase

/// Part of one stretch, between two distances from its start.
package struct Leg {
  let stretch: Int
  package let from: Double, to: Double

  package var meters: Double { abs(to - from) }
}

/// A path along the roads.
package struct RoadPath {
  /// Which of the starts it leaves from.
  package let start: Int
  let legs: [Leg]

  package var meters: Double { legs.reduce(0) { $0 + $1.meters } }

  package func line(in network: RoadNetwork) -> [Point] {
    legs.flatMap { leg in network.stretch(leg.stretch)?.points.part(from: leg.from, to: leg.to) ?? [] }
  }
}

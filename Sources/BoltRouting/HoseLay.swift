import BoltBase

/// What a department has set for routes and hose lays.
package struct RoadSettings: Sendable, Equatable, Packable {
  /// A query for the place that routes start from.
  package var station: String?
  /// Of one length of supply hose.
  package var hoseMeters: Double?

  package init() {}

  /// Without a setting: 100 ft, or 20 m where the units are metric.
  package func hoseLength(inFeet: Bool?) -> Distance {
    Distance(meters: hoseMeters ?? (inFeet == false ? 20 : 100 * Distance.metersPerFoot))
  }

  package mutating func exchange(with wire: inout Wire) { wire.pass(&station, &hoseMeters) }
}

/// The way along the roads between a house and a hydrant, or another mark.
package struct HoseLay: Sendable {
  /// From curb to curb.
  package let distance: Distance
  /// In meters, from the road to the hydrant and from the road to the house.
  let setback: Double, toDoor: Double
  /// In the `RoadPlane`, from the house to the hydrant.
  package let line: [Point]

  /// In meters: a hydrant farther from every road is not reached from one.
  package static let farthestSetback = 60.0
  /// In meters.
  private static let halfHouse = 9.0

  package init(distance: Distance, setback: Double, toDoor: Double, line: [Point]) {
    self.toDoor = toDoor
    self.distance = distance
    self.setback = setback
    self.line = line
  }

  /// For drawing, so that it does not strike the house's number.
  package var lineClearOfHouse: [Point] { line.part(from: min(toDoor, Self.halfHouse), to: line.length) }

  /// From the hydrant to the curb, along the road, and on to the door.
  package var wholeMeters: Double { setback + distance.meters + toDoor }

  package func lengths(of hose: Distance) -> Int {
    max(1, (wholeMeters / hose.meters).rounded(.up).whole)
  }

  /// "4 lengths of 100 ft".
  package func lengthsInWords(of hose: Distance, inFeet: Bool?) -> String {
    let isRoundInMeters = hose.meters == hose.meters.rounded()
    return "\(lengths(of: hose).counted("length")) of \(hose.inWords(inFeet: inFeet ?? !isRoundInMeters))"
  }
}

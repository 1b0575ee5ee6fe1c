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
  /// In meters, from the road to the hydrant.
  let setback: Double
  /// In the `RoadPlane`, from the house's curb to the hydrant.
  package let line: [Point]

  /// In meters: a hydrant farther from every road is not reached from one.
  package static let farthestSetback = 60.0

  /// Enough to reach from the hydrant itself to the house's curb.
  package func lengths(of hose: Distance) -> Int {
    max(1, ((distance.meters + setback) / hose.meters).rounded(.up).whole)
  }

  /// "4 lengths of 100 ft".
  package func lengthsInWords(of hose: Distance, inFeet: Bool?) -> String {
    let isRoundInMeters = hose.meters == hose.meters.rounded()
    return "\(lengths(of: hose).counted("length")) of \(hose.inWords(inFeet: inFeet ?? !isRoundInMeters))"
  }
}

extension MarkMap {
  /// Of the marks that only a straight line puts nearer, this many are named.
  private static let mostNearerInLine = 3

  /// The marks that are nearest along the roads. Where the roads cannot tell, it keeps to straight lines and says why.
  package func nearestByRoad(_ kind: String, to hit: Hit, limit: Int, usingUnavailable: Bool = false) -> NearestMarks {
    func straight(because reason: String) -> NearestMarks {
      var found = nearest(kind, to: hit, limit: limit, usingUnavailable: usingUnavailable)
      found.roadNote = reason
      return found
    }
    switch network.flatMap({ network in Stop.at(hit, in: network).map { (network, $0) } }) {
    case .failure(let error): return straight(because: error.description)
    case .success(let (network, house)):
      func isUsable(_ near: NearbyMark) -> Bool { usingUnavailable || near.placed.isAvailable }
      let measured = lays(to: kind, from: house, of: hit, in: network, limit: limit, counting: isUsable)
      var found = Self.ranked(measured, limit: limit, isUsable: isUsable)
      found.roadNote = house.doubt
      guard found.usable.isEmpty else { return found }
      return straight(because: "No road that is known leads from \(hit.title) to one in service.")
    }
  }

  /// Measures outward from the house, until no mark farther out can be among the nearest by road.
  private func lays(
    to kind: String, from house: Stop, of hit: Hit, in network: RoadNetwork, limit: Int,
    counting isUsable: (NearbyMark) -> Bool
  ) -> [NearbyMark] {
    let closures = Closures(on: self, in: network).except(at: house.curb)
    let wayfinder = Wayfinder(.hose, from: [house.curb], in: network, around: closures)
    // A lay is shorter than the straight line by at most the two setbacks.
    let slack = house.curb.setback + HoseLay.farthestSetback
    var measured: [NearbyMark] = []
    var shortest: [Double] = []
    var horizon: Double { slack + (shortest.count < limit ? wayfinder.reach : shortest[limit - 1]) }
    for radius in Self.radii {
      for found in measure(kind, within: radius, of: hit).dropFirst(measured.count) {
        guard found.offset.length <= horizon else { return measured }
        var near = nearby(found)
        near.lay = lay(to: found.mark, by: wayfinder, in: network)
        measured.append(near)
        guard isUsable(near), let meters = near.lay?.distance.meters else { continue }
        shortest.insert(meters, at: shortest.firstIndex { $0 > meters } ?? shortest.count)
      }
      if radius >= horizon { break }
    }
    return measured
  }

  private func lay(to mark: Mark, by wayfinder: Wayfinder, in network: RoadNetwork) -> HoseLay? {
    guard let point = point(of: mark.place, in: network.plane),
      let curb = network.curb(of: point, within: HoseLay.farthestSetback), let way = wayfinder.way(to: curb)
    else { return nil }
    return HoseLay(distance: Distance(meters: way.meters), setback: curb.setback, line: way.line(in: network) + [point])
  }

  /// `measured` are in the order of their straight lines.
  private static func ranked(_ measured: [NearbyMark], limit: Int, isUsable: (NearbyMark) -> Bool) -> NearestMarks {
    func byRoad(_ near: NearbyMark) -> Double { near.lay?.distance.meters ?? .infinity }
    let ordered = measured.sorted { byRoad($0) < byRoad($1) }
    var found = NearestMarks()
    found.usable = Array(ordered.filter { isUsable($0) && $0.lay != nil }.prefix(limit))
    guard let first = found.usable.first, let last = found.usable.last else { return found }
    let nearestInLine = found.usable.map { $0.distance.meters }.min() ?? 0
    func catchesTheEye(_ near: NearbyMark) -> Bool {
      near.distance.meters < (near.lay == nil ? max(nearestInLine, byRoad(first)) : nearestInLine)
    }
    let reach = found.usable.count == limit ? byRoad(last) : .infinity
    found.passedOver = ordered.filter { !isUsable($0) && (byRoad($0) <= reach || catchesTheEye($0)) }
    let listed = Set(found.usable.map { $0.placed.mark.id })
    let others = measured.filter { isUsable($0) && catchesTheEye($0) && !listed.contains($0.placed.mark.id) }
    found.nearerInLine = Array(others.prefix(mostNearerInLine))
    return found
  }
}

import BoltBase
import BoltPlaces
import BoltRouting

extension MarkMap {
  /// Of the marks that only a straight line puts nearer, this many are named.
  private static let mostNearerInLine = 3
  /// A way around buildings and fences, as a multiple of the straight line.
  private static let detourOffTheRoad = 1.5
  /// In meters, about the 1,000 ft of supply hose that an engine carries.
  private static let longestLay = 300.0
  private static let mostWaterSources = 2, mostSourcesWeighed = 12

  /// The marks that are nearest along the roads, with any close one that no road reaches.
  /// Where the roads cannot tell at all, it keeps to straight lines and says why.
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
      guard !found.usable.isEmpty else {
        return straight(because: "No road that is known leads from \(hit.title) to one in service.")
      }
      found.roadNote = house.doubt
      if found.usable.count < limit {
        let all = found.usable + nearest(kind, to: hit, limit: limit, usingUnavailable: usingUnavailable).usable
        found.usable = Array(all.distinct { $0.placed.mark.id }.prefix(limit))
      }
      return found
    }
  }

  /// Draft sites and cisterns that are nearer than the first of `hydrants`, where that is too far to lay from.
  package func waterSources(for hit: Hit, insteadOf hydrants: NearestMarks) -> [NearbyMark] {
    let first = hydrants.usable.first?.metersToGo ?? .infinity
    guard first > Self.longestLay else { return [] }
    let found = nearestByRoad(MarkKind.waterSource, to: hit, limit: Self.mostSourcesWeighed).usable
    return Array(found.filter { $0.metersToGo < first && $0.placed.mark.mayGiveWater }.prefix(Self.mostWaterSources))
  }

  /// Measures outward from the house, until no mark farther out can be among the nearest by road.
  private func lays(
    to kind: String, from house: Stop, of hit: Hit, in network: RoadNetwork, limit: Int,
    counting isUsable: (NearbyMark) -> Bool
  ) -> [NearbyMark] {
    let closures = closures(in: network).except(at: house.curb)
    let search = ShortestPathSearch(.hose, from: [house.curb], in: network, around: closures)
    // A lay is shorter than the straight line by at most the two setbacks.
    let slack = house.curb.setback + HoseLay.farthestSetback
    var measured: [NearbyMark] = []
    var shortest: [Double] = []
    var horizon: Double { slack + (shortest.count < limit ? search.reach : shortest[limit - 1]) }
    for radius in Self.radii {
      for found in measure(kind, within: radius, of: hit).dropFirst(measured.count) {
        guard found.offset.length <= horizon else { return measured }
        var near = nearby(found)
        if let point = point(of: found.mark.place, in: network.plane),
          let curb = network.curb(of: point, within: HoseLay.farthestSetback)
        {
          near.hasCurb = true
          // A hose runs either way along a street, and an engine does not.
          let way =
            kind == MarkKind.vehicle
            ? ShortestPathSearch(.engine, from: [curb], toward: house.curb.point, in: network, around: closures)
              .shortestPath(
                to: house.curb)
            : search.shortestPath(to: curb)
          near.lay = way.map { way in
            let line = way.line(in: network)
            return HoseLay(
              distance: Distance(meters: way.meters), setback: curb.setback, toDoor: house.curb.setback,
              line: (kind == MarkKind.vehicle ? line.reversed() : [house.point] + line) + [point])
          }
        }
        measured.append(near)
        guard isUsable(near), let meters = near.lay?.distance.meters else { continue }
        shortest.insert(meters, at: shortest.firstIndex { $0 > meters } ?? shortest.count)
      }
      if radius >= horizon { break }
    }
    return measured
  }

  /// `measured` are in the order of their straight lines.
  private static func ranked(_ measured: [NearbyMark], limit: Int, isUsable: (NearbyMark) -> Bool) -> NearestMarks {
    func byRoad(_ near: NearbyMark) -> Double { near.lay?.distance.meters ?? .infinity }
    guard let shortestLay = measured.filter(isUsable).map(byRoad).min(), shortestLay.isFinite else {
      return NearestMarks()
    }
    /// One by a road that is closed or not joined may lie across a river, so it never comes first.
    func way(_ near: NearbyMark) -> Double {
      guard near.lay == nil else { return byRoad(near) }
      return max(near.distance.meters * detourOffTheRoad, near.hasCurb ? shortestLay.nextUp : 0)
    }
    let ordered = measured.sorted { way($0) < way($1) }
    var found = NearestMarks()
    found.usable = Array(ordered.filter(isUsable).prefix(limit))
    let nearestInLine = found.usable.map { $0.distance.meters }.min() ?? 0
    func catchesTheEye(_ near: NearbyMark) -> Bool {
      near.distance.meters < (near.lay == nil ? max(nearestInLine, shortestLay) : nearestInLine)
    }
    let reach = found.usable.count == limit ? way(found.usable[limit - 1]) : .infinity
    found.passedOver = ordered.filter { !isUsable($0) && (way($0) <= reach || catchesTheEye($0)) }
    let listed = Set(found.usable.map { $0.placed.mark.id })
    let others = measured.filter { isUsable($0) && catchesTheEye($0) && !listed.contains($0.placed.mark.id) }
    found.nearerInLine = Array(others.prefix(mostNearerInLine))
    return found
  }
}

extension Mark {
  /// A feed's gauge is no place to draft from, and a level of zero is an empty tank unless it is a stage above some datum.
  fileprivate var mayGiveWater: Bool {
    guard !author.hasPrefix(MarkEntry.feedPrefix) else { return false }
    guard let level = self[field: "level"], self[field: "level" + MarkField.unitSuffix] == nil else { return true }
    return MarkWords.number(in: level).map { $0 > 0 } ?? !level.plainWords.contains {
      ["dry", "empty", "frozen"].contains($0)
    }
  }
}

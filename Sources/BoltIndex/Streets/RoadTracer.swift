import BoltCore

/// Carries street names along the road lines: through junctions, and in from neighboring sheets.
enum RoadTracer {
  /// Names the unnamed roads that run on from named ones.
  static func spreadNames(_ roads: inout [Road]) {
    let ends = roads.indices.filter { !roads[$0].isGuessed }.flatMap { road in
      roads[road].ends.map { (road: road, point: $0.point, outward: $0.outward) }
    }
    let grid = SpatialGrid(side: 8, boxes: ends.map { Rect(enclosing: [$0.point]) })
    let meeting = ends.indices.map { index in
      grid.items(near: ends[index].point, within: 1).filter {
        ends[$0].road != ends[index].road && ends[$0].point.distance(to: ends[index].point) < 1
      }
    }
    func straightness(_ a: Int, _ b: Int) -> Double { -ends[a].outward.dot(ends[b].outward) }
    var onward: [Int: [(road: Int, doubt: Double)]] = [:]
    for index in ends.indices {
      for other in meeting[index] {
        let straight = straightness(index, other)
        let isAlone = meeting[index].count == 1
        // The unnamed road must not run on more naturally into some third one.
        let isBest = meeting[other].allSatisfy { straightness(other, $0) <= straight + 0.02 }
        guard isBest, straight > (isAlone ? -0.3 : 0.8) else { continue }
        onward[ends[index].road, default: []].append(
          (ends[other].road, straight > 0.94 ? 0.1 : straight > 0.75 ? 0.4 : 1.5))
      }
    }
    var open = Set(roads.indices.filter { roads[$0].name != nil })
    let fixed = open
    while let road = open.min(by: { (roads[$0].doubt, $0) < (roads[$1].doubt, $1) }) {
      open.remove(road)
      for next in onward[road] ?? [] where !fixed.contains(next.road) {
        let doubt = roads[road].doubt + next.doubt
        guard doubt < 3, roads[next.road].name == nil || doubt < roads[next.road].doubt else { continue }
        (roads[next.road].name, roads[next.road].doubt) = (roads[road].name, doubt)
        open.insert(next.road)
      }
    }
  }

  /// Gives roads the names that the same roads have on neighboring sheets, where those are surer.
  /// `slack` is how far apart, in points, the two sheets may place the same spot.
  static func borrowNames(_ roads: inout [Road], from neighbors: [Road], frame: Rect, slack: Double) {
    let named = neighbors.filter { $0.name != nil && !$0.isGuessed }
    guard !named.isEmpty else { return }
    // Some producers cut lines exactly at the frame, so each is run on a little to meet its other half.
    let lines = named.map { road in
      let ends = road.ends.map {
        abs(frame.depth(of: $0.point)) < 2 * slack + 2 ? $0.point + $0.outward * (slack + 14) : $0.point
      }
      return [ends[0]] + road.points + [ends[1]]
    }
    let index = SegmentIndex(lines, within: frame.grown(by: 400), side: 64)
    for (position, road) in roads.enumerated() where road.name == nil || (road.doubt > 0.1 && !road.isGuessed) {
      var shared: [Int: Int] = [:]
      for (from, to) in zip(road.points, road.points.dropFirst()) {
        let count = min(200, max(1, (from.distance(to: to) / 6).whole))
        let along = (to - from).unit
        for step in 0..<count {
          let point = from + (to - from) * ((Double(step) + 0.5) / Double(count))
          for foot in index.feet(of: point, within: slack) where abs(foot.tangent.dot(along)) > 0.97 {
            shared[foot.line, default: 0] += 1
          }
        }
      }
      let most = shared.values.max() ?? 0
      guard most >= 2,
        let best = shared.keys.sorted().filter({ shared[$0, default: 0] * 2 > most }).least(by: { named[$0].doubt }),
        road.name == nil || named[best].doubt + 0.05 < road.doubt
      else { continue }
      (roads[position].name, roads[position].doubt) = (named[best].name, named[best].doubt + 0.05)
    }
    spreadNames(&roads)
  }
}

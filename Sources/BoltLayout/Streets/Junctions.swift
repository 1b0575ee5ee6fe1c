import BoltBase

/// Where roads meet end to end, and which of them runs on into which.
struct Junctions {
  /// A road that another's name can be carried onto, and the doubt that this adds.
  struct Continuation {
    var road: Int
    var doubt: Double
  }

  /// Cosines of the turn from one road into the next.
  private enum Straightness {
    /// About 20°.
    static let straightOn = 0.94
    /// About 37°: the most that a street turns where others meet it.
    static let throughJunction = 0.8
    /// About 41°.
    static let bend = 0.75
    /// About 107°: the most that a street turns where no other meets it.
    static let aroundCorner = -0.3
    /// Two ways on that differ by less are equally straight.
    static let tie = 0.02
  }

  private let ends: [(road: Int, end: Road.End)]
  /// For each end, the ends of other roads at the same spot.
  private let meeting: [[Int]]

  /// In points: ends nearer than this meet.
  private static let gap = 1.0

  init(of roads: [Road]) {
    let ends = roads.indices.filter { !roads[$0].isGuessed }.flatMap { road in
      roads[road].ends.map { (road: road, end: $0) }
    }
    let grid = SpatialGrid(side: 8, boxes: ends.map { Rect(enclosing: [$0.end.point]) })
    self.ends = ends
    meeting = ends.map { road, end in
      grid.items(near: end.point, within: Self.gap).filter { other in
        ends[other].road != road && ends[other].end.point.distance(to: end.point) < Self.gap
      }
    }
  }

  /// By road.
  func continuations() -> [Int: [Continuation]] {
    var found: [Int: [Continuation]] = [:]
    for end in ends.indices {
      for next in meeting[end] where runsOn(from: end, into: next) {
        let doubt = Self.doubt(ofTurn: straightness(from: end, into: next))
        found[ends[end].road, default: []].append(Continuation(road: ends[next].road, doubt: doubt))
      }
    }
    return found
  }

  private func straightness(from end: Int, into next: Int) -> Double {
    -ends[end].end.outward.dot(ends[next].end.outward)
  }

  private func runsOn(from end: Int, into next: Int) -> Bool {
    let straight = straightness(from: end, into: next)
    let isOnlyWayOn = meeting[end].count == 1
    let needed = isOnlyWayOn ? Straightness.aroundCorner : Straightness.throughJunction
    guard straight > needed else { return false }
    // The next road must not run on more naturally into some third one.
    return meeting[next].allSatisfy { straightness(from: next, into: $0) <= straight + Straightness.tie }
  }

  private static func doubt(ofTurn straightness: Double) -> Double {
    if straightness > Straightness.straightOn { return Road.Doubt.straightOn }
    if straightness > Straightness.bend { return Road.Doubt.bend }
    return Road.Doubt.corner
  }
}

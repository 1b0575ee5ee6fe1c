import BoltBase

/// A place where a road is closed.
package struct Closure {
  package let id: String
  /// Why it is closed, in a few words.
  let reason: String
  /// In the `RoadPlane`. Nil for one on a whole sheet, or one that has lost its place.
  package let point: Point?
  /// Those that show it.
  let sheets: [String]

  package init(id: String, reason: String, point: Point?, sheets: [String]) {
    self.id = id
    self.reason = reason
    self.point = point
    self.sheets = sheets
  }
}

/// The closures in force, as barriers on the roads. A closed stretch can be entered from either end, up to its barrier,
/// since the fire may be on it.
package struct Closures {
  struct Barrier {
    let closure: Closure
    /// Nil where no road is near.
    var curb: Curb?
    var junction: Int?

    func blocks(_ leg: Leg) -> Bool {
      guard let curb, junction == nil, curb.stretch.id == leg.stretch else { return false }
      return min(leg.from, leg.to) < curb.along && curb.along < max(leg.from, leg.to)
    }
  }

  private(set) var barriers: [Barrier] = []
  private var closedStretches = Set<Int>()
  private var closedJunctions = Set<Int>()

  /// In meters: how far from its road a closure may be marked, and how near a junction it closes all of that.
  private static let reach = 30.0, junctionReach = 6.0
  /// In meters: a closure this near a place is there because of it, and does not keep an engine away.
  private static let atTheScene = 10.0

  package init() {}

  package init(_ closures: [Closure], in network: RoadNetwork) {
    self.init(
      closures.map { closure in
        var barrier = Barrier(closure: closure)
        barrier.curb = closure.point.flatMap { network.curb(of: $0, within: Self.reach) }
        barrier.junction = barrier.curb.flatMap { Self.junction(at: $0, in: network.graph) }
        return barrier
      })
  }

  private init(_ barriers: [Barrier]) {
    self.barriers = barriers
    closedStretches = Set(barriers.compactMap { $0.curb?.stretch.id })
    closedJunctions = Set(barriers.compactMap { $0.junction })
  }

  package func except(at scene: Curb) -> Closures {
    Closures(barriers.filter { ($0.curb?.point.distance(to: scene.point) ?? .infinity) > Self.atTheScene })
  }

  func closes(junction: Int) -> Bool { !closedJunctions.isEmpty && closedJunctions.contains(junction) }

  func closes(_ leg: Leg) -> Bool {
    !closedStretches.isEmpty && closedStretches.contains(leg.stretch) && barriers.contains { $0.blocks(leg) }
  }

  /// Those that stand in a way that was found without them.
  func blocking(_ path: RoadPath, in graph: RoadGraph) -> [Barrier] {
    let passed = path.legs.dropLast().map { leg in
      Int(leg.to == 0 ? graph.edges[leg.stretch].start : graph.edges[leg.stretch].end)
    }
    return barriers.filter { barrier in
      barrier.junction.map(passed.contains) ?? path.legs.contains(where: barrier.blocks)
    }
  }

  private static func junction(at curb: Curb, in graph: RoadGraph) -> Int? {
    guard graph.edges.indices.contains(curb.stretch.id) else { return nil }
    let edge = graph.edges[curb.stretch.id]
    guard min(curb.along, edge.meters - curb.along) <= junctionReach else { return nil }
    return Int(curb.along < edge.meters / 2 ? edge.start : edge.end)
  }
}

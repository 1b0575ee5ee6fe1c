import BoltBase

/// Dijkstra's search from several starts, or A* toward a goal. It is resumed as far as each query needs.
package final class ShortestPathSearch {
  package struct Profile {
    let obeysOneWays: Bool
    /// Of two ways about as long, it takes the one with fewer turns.
    let avoidsTurns: Bool
    /// Costs are seconds, and not meters.
    var goesByTime = false
    /// It may run against the traffic, as little as it can.
    var mayOppose = false

    package static let hose = Profile(obeysOneWays: false, avoidsTurns: false)
    package static let engine = Profile(obeysOneWays: true, avoidsTurns: false)
  }

  /// The best way that is known to a junction, or to a curb.
  private struct Label {
    var cost = Double.infinity
    /// Its last leg.
    var leg = Leg(stretch: 0, from: 0, to: 0)
    /// The junction at which that leg begins, or else the start.
    var previous = Previous.start(0)
  }

  private enum Previous {
    case start(Int)
    case junction(Int)
  }

  private let graph: RoadGraph
  private let exits: Exits
  private let profile: Profile
  private let closures: Closures
  private let starts: [Curb]
  private let startsByStretch: [Int: [Int]]
  private let goal: Point?
  /// The least that a meter can cost.
  private let leastRate: Double
  private var labels: [Label]
  private var isSettled: [Bool]
  private var queue = PriorityQueue()
  private var farthest = 0.0

  /// In meters: what a change of street costs a profile that avoids turns.
  private static let costOfTurn = 3.0
  /// What it costs an engine to slow down for one.
  static let secondsForTurn = 5.0
  /// How many times as much a way against the traffic costs.
  private static let costOfOpposing = 20.0

  /// With a `goal` the search is quicker, and may be asked only about the curb at that point.
  package init(
    _ profile: Profile, from starts: [Curb], toward goal: Point? = nil, in network: RoadNetwork,
    around closures: Closures = Closures()
  ) {
    graph = network.graph
    exits = network.exits
    self.profile = profile
    self.closures = closures
    self.starts = starts
    self.goal = goal
    leastRate = profile.goesByTime ? 1 / network.topSpeed : 1
    startsByStretch = Dictionary(grouping: starts.indices) { starts[$0].stretch.id }
    labels = Array(repeating: Label(), count: graph.junctions.count)
    isSettled = Array(repeating: false, count: graph.junctions.count)
    for (index, start) in starts.enumerated() where graph.edges.indices.contains(start.stretch.id) {
      for end in ends(of: start.stretch.id) {
        let leg = Leg(stretch: start.stretch.id, from: start.along, to: end.along)
        offer(label(by: leg, after: .start(index)), at: end.junction)
      }
    }
  }

  /// No curb farther than this can be reached. It is infinite until the search has run out of roads.
  package var reach: Double { queue.lowestPriority.isFinite ? .infinity : farthest }

  package func shortestPath(to curb: Curb) -> RoadPath? {
    var last = bestLabel(at: curb)
    guard last.cost.isFinite else { return nil }
    var legs: [Leg] = []
    while true {
      legs.append(last.leg)
      switch last.previous {
      case .junction(let junction): last = labels[junction]
      case .start(let start): return RoadPath(start: start, legs: legs.reversed())
      }
    }
  }

  /// How far a hose runs to a junction; infinite where none can.
  package func meters(toJunction junction: Int) -> Double {
    while !isSettled[junction], settleNext() != nil {}
    return labels[junction].cost
  }

  private func bestLabel(at curb: Curb) -> Label {
    let id = curb.stretch.id
    guard graph.edges.indices.contains(id) else { return Label() }
    var best = Label()
    func consider(from along: Double, after previous: Previous) {
      let next = label(by: Leg(stretch: id, from: along, to: curb.along), after: previous)
      if next.cost < best.cost { best = next }
    }
    for start in startsByStretch[id] ?? [] { consider(from: starts[start].along, after: .start(start)) }
    let ends = ends(of: id)
    for end in ends where isSettled[end.junction] { consider(from: end.along, after: .junction(end.junction)) }
    while queue.lowestPriority < best.cost, let junction = settleNext() {
      for end in ends where end.junction == junction { consider(from: end.along, after: .junction(junction)) }
    }
    return best
  }

  /// Nil once no junction waits.
  private func settleNext() -> Int? {
    guard let junction = queue.removeLowest() else { return nil }
    guard !isSettled[junction] else { return junction }
    isSettled[junction] = true
    for exit in exits[junction] {
      let edge = graph.edges[exit.edge]
      farthest = max(farthest, labels[junction].cost + edge.meters)
      let leg = Leg(stretch: exit.edge, from: exit.isForward ? 0 : edge.meters, to: exit.isForward ? edge.meters : 0)
      offer(label(by: leg, after: .junction(junction)), at: Int(exit.isForward ? edge.end : edge.start))
    }
    return junction
  }

  private func offer(_ label: Label, at junction: Int) {
    if case .start = label.previous { farthest = max(farthest, graph.edges[label.leg.stretch].meters) }
    guard label.cost < labels[junction].cost, !isSettled[junction] else { return }
    labels[junction] = label
    queue.add(junction, priority: label.cost + leastRate * (goal?.distance(to: graph.junctions[junction]) ?? 0))
  }

  /// Its cost is infinite where the leg cannot be traveled.
  private func label(by leg: Leg, after previous: Previous) -> Label {
    guard isOpen(leg) else { return Label() }
    let isOpposed = profile.mayOppose && !graph.allows(leg)
    let cost =
      leg.meters / (profile.goesByTime ? graph.edges[leg.stretch].speed : 1) * (isOpposed ? Self.costOfOpposing : 1)
    guard case .junction(let junction) = previous else {
      return Label(cost: cost, leg: leg, previous: previous)
    }
    let before = labels[junction]
    let passesThrough = before.cost > 0 && leg.meters > 0
    if passesThrough, closures.closes(junction: junction) { return Label() }
    let changesStreet = graph.edges[before.leg.stretch].street != graph.edges[leg.stretch].street
    let extra =
      profile.avoidsTurns && passesThrough && changesStreet
      ? (profile.goesByTime ? Self.secondsForTurn : Self.costOfTurn) : 0
    return Label(cost: before.cost + cost + extra, leg: leg, previous: previous)
  }

  private func isOpen(_ leg: Leg) -> Bool {
    guard leg.meters > 0 else { return true }
    return (graph.allows(leg) || !profile.obeysOneWays || profile.mayOppose) && !closures.closes(leg)
  }

  private func ends(of stretch: Int) -> [(junction: Int, along: Double)] {
    let edge = graph.edges[stretch]
    return [(Int(edge.start), 0), (Int(edge.end), edge.meters)]
  }
}

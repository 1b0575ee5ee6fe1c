import BoltBase

/// Finds the shortest ways from some starts. It searches only as far as each question needs, and keeps what it found.
package final class Wayfinder {
  package struct Traveler {
    let obeysOneWays: Bool
    /// Of two ways about as long, it takes the one with fewer turns.
    let avoidsTurns: Bool

    package static let hose = Traveler(obeysOneWays: false, avoidsTurns: false)
    package static let engine = Traveler(obeysOneWays: true, avoidsTurns: false)
  }

  /// The best way that is known to a junction, or to a curb.
  private struct Arrival {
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
  private let traveler: Traveler
  private let closures: Closures
  private let starts: [Curb]
  private let startsByStretch: [Int: [Int]]
  private let goal: Point?
  private var arrivals: [Arrival]
  private var isSettled: [Bool]
  private var waiting = Heap()
  private var farthest = 0.0

  /// In meters: what a change of street costs a traveler who avoids turns.
  private static let costOfTurn = 3.0

  /// With a `goal` the search is quicker, and may be asked only about the curb at that point.
  package init(
    _ traveler: Traveler, from starts: [Curb], toward goal: Point? = nil, in network: RoadNetwork,
    around closures: Closures = Closures()
  ) {
    graph = network.graph
    exits = network.exits
    self.traveler = traveler
    self.closures = closures
    self.starts = starts
    self.goal = goal
    startsByStretch = Dictionary(grouping: starts.indices) { starts[$0].stretch.id }
    arrivals = Array(repeating: Arrival(), count: graph.junctions.count)
    isSettled = Array(repeating: false, count: graph.junctions.count)
    for (index, start) in starts.enumerated() where graph.edges.indices.contains(start.stretch.id) {
      for end in ends(of: start.stretch.id) {
        let leg = Leg(stretch: start.stretch.id, from: start.along, to: end.along)
        offer(arrival(by: leg, after: .start(index)), at: end.junction)
      }
    }
  }

  /// No curb farther than this can be reached. It is infinite until the search has run out of roads.
  package var reach: Double { waiting.lowestPriority.isFinite ? .infinity : farthest }

  package func way(to curb: Curb) -> Way? {
    var last = bestArrival(at: curb)
    guard last.cost.isFinite else { return nil }
    var legs: [Leg] = []
    while true {
      legs.append(last.leg)
      switch last.previous {
      case .junction(let junction): last = arrivals[junction]
      case .start(let start): return Way(start: start, legs: legs.reversed())
      }
    }
  }

  /// How far a hose runs to a junction; infinite where none can.
  package func meters(toJunction junction: Int) -> Double {
    while !isSettled[junction], settleNext() != nil {}
    return arrivals[junction].cost
  }

  private func bestArrival(at curb: Curb) -> Arrival {
    let id = curb.stretch.id
    guard graph.edges.indices.contains(id) else { return Arrival() }
    var best = Arrival()
    func consider(from along: Double, after previous: Previous) {
      let next = arrival(by: Leg(stretch: id, from: along, to: curb.along), after: previous)
      if next.cost < best.cost { best = next }
    }
    for start in startsByStretch[id] ?? [] { consider(from: starts[start].along, after: .start(start)) }
    let ends = ends(of: id)
    for end in ends where isSettled[end.junction] { consider(from: end.along, after: .junction(end.junction)) }
    while waiting.lowestPriority < best.cost, let junction = settleNext() {
      for end in ends where end.junction == junction { consider(from: end.along, after: .junction(junction)) }
    }
    return best
  }

  /// Nil once no junction waits.
  private func settleNext() -> Int? {
    guard let junction = waiting.removeLowest() else { return nil }
    guard !isSettled[junction] else { return junction }
    isSettled[junction] = true
    for exit in exits[junction] {
      let edge = graph.edges[exit.edge]
      farthest = max(farthest, arrivals[junction].cost + edge.meters)
      let leg = Leg(stretch: exit.edge, from: exit.isForward ? 0 : edge.meters, to: exit.isForward ? edge.meters : 0)
      offer(arrival(by: leg, after: .junction(junction)), at: Int(exit.isForward ? edge.end : edge.start))
    }
    return junction
  }

  private func offer(_ arrival: Arrival, at junction: Int) {
    if case .start = arrival.previous { farthest = max(farthest, graph.edges[arrival.leg.stretch].meters) }
    guard arrival.cost < arrivals[junction].cost, !isSettled[junction] else { return }
    arrivals[junction] = arrival
    waiting.add(junction, priority: arrival.cost + (goal?.distance(to: graph.junctions[junction]) ?? 0))
  }

  /// Its cost is infinite where the leg cannot be traveled.
  private func arrival(by leg: Leg, after previous: Previous) -> Arrival {
    guard isOpen(leg) else { return Arrival() }
    guard case .junction(let junction) = previous else {
      return Arrival(cost: leg.meters, leg: leg, previous: previous)
    }
    let before = arrivals[junction]
    let passesThrough = before.cost > 0 && leg.meters > 0
    if passesThrough, closures.closes(junction: junction) { return Arrival() }
    let changesStreet = graph.edges[before.leg.stretch].street != graph.edges[leg.stretch].street
    let extra = traveler.avoidsTurns && passesThrough && changesStreet ? Self.costOfTurn : 0
    return Arrival(cost: before.cost + leg.meters + extra, leg: leg, previous: previous)
  }

  private func isOpen(_ leg: Leg) -> Bool {
    guard leg.meters > 0 else { return true }
    let isWithTraffic = graph.edges[leg.stretch].traffic.contains(leg.from < leg.to ? .forward : .backward)
    return (isWithTraffic || !traveler.obeysOneWays) && !closures.closes(leg)
  }

  private func ends(of stretch: Int) -> [(junction: Int, along: Double)] {
    let edge = graph.edges[stretch]
    return [(Int(edge.start), 0), (Int(edge.end), edge.meters)]
  }
}

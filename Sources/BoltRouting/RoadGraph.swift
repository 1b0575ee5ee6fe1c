import BoltBase

/// Which ways along a line one may drive.
package struct Traffic: OptionSet, Sendable, BitwiseCopyable {
  package let rawValue: Int32

  package init(rawValue: Int32) { self.rawValue = rawValue }

  /// From its first point to its last.
  package static let forward = Traffic(rawValue: 1)
  package static let backward = Traffic(rawValue: 2)
  package static let bothWays = Traffic(rawValue: 3)

  /// For the same line drawn from its other end.
  package var reversed: Traffic {
    Traffic(
      rawValue: (contains(.forward) ? Self.backward.rawValue : 0) + (contains(.backward) ? Self.forward.rawValue : 0))
  }
}

/// What a search for the shortest way needs of the whole network, without shapes or names, so that a county's loads
/// at once. An edge's position is its stretch's id.
package struct RoadGraph: Sendable, Packable {
  package struct Edge: Sendable, BitwiseCopyable {
    /// Junctions.
    package let start: Int32, end: Int32
    /// The same for stretches of one name.
    package let street: Int32
    package let traffic: Traffic
    package let meters: Double
    /// In meters a second, if the summary says that there are speeds.
    package let speed: Double

    static let unnamed: Int32 = -1

    package init(start: Int, end: Int, street: Int?, traffic: Traffic, meters: Double, speed: Double = 1) {
      self.start = Int32(start)
      self.end = Int32(end)
      self.street = street.map { Int32($0) } ?? Self.unnamed
      self.traffic = traffic
      self.meters = meters
      self.speed = speed
    }
  }

  /// Where stretches meet or end.
  package var junctions: [Point] = []
  package var edges: [Edge] = []

  package init() {}

  /// It runs with the traffic.
  func allows(_ leg: Leg) -> Bool {
    leg.meters == 0 || edges[leg.stretch].traffic.contains(leg.from < leg.to ? .forward : .backward)
  }

  package mutating func exchange(with wire: inout Wire) {
    wire.pass(plain: &junctions)
    wire.pass(plain: &edges)
    let known = 0..<Int32(junctions.count)
    wire.require(
      edges.allSatisfy { known.contains($0.start) && known.contains($0.end) && $0.meters >= 0 && $0.speed > 0 })
  }
}

/// For each junction of a graph, the ways out of it.
package struct Exits {
  package struct Exit {
    package let edge: Int
    /// From the edge's start to its end.
    package let isForward: Bool
  }

  /// Where each junction's run of `exits` begins, and the last one ends.
  private var bounds: [Int]
  private var exits: [Exit]

  /// `ends` gives an edge's two junctions.
  package init(junctionCount: Int, edgeCount: Int, ends: (Int) -> (start: Int, end: Int)) {
    bounds = Array(repeating: 0, count: junctionCount + 1)
    for edge in 0..<edgeCount {
      let (start, end) = ends(edge)
      bounds[start + 1] += 1
      bounds[end + 1] += 1
    }
    for junction in 0..<junctionCount { bounds[junction + 1] += bounds[junction] }
    var next = bounds
    exits = Array(repeating: Exit(edge: 0, isForward: true), count: 2 * edgeCount)
    for edge in 0..<edgeCount {
      let (start, end) = ends(edge)
      exits[next[start]] = Exit(edge: edge, isForward: true)
      next[start] += 1
      exits[next[end]] = Exit(edge: edge, isForward: false)
      next[end] += 1
    }
  }

  package init(_ graph: RoadGraph) {
    self.init(junctionCount: graph.junctions.count, edgeCount: graph.edges.count) {
      (Int(graph.edges[$0].start), Int(graph.edges[$0].end))
    }
  }

  package subscript(junction: Int) -> ArraySlice<Exit> { exits[bounds[junction]..<bounds[junction + 1]] }
}

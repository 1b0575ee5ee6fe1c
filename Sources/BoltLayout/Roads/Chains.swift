import BoltBase
import BoltRouting

/// A run of links from one junction, dead end or change of name to the next.
struct Chain {
  var spots: [Int]
  var links: [Int] = []
  let street: Int?
  /// In the order of its spots.
  let traffic: Traffic

  var start: Int { spots[0] }
  var end: Int { spots[spots.count - 1] }
}

/// Strings a mesh's links together into the stretches of a network.
struct Chains {
  private let mesh: RoadMesh
  private let links: [RoadMesh.Link]
  private let exits: Exits
  private var isTaken: [Bool]
  private var all: [Chain] = []

  /// In slacks: the longest loop that is only two drawings of one road.
  private static let longestFalseLoop = 4.0

  /// The network, but for its summary.
  static func network(of links: [RoadMesh.Link], in mesh: RoadMesh) -> RoadLists {
    let rough = Chains(links, in: mesh)
    return Chains(rough.linksWithoutArtifacts(), in: mesh).lists()
  }

  private init(_ links: [RoadMesh.Link], in mesh: RoadMesh) {
    self.mesh = mesh
    self.links = links
    exits = Exits(links, spotCount: mesh.points.count)
    isTaken = Array(repeating: false, count: links.count)
    for spot in mesh.points.indices where !runsThrough(spot) { followAll(from: spot) }
    // What is left are rings that meet nothing.
    for link in links { followAll(from: link.from) }
  }

  // MARK: Following

  private func traffic(of exit: Exits.Exit) -> Traffic {
    exit.isForward ? links[exit.edge].traffic : links[exit.edge].traffic.reversed
  }

  private func street(of exit: Exits.Exit) -> Int? { mesh.lines[links[exit.edge].line].street }

  private func access(of link: Int) -> RoadAccess { mesh.lines[links[link].line].access }

  private func runsThrough(_ spot: Int) -> Bool {
    guard exits[spot].count == 2, let one = exits[spot].first, let other = exits[spot].last else { return false }
    return street(of: one) == street(of: other) && traffic(of: one) == traffic(of: other).reversed
      && access(of: one.edge) == access(of: other.edge)
  }

  private mutating func followAll(from spot: Int) {
    for first in exits[spot] where !isTaken[first.edge] {
      var chain = Chain(spots: [spot], street: street(of: first), traffic: traffic(of: first))
      var next: Exits.Exit? = first
      while let exit = next {
        isTaken[exit.edge] = true
        chain.links.append(exit.edge)
        chain.spots.append(exit.isForward ? links[exit.edge].to : links[exit.edge].from)
        next = runsThrough(chain.end) ? exits[chain.end].first { !isTaken[$0.edge] } : nil
      }
      all.append(chain)
    }
  }

  private func line(of chain: Chain) -> [Point] { chain.spots.map { mesh.points[$0] } }

  // MARK: What overlapping sheets leave behind

  /// Without stubs and loops that are within the sheets' error, and without the second drawing of a stretch.
  private func linksWithoutArtifacts() -> [RoadMesh.Link] {
    var kept: [RoadMesh.Link] = []
    var linesByEnds: [[Int]: [[Point]]] = [:]
    for chain in all.filter({ $0.street != nil }) + all.filter({ $0.street == nil }) {
      let slack = mesh.lines[links[chain.links[0]].line].slack
      let line = line(of: chain)
      let ends = [min(chain.start, chain.end), max(chain.start, chain.end)]
      let isStub = ends.contains { exits[$0].count == 1 } && line.length < slack
      let isFalseLoop = chain.start == chain.end && line.length < Self.longestFalseLoop * slack
      let isDrawnAgain = (linesByEnds[ends] ?? []).contains { Self.run(line, along: $0, within: slack) }
      guard !isStub, !isFalseLoop, !isDrawnAgain else { continue }
      linesByEnds[ends, default: []].append(line)
      kept += chain.links.map { links[$0] }
    }
    return kept
  }

  private static func run(_ line: [Point], along other: [Point], within slack: Double) -> Bool {
    [0.25, 0.5, 0.75].allSatisfy { other.foot(of: line.point(at: $0 * line.length)).distance < slack }
  }

  // MARK: The result

  private func lists() -> RoadLists {
    var lists = RoadLists()
    var junctionOfSpot: [Int: Int] = [:]
    func junction(_ spot: Int) -> Int {
      if let known = junctionOfSpot[spot] { return known }
      junctionOfSpot[spot] = lists.graph.junctions.count
      lists.graph.junctions.append(mesh.points[spot])
      return lists.graph.junctions.count - 1
    }
    var streets = mesh.streets
    for (id, chain) in all.enumerated() {
      var stretch = Stretch()
      stretch.id = id
      stretch.name = chain.street.map { streets[$0].name.text }
      stretch.isNameCarried = chain.street != nil && chain.links.allSatisfy { mesh.lines[links[$0].line].doubt > 0 }
      stretch.access = access(of: chain.links[0])
      stretch.points = line(of: chain)
      if let street = chain.street { streets[street].stretches.append(id) }
      let edge = RoadGraph.Edge(
        start: junction(chain.start), end: junction(chain.end), street: chain.street, traffic: chain.traffic,
        meters: stretch.points.length, speed: speed(along: chain))
      lists.graph.edges.append(edge)
      lists.stretches.append(stretch)
    }
    for (piece, members) in Self.pieces(of: lists.graph).enumerated() {
      for id in members { lists.stretches[id].piece = piece }
    }
    lists.streets = streets.filter { !$0.stretches.isEmpty }
    return lists
  }

  /// Its length over the time that its links take.
  private func speed(along chain: Chain) -> Double {
    let seconds = chain.links.map { links[$0] }.reduce(0) {
      $0 + mesh.points[$1.from].distance(to: mesh.points[$1.to]) / mesh.lines[$1.line].speed
    }
    return seconds > 0 ? line(of: chain).length / seconds : 1
  }

  /// The edges that are joined to one another, the longest piece first.
  private static func pieces(of graph: RoadGraph) -> [[Int]] {
    let exits = Exits(graph)
    var isSeen = Array(repeating: false, count: graph.edges.count)
    var pieces: [(edges: [Int], meters: Double)] = []
    for first in graph.edges.indices where !isSeen[first] {
      isSeen[first] = true
      var piece = [first]
      var visited = 0
      while visited < piece.count {
        let edge = graph.edges[piece[visited]]
        visited += 1
        for exit in exits[Int(edge.start)] + exits[Int(edge.end)] where !isSeen[exit.edge] {
          isSeen[exit.edge] = true
          piece.append(exit.edge)
        }
      }
      pieces.append((piece, piece.reduce(0) { $0 + graph.edges[$1].meters }))
    }
    return pieces.sorted { $0.meters > $1.meters }.map(\.edges)
  }
}

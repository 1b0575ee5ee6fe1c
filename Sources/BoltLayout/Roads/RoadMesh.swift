import BoltBase
import BoltPlaces
import BoltRouting

/// Lines in the `RoadPlane`, and which of their vertices have been found to be one spot.
struct RoadMesh {
  struct Line {
    /// A position in `streets`.
    var street: Int?
    /// Of two lines along one course, the one with less doubt gives the name.
    var doubt = 0.0
    var isFreeway = false
    var traffic = Traffic.bothWays
    var access = RoadAccess.open
    /// In meters a second. Only centerlines tell one road's from another's.
    var speed = 1.0
    /// In meters: how far another drawing of it may lie from this one.
    var slack = 0.0
    fileprivate(set) var vertices = 0..<0
  }

  /// A straight piece of a line, between two spots.
  struct Link {
    var from: Int
    var to: Int
    var line: Int
    var traffic: Traffic
  }

  private(set) var lines: [Line] = []
  private(set) var points: [Point] = []
  var streets: [RoadStreet] = []
  private var lineOfVertex: [Int32] = []
  /// Each vertex leads, through others, to the first of those at its spot.
  private var leaders: [Int32] = []
  /// Vertices that lie on a segment, by the vertex that it starts at.
  private var guests: [Int: [Int]] = [:]
  private var streetsBySpelling: [String: Int] = [:]
  private var streetsByKey: [String: Int] = [:]

  /// More vertices than this at one spot still join, each through the next, and cost no more time.
  private static let mostCompared = 200

  // MARK: Adding lines

  mutating func street(named spelling: String) -> Int {
    if let known = streetsBySpelling[spelling] { return known }
    let name = StreetName(spelling)
    let street = streetsByKey[name.key] ?? streets.count
    if street == streets.count { streets.append(RoadStreet(name)) }
    streetsByKey[name.key] = street
    streetsBySpelling[spelling] = street
    return street
  }

  mutating func add(_ line: Line, through vertices: [Point]) {
    var line = line
    line.vertices = points.count..<points.count + vertices.count
    points += vertices
    leaders += line.vertices.map { Int32($0) }
    lineOfVertex += repeatElement(Int32(lines.count), count: vertices.count)
    lines.append(line)
  }

  func line(of vertex: Int) -> Int { Int(lineOfVertex[vertex]) }

  func isEnd(_ vertex: Int) -> Bool {
    let own = lines[line(of: vertex)].vertices
    return vertex == own.lowerBound || vertex == own.upperBound - 1
  }

  func vertices(of someLines: Range<Int>) -> Range<Int> {
    guard let first = someLines.first, let last = someLines.last else { return 0..<0 }
    return lines[first].vertices.lowerBound..<lines[last].vertices.upperBound
  }

  /// A foot's `line` counts from the first of these.
  func index(of someLines: Range<Int>, side: Double) -> SegmentIndex {
    let area = Rect(enclosing: Array(points[vertices(of: someLines)]))
    return SegmentIndex(someLines.map { Array(points[lines[$0].vertices]) }, within: area, side: side)
  }

  // MARK: Joining them

  /// Joins the vertices of some lines that lie within `reach` of each other. Returns the ends that met none.
  mutating func joinVertices(of someLines: Range<Int>, within reach: Double, where mayMeet: (Int, Int) -> Bool) -> [Int]
  {
    // Sorted along a slant, since streets so often run along an axis.
    let slant = Point(degrees: 31)
    let all = vertices(of: someLines)
    let sorted = all.map { (vertex: $0, along: points[$0].dot(slant)) }.sorted { $0.along < $1.along }
    var hasMet = Array(repeating: false, count: all.count)
    for (position, one) in sorted.enumerated() {
      for other in sorted[(position + 1)...].prefix(Self.mostCompared) {
        guard other.along - one.along <= reach else { break }
        let areNeighbors = abs(one.vertex - other.vertex) == 1 && line(of: one.vertex) == line(of: other.vertex)
        let isNear = points[one.vertex].distance(to: points[other.vertex]) <= reach
        guard isNear, areNeighbors || mayMeet(one.vertex, other.vertex) else { continue }
        join(one.vertex, other.vertex)
        guard !areNeighbors else { continue }
        hasMet[one.vertex - all.lowerBound] = true
        hasMet[other.vertex - all.lowerBound] = true
      }
    }
    return all.filter { isEnd($0) && !hasMet[$0 - all.lowerBound] }
  }

  /// Makes a vertex part of another line: as one of its own vertices if that is within `reach`, or else as a new one.
  mutating func attach(_ vertex: Int, toLine line: Int, segment: Int, within reach: Double) {
    let start = lines[line].vertices.lowerBound + segment
    let nearer = [start, start + 1].least { points[$0].distance(to: points[vertex]) } ?? start
    if points[nearer].distance(to: points[vertex]) <= reach {
      join(vertex, nearer)
    } else {
      guests[start, default: []].append(vertex)
    }
  }

  private mutating func join(_ one: Int, _ other: Int) {
    let spots = (spot(of: one), spot(of: other))
    leaders[max(spots.0, spots.1)] = Int32(min(spots.0, spots.1))
  }

  private mutating func spot(of vertex: Int) -> Int {
    var vertex = vertex
    while Int(leaders[vertex]) != vertex {
      // Halving the path keeps later look-ups short.
      leaders[vertex] = leaders[Int(leaders[vertex])]
      vertex = Int(leaders[vertex])
    }
    return vertex
  }

  /// A second spot at the same point, for a road that passes over it.
  mutating func twin(of spot: Int) -> Int {
    points.append(points[spot])
    return points.count - 1
  }

  // MARK: The result

  /// Each once, however many lines draw it.
  mutating func links() -> [Link] {
    var drawn: [Link] = []
    for (position, line) in lines.enumerated() {
      for start in line.vertices.dropLast() {
        let between = (guests[start] ?? []).sorted {
          points[$0].distance(to: points[start]) < points[$1].distance(to: points[start])
        }
        var from = spot(of: start)
        for next in between + [start + 1] {
          let to = spot(of: next)
          let traffic = from < to ? line.traffic : line.traffic.reversed
          if from != to { drawn.append(Link(from: min(from, to), to: max(from, to), line: position, traffic: traffic)) }
          from = to
        }
      }
    }
    drawn.sort { ($0.from, $0.to, doubt(of: $0), $0.line) < ($1.from, $1.to, doubt(of: $1), $1.line) }
    var links: [Link] = []
    for link in drawn {
      if let last = links.last, last.from == link.from, last.to == link.to {
        links[links.count - 1].traffic.formUnion(link.traffic)
      } else {
        links.append(link)
      }
    }
    return links
  }

  private func doubt(of link: Link) -> Double { lines[link.line].street == nil ? .infinity : lines[link.line].doubt }
}

extension Exits {
  init(_ links: [RoadMesh.Link], spotCount: Int) {
    self.init(junctionCount: spotCount, edgeCount: links.count) { (links[$0].from, links[$0].to) }
  }
}

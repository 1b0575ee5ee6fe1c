import BoltBase
import BoltJobs
import BoltPlaces

/// The points of a map that any other drawing of the same ground has too, and the patterns that they make.
struct LineWork {
  /// The end of a line, or a vertex that stands apart from the next ones.
  struct Vertex {
    let point: Point
    let style: UInt64
    /// The cores of the names of the streets through it.
    var streets: [String] = []
  }

  let frame: Rect
  private(set) var vertices: [Vertex] = []
  private(set) var patterns: [VertexPattern] = []
  private var index = PointIndex([])

  /// In points: vertices nearer than this to the next only follow a curve, and a coarser sheet merges them.
  private static let shortestSegment = 1.5
  /// In points: an end this near the frame, or beyond it, is where the producer cut the line.
  private static let rim = 1.0
  /// A point with more lines than this belongs to a symbol or to hatching.
  private static let mostArms = 6

  /// `furniture` are the keys of lines that many sheets draw at the same place of the page.
  init(_ content: PageContent, on page: MapPage, addresses: PageAddresses?, furniture: Set<LineKey> = []) {
    frame = page.frame
    // A road's casing and its fill are one line.
    let lines = content.strokes.filter { $0.points.count > 1 && !furniture.contains(LineKey($0)) }.distinct(
      by: LineKey.init)
    func isOffInsets(_ point: Point) -> Bool { !page.insets.contains { $0.contains(point) } }
    func isTrueEnd(_ point: Point) -> Bool { page.frame.depth(of: point) > Self.rim && isOffInsets(point) }
    var positions: [Spot: Int] = [:]
    func vertex(at point: Point, style: UInt64) -> Int {
      if let known = positions[Spot(point)] { return known }
      positions[Spot(point)] = vertices.count
      vertices.append(Vertex(point: point, style: style))
      return vertices.count - 1
    }

    var chords: [(Int, Int)] = []
    var found: [VertexPattern] = []
    for line in lines {
      let points = line.points
      let ids = points.indices.map { index -> Int? in
        let isEnd = index == 0 || index == points.count - 1
        let counts =
          isEnd ? isTrueEnd(points[index]) : Self.standsApart(index, in: points) && isOffInsets(points[index])
        return counts ? vertex(at: points[index], style: line.style) : nil
      }
      if let first = ids[0], let last = ids[ids.count - 1], first != last { chords.append((first, last)) }
      for run in ids.split(separator: nil) {
        found += VertexPattern.along(run.compactMap { $0.map { vertices[$0].point } })
      }
    }
    patterns = VertexPattern.telling(among: found + chains(of: chords))
    index = PointIndex(vertices.map(\.point))
    for (name, points) in addresses?.roads ?? [] {
      for index in points.compactMap({ positions[Spot($0)] }) where !vertices[index].streets.contains(name.core) {
        vertices[index].streets.append(name.core)
      }
    }
  }

  func vertices(in box: Rect) -> [Int] { index.points(in: box) }

  func nearestVertex(to point: Point, within reach: Double) -> Int? { index.nearest(to: point, within: reach) }

  private static func standsApart(_ index: Int, in points: [Point]) -> Bool {
    min(points[index].distance(to: points[index - 1]), points[index].distance(to: points[index + 1])) >= shortestSegment
  }

  /// Each line from end to end, alone and with one that goes on from each of its ends.
  private func chains(of chords: [(Int, Int)]) -> [VertexPattern] {
    var arms: [Int: [Int]] = [:]
    for (first, last) in chords {
      arms[first, default: []].append(last)
      arms[last, default: []].append(first)
    }
    return chords.flatMap { second, third -> [VertexPattern] in
      let alone = [VertexPattern(from: vertices[second].point, to: vertices[third].point)].compactMap { $0 }
      let (before, after) = (arms[second, default: []], arms[third, default: []])
      guard max(before.count, after.count) <= Self.mostArms else { return alone }
      return alone
        + before.filter { $0 != third }.flatMap { first in
          after.filter { $0 != second }.compactMap {
            VertexPattern([first, second, third, $0].map { vertices[$0].point })
          }
        }
    }
  }
}

/// A point, to a hundredth.
private struct Spot: Hashable {
  let x: Int, y: Int

  init(_ point: Point) { (x, y) = ((point.x * 100).whole, (point.y * 100).whole) }
}

/// The same for lines that lie on one another on the page.
struct LineKey: Hashable {
  private let first: Spot, middle: Spot, last: Spot

  init(_ stroke: Stroke) {
    let points = stroke.points
    (first, middle, last) = (Spot(points[0]), Spot(points[points.count / 2]), Spot(points[points.count - 1]))
  }
}

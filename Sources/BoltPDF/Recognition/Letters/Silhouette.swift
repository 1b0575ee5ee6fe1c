import BoltBase
import Glibc

/// The edge of a filled shape, from which its descriptor can be measured at any turn.
struct Silhouette {
  private struct Edge {
    let middle: Point
    /// The ink lies on the same side of every step.
    let step: Point
  }

  /// The corners of the smallest convex polygon around it.
  let hull: [Point]
  let area: Double
  let perimeter: Double
  let holes: Int
  private let edges: [Edge]

  /// No edge is longer than this share of the shape's diagonal.
  private static let longestEdge = 0.07

  /// `rings` are closed polygons, of which those inside another are holes. Fonts whose weight varies build a letter
  /// from rings that overlap, and `mayOverlap` leaves out the edges that this hides.
  init(rings: [[Point]], mayOverlap: Bool = false) {
    let isHole = rings.indices.map { own in
      let around = rings.indices.count { $0 != own && Self.encloses(rings[$0], rings[own]) }
      return !around.isMultiple(of: 2)
    }
    let turned = zip(rings, isHole).map { ring, isHole in (ring.signedArea < 0) == isHole ? ring : ring.reversed() }
    hull = Array(rings.joined()).convexHull
    holes = isHole.count { $0 }
    area = turned.reduce(0) { $0 + $1.signedArea }
    let longest = Self.longestEdge * Rect(enclosing: hull).diagonal
    let all = turned.flatMap { Self.edges(of: $0, longest: longest) }
    edges = mayOverlap ? all.filter { Self.shows($0, among: turned, aside: longest / 20) } : all
    perimeter = edges.reduce(0) { $0 + $1.step.length }
  }

  /// Its edge's length squared, over its area: 4π for a disk, 16 for a square, and above 30 for nearly every letter.
  var thinness: Double { perimeter * perimeter / max(area, 1e-12) }

  /// Its box as seen along a baseline, with y running up.
  func box(along direction: Point) -> Rect { hull.box(along: direction) }

  func descriptor(along direction: Point) -> ShapeDescriptor {
    let box = box(along: direction)
    let up = direction.normal
    var descriptor = ShapeDescriptor.Builder(box: box)
    for edge in edges {
      descriptor.add(
        step: Point(edge.step.dot(direction), edge.step.dot(up)),
        at: Point(edge.middle.dot(direction), edge.middle.dot(up)))
    }
    return descriptor.finished
  }

  private static func encloses(_ outer: [Point], _ inner: [Point]) -> Bool {
    abs(outer.signedArea) > abs(inner.signedArea) && inner.sample(8).allSatisfy { $0.isInside(outer) }
  }

  private static func edges(of ring: [Point], longest: Double) -> [Edge] {
    var edges: [Edge] = []
    var from = ring[ring.count - 1]
    for to in ring where to != from {
      let count = max(1, (from.distance(to: to) / longest).rounded(.up).whole)
      let step = (to - from) * (1 / Double(count))
      for index in 0..<count { edges.append(Edge(middle: from + step * (Double(index) + 0.5), step: step)) }
      from = to
    }
    return edges
  }

  /// Whether there is paper on its outer side.
  private static func shows(_ edge: Edge, among rings: [[Point]], aside: Double) -> Bool {
    let outside = edge.middle + edge.step.unit.normal * aside
    return rings.reduce(0) { $0 + $1.winding(around: outside) } <= 0
  }
}

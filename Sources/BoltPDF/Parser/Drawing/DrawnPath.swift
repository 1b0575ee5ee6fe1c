import BoltBase
import CPageWalker

/// A path as poppler reports it, and what its form tells. The vertices are poppler's, and last only for the report.
struct DrawnPath {
  let vertices: UnsafeBufferPointer<BoltVertex>
  private(set) var box: Rect
  private(set) var subpaths = 0
  /// Of where its vertices lie.
  private(set) var fingerprint = Fingerprint()
  private(set) var controlPoints = 0

  private static let hashStepsPerPoint = 10.0

  init(_ vertices: UnsafeBufferPointer<BoltVertex>) {
    self.vertices = vertices
    box = Rect(enclosing: vertices.first.map { [$0.point] } ?? [])
    for vertex in vertices {
      box.include(vertex.point)
      let upperHalf = (vertex.x * Self.hashStepsPerPoint).whole << 32
      let lowerHalf = (vertex.y * Self.hashStepsPerPoint).whole
      fingerprint.mix(upperHalf ^ lowerHalf)
      if vertex.startsSubpath { subpaths += 1 }
      if vertex.isControl { controlPoints += 1 }
    }
  }

  var points: [Point] { vertices.map(\.point) }

  /// Each subpath by itself.
  var parts: [DrawnPath] {
    let starts = vertices.indices.filter { vertices[$0].startsSubpath }
    return zip(starts, starts.dropFirst() + [vertices.count]).map { DrawnPath(.init(rebasing: vertices[$0..<$1])) }
  }

  // MARK: Rectangles

  /// Four corners, and the first again for each way of closing the path.
  private static let rectangleVertices = 4...6
  // How far, in points, a rectangle's vertex may lie from an edge of its box, and from a corner.
  private static let edgeSlack = 0.05
  private static let cornerSlack = 0.1

  /// An upright one.
  var isRectangle: Bool {
    guard subpaths == 1, Self.rectangleVertices.contains(vertices.count) else { return false }
    let staysOnEdges = vertices.allSatisfy { abs(box.depth(of: $0.point)) < Self.edgeSlack }
    return staysOnEdges && box.corners.allSatisfy(hasVertex)
  }

  private func hasVertex(at corner: Point) -> Bool {
    vertices.contains { $0.point.distance(to: corner) < Self.cornerSlack }
  }

  // MARK: Letters

  private enum Letter {
    static let fewestControlPoints = 12
    static let fewestVertices = 28
    /// Across its widest part, in points.
    static let smallest = 1.0, largest = 60.0
    /// Its outline's length squared, over its area. A circle has 4π, and a square 16.
    static let leastThinness = 40.0
    /// In points, for letters that are drawn with a pen.
    static let largestStroke = 40.0, widestPen = 2.5
  }

  /// Letters are small and thin: their outline is long for the area it encloses, unlike a dot's or a pond's.
  var isLetterLike: Bool {
    guard controlPoints >= Letter.fewestControlPoints, vertices.count >= Letter.fewestVertices else { return false }
    var area = 0.0
    var length = 0.0
    var start = Point()
    var widest = 0.0
    for (index, vertex) in vertices.enumerated() {
      guard !vertex.startsSubpath, index > 0 else {
        start = vertex.point
        continue
      }
      let previous = vertices[index - 1].point
      area += (previous - start).cross(vertex.point - start) / 2
      length += previous.distance(to: vertex.point)
      widest = max(widest, start.distance(to: vertex.point))
    }
    let isThin = length * length > Letter.leastThinness * abs(area)
    return widest > Letter.smallest && widest < Letter.largest && isThin
  }

  // MARK: Roads

  /// In points.
  private enum Road {
    /// Ends this near each other make a loop.
    static let closingGap = 0.01
    static let shortest = 0.5
    static let smallestLoop = 80.0
    static let longest = 1e6
  }

  /// Where along a curve the points lie that stand in for it.
  private static let curveSamples = [0.25, 0.5, 0.75]

  /// The subpaths that could be roads: open ones, and loops too large to be a letter's halo or a house.
  var possibleRoads: [[Point]] {
    lines { span, isLoop in span > (isLoop ? Road.smallestLoop : Road.shortest) && span < Road.longest }
  }

  /// The subpaths that could be strokes of letters.
  func possibleLetterStrokes(width: Double) -> [[Point]] {
    width < Letter.widestPen ? lines { span, _ in span > 0 && span < Letter.largestStroke } : []
  }

  /// The subpaths that are wanted, by their span and whether they are closed.
  private func lines(where isWanted: (Double, Bool) -> Bool) -> [[Point]] {
    var lines: [[Point]] = []
    var first = 0
    for end in 1..<vertices.count + 1 where end == vertices.count || vertices[end].startsSubpath {
      let subpath = first..<end
      first = end
      let start = vertices[subpath.lowerBound].point
      var box = Rect(around: start, width: 0, height: 0)
      for index in subpath { box.include(vertices[index].point) }
      let isLoop = start.distance(to: vertices[end - 1].point) < Road.closingGap
      guard isWanted(max(box.width, box.height), isLoop) else { continue }
      let line = straightened(subpath)
      if line.allSatisfy(\.isFinite) { lines.append(line) }
    }
    return lines
  }

  /// With a few lines for each curve, and no point twice in a row.
  private func straightened(_ subpath: Range<Int>) -> [Point] {
    var points = [vertices[subpath.lowerBound].point]
    var index = subpath.lowerBound + 1
    while index < subpath.upperBound {
      if vertices[index].isControl, index + 2 < subpath.upperBound {
        points += samples(ofCurveFrom: index - 1)
        index += 2
      }
      if vertices[index].point != points.last { points.append(vertices[index].point) }
      index += 1
    }
    return points
  }

  private func samples(ofCurveFrom start: Int) -> [Point] {
    let curve = (vertices[start].point, vertices[start + 1].point, vertices[start + 2].point, vertices[start + 3].point)
    return Self.curveSamples.map { Point(curve: curve, at: $0) }
  }
}

extension BoltVertex {
  var point: Point { Point(x, y) }
}

import CStandard

/// A position or a step on a page, in points, with y running down.
/// Its arithmetic is inlinable: calls across modules took a twentieth of a render.
@usableFromInline package struct Point: Hashable, Sendable, BitwiseCopyable, Packable {
  @usableFromInline package var x: Double, y: Double

  @usableFromInline package init() { self.init(0, 0) }
  @inlinable package init(_ x: Double, _ y: Double) {
    self.x = x
    self.y = y
  }
  /// The unit step at `degrees` counterclockwise from level, as seen on the page.
  package init(degrees: Double) { self.init(cos(degrees.inRadians), -sin(degrees.inRadians)) }

  /// The point at `t`, from 0 to 1, along a cubic Bézier curve.
  @inlinable package init(curve: (Point, Point, Point, Point), at t: Double) {
    let u = 1 - t
    let early = curve.0 * (u * u * u) + curve.1 * (3 * u * u * t)
    self = early + curve.2 * (3 * u * t * t) + curve.3 * (t * t * t)
  }

  @inlinable package static func + (a: Point, b: Point) -> Point { Point(a.x + b.x, a.y + b.y) }
  @inlinable package static func - (a: Point, b: Point) -> Point { Point(a.x - b.x, a.y - b.y) }
  @inlinable package static func * (a: Point, factor: Double) -> Point { Point(a.x * factor, a.y * factor) }

  @inlinable package var length: Double { (x * x + y * y).squareRoot() }
  package var unit: Point { length > 0 ? self * (1 / length) : Point(1, 0) }
  package var degrees: Double { atan2(-y, x).inDegrees }
  /// A quarter turn counterclockwise: "up" for text that runs this way.
  package var normal: Point { Point(y, -x) }
  package var isFinite: Bool { x.isFinite && y.isFinite }

  @inlinable package func dot(_ other: Point) -> Double { x * other.x + y * other.y }
  @inlinable package func cross(_ other: Point) -> Double { x * other.y - y * other.x }
  @inlinable package func distance(to other: Point) -> Double { (self - other).length }

  @inlinable package func nearest(onSegmentFrom a: Point, to b: Point) -> Point {
    let step = b - a
    let squared = step.dot(step)
    return squared > 0 ? a + step * min(1, max(0, (self - a).dot(step) / squared)) : a
  }

  /// Whether the point lies in a polygon, by the even-odd rule.
  package func isInside(_ polygon: [Point]) -> Bool {
    guard var previous = polygon.last else { return false }
    var inside = false
    for next in polygon {
      let edgeSpansThisLevel = (next.y > y) != (previous.y > y)
      if edgeSpansThisLevel {
        let edgeX = (previous.x - next.x) * (y - next.y) / (previous.y - next.y) + next.x
        if x < edgeX { inside.toggle() }
      }
      previous = next
    }
    return inside
  }

  @usableFromInline package mutating func exchange(with wire: inout Wire) { wire.pass(&x, &y) }
}

/// Where segment a–b crosses segment c–d.
package func crossing(_ a: Point, _ b: Point, _ c: Point, _ d: Point) -> Point? {
  let first = b - a
  let second = d - c
  let turn = first.cross(second)
  let areParallel = abs(turn) <= 1e-12
  guard !areParallel else { return nil }
  let alongFirst = (c - a).cross(second) / turn
  let alongSecond = (c - a).cross(first) / turn
  return (0...1).contains(alongFirst) && (0...1).contains(alongSecond) ? a + first * alongFirst : nil
}

/// An affine map, with PDF's order of coefficients.
package struct Transform: Hashable, Sendable, Packable {
  package var a = 1.0, b = 0.0, c = 0.0, d = 1.0, e = 0.0, f = 0.0

  package init() {}
  package init(_ a: Double, _ b: Double, _ c: Double, _ d: Double, _ e: Double, _ f: Double) {
    self.a = a
    self.b = b
    self.c = c
    self.d = d
    self.e = e
    self.f = f
  }

  package init?(_ numbers: [Double]) {
    guard numbers.count == 6 else { return nil }
    self.init(numbers[0], numbers[1], numbers[2], numbers[3], numbers[4], numbers[5])
  }

  /// The map that lays one rectangle exactly on another.
  package init(from: Rect, to: Rect) {
    let x = to.width / max(from.width, 1e-9)
    let y = to.height / max(from.height, 1e-9)
    self.init(x, 0, 0, y, to.x0 - from.x0 * x, to.y0 - from.y0 * y)
  }

  /// The least-squares map between matching points; nil if either set lies on one line.
  package init?(fitting sources: [Point], to targets: [Point]) {
    guard sources.count >= 3, sources.count == targets.count else { return nil }
    let share = 1 / Double(sources.count)
    let from = sources.reduce(Point(), +) * share
    let to = targets.reduce(Point(), +) * share
    var xx = 0.0
    var xy = 0.0
    var yy = 0.0
    var byX = Point()
    var byY = Point()
    for (source, target) in zip(sources, targets) {
      let p = source - from
      let q = target - to
      xx += p.x * p.x
      xy += p.x * p.y
      yy += p.y * p.y
      byX = byX + q * p.x
      byY = byY + q * p.y
    }
    let spread = xx * yy - xy * xy
    let sourcesSpanAPlane = spread > 1e-9 * xx * yy
    guard sourcesSpanAPlane else { return nil }
    let alongX = (byX * yy - byY * xy) * (1 / spread)
    let alongY = (byY * xx - byX * xy) * (1 / spread)
    let origin = to - alongX * from.x - alongY * from.y
    let targetsSpanAPlane = abs(alongX.unit.cross(alongY.unit)) > 1e-3 && alongX.cross(alongY) != 0
    guard origin.isFinite, targetsSpanAPlane else { return nil }
    self.init(alongX.x, alongX.y, alongY.x, alongY.y, origin.x, origin.y)
  }

  package var determinant: Double { a * d - b * c }
  /// How many times longer a typical length becomes.
  package var scale: Double { abs(determinant).squareRoot() }

  package var inverse: Transform {
    let k = determinant == 0 ? 0 : 1 / determinant
    return Transform(d * k, -b * k, -c * k, a * k, (c * f - d * e) * k, (b * e - a * f) * k)
  }

  package func callAsFunction(_ p: Point) -> Point { Point(a * p.x + c * p.y + e, b * p.x + d * p.y + f) }
  package func callAsFunction(_ rect: Rect) -> Rect { Rect(enclosing: rect.corners.map { self($0) }) }
  package func step(_ p: Point) -> Point { Point(a * p.x + c * p.y, b * p.x + d * p.y) }

  package func then(_ next: Transform) -> Transform {
    let x = next.step(Point(a, b))
    let y = next.step(Point(c, d))
    let origin = next(Point(e, f))
    return Transform(x.x, x.y, y.x, y.y, origin.x, origin.y)
  }

  package mutating func exchange(with wire: inout Wire) { wire.pass(&a, &b, &c, &d, &e, &f) }
}

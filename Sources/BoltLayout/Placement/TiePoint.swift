import BoltBase

/// One spot, as two planes have it.
struct TiePoint {
  var from: Point
  var to: Point
  /// The inverse of its variance.
  var weight = 1.0

  var reversed: TiePoint { TiePoint(from: to, to: from, weight: weight) }

  func miss(under transform: Transform) -> Double { transform(from).distance(to: to) }
}

extension [TiePoint] {
  /// The least-squares map that only scales, turns and shifts. Nil if either side is a single point.
  var similarity: Transform? {
    let total = reduce(0) { $0 + $1.weight }
    let from = reduce(Point()) { $0 + $1.from * $1.weight } * (1 / total)
    let to = reduce(Point()) { $0 + $1.to * $1.weight } * (1 / total)
    var (spread, along, across) = (0.0, 0.0, 0.0)
    for tiePoint in self {
      let (p, q) = (tiePoint.from - from, tiePoint.to - to)
      spread += tiePoint.weight * p.dot(p)
      along += tiePoint.weight * p.dot(q)
      across += tiePoint.weight * p.cross(q)
    }
    let turn = Transform(along / spread, across / spread, -across / spread, along / spread, 0, 0)
    guard turn.scale > 0, turn.scale.isFinite else { return nil }
    let shift = to - turn(from)
    return turn.then(Transform(1, 0, 0, 1, shift.x, shift.y))
  }

  var affine: Transform? { Transform(fitting: map(\.from), to: map(\.to)) }

  /// The root of the mean square.
  func miss(under transform: Transform) -> Double {
    (map { $0.miss(under: transform) }.reduce(0) { $0 + $1 * $1 } / Double(Swift.max(1, count))).squareRoot()
  }

  /// The error of the fitted similarity at `point`, as a multiple of one tie point's error.
  func leverage(at point: Point) -> Double {
    let middle = reduce(Point()) { $0 + $1.from } * (1 / Double(count))
    let spread = reduce(0) { $0 + ($1.from - middle).dot($1.from - middle) }
    return (1 / Double(count) + (point - middle).dot(point - middle) / spread).squareRoot()
  }
}

extension Transform {
  /// How far apart two maps put the corners of a box, at worst.
  func gap(to other: Transform, over box: Rect) -> Double {
    box.corners.map { self($0).distance(to: other($0)) }.max() ?? 0
  }
}

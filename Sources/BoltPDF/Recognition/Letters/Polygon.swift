import BoltBase

/// Points as the corners of a closed polygon.
extension [Point] {
  /// Positive if it runs clockwise on the page.
  var signedArea: Double {
    guard let first, var previous = last else { return 0 }
    var sum = 0.0
    for point in self {
      sum += (previous - first).cross(point - first)
      previous = point
    }
    return sum / 2
  }

  /// How often it goes clockwise around a point.
  func winding(around point: Point) -> Int {
    guard var previous = last else { return 0 }
    var turns = 0
    for next in self {
      if (previous.y <= point.y) != (next.y <= point.y) {
        let side = (next - previous).cross(point - previous)
        if next.y > previous.y, side > 0 { turns += 1 }
        if next.y < previous.y, side < 0 { turns -= 1 }
      }
      previous = next
    }
    return turns
  }

  var convexHull: [Point] {
    let sorted = self.sorted { $0.x < $1.x || ($0.x == $1.x && $0.y < $1.y) }
    func half(_ points: [Point]) -> [Point] {
      var chain: [Point] = []
      for point in points {
        while chain.count > 1,
          (chain[chain.count - 1] - chain[chain.count - 2]).cross(point - chain[chain.count - 2]) <= 0
        {
          chain.removeLast()
        }
        chain.append(point)
      }
      return chain.dropLast()
    }
    return count < 3 ? self : half(sorted) + half(sorted.reversed())
  }

  /// Their box as seen along a baseline, with y running up.
  func box(along direction: Point) -> Rect {
    let up = direction.normal
    var box = Rect(around: first.map { Point($0.dot(direction), $0.dot(up)) } ?? Point(), side: 0)
    for point in self { box.include(Point(point.dot(direction), point.dot(up))) }
    return box
  }

  var mean: Point { reduce(Point(), +) * (1 / Double(Swift.max(1, count))) }
}

extension Point {
  /// Turned by the angle of `turn`, and lengthened by its length.
  func turned(by turn: Point) -> Point { Point(x * turn.x - y * turn.y, x * turn.y + y * turn.x) }

  /// Turned back by its angle.
  func unturned(by turn: Point) -> Point { turned(by: Point(turn.x, -turn.y).unit) }

  /// On the page, from how far it lies along a baseline's direction and how far up.
  init(along: Double, up: Double, of direction: Point) { self = direction * along + direction.normal * up }
}

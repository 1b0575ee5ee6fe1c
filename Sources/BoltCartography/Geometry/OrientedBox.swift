import BoltBase

/// A rectangle at any angle.
struct OrientedBox {
  var center: Point
  /// Along its width, one point long.
  var axis = Point(1, 0)
  /// Half its width and half its height.
  var reach: Point

  init(center: Point, axis: Point = Point(1, 0), reach: Point) {
    (self.center, self.axis, self.reach) = (center, axis, reach)
  }

  /// Around a line.
  init(from start: Point, to end: Point, width: Double) {
    self.init(
      center: (start + end) * 0.5, axis: (end - start).unit, reach: Point(start.distance(to: end) / 2, width / 2))
  }

  var bounds: Rect {
    let (cosine, sine) = (abs(axis.x), abs(axis.y))
    return Rect(
      around: center, width: 2 * (cosine * reach.x + sine * reach.y), height: 2 * (sine * reach.x + cosine * reach.y))
  }

  func grown(by margin: Double) -> OrientedBox {
    OrientedBox(center: center, axis: axis, reach: reach + Point(margin, margin))
  }

  /// By the separating axis theorem. Boxes that only touch do not overlap.
  func overlaps(_ other: OrientedBox) -> Bool {
    let gap = other.center - center
    let (cosine, sine) = (abs(axis.dot(other.axis)), abs(axis.cross(other.axis)))
    return abs(gap.dot(axis)) < reach.x + cosine * other.reach.x + sine * other.reach.y
      && abs(gap.cross(axis)) < reach.y + sine * other.reach.x + cosine * other.reach.y
      && abs(gap.dot(other.axis)) < other.reach.x + cosine * reach.x + sine * reach.y
      && abs(gap.cross(other.axis)) < other.reach.y + sine * reach.x + cosine * reach.y
  }
}

extension Point {
  /// This direction or its opposite, whichever text does not stand on its head along. It is turned to a whole degree,
  /// since Cairo prepares a font anew for each angle.
  var upright: Point {
    let turn = degrees.rounded()
    // Not at 90, where the houses of a street that runs east would face both ways by turns.
    return Point(degrees: turn > 100 ? turn - 180 : turn <= -80 ? turn + 180 : turn)
  }
}

import BoltBase

/// The line that a phrase runs along: straight, or bent evenly to one side.
struct Baseline {
  let direction: Point
  /// How far up it has bent, for each squared unit of the way from `middle`.
  var bend = 0.0
  var middle = 0.0

  var reversed: Baseline { Baseline(direction: direction * -1, bend: -bend, middle: -middle) }

  /// On the page, from how far along and how far up.
  func point(along: Double, up: Double) -> Point { Point(along: along, up: up + rise(at: along), of: direction) }

  func direction(at along: Double) -> Point { (direction + direction.normal * (2 * bend * (along - middle))).unit }

  /// As it would be if the line were straightened, with y running up.
  func box(of points: [Point]) -> Rect {
    guard bend != 0 else { return points.box(along: direction) }
    return Rect(
      enclosing: points.map { Point($0.dot(direction), $0.dot(direction.normal) - rise(at: $0.dot(direction))) })
  }

  private func rise(at along: Double) -> Double { bend * (along - middle) * (along - middle) }
}

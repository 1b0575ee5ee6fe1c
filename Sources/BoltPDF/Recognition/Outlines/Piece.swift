import BoltBase
import Glibc

/// One connected filled shape with its holes: a letter, an accent, a dot, or something that is no lettering.
final class Piece {
  let contours: [Contour]
  /// Pieces of one filled path share this number.
  let path: Int
  let color: UInt32
  let isVisible: Bool
  let center: Point
  /// To its farthest point.
  let radius: Double
  /// Known for those that may be letters by their form, with what lays that shape on this piece.
  var shape: Shape?
  var turn = Point(1, 0)
  var isTaken = false
  /// Its path draws one number, so the next path's is another however near it stands.
  var isOfWholeNumber = false
  /// The shape that is drawn just before it, which may be a shield.
  var backdrop: Rect?

  /// In points: from a small label's period to a title's capital.
  private static let radii = 0.08...60.0
  /// So many of eight points of a contour lie inside another if the two are one piece.
  private static let fewestInside = 2

  /// `shows` tells whether a point is left in by the clip.
  init(_ contours: [Contour], path: Int, color: UInt32, shows: (Point) -> Bool) {
    self.contours = contours
    self.path = path
    self.color = color
    let center = contours.dropFirst().reduce(contours[0].box) { $0.union($1.box) }.center
    self.center = center
    radius = contours.reduce(0) { most, contour in contour.points.reduce(most) { max($0, $1.distance(to: center)) } }
    isVisible = shows(center)
  }

  /// In the order of drawing.
  static func all(in fills: [Fill]) -> [Piece] {
    fills.enumerated().flatMap { path, fill in
      let pieces = groups(of: fill.contours).map { Piece($0, path: path, color: fill.color, shows: fill.shows) }
      return pieces.filter { radii.contains($0.radius) }
    }
  }

  lazy var rings = contours.map(\.ring)
  lazy var hull = shape?.hull(of: self) ?? Array(rings.joined()).convexHull
  var pointCount: Int { contours.reduce(0) { $0 + $1.points.count } }

  /// Its edge has curves, or the many short steps that some producers make of them.
  var isRounded: Bool {
    contours.contains(where: \.isCurved) || (pointCount > 24 && shape?.silhouette.thinness ?? 0 > 45)
  }

  /// The direction of its baseline, one way or the other, if it is a letter.
  var axis: Point? { shape?.naming?.axis.turned(by: turn).unit }

  /// A font gives a letter's contours one after the other, holes first or last.
  static func groups(of contours: [Contour]) -> [[Contour]] {
    let lookBack = 3
    var groups: [[Contour]] = []
    for contour in contours where contour.points.count > 2 {
      var own = [contour]
      for index in groups.indices.suffix(lookBack).reversed()
      where groups[index].contains(where: contour.overlaps) {
        own = groups.remove(at: index) + own
      }
      groups.append(own)
    }
    return groups
  }

  fileprivate static func lies(_ inner: Contour, in outer: Contour) -> Bool {
    inner.points.sample(8).count { outer.box.contains($0) && $0.isInside(outer.points) } >= fewestInside
  }
}

extension Contour {
  fileprivate func overlaps(_ other: Contour) -> Bool {
    box.touches(other.box) && (Piece.lies(self, in: other) || Piece.lies(other, in: self))
  }
}

extension Shape {
  func hull(of piece: Piece) -> [Point] {
    let mean = piece.contours.flatMap(\.points).mean
    return silhouette.hull.map { mean + $0.turned(by: piece.turn) }
  }
}

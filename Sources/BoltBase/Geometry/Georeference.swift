import CStandard

/// Converts between a page and the ground without knowing the map's projection.
///
/// Map books use conformal projections, and over one sheet any two of those differ by an affine map plus a
/// complex square. So four control points fix the page against Mercator's plane to well under a meter.
package struct Georeference: Hashable, Sendable, Packable {
  /// Degrees are drawn as plain x and y, with no projection.
  package private(set) var isGeographic = false
  package private(set) var linear = Transform()
  package private(set) var center = Point()
  /// The complex coefficient of (point − center)².
  package private(set) var bend = Point()

  package init() {}

  /// Mercator's plane has no room for the poles.
  private static let highestProjectedLatitude = 89.0
  /// A bend that changes the scale by more than this share, within the control points, comes from bad ones.
  private static let mostBendOnSheet = 0.1
  /// Where it would change the scale by this share, the square no longer holds.
  private static let mostBendOffSheet = 0.2
  /// Each cuts the error by the bend's share of the scale.
  private static let refinements = 6

  /// Nil when the control points are impossible or lie on one line.
  package init?(points: [Point], places: [LonLat], isGeographic: Bool) {
    let highestLatitude = isGeographic ? 90 : Self.highestProjectedLatitude
    let arePossible = places.allSatisfy { abs($0.lon) <= 360 && abs($0.lat) <= highestLatitude }
    guard points.count == places.count, let first = places.first, arePossible else { return nil }
    self.isGeographic = isGeographic
    center = points.reduce(Point(), +) * (1 / Double(points.count))
    let targets = places.map { place in
      let unwrapped = isGeographic ? place.lon : first.lon + (place.lon - first.lon).remainder(dividingBy: 360)
      return plane(LonLat(lon: unwrapped, lat: place.lat))
    }
    guard let plain = Transform(fitting: points, to: targets) else { return nil }
    linear = plain
    if !isGeographic, points.count > 3 { fitBend(from: points, to: targets) }
  }

  /// What no affine map explains of the squares must explain what none explains of the targets.
  private mutating func fitBend(from points: [Point], to targets: [Point]) {
    let squares = points.map { Self.product($0 - center, $0 - center) }
    guard let squaresFit = Transform(fitting: points, to: zip(squares, points).map(+)) else { return }
    var sum = Point()
    var weight = 0.0
    for index in points.indices {
      let rest = squares[index] + points[index] - squaresFit(points[index])
      sum = sum + Self.product(targets[index] - linear(points[index]), Point(rest.x, -rest.y))
      weight += rest.dot(rest)
    }
    guard weight > 1e-6 else { return }
    let fitted = sum * (1 / weight)
    let reach = points.map { $0.distance(to: center) }.max() ?? 0
    guard fitted.length * reach < Self.mostBendOnSheet * linear.scale else { return }
    let straightened = zip(targets, squares).map { $0 - Self.product(fitted, $1) }
    guard let refit = Transform(fitting: points, to: straightened) else { return }
    bend = fitted
    linear = refit
  }

  package func place(of point: Point) -> LonLat {
    let flat = linear(point) + curve(point)
    let north = -flat.y
    return LonLat(
      lon: flat.x.remainder(dividingBy: 360), lat: isGeographic ? north : atan(sinh(north.inRadians)).inDegrees)
  }

  package func point(of place: LonLat) -> Point {
    var point = flatPoint(of: place)
    let flat = linear(point)
    let inverse = linear.inverse
    // That far from the sheet, the affine answer is far enough outside.
    guard bend.length * point.distance(to: center) < Self.mostBendOffSheet * linear.scale else { return point }
    for _ in 0..<Self.refinements { point = inverse(flat - curve(point)) }
    return point
  }

  /// The page's plane carried on without its bend: less exact than `point(of:)`, but sound at any distance.
  package func flatPoint(of place: LonLat) -> Point {
    var flat = plane(place)
    let middle = linear(center).x
    flat.x = middle + (flat.x - middle).remainder(dividingBy: 360)
    return linear.inverse(flat)
  }

  /// The box on another page that shows the ground under `rect`.
  package func rect(_ rect: Rect, on other: Georeference) -> Rect {
    Rect(enclosing: rect.corners.map { other.point(of: place(of: $0)) })
  }

  package var metersPerPoint: Double {
    let here = place(of: center)
    let across = here.offset(to: place(of: center + Point(1, 0)))
    let down = here.offset(to: place(of: center + Point(0, 1)))
    return abs(across.cross(down)).squareRoot()
  }

  /// The least and greatest longitude (x) and latitude (y) that a rectangle shows.
  package func bounds(of rect: Rect) -> Rect {
    Rect(enclosing: rect.corners.map { place(of: $0).asPoint })
  }

  private func curve(_ point: Point) -> Point { Self.product(bend, Self.product(point - center, point - center)) }

  /// y runs south, as it runs down a page.
  private func plane(_ place: LonLat) -> Point {
    Point(place.lon, isGeographic ? -place.lat : -asinh(tan(place.lat.inRadians)).inDegrees)
  }

  /// Of two complex numbers.
  private static func product(_ a: Point, _ b: Point) -> Point { Point(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x) }

  package mutating func exchange(with wire: inout Wire) { wire.pass(&isGeographic, &linear, &center, &bend) }
}

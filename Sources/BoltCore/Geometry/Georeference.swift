import Glibc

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

  /// Nil when the control points are impossible or lie on one line.
  package init?(points: [Point], places: [LonLat], isGeographic: Bool) {
    guard points.count == places.count, let first = places.first,
      places.allSatisfy({ abs($0.lon) <= 360 && abs($0.lat) <= (isGeographic ? 90 : 89) })
    else { return nil }
    self.isGeographic = isGeographic
    center = points.reduce(Point(), +) * (1 / Double(points.count))
    let targets = places.map { place in
      let unwrapped = isGeographic ? place.lon : first.lon + (place.lon - first.lon).remainder(dividingBy: 360)
      return plane(LonLat(lon: unwrapped, lat: place.lat))
    }
    guard let plain = Transform(fitting: points, to: targets) else { return nil }
    linear = plain
    let squares = points.map { Self.product($0 - center, $0 - center) }
    guard !isGeographic, points.count > 3, let squaresFit = Transform(fitting: points, to: zip(squares, points).map(+))
    else { return }
    // What no affine map explains of the squares must explain what none explains of the targets.
    var sum = Point()
    var weight = 0.0
    for index in points.indices {
      let rest = squares[index] + points[index] - squaresFit(points[index])
      sum = sum + Self.product(targets[index] - plain(points[index]), Point(rest.x, -rest.y))
      weight += rest.dot(rest)
    }
    guard weight > 1e-6 else { return }
    let fitted = sum * (1 / weight)
    let reach = points.map { $0.distance(to: center) }.max() ?? 0
    guard fitted.length * reach < 0.1 * plain.scale,
      let refit = Transform(fitting: points, to: zip(targets, squares).map { $0 - Self.product(fitted, $1) })
    else { return }
    (bend, linear) = (fitted, refit)
  }

  package func place(of point: Point) -> LonLat {
    let flat = linear(point) + curve(point)
    guard !isGeographic else { return LonLat(lon: flat.x.remainder(dividingBy: 360), lat: -flat.y) }
    return LonLat(lon: flat.x.remainder(dividingBy: 360), lat: atan(sinh(-flat.y * .pi / 180)) * 180 / .pi)
  }

  package func point(of place: LonLat) -> Point {
    var point = flatPoint(of: place)
    let flat = linear(point)
    let inverse = linear.inverse
    // Far from the sheet the square no longer holds, and the affine answer is far enough outside.
    guard bend.length * point.distance(to: center) < 0.2 * linear.scale else { return point }
    for _ in 0..<6 { point = inverse(flat - curve(point)) }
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
    return abs(here.offset(to: place(of: center + Point(1, 0))).cross(here.offset(to: place(of: center + Point(0, 1)))))
      .squareRoot()
  }

  /// The least and greatest longitude (x) and latitude (y) that a rectangle shows.
  package func bounds(of rect: Rect) -> Rect {
    Rect(enclosing: rect.corners.map(place).map { Point($0.lon, $0.lat) })
  }

  private func curve(_ point: Point) -> Point { Self.product(bend, Self.product(point - center, point - center)) }

  /// y runs south, as it runs down a page.
  private func plane(_ place: LonLat) -> Point {
    Point(place.lon, isGeographic ? -place.lat : -asinh(tan(place.lat * .pi / 180)) * 180 / .pi)
  }

  private static func product(_ a: Point, _ b: Point) -> Point { Point(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x) }

  package mutating func exchange(with wire: inout Wire) { wire.pass(&isGeographic, &linear, &center, &bend) }
}

import CStandard

/// A place on the ground, in degrees.
public struct LonLat: Hashable, Sendable {
  public var lon = 0.0, lat = 0.0

  @usableFromInline package init() {}

  package init(lon: Double, lat: Double) {
    self.lon = lon
    self.lat = lat
  }
}

extension LonLat {
  /// Of the WGS 84 ellipsoid, in meters.
  package static let equatorRadius = 6_378_137.0
  package static let eccentricitySquared = 0.00669437999014

  package var isPossible: Bool { abs(lon) <= 180 && abs(lat) <= 90 }

  /// To about a centimeter, as files and output have it.
  package var rounded: LonLat { LonLat(lon: lon.rounded(places: 7), lat: lat.rounded(places: 7)) }

  /// For boxes of longitudes (x) and latitudes (y).
  package var asPoint: Point { Point(lon, lat) }

  /// Meters east (x) and north (y) to a place in the same region.
  package func offset(to other: LonLat) -> Point {
    let middle = ((lat + other.lat) / 2).inRadians
    let flattening = 1 - Self.eccentricitySquared * sin(middle) * sin(middle)
    let metersPerDegree = (Self.equatorRadius / flattening.squareRoot()).inRadians
    let east = (other.lon - lon).remainder(dividingBy: 360) * metersPerDegree * cos(middle)
    let north = (other.lat - lat) * metersPerDegree * (1 - Self.eccentricitySquared) / flattening
    return Point(east, north)
  }

  package func meters(to other: LonLat) -> Double { offset(to: other).length }

  /// Of longitude (x) and latitude (y), here.
  package var metersPerDegree: Point {
    let step = 0.01
    return offset(to: LonLat(lon: lon + step, lat: lat + step)) * (1 / step)
  }

  /// A box of longitudes and latitudes that holds everything within `meters`.
  package func area(within meters: Double) -> Rect {
    // A little more than the diameter, since a degree's length changes across the box.
    let side = 2.1 * meters
    return Rect(around: asPoint, width: side / metersPerDegree.x, height: side / metersPerDegree.y)
  }
}

extension LonLat: Packable {
  @usableFromInline package mutating func exchange(with wire: inout Wire) { wire.pass(&lon, &lat) }
}

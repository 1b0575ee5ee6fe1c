import Glibc

/// A place on the ground, in degrees.
public struct LonLat: Hashable, Sendable {
  public var lon = 0.0, lat = 0.0

  package init() {}
  package init(lon: Double, lat: Double) { (self.lon, self.lat) = (lon, lat) }
}

extension LonLat {
  package static let equatorRadius = 6_378_137.0
  package static let eccentricitySquared = 0.00669437999014

  package var isPossible: Bool { abs(lon) <= 180 && abs(lat) <= 90 }

  /// Meters east (x) and north (y) to a place in the same region, on the WGS 84 ellipsoid.
  package func offset(to other: LonLat) -> Point {
    let middle = (lat + other.lat) * .pi / 360
    let w = 1 - Self.eccentricitySquared * sin(middle) * sin(middle)
    let perDegree = Self.equatorRadius / w.squareRoot() * .pi / 180
    return Point(
      (other.lon - lon).remainder(dividingBy: 360) * perDegree * cos(middle),
      (other.lat - lat) * perDegree * (1 - Self.eccentricitySquared) / w)
  }

  package func meters(to other: LonLat) -> Double { offset(to: other).length }
}

extension LonLat: Packable {
  package mutating func exchange(with wire: inout Wire) { wire.pass(&lon, &lat) }
}

import BoltCore
import Glibc

/// A map's ellipsoid, and its offset from WGS 84. Current datums lie within a meter or two of WGS 84 and are taken
/// for it. Older ones lie up to a block away; their mean shifts bring that to about ten meters.
struct Datum {
  private var radius = LonLat.equatorRadius, flattening = 1 / 298.257223563
  private var shift = (x: 0.0, y: 0.0, z: 0.0)

  private static let older: [(names: [String], code: String, datum: Datum)] = [
    (["North_American_1927", "North_American_Datum_1927"], "NAS", Datum(6_378_206.4, 294.9786982, (-8, 160, 176))),
    (["OSGB_1936", "Great_Britain_1936"], "OGB", Datum(6_377_563.396, 299.3249646, (375, -111, 431))),
    (["European_1950", "European_Datum_1950"], "EUR", Datum(6_378_388, 297, (-87, -98, -121))),
    (["Hauptdreiecksnetz"], "DHDN", Datum(6_377_397.155, 299.1528128, (606, 23, 413))),
    (["CH1903"], "CH1903", Datum(6_377_397.155, 299.1528128, (674.374, 15.056, 405.346))),
    (["Amersfoort"], "Amersfoort", Datum(6_377_397.155, 299.1528128, (593.16, 26.15, 478.54))),
  ]

  private init(_ radius: Double, _ inverseFlattening: Double, _ shift: (Double, Double, Double)) {
    self.radius = radius
    flattening = 1 / inverseFlattening
    self.shift = shift
  }

  init(describedBy wellKnownText: String) {
    if let known = Self.older.first(where: { $0.names.contains(where: wellKnownText.has) }) { self = known.datum }
  }

  init(code: String) {
    if let known = Self.older.first(where: { code.hasPrefix($0.code) }) { self = known.datum }
  }

  /// The abridged Molodensky transformation.
  func onWGS84(_ place: LonLat) -> LonLat {
    guard shift != (0, 0, 0) else { return place }
    let lat = place.lat * .pi / 180
    let lon = place.lon * .pi / 180
    let squared = flattening * (2 - flattening)
    let w = 1 - squared * sin(lat) * sin(lat)
    let across = radius / w.squareRoot()
    let reshaping = radius * (1 / 298.257223563 - flattening) + flattening * (LonLat.equatorRadius - radius)
    let north = shift.z * cos(lat) - (shift.x * cos(lon) + shift.y * sin(lon)) * sin(lat) + reshaping * sin(2 * lat)
    let east = shift.y * cos(lon) - shift.x * sin(lon)
    return LonLat(
      lon: place.lon + east / (across * cos(lat)) * 180 / .pi,
      lat: place.lat + north / (across * (1 - squared) / w) * 180 / .pi)
  }

  /// Krüger's series, good to a millimeter within a zone.
  func place(utm: Point, zone: Int, isSouth: Bool) -> LonLat {
    let n = flattening / (2 - flattening)
    let n2 = n * n
    let n3 = n2 * n
    let scale = UTM.centralScale * radius / (1 + n) * (1 + n2 / 4 + n2 * n2 / 64)
    let xi = (utm.y - (isSouth ? UTM.southernFalseNorthing : 0)) / scale
    let eta = (utm.x - UTM.falseEasting) / scale
    let beta: [Double] = [n / 2 - 2 * n2 / 3 + 37 * n3 / 96, n2 / 48 + n3 / 15, 17 * n3 / 480]
    let delta: [Double] = [2 * n - 2 * n2 / 3 - 2 * n3, 7 * n2 / 3 - 8 * n3 / 5, 56 * n3 / 15]
    var north = xi
    var east = eta
    for (index, term) in beta.enumerated() {
      let k = 2 * Double(index + 1)
      north -= term * sin(k * xi) * cosh(k * eta)
      east -= term * cos(k * xi) * sinh(k * eta)
    }
    let conformal = asin(sin(north) / cosh(east))
    let lat = delta.enumerated().reduce(conformal) { $0 + $1.element * sin(2 * Double($1.offset + 1) * conformal) }
    let fromMeridian = atan(sinh(east) / cos(north))
    return LonLat(lon: UTM.centralMeridian(ofZone: zone) + fromMeridian * 180 / .pi, lat: lat * 180 / .pi)
  }
}

/// The Universal Transverse Mercator grid, in meters.
private enum UTM {
  static let centralScale = 0.9996
  static let falseEasting = 500_000.0
  static let southernFalseNorthing = 10_000_000.0
  private static let degreesPerZone = 6

  /// Zone 1 starts at 180° west.
  static func centralMeridian(ofZone zone: Int) -> Double { Double(-180 + zone * degreesPerZone - degreesPerZone / 2) }
}

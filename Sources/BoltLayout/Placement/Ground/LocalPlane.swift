import BoltBase
import Glibc

/// Meters east and south of an origin, on Lambert's conformal cone touching it. So a map in any usual projection
/// differs from it only by scale, turn and shift, to a few meters across a county.
struct LocalPlane {
  private let origin: LonLat
  /// The sine of the origin's latitude, kept off zero, and the radius of its parallel.
  private let cone: Double, radius: Double

  private static let eccentricity = LonLat.eccentricitySquared.squareRoot()
  private static let refinements = 6

  init(around origin: LonLat) {
    self.origin = origin
    let sine = sin(origin.lat.inRadians)
    cone = abs(sine) < 1e-4 ? 1e-4 : sine
    radius =
      LonLat.equatorRadius * cos(origin.lat.inRadians) / (1 - LonLat.eccentricitySquared * sine * sine).squareRoot()
  }

  func point(of place: LonLat) -> Point {
    let angle = cone * (place.lon - origin.lon).remainder(dividingBy: 360).inRadians
    let fromApex = exp(-cone * (Self.isometric(place.lat) - Self.isometric(origin.lat)))
    return Point(fromApex * sin(angle), fromApex * cos(angle) - 1) * (radius / cone)
  }

  func place(of point: Point) -> LonLat {
    let fromApex = point * (cone / radius) + Point(0, 1)
    let isometric = Self.isometric(origin.lat) - log(fromApex.length) / cone
    var lat = 0.0
    for _ in 0..<Self.refinements {
      lat = asin(tanh(isometric + Self.eccentricity * atanh(Self.eccentricity * sin(lat))))
    }
    let lon = origin.lon + (atan2(fromApex.x, fromApex.y) / cone).inDegrees
    return LonLat(lon: lon.remainder(dividingBy: 360), lat: lat.inDegrees)
  }

  private static func isometric(_ degrees: Double) -> Double {
    let sine = sin(degrees.inRadians)
    return atanh(sine) - eccentricity * atanh(eccentricity * sine)
  }
}

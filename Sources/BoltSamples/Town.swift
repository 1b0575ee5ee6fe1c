import BoltBase
import Glibc

/// A made-up town without end: winding streets, numbered avenues, houses and hydrants. Positions are meters east
/// and south of its corner. Any part can be asked for alone, and always comes out the same.
package struct Town: Sendable {
  /// Where nothing is built: each is an oval within its rectangle.
  var lake: Rect?, park: Rect?
  /// Meters of street for each house.
  var frontage = 21.0
  /// In meters: how far from even steps a road's points may lie. With none, many blocks are drawn just alike.
  var unevenness = 0.0

  /// From one avenue to the next, and one street to the next.
  static let block = Point(190, 133)
  private static let origin = LonLat(lon: -123.42, lat: 45.31)
  /// Nothing stands farther than this from its road.
  private static let roadReach = 60.0
  /// Between the points of a road's line.
  private static let roadStep = 20.0
  private static let roadClearanceFromLake = 12.0

  /// The town is laid out on a Mercator map that is true to scale at its corner.
  package static func place(of point: Point) -> LonLat {
    let radians = Double.pi / 180
    let radius = LonLat.equatorRadius * cos(origin.lat * radians)
    let northing = asinh(tan(origin.lat * radians)) - point.y / radius
    return LonLat(lon: origin.lon + point.x / radius / radians, lat: atan(sinh(northing)) / radians)
  }

  func roads(near area: Rect) -> [Road] {
    func indices(from low: Double, to high: Double, spacing: Double) -> [Int] {
      ((low / spacing).whole - 1...(high / spacing).whole).filter { $0 >= 0 }
    }
    let streets = indices(from: area.y0, to: area.y1, spacing: Self.block.y).map(Road.street)
    let avenues = indices(from: area.x0, to: area.x1, spacing: Self.block.x).map(Road.avenue)
    return streets + avenues
  }

  /// The roads whose houses or hydrants may stand in an area.
  func roads(serving area: Rect) -> [Road] { roads(near: area.grown(by: Self.roadReach)) }

  /// A road's pieces near an area, broken where it meets the lake.
  func lines(of road: Road, near area: Rect) -> [[Point]] {
    let stepsPastEdge = 2
    let low = road.isAvenue ? area.y0 : area.x0
    let high = road.isAvenue ? area.y1 : area.x1
    let first = (low / Self.roadStep).whole - stepsPastEdge
    let last = (high / Self.roadStep).whole + stepsPastEdge
    let steps = (first...last).map {
      Double($0) * Self.roadStep + unevenness * (2 * Self.luck(road.isAvenue ? 1 : 0, road.index, $0) - 1)
    }
    // As in a GIS layer, roads that meet have a vertex in common.
    let junctions = roads(near: area.grown(by: Self.roadReach)).filter(road.crosses).map(road.meeting)
    let inReach = junctions.filter { steps[0] < $0 && $0 < steps[steps.count - 1] }
    let points = (steps + inReach).sorted().map(road.point)
    let pieces = points.split { Self.isIn(lake, $0, margin: Self.roadClearanceFromLake) }
    return pieces.filter { $0.count > 1 }.map(Array.init)
  }

  /// With a slightly rippled edge.
  static func oval(_ box: Rect) -> [Point] {
    stride(from: 0.0, to: 360, by: 8).map { angle in
      let way = Point(degrees: angle)
      let ripple = 0.95 + 0.05 * sin(angle * .pi / 60)
      return box.center + Point(way.x * box.width / 2, way.y * box.height / 2) * ripple
    }
  }

  static func isIn(_ oval: Rect?, _ point: Point, margin: Double) -> Bool {
    guard let oval else { return false }
    let offset = point - oval.center
    let radii = Point(oval.width / 2 + margin, oval.height / 2 + margin)
    return Point(offset.x / radii.x, offset.y / radii.y).length < 1
  }

  /// From 0 to 1, and the same for the same numbers.
  static func luck(_ numbers: Int...) -> Double {
    var fingerprint = Fingerprint()
    for number in numbers { fingerprint.mix(number) }
    let bitsInDouble = 53
    let topBits = fingerprint.value >> (UInt64.bitWidth - bitsInDouble)
    return Double(topBits) / Double(1 << bitsInDouble)
  }
}

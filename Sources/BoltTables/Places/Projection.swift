import BoltBase
import BoltJobs

/// Turns a table's coordinates into longitudes and latitudes. A worker does that, so they are asked for many at a time.
final class Projection {
  private let system: String
  private var places: [Point: LonLat] = [:]

  /// `system` is a code such as EPSG:2263, well-known text, or a PROJ string.
  init(from system: String) { self.system = system }

  func convert(_ points: [Point]) throws {
    let result = try Workers(count: 1).results(of: [ProjectionJob(system: system, points: points)])[0]
    for (point, place) in zip(points, try result.mapError { $0.about(system) }.get()) { places[point] = place }
  }

  /// Of a point that has been converted. Nil where it is no place.
  func place(of point: Point) -> LonLat? { places[point] }
}

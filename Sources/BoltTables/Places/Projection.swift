import BoltBase
import BoltJobs

/// Turns a table's coordinates into longitudes and latitudes. A worker does that, so they are asked for many at a time.
final class Projection {
  private let system: String
  private var places: [Point: LonLat] = [:]

  /// So that no table is too large for a worker.
  private static let pointsInJob = 100_000

  /// `system` is a code such as EPSG:2263, well-known text, or a PROJ string.
  init(from system: String) { self.system = system }

  func convert(_ points: [Point]) throws {
    let jobs = stride(from: 0, to: max(1, points.count), by: Self.pointsInJob).map {
      ProjectionJob(system: system, points: Array(points.dropFirst($0).prefix(Self.pointsInJob)))
    }
    try Workers(count: 1).run(jobs) { index, result in
      for (point, place) in zip(jobs[index].points, try result.mapError { $0.about(system) }.get()) {
        places[point] = place
      }
    }
  }

  /// Of a point that has been converted. Nil where it is no place.
  func place(of point: Point) -> LonLat? { places[point] }
}

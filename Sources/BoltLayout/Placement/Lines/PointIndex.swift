import BoltBase

/// Points in order from left to right. Matching asks for the nearest one millions of times, and this answers
/// without hashing or allocating, as a `SpatialGrid` could not.
struct PointIndex {
  private let entries: [(point: Point, position: Int)]

  init(_ points: [Point]) { entries = zip(points, 0...).map { ($0, $1) }.sorted { $0.point.x < $1.point.x } }

  /// By their positions in the given list.
  func points(in box: Rect) -> [Int] {
    entries[first(from: box.x0)..<first(from: box.x1.nextUp)].compactMap {
      box.y0 <= $0.point.y && $0.point.y <= box.y1 ? $0.position : nil
    }
  }

  func nearest(to point: Point, within reach: Double) -> Int? {
    var best: (position: Int?, distance: Double) = (nil, reach)
    for entry in entries[first(from: point.x - reach)...] {
      if entry.point.x > point.x + reach { break }
      let distance = entry.point.distance(to: point)
      if distance <= best.distance { best = (entry.position, distance) }
    }
    return best.position
  }

  /// Of the entries at or right of `x`.
  private func first(from x: Double) -> Int {
    var (low, high) = (0, entries.count)
    while low < high {
      let middle = (low + high) / 2
      if entries[middle].point.x < x { low = middle + 1 } else { high = middle }
    }
    return low
  }
}

import BoltBase

/// The segments of many lines, for finding those near a point.
struct SegmentIndex {
  /// The point of a line that is nearest to some other point.
  struct Foot {
    var line: Int
    var segment: Int
    var point: Point
    var distance: Double
    /// The line's direction there.
    var tangent: Point
  }

  private struct Segment {
    var line: Int
    /// Its place within the line.
    var index: Int
    var from: Point
    var to: Point
  }

  private var segments: [Segment] = []
  private var grid: SpatialGrid

  /// Only what lies within `area` can be found. `side`, the size of a bucket, affects only speed.
  init(_ lines: [[Point]], within area: Rect, side: Double) {
    grid = SpatialGrid(side: side)
    for (line, points) in lines.enumerated() {
      for index in points.indices.dropLast() {
        let from = points[index]
        let to = points[index + 1]
        guard let box = Rect(from.x, from.y, to.x, to.y).intersection(area) else { continue }
        grid.insert(segments.count, at: box)
        segments.append(Segment(line: line, index: index, from: from, to: to))
      }
    }
  }

  /// The nearest point of each line within `reach`, nearest first.
  func feet(of point: Point, within reach: Double) -> [Foot] {
    var feet: [Foot] = []
    for index in grid.items(near: point, within: reach) {
      let segment = segments[index]
      let nearest = point.nearest(onSegmentFrom: segment.from, to: segment.to)
      let distance = nearest.distance(to: point)
      guard distance <= reach else { continue }
      let foot = Foot(
        line: segment.line, segment: segment.index, point: nearest, distance: distance,
        tangent: (segment.to - segment.from).unit)
      // The grid gives segments in rising order, so those of one line come together.
      if feet.last?.line != foot.line {
        feet.append(foot)
      } else if distance < feet[feet.count - 1].distance {
        feet[feet.count - 1] = foot
      }
    }
    return feet.sorted { ($0.distance, $0.line) < ($1.distance, $1.line) }
  }

  /// The lines that a straight path crosses, with where.
  func crossings(from start: Point, to end: Point) -> [(line: Int, point: Point)] {
    grid.items(near: Rect(start.x, start.y, end.x, end.y)).compactMap { index in
      let segment = segments[index]
      return crossing(start, end, segment.from, segment.to).map { (segment.line, $0) }
    }
  }
}

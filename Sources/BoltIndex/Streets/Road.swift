import BoltCore

/// A stretch of road on a page.
struct Road {
  var points: [Point]
  var width: Double
  var name: StreetName?
  /// Zero under its own label, and more for each junction and sheet edge that the name was carried across.
  var doubt = 0.0
  /// No line was found under the label, so its baseline stands in for one.
  var isGuessed = false

  func moved(by transform: Transform) -> Road {
    var road = self
    (road.points, road.width) = (points.map { transform($0) }, width * transform.scale)
    return road
  }

  /// Each end, with the direction in which the road runs out there.
  var ends: [(point: Point, outward: Point)] {
    [points, points.reversed()].map { line in
      (line[0], (line[0] - (line.first { $0.distance(to: line[0]) > 6 } ?? line[line.count - 1])).unit)
    }
  }
}

/// The segments of many lines, for finding those near a point.
struct SegmentIndex {
  struct Foot {
    var line: Int, segment: Int, point: Point, distance: Double, tangent: Point
  }

  private(set) var segments: [(line: Int, index: Int, from: Point, to: Point)] = []
  private var grid: SpatialGrid

  /// Only what lies within `area` can be found.
  init(_ lines: [[Point]], within area: Rect, side: Double) {
    grid = SpatialGrid(side: side)
    for (line, points) in lines.enumerated() {
      for index in points.indices.dropLast() {
        let (from, to) = (points[index], points[index + 1])
        guard let box = Rect(from.x, from.y, to.x, to.y).intersection(area) else { continue }
        grid.insert(segments.count, at: box)
        segments.append((line, index, from, to))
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
      crossing(start, end, segments[index].from, segments[index].to).map { (segments[index].line, $0) }
    }
  }
}

/// The point of a line that is nearest to some other point.
package struct LineFoot {
  package let point: Point
  /// From the line's start.
  package let along: Double
  /// From the other point.
  package let distance: Double
}

/// Points as a line that runs through them. It must have at least one.
extension [Point] {
  package var length: Double { zip(self, dropFirst()).reduce(0) { $0 + $1.0.distance(to: $1.1) } }

  /// Before its start or past its end, that end.
  package func point(at along: Double) -> Point {
    var rest = Swift.max(0, along)
    for (from, to) in zip(self, dropFirst()) {
      let length = from.distance(to: to)
      if rest < length { return from + (to - from) * (rest / length) }
      rest -= length
    }
    return self[count - 1]
  }

  /// The line between two distances from its start. It runs backward if `end` comes first.
  package func part(from start: Double, to end: Double) -> [Point] {
    guard start <= end else { return part(from: end, to: start).reversed() }
    var part = [point(at: start)]
    var along = 0.0
    for (from, to) in zip(self, dropFirst()) {
      along += from.distance(to: to)
      if along > start, along < end { part.append(to) }
    }
    return part + [point(at: end)]
  }

  /// The way that it runs between two distances from its start, one unit long.
  package func heading(from start: Double, to end: Double) -> Point { (point(at: end) - point(at: start)).unit }

  package func foot(of point: Point) -> LineFoot {
    var best = LineFoot(point: self[0], along: 0, distance: point.distance(to: self[0]))
    var along = 0.0
    for (from, to) in zip(self, dropFirst()) {
      let nearest = point.nearest(onSegmentFrom: from, to: to)
      let distance = point.distance(to: nearest)
      if distance < best.distance {
        best = LineFoot(point: nearest, along: along + from.distance(to: nearest), distance: distance)
      }
      along += from.distance(to: to)
    }
    return best
  }

  /// The runs of it that lie within `frame` and outside all `holes`.
  package func clipped(to frame: Rect, without holes: [Rect] = []) -> [[Point]] {
    if holes.isEmpty, allSatisfy(frame.contains) { return [self] }
    let borders = ([frame] + holes).flatMap { zip($0.corners, $0.corners[1...] + $0.corners[..<1]) }
    var runs: [[Point]] = []
    var isInside = false
    for (from, to) in zip(self, dropFirst()) {
      let cuts = borders.compactMap { crossing(from, to, $0.0, $0.1) }
      let stops = [from] + cuts.sorted { $0.distance(to: from) < $1.distance(to: from) } + [to]
      for (start, end) in zip(stops, stops.dropFirst()) where start != end {
        let middle = (start + end) * 0.5
        let wasInside = isInside
        isInside = frame.contains(middle) && !holes.contains { $0.contains(middle) }
        guard isInside else { continue }
        if wasInside { runs[runs.count - 1].append(end) } else { runs.append([start, end]) }
      }
    }
    return runs
  }
}

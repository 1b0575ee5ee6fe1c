import BoltBase

/// Finds the line around a pictured map, which may lie askew.
package enum Neatline {
  /// In pixels a point: enough to see a hairline, on paper of any size.
  static func scale(for page: Rect) -> Double { min(1.5, 3000 / max(1, page.width, page.height)) }

  /// One of its four lines: how far it lies from the page's edge at the middle, and how that grows along the edge.
  private struct Side {
    let depth: Double, slope: Double
  }

  private static let probes = 48
  /// Shares of the page: the stretch of each edge that is probed, and how deep. A scanner's own border lies outside.
  private static let stretch = 0.25...0.75, depths = 0.006...0.35
  private static let leastShare = 0.85
  /// Up to 3°.
  private static let slopes = stride(from: -0.052, through: 0.052, by: 0.001)
  /// As for a frame that is drawn: shares of the page's area.
  private static let areas = 0.4...0.96

  /// In points: the box through the middle of each line. Nil if there are not four.
  package static func find(in raster: Raster) -> Rect? {
    let (width, height) = (Double(raster.width), Double(raster.height))
    let corners = raster.bounds.corners
    let sides = (0..<4).map {
      self.sides(from: corners[$0], to: corners[($0 + 1) % 4], across: $0 % 2 == 0 ? height : width, in: raster)
    }
    // A border around the whole page is passed over for the next line in.
    for skipped in 0...1 {
      let chosen = sides.compactMap { $0.dropFirst(skipped).first }
      guard chosen.count == 4, chosen.allSatisfy({ abs($0.slope - chosen[0].slope) < 0.008 }) else { return nil }
      let box = Rect(chosen[3].depth, chosen[0].depth, width - chosen[1].depth, height - chosen[2].depth)
      if areas.contains(box.area / raster.bounds.area) {
        return Transform(1 / raster.scale, 0, 0, 1 / raster.scale, 0, 0)(box)
      }
    }
    return nil
  }

  /// The lines along one edge of the page, the outermost first.
  private static func sides(from start: Point, to end: Point, across: Double, in raster: Raster) -> [Side] {
    let (along, length) = ((end - start).unit, start.distance(to: end))
    let inward = along.normal * -1
    let range = (depths.lowerBound * across).whole..<(depths.upperBound * across).whole
    let probed = (0..<probes).map { probe in
      let share = stretch.lowerBound + (stretch.upperBound - stretch.lowerBound) * Double(probe) / Double(probes - 1)
      let grays = (0..<range.upperBound + 3).map {
        raster.gray(at: start + along * (share * length) + inward * Double($0))
      }
      // Where it turns darker, going in. The map's own colors may follow.
      let edges = range.filter { $0 > 1 && grays[$0 - 2] - grays[$0] > 45 && grays[$0] <= grays[$0 + 1] + 10 }
      return (offset: (share - 0.5) * length, edges: edges)
    }
    var found: [(side: Side, count: Int)] = []
    for slope in slopes {
      let votes = probed.flatMap { offset, edges in
        Set(edges.flatMap { edge in [-0.5, 0.5].map { (Double(edge) - slope * offset + $0).rounded().whole } })
      }
      for (depth, count) in votes.tally where Double(count) >= leastShare * Double(probes) {
        found.append((Side(depth: Double(depth), slope: slope), count))
      }
    }
    let strongestFirst = found.sorted {
      ($1.count, abs($0.side.slope), $0.side.depth) < ($0.count, abs($1.side.slope), $1.side.depth)
    }
    return strongestFirst.map(\.side).reduce(into: [Side]()) { kept, side in
      if !kept.contains(where: { abs($0.depth - side.depth) < 4 }) { kept.append(side) }
    }.sorted { $0.depth < $1.depth }
  }
}

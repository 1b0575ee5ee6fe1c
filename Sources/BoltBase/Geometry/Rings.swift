/// Closed lines as the area that they bound by the even-odd rule, so that a ring within another is a courtyard.
extension [[Point]] {
  package var bounds: Rect {
    var bounds = Rect(enclosing: first ?? [])
    for ring in dropFirst() { for point in ring { bounds.include(point) } }
    return bounds
  }

  package func enclose(_ point: Point) -> Bool { !count { point.isInside($0) }.isMultiple(of: 2) }

  /// The middle of its bounds where that lies in the area, and otherwise the middle of its widest part at that height.
  package var interiorPoint: Point {
    let center = bounds.center
    guard !enclose(center) else { return center }
    var crossings: [Double] = []
    for ring in self {
      for (from, to) in zip(ring, ring.dropFirst() + ring.prefix(1)) where (from.y > center.y) != (to.y > center.y) {
        crossings.append(from.x + (to.x - from.x) * (center.y - from.y) / (to.y - from.y))
      }
    }
    crossings.sort()
    let widest = stride(from: 1, to: crossings.count, by: 2).least { crossings[$0 - 1] - crossings[$0] }
    return widest.map { Point((crossings[$0 - 1] + crossings[$0]) / 2, center.y) } ?? center
  }
}

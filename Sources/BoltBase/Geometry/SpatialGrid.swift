/// Finds what lies near a place without comparing everything with everything.
package struct SpatialGrid: Sendable {
  private let side: Double
  private var buckets: [Int: [Int]] = [:]
  /// Items that span too many buckets to enter in each.
  private var sprawling: [Int] = []
  private static let mostBuckets = 4096.0
  /// Spreads columns apart, so that a column and a row make one key. Two buckets that share a key only cost time.
  private static let columnStride = 2_147_483_629

  package init(side: Double) { self.side = side > 0 && side.isFinite ? side : 1 }

  package init(side: Double, boxes: [Rect]) {
    self.init(side: side)
    for (item, box) in boxes.enumerated() { insert(item, at: box) }
  }

  package mutating func insert(_ item: Int, at box: Rect) {
    guard let keys = keys(of: box) else { return sprawling.append(item) }
    for key in keys { buckets[key, default: []].append(item) }
  }

  /// Every item whose box may touch `box`, once each, in rising order.
  package func items(near box: Rect) -> [Int] {
    var found = sprawling
    for key in keys(of: box) ?? Array(buckets.keys) {
      if let items = buckets[key] { found += items }
    }
    found.sort()
    var previous = -1
    return found.filter { item in
      defer { previous = item }
      return item != previous
    }
  }

  package func items(near point: Point, within reach: Double) -> [Int] {
    items(near: Rect(around: point, width: 2 * reach, height: 2 * reach))
  }

  private func keys(of box: Rect) -> [Int]? {
    guard (box.width / side + 1) * (box.height / side + 1) <= Self.mostBuckets else { return nil }
    var keys: [Int] = []
    for column in (box.x0 / side).whole...(box.x1 / side).whole {
      for row in (box.y0 / side).whole...(box.y1 / side).whole { keys.append(column &* Self.columnStride &+ row) }
    }
    return keys
  }
}

import BoltBase

/// A short way around some points and back: along a Hilbert curve, improved by 2-opt.
package enum Tour {
  /// Only stops this near each other on the curve are exchanged, so that the time grows as their number does.
  private static let reach = 64
  private static let mostPasses = 10
  private static let cellsAcross = 1 << 14

  /// The points' positions, in the order in which to visit them.
  package static func order(of points: [Point]) -> [Int] {
    guard let first = points.first else { return [] }
    let box = points.reduce(Rect(around: first, side: 1)) { $0.union(Rect(around: $1, side: 0)) }
    let scale = Double(cellsAcross - 1) / max(box.width, box.height)
    let keys = points.map { hilbertIndex((($0.x - box.x0) * scale).whole, (($0.y - box.y0) * scale).whole) }
    var order = Array(points.indices).sorted { (keys[$0], $0) < (keys[$1], $1) }
    for _ in 0..<mostPasses {
      guard shorten(&order, among: points) else { break }
    }
    return order
  }

  /// One pass of 2-opt. False if it found nothing.
  private static func shorten(_ order: inout [Int], among points: [Point]) -> Bool {
    var isShorter = false
    for start in order.indices {
      for end in stride(from: start + 2, to: min(order.count, start + reach), by: 1) {
        let (a, b) = (points[order[start]], points[order[start + 1]])
        let (c, d) = (points[order[end]], points[order[(end + 1) % order.count]])
        guard a.distance(to: c) + b.distance(to: d) < a.distance(to: b) + c.distance(to: d) - 1e-6 else { continue }
        order[(start + 1)...end].reverse()
        isShorter = true
      }
    }
    return isShorter
  }

  private static func hilbertIndex(_ column: Int, _ row: Int) -> Int {
    var (x, y, index) = (column, row, 0)
    var half = cellsAcross / 2
    while half > 0 {
      let (right, lower) = (x & half > 0 ? 1 : 0, y & half > 0 ? 1 : 0)
      index += half * half * ((3 * right) ^ lower)
      if lower == 0 { (x, y) = right == 1 ? (cellsAcross - 1 - y, cellsAcross - 1 - x) : (y, x) }
      half /= 2
    }
    return index
  }
}

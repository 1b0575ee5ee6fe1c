import BoltBase
import BoltJobs

/// A crowded part of a cell at a larger scale.
struct Plate {
  /// In meters.
  let ground: Rect
  let layout: MapLayout
  /// The ids of the houses for which the cell has no room, and this has.
  let solved: Set<Int>

  /// How many times larger a plate is drawn, in the order of trying. The first that prints all that is left is taken.
  private static let enlargements = [2, 1.5, 3, 4, 6]
  /// In points: a house this near a plate's edge may have no room for its label there.
  private static let edge = 24.0
  private static let mostInCell = 26

  /// Each in turn prints as many as it can of the houses that are still without a label, which leaves few plates.
  /// `layOut` is given a plate's ground and the houses that it is for.
  static func cover(_ unplaced: [Int: Point], within cell: Rect, frame: Rect, layOut: (Rect, Set<Int>) -> MapLayout)
    -> [Plate]
  {
    var left = unplaced
    var plates: [Plate] = []
    while !left.isEmpty, plates.count < mostInCell {
      var best: Plate?
      var tried = Set<Int>()
      for enlargement in enlargements where best?.solved.count != left.count {
        let size = Point(cell.width, cell.height) * (1 / enlargement)
        let (ground, ids) = busiestWindow(among: left, size: size, margin: edge * size.x / frame.width, within: cell)
        guard ids.count > best?.solved.count ?? 0 else { continue }
        let layout = layOut(ground, ids)
        let solved = ids.subtracting(layout.unplaced.map(\.id))
        tried = ids
        if solved.count > best?.solved.count ?? 0 { best = Plate(ground: ground, layout: layout, solved: solved) }
      }
      // Where no scale helps, as with many numbers on one point, the cell lists them.
      for id in best?.solved ?? tried { left[id] = nil }
      if let best { plates.append(best) }
    }
    return plates.sorted { ($0.ground.y0, $0.ground.x0) < ($1.ground.y0, $1.ground.x0) }
  }

  /// The window that holds the most of some points, centered on those.
  static func busiestWindow(among points: [Int: Point], size: Point, margin: Double, within cell: Rect) -> (
    ground: Rect, ids: Set<Int>
  ) {
    let inner = size - Point(2 * margin, 2 * margin)
    let fromTop = points.sorted { ($0.value.y, $0.key) < ($1.value.y, $1.key) }
    var most = fromTop[..<1]
    for left in points.values.map(\.x).distinct.sorted().sample(100) {
      let strip = fromTop.filter { (left...left + inner.x).contains($0.value.x) }
      var first = 0
      for last in strip.indices {
        while strip[last].value.y - strip[first].value.y > inner.y { first += 1 }
        if last - first + 1 > most.count { most = strip[first...last] }
      }
    }
    return (Rect(enclosing: most.map(\.value)).window(width: size.x, height: size.y, on: cell), Set(most.map(\.key)))
  }
}

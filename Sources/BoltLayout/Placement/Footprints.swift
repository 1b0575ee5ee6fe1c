import BoltBase

/// The boxes that the maps cover in a measured plane, and what follows from them: which lie side by side, and which
/// show a part of another in more detail.
struct Footprints: Sendable {
  struct Footprint: Sendable {
    let box: Rect
    /// The plane's units for each point of the page.
    let scale: Double
  }

  /// By sheet.
  private(set) var all: [Int: Footprint] = [:]
  private var nearby = SpatialGrid(side: 1)

  /// Sheets are of one level unless one's scale is this many times the other's.
  private static let nextLevel = 1.5
  /// As shares of the smaller sheet: the gap that may lie between neighbors, and how much of a side they must share.
  private static let widestGap = 0.2, sharedSide = 0.5
  /// As a share of their mean size: sheets whose middles are nearer than this lie on one another.
  private static let shortestStep = 0.3

  init(of maps: [Int] = [], among sheets: [Sheet] = [], in plane: MeasuredPlane? = nil) {
    for sheet in maps {
      guard let frame = sheets[sheet].firstPage?.frame, let placement = plane?.placement(of: sheets[sheet]) else {
        continue
      }
      all[sheet] = Footprint(box: placement(frame), scale: placement.scale)
    }
    nearby = SpatialGrid(side: all.values.map(\.box.width).median ?? 1)
    for (sheet, footprint) in all { nearby.insert(sheet, at: footprint.box) }
  }

  func areOfOneLevel(_ first: Int, _ second: Int) -> Bool {
    guard let one = all[first]?.scale, let other = all[second]?.scale else { return false }
    return max(one / other, other / one) < Self.nextLevel
  }

  /// The sheets of a coarser level that show this one's middle.
  func holders(of sheet: Int) -> [Int] {
    guard let own = all[sheet] else { return [] }
    return sheets(showing: own.box.center).filter { all[$0]?.scale ?? 0 >= Self.nextLevel * own.scale }
  }

  func sheets(showing point: Point) -> [Int] {
    nearby.items(near: point, within: 0).filter { all[$0]?.box.contains(point) == true }
  }

  func sheets(touching sheet: Int) -> [Int] {
    guard let own = all[sheet]?.box else { return [] }
    return nearby.items(near: own).filter { $0 != sheet && all[$0]?.box.touches(own) == true }
  }

  /// Those that are no detail of another. A coarse sheet with no other of its level is a key map, and does not count.
  var outermost: [Int] {
    let scales = all.values.map(\.scale).sorted(by: >)
    let keyScale = scales.count > 2 && scales[0] >= Self.nextLevel * scales[1] ? scales[0] : nil
    let keyMap = all.first { $0.value.scale == keyScale }?.key
    let inner = all.keys.filter { $0 != keyMap }
    let outermost = inner.filter { holders(of: $0).allSatisfy { $0 == keyMap } }
    return outermost.sorted()
  }

  /// In each direction, the sheets that `isPeer` accepts, the one most squarely there first.
  func neighbors(of sheet: Int, where isPeer: (Int) -> Bool) -> [Direction: [Int]] {
    guard let own = all[sheet]?.box else { return [:] }
    let around = nearby.items(near: own.grown(by: Self.widestGap * max(own.width, own.height)))
    let sightings = around.filter { $0 != sheet && isPeer($0) }.compactMap { other in
      all[other].flatMap { Self.sighting(of: $0.box, from: own) }.map { (sheet: other, sighting: $0) }
    }
    return Dictionary(grouping: sightings, by: \.sighting.direction).mapValues { found in
      found.sorted { $0.sighting.distance < $1.sighting.distance }.map(\.sheet)
    }
  }

  /// Nil for a box that lies apart, or on top. The distance is in sheets, with a step aside counting double.
  private static func sighting(of other: Rect, from own: Rect) -> (direction: Direction, distance: Double)? {
    let step = other.center - own.center
    let across = Span(step: step.x, sizes: (own.width, other.width))
    let down = Span(step: step.y, sizes: (own.height, other.height))
    guard min(across.overlap, down.overlap) > -widestGap, max(across.apart, down.apart) > shortestStep else {
      return nil
    }
    let isSide = max(across.overlap, down.overlap) >= sharedSide
    let isAcross = across.overlap < down.overlap
    guard !isSide || min(across.overlap, down.overlap) < 1 - shortestStep else { return nil }
    let columns = isSide && !isAcross ? 0 : across.sign
    let rows = isSide && isAcross ? 0 : down.sign
    let distance = (columns == 0 ? 2 : 1) * across.apart + (rows == 0 ? 2 : 1) * down.apart
    return Direction.allCases.first { $0.step == (columns, rows) }.map { ($0, distance) }
  }

  /// How two boxes lie along one axis.
  private struct Span {
    let sign: Int
    /// Of their middles, as a share of their mean size.
    let apart: Double
    /// As a share of the smaller; negative for a gap.
    let overlap: Double

    init(step: Double, sizes: (Double, Double)) {
      let mean = (sizes.0 + sizes.1) / 2
      sign = step < 0 ? -1 : 1
      apart = abs(step) / mean
      overlap = (mean - abs(step)) / min(sizes.0, sizes.1)
    }
  }
}

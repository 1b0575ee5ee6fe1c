import BoltBase

/// Components of one color in a row: a number, a word or a few.
struct Phrase {
  private(set) var components: [Component]
  private var hull: [Point]
  /// Of its largest letters, in pixels.
  private(set) var size: Double

  /// In sizes. Two 1s may stand this far apart, and so may two words.
  private static let widestGap = 0.62
  /// With the tails of its letters.
  private static let thickest = 1.42
  /// A component that is smaller than this share of its neighbors is a hyphen or a dot, and paler for that.
  private static let smallShare = 0.55
  private static let mostGrayDifference = 55.0, mostTintDifference = 32.0
  private static let mostComponents = 60
  /// A tint below this does not tell lettering from the lines around it.
  static let faintTint = 15.0

  private init(_ component: Component) { (components, hull, size) = ([component], component.hull, component.size) }

  /// Joins the nearest first, since letters stand closer to each other than to any other label.
  static func all(among components: [Component]) -> [Phrase] {
    var phrases: [Phrase?] = components.map(Phrase.init)
    var owners = Array(components.indices)
    func owner(of component: Int) -> Int {
      var index = component
      while owners[index] != index { index = owners[index] }
      return index
    }
    for (first, second, _) in links(among: components) {
      let (own, other) = (owner(of: first), owner(of: second))
      guard own != other, let joined = phrases[other].flatMap({ phrases[own]?.joined(with: $0) }) else { continue }
      (phrases[own], phrases[other], owners[other]) = (joined, nil, own)
    }
    return phrases.compactMap { $0 }.filter { Component.letterSizes.contains($0.size) }
  }

  private static func links(among components: [Component]) -> [(Int, Int, gap: Double)] {
    let grid = SpatialGrid(side: 48, boxes: components.map(\.box))
    var links: [(Int, Int, gap: Double)] = []
    for (index, component) in components.enumerated() where Component.letterSizes.contains(component.size) {
      let reach = component.box.grown(by: widestGap * component.size)
      for near in grid.items(near: reach) where (components[near].size, near) < (component.size, index) {
        let other = components[near]
        let isSmall = other.size < smallShare * component.size
        let paler = other.gray - component.gray
        guard reach.touches(other.box), abs(paler) < mostGrayDifference * (isSmall ? 1.6 : 1),
          other.tint.distance(to: component.tint) < mostTintDifference * (isSmall ? 1.5 : 1)
        else { continue }
        let gap = component.gap(to: other) / component.size
        // A speck may lie near a label, but a hyphen or a dot lies close.
        if gap < widestGap * (isSmall ? 0.75 : 1) { links.append((index, near, gap)) }
      }
    }
    return links.sorted { $0.gap < $1.gap }
  }

  private func joined(with other: Phrase) -> Phrase? {
    var both = self
    both.components += other.components
    both.hull = (hull + other.hull).convexHull
    both.size = max(size, other.size)
    guard both.components.count <= Self.mostComponents else { return nil }
    let thickness = both.thickness
    // Two rows are each far thinner than both together.
    let rows = [self, other].filter { $0.letters.count > 1 }.map(\.thickness)
    let isOneRow = thickness < Self.thickest * both.size && thickness < 1.75 * (rows.max() ?? .infinity)
    return isOneRow ? both : nil
  }

  /// Without the hyphens and dots.
  var letters: [Component] { components.filter { $0.size >= Self.smallShare * size } }
  var gray: Double { letters.map(\.gray).median ?? 0 }
  var tint: Point { letters.map(\.tint).mean }

  private var thickness: Double { box(along: baseline(around: hull.longAxis)).height }

  /// Running one way or the other.
  var baseline: Baseline { baseline(around: axis) }

  /// The one that fits it most closely. Only a long phrase is taken to bend, and only if that fits much better.
  private func baseline(around axis: Point) -> Baseline {
    let straight = Baseline(direction: axis)
    let box = hull.box(along: axis)
    guard box.width > 3.5 * size, box.height > 1.1 * size, case let centers = letters.map(\.box.center),
      centers.count >= 4,
      let first = centers.least(by: { $0.dot(axis) }), let last = centers.least(by: { -$0.dot(axis) })
    else { return straight }
    let direction = (last - first).unit
    let (middle, half) = ((first + last).dot(direction) / 2, first.distance(to: last) / 2)
    // The least-squares parabola through both ends.
    var (sum, weight) = (0.0, 1e-9)
    for center in centers {
      let along = center.dot(direction) - middle
      let form = along * along - half * half
      sum += form * (center - first).dot(direction.normal)
      weight += form * form
    }
    let bent = Baseline(direction: direction, bend: sum / weight, middle: middle)
    let isGentle = abs(2 * bent.bend * half) < 0.6
    return isGentle && self.box(along: bent).height < 0.85 * box.height ? bent : straight
  }

  /// Level for a single letter, which could be at any turn.
  private var axis: Point {
    let centers = letters.map(\.box.center)
    let long = hull.longAxis
    guard hull.box(along: long).width < 2.2 * size else { return long }
    guard let first = centers.first, let farthest = centers.least(by: { -$0.distance(to: first) }), farthest != first
    else { return hull.box(along: long).width > 1.1 * size ? long : Point(1, 0) }
    let degrees = (farthest - first).degrees
    return stride(from: -16.0, through: 16, by: 2).map { Point(degrees: degrees + $0) }.least {
      hull.box(along: $0).height
    } ?? long
  }

  var pageBox: Rect { Rect(enclosing: hull) }

  func overlaps(_ other: Phrase) -> Bool {
    pageBox.touches(other.pageBox) && other.letters.contains { $0.box.center.isInside(hull) }
  }

  /// Whether all of the other lies in it, unless it is so much larger that a line must have joined in.
  func holds(_ other: Phrase) -> Bool {
    size < 1.3 * other.size && other.letters.allSatisfy { $0.box.center.isInside(hull) }
  }

  func box(along baseline: Baseline) -> Rect {
    baseline.box(of: baseline.bend == 0 ? hull : components.flatMap(\.hull))
  }
}

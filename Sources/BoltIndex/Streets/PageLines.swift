import BoltCore
import BoltModel

/// A page's stroked lines, for finding the ones that a label is set on.
struct PageLines {
  /// A point on a label's spine, with the direction in which the text runs there.
  private struct Sample {
    var point: Point
    var direction: Point
  }

  /// A foot's `line` is a position in these.
  let strokes: [Stroke]
  private let index: SegmentIndex

  /// In points: how far outside the frame lines are still looked for.
  private static let overhang = 100.0
  /// Where a label is compared with the lines, as shares of its length.
  private static let sampledShares = [0.1, 0.3, 0.5, 0.7, 0.9]
  /// In font sizes: how far from a line's edge the middle of its label may lie.
  private static let labelReach = 1.3
  /// In points: the most that a line's own width adds to that reach.
  private static let widestHalfLine = 10.0
  /// The cosine of the widest angle between a label and its line, about 23°.
  private static let parallel = 0.92
  /// In points: lines whose distances differ by less are drawn one over the other.
  private static let coincident = 0.3
  /// In font sizes: a line nearer than this runs through the letters.
  private static let halfLetter = 0.45
  /// A label is midway between two lines if the farther is less than this many times as far as the nearer.
  private static let midwayRatio = 1.5

  init(_ strokes: [Stroke], frame: Rect) {
    self.strokes = strokes.filter { $0.points.count > 1 }
    index = SegmentIndex(self.strokes.map(\.points), within: frame.grown(by: Self.overhang), side: 48)
  }

  func style(at foot: SegmentIndex.Foot) -> UInt64 { strokes[foot.line].style }

  func strokes(near point: Point, within reach: Double) -> [Stroke] {
    index.feet(of: point, within: reach).map { strokes[$0.line] }
  }

  /// The strokes that a label follows most closely: a road's casing and its fill are two.
  func feet(under label: Label) -> [SegmentIndex.Foot] {
    guard label.spine.count > 1 else { return [] }
    let samples = Self.sampledShares.map { Self.sample(label.spine, at: $0) }
    let feetOfSamples = samples.map { parallelFeet(of: $0, fontSize: label.size) }
    let misses = feetOfSamples.count(where: \.isEmpty)
    let middle = samples.count / 2
    let feet = feetOfSamples[middle]
    guard misses <= 1, let nearest = feet.first else { return [] }
    if isMidway(samples[middle].point, between: nearest, and: feet, fontSize: label.size) { return [] }
    return feet.filter { $0.distance < nearest.distance + Self.coincident }
  }

  private static func sample(_ spine: [Point], at share: Double) -> Sample {
    let position = share * Double(spine.count - 1)
    let from = spine[Int(position)]
    let step = spine[Int(position) + 1] - from
    return Sample(point: from + step * (position - position.rounded(.down)), direction: step.unit)
  }

  private func parallelFeet(of sample: Sample, fontSize: Double) -> [SegmentIndex.Foot] {
    let reach = Self.labelReach * fontSize
    return index.feet(of: sample.point, within: reach + Self.widestHalfLine).filter { foot in
      let isParallel = abs(foot.tangent.dot(sample.direction)) > Self.parallel
      return isParallel && foot.distance < reach + strokes[foot.line].width / 2
    }
  }

  /// Midway between two thin lines, a label lies between lot lines or curbs, and neither is its road.
  private func isMidway(
    _ point: Point, between nearest: SegmentIndex.Foot, and others: [SegmentIndex.Foot], fontSize: Double
  ) -> Bool {
    let isClearOfNearest = nearest.distance > max(Self.halfLetter * fontSize, strokes[nearest.line].width / 2)
    guard isClearOfNearest else { return false }
    return others.contains { other in
      let isOpposite = (other.point - point).dot(nearest.point - point) < 0
      return isOpposite && other.distance < Self.midwayRatio * nearest.distance
    }
  }
}

import BoltBase
import BoltJobs

/// A page's stroked lines, for finding the ones that a label is set on.
struct PageLines {
  /// A point on a label's spine, with the direction in which the text runs there.
  private struct Sample {
    var point: Point
    var direction: Point
  }

  /// A foot's `line` is a position in these.
  let strokes: [Stroke]
  let frame: Rect
  let index: SegmentIndex

  /// In points: how far outside the frame lines are still looked for.
  private static let overhang = 100.0
  /// Where a label is compared with the lines, as shares of its length.
  private static let sampledShares = [0.1, 0.3, 0.5, 0.7, 0.9]
  /// In font sizes: how far from a line's edge the middle of its label may lie.
  private static let labelReach = 1.3
  /// In font sizes: how far from a label's middle the edge of its street may lie, and a line that runs under it.
  private static let flankReach = 2.2, underLetters = 0.2
  /// In points: the most that a line's own width adds to that reach.
  private static let widestHalfLine = 10.0
  /// The cosine of the widest angle between a label and its line, about 23°.
  static let parallel = 0.92
  /// A loop whose box is this like the frame is the map's border.
  private static let likeFrame = 0.95

  init(_ strokes: [Stroke], frame: Rect) {
    self.strokes = strokes.filter { stroke in
      stroke.points.count > 1 && !(stroke.isLoop && Rect(enclosing: stroke.points).likeness(to: frame) > Self.likeFrame)
    }
    self.frame = frame
    index = SegmentIndex(self.strokes.map(\.points), within: frame.grown(by: Self.overhang), side: 48)
  }

  func style(at foot: SegmentIndex.Foot) -> UInt64 { strokes[foot.line].style }

  func strokes(near point: Point, within reach: Double) -> [Stroke] {
    index.feet(of: point, within: reach).map { strokes[$0.line] }
  }

  func lines(along label: Label) -> LinesAlongLabel {
    guard label.spine.count > 1 else { return LinesAlongLabel() }
    let samples = Self.sampledShares.map { Self.sample(label.spine, at: $0) }
    return LinesAlongLabel(
      center: samples[samples.count / 2].point, fontSize: label.size,
      feetOfSamples: samples.map { parallelFeet(of: $0, fontSize: label.size) })
  }

  /// The styles of the thin lines that run along both sides of a label, where none of them runs under it.
  func styles(flanking label: Label) -> Set<UInt64> {
    guard label.spine.count > 1 else { return [] }
    let middle = Self.sample(label.spine, at: 0.5)
    let beside = index.feet(of: middle.point, within: Self.flankReach * label.size).filter {
      abs($0.tangent.dot(middle.direction)) > Self.parallel && strokes[$0.line].isThin(besideLettersOf: label.size)
    }
    let offsets = Dictionary(grouping: beside, by: style).mapValues { feet in
      feet.map { ($0.point - middle.point).dot(middle.direction.normal) / label.size }
    }
    return Set(
      offsets.filter { _, own in
        own.contains { $0 > 0 } && own.contains { $0 < 0 } && own.allSatisfy { abs($0) > Self.underLetters }
      }.keys)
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
}

/// The lines that run along a label, near enough to be named by it.
struct LinesAlongLabel {
  fileprivate var center = Point()
  fileprivate var fontSize = 0.0
  /// For each of some points along it, nearest first.
  fileprivate var feetOfSamples: [[SegmentIndex.Foot]] = [[]]

  /// In points: lines whose distances differ by less are drawn one over the other.
  private static let coincident = 0.3
  /// In font sizes: a line nearer than this runs through the letters.
  private static let halfLetter = 0.45
  /// A label is midway between two lines if the farther is less than this many times as far as the nearer.
  private static let midwayRatio = 1.5

  /// At its middle.
  var all: [SegmentIndex.Foot] { feetOfSamples[feetOfSamples.count / 2] }

  /// Of the page's strokes that count, those that it follows most closely: a road's casing and its fill are two.
  func nearest(among strokes: [Stroke], counting counts: (Stroke) -> Bool = { _ in true }) -> [SegmentIndex.Foot] {
    let misses = feetOfSamples.count { feet in !feet.contains { counts(strokes[$0.line]) } }
    let feet = all.filter { counts(strokes[$0.line]) }
    guard misses <= 1, let nearest = feet.first else { return [] }
    if isMidway(between: nearest, ofWidth: strokes[nearest.line].width, and: feet) { return [] }
    return feet.filter { $0.distance < nearest.distance + Self.coincident }
  }

  /// Midway between two thin lines, a label lies between lot lines or curbs, and neither is its road.
  private func isMidway(between nearest: SegmentIndex.Foot, ofWidth width: Double, and others: [SegmentIndex.Foot])
    -> Bool
  {
    let isClearOfNearest = nearest.distance > max(Self.halfLetter * fontSize, width / 2)
    guard isClearOfNearest else { return false }
    return others.contains { other in
      let isOpposite = (other.point - center).dot(nearest.point - center) < 0
      return isOpposite && other.distance < Self.midwayRatio * nearest.distance
    }
  }
}

extension Stroke {
  /// In points.
  private static let closingGap = 0.5

  var isLoop: Bool { points[0].distance(to: points[points.count - 1]) < Self.closingGap }

  /// As lot lines are. A road is drawn at least as bold as the stems of its name's letters.
  func isThin(besideLettersOf fontSize: Double) -> Bool { width < 0.1 * fontSize }

  /// Its first, middle and last points, rounded: the same for a road's casing and its fill.
  var course: [Int] {
    [points[0], points[points.count / 2], points[points.count - 1]].flatMap { [$0.x.whole, $0.y.whole] }
  }
}

import BoltBase

/// Collects a path, and writes it again with as few straight lines as stay within a tolerance.
struct PathFlattener {
  private enum Step {
    case move(Point)
    case line(Point)
    case curve(Point, Point, Point)
    case close
  }

  /// A path with fewer curves is not worth the trouble.
  private static let fewestCurves = 4
  private static let finestTolerance = 1e-6
  /// The most that a small curve's two handles measure together, in tolerances.
  private static let longestHandles = 60.0
  /// The tolerance is shared between cutting curves into lines and dropping points from those.
  private static let samplingShare = 0.2, thinningShare = 0.8
  private static let mostPiecesOfACurve = 32

  private var steps: [Step] = []
  private var curves = 0

  // These serve one subpath at a time, and are kept for their storage.
  private var samples: [Point] = []
  private var kept: [Bool] = []
  private var spans: [(first: Int, last: Int)] = []

  mutating func move(_ point: Point) { steps.append(.move(point)) }
  mutating func line(_ point: Point) { steps.append(.line(point)) }
  mutating func close() { steps.append(.close) }

  mutating func curve(_ first: Point, _ second: Point, _ end: Point) {
    steps.append(.curve(first, second, end))
    curves += 1
  }

  mutating func clear() {
    steps.removeAll(keepingCapacity: true)
    curves = 0
  }

  /// Whether every part of it is closed, so that it has no ends.
  var isClosed: Bool {
    var isOpen = false
    for step in steps {
      switch step {
      case .move: if isOpen { return false }
      case .line, .curve: isOpen = true
      case .close: isOpen = false
      }
    }
    return !isOpen
  }

  /// True for many small curves, such as the outlines of letters. Long curves are better left as they are.
  func isWorthFlattening(within tolerance: Double) -> Bool {
    guard curves >= Self.fewestCurves, tolerance > Self.finestTolerance, tolerance.isFinite else { return false }
    guard case .move(var current) = steps[0] else { return false }
    var handles = 0.0
    // A path that goes on from a closed part without a move is left alone.
    var isClosed = false
    for step in steps {
      switch step {
      case .move(let point):
        current = point
        isClosed = false
      case .line(let point):
        if isClosed { return false }
        current = point
      case .curve(let first, let second, let end):
        if isClosed { return false }
        handles += abs(first.x - current.x) + abs(first.y - current.y) + abs(end.x - second.x) + abs(end.y - second.y)
        current = end
      case .close: isClosed = true
      }
    }
    return handles < Double(curves) * tolerance * Self.longestHandles
  }

  mutating func write(within tolerance: Double, to output: inout [UInt8]) {
    let numbers = DecimalWriter(resolving: tolerance / 2)
    for step in steps {
      switch step {
      case .move(let point):
        writeSubpath(closed: false, within: tolerance, numbers: numbers, to: &output)
        samples.append(point)
      case .line(let point): samples.append(point)
      case .curve(let first, let second, let end): sample(first, second, end, within: tolerance * Self.samplingShare)
      case .close: writeSubpath(closed: true, within: tolerance, numbers: numbers, to: &output)
      }
    }
    writeSubpath(closed: false, within: tolerance, numbers: numbers, to: &output)
  }

  /// Writes the samples that matter, and clears them all.
  private mutating func writeSubpath(
    closed: Bool, within tolerance: Double, numbers: DecimalWriter, to output: inout [UInt8]
  ) {
    thin(within: tolerance * Self.thinningShare)
    let last = samples.count - 1
    let closingDrawsLastLine = closed && last > 1 && samples[last] == samples[0]
    for index in samples.indices where kept[index] {
      if index == last, closingDrawsLastLine { continue }
      output.append("\n")
      numbers.write(samples[index].x, to: &output)
      numbers.write(samples[index].y, to: &output)
      output.append(index == 0 ? "m" : "l")
    }
    if closed, !samples.isEmpty {
      output.append(" ")
      output.append("h")
    }
    samples.removeAll(keepingCapacity: true)
  }

  private mutating func sample(_ first: Point, _ second: Point, _ end: Point, within tolerance: Double) {
    let start = samples.last ?? first
    // Wang's formula: a cubic curve cut into n equal pieces strays from them by at most 3/4 of its bulge over n².
    let bulge = max((start - first * 2 + second).length, (first - second * 2 + end).length)
    let needed = (0.75 * bulge / tolerance).squareRoot().rounded(.up).whole
    let pieces = min(Self.mostPiecesOfACurve, needed)
    for piece in 1..<max(1, pieces) {
      samples.append(Point(curve: (start, first, second, end), at: Double(piece) / Double(pieces)))
    }
    samples.append(end)
  }

  /// Douglas and Peucker's method: keep the point farthest from the chord, until none is too far.
  private mutating func thin(within tolerance: Double) {
    kept.removeAll(keepingCapacity: true)
    kept += repeatElement(false, count: samples.count)
    guard !samples.isEmpty else { return }
    kept[0] = true
    kept[samples.count - 1] = true
    spans.append((0, samples.count - 1))
    while let (first, last) = spans.popLast() {
      guard last > first + 1, let farthest = farthestSample(between: first, and: last, beyond: tolerance) else {
        continue
      }
      kept[farthest] = true
      spans.append((first, farthest))
      spans.append((farthest, last))
    }
  }

  /// Nil if all lie within the tolerance of the chord.
  @inline(__always) private func farthestSample(between first: Int, and last: Int, beyond tolerance: Double) -> Int? {
    let start = samples[first]
    let chord = samples[last] - start
    let chordSquared = chord.dot(chord)
    let inverse = chordSquared > 0 ? 1 / chordSquared : 0
    var farthest = first
    // A loop keeps a point however small it is: a stroke around nothing would leave no dot.
    var greatestSquared = chordSquared > 0 ? tolerance * tolerance : 0
    for index in first + 1..<last {
      let offset = samples[index] - start
      let shareOfChord = min(1, max(0, offset.dot(chord) * inverse))
      let away = offset - chord * shareOfChord
      let squared = away.dot(away)
      if squared > greatestSquared {
        farthest = index
        greatestSquared = squared
      }
    }
    return farthest == first ? nil : farthest
  }
}

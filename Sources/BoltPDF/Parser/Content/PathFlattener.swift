import BoltBase

/// Collects a path, and writes it again with as few straight lines as stay within a tolerance.
struct PathFlattener {
  private enum Step {
    case move(Point)
    case line(Point)
    case curve(Point, Point, Point)
    case close

    var end: Point? {
      switch self {
      case .move(let end), .line(let end), .curve(_, _, let end): end
      case .close: nil
      }
    }

    /// Whether it is `other`, moved by `offset`.
    func matches(_ other: Step, movedBy offset: Point, within slack: Double) -> Bool {
      func isNear(_ a: Point, _ b: Point) -> Bool { abs(a.x - b.x - offset.x) + abs(a.y - b.y - offset.y) <= slack }
      return switch (self, other) {
      case (.move(let a), .move(let b)), (.line(let a), .line(let b)): isNear(a, b)
      case (.curve(let a, let b, let c), .curve(let d, let e, let f)): isNear(a, d) && isNear(b, e) && isNear(c, f)
      case (.close, .close): true
      default: false
      }
    }
  }

  /// A subpath with the points that stand for it. A page's halos are the same few letters, over and over.
  private struct Shape {
    let steps: [Step]
    let tolerance: Double
    let outline: [Point]
  }

  /// A path with fewer curves is not worth the trouble.
  private static let fewestCurves = 4
  private static let finestTolerance = 1e-6
  /// The most that a small curve's two handles measure together, in tolerances.
  private static let longestHandles = 60.0
  /// The tolerance is shared between cutting curves into lines, dropping points from those, and taking one shape for
  /// another.
  private static let samplingShare = 0.18, thinningShare = 0.8, matchingShare = 0.01
  private static let mostShapes = 1000
  private static let mostPiecesOfACurve = 32

  private var steps: [Step] = []
  private var curves = 0
  /// By a hash of their first steps.
  private var shapes: [Int: Shape] = [:]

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
    var first = 0
    for next in 1...steps.count {
      guard case .move = next < steps.count ? steps[next] : .move(Point()), let start = steps[first].end else {
        continue
      }
      let outline = outline(of: first..<next, from: start, within: tolerance)
      let isClosed = steps[next - 1].end == nil
      let closingDrawsLastLine = isClosed && outline.count > 2 && outline.last == outline.first
      for index in 0..<outline.count - (closingDrawsLastLine ? 1 : 0) {
        output.append("\n")
        numbers.write(start.x + outline[index].x, to: &output)
        numbers.write(start.y + outline[index].y, to: &output)
        output.append(index == 0 ? "m" : "l")
      }
      if isClosed { output += " h".utf8 }
      first = next
    }
  }

  /// The points that matter of a subpath, as steps from its start.
  private mutating func outline(of subpath: Range<Int>, from start: Point, within tolerance: Double) -> [Point] {
    let middle = (steps[subpath.lowerBound + subpath.count / 2].end ?? start) - start
    var print = Fingerprint()
    for number in [subpath.count, (middle.x / tolerance).whole, (middle.y / tolerance).whole] { print.mix(number) }
    let slack = tolerance * Self.matchingShare
    if let shape = shapes[print.key], abs(shape.tolerance - tolerance) <= slack, shape.steps.count == subpath.count,
      case let offset = start - (shape.steps[0].end ?? start),
      zip(subpath, shape.steps).allSatisfy({ steps[$0].matches($1, movedBy: offset, within: slack) })
    {
      return shape.outline
    }
    samples.removeAll(keepingCapacity: true)
    for index in subpath {
      switch steps[index] {
      case .move(let point), .line(let point): samples.append(point)
      case .curve(let first, let second, let end): sample(first, second, end, within: tolerance * Self.samplingShare)
      case .close: break
      }
    }
    thin(within: tolerance * Self.thinningShare)
    let outline = samples.indices.filter { kept[$0] }.map { samples[$0] - start }
    if shapes.count < Self.mostShapes {
      shapes[print.key] = Shape(steps: Array(steps[subpath]), tolerance: tolerance, outline: outline)
    }
    return outline
  }

  private mutating func sample(_ first: Point, _ second: Point, _ end: Point, within tolerance: Double) {
    let start = samples.last ?? first
    // Wang's formula: a cubic curve cut into n equal pieces strays from them by at most 3/4 of its bulge over n².
    let bulge = max((start - first * 2 + second).length, (first - second * 2 + end).length)
    let needed = Int(min(Double(Self.mostPiecesOfACurve), (0.75 * bulge / tolerance).squareRoot())) + 1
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

import BoltCore

/// Collects a path, and writes it again with as few straight lines as stay within a tolerance.
struct PathFlattener {
  private enum Step {
    case move(Point)
    case line(Point)
    case curve(Point, Point, Point)
    case close
  }

  private var steps: [Step] = [], curves = 0
  private var samples: [Point] = [], kept: [Bool] = [], spans: [(Int, Int)] = []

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
    guard curves >= 4, tolerance > 1e-6, tolerance.isFinite, case .move(var current) = steps[0] else { return false }
    var length = 0.0
    var isClosed = false
    for step in steps {
      switch step {
      case .move(let point): (current, isClosed) = (point, false)
      case .line(let point):
        if isClosed { return false }
        current = point
      case .curve(let first, let second, let end):
        if isClosed { return false }
        length += abs(first.x - current.x) + abs(first.y - current.y) + abs(end.x - second.x) + abs(end.y - second.y)
        current = end
      case .close: isClosed = true
      }
    }
    return length < Double(curves) * tolerance * 60
  }

  mutating func write(within tolerance: Double, to output: inout [UInt8]) {
    var decimals = 0
    var precision = 1.0
    while precision > tolerance / 2, decimals < 7 { (decimals, precision) = (decimals + 1, precision / 10) }
    func flush(_ flattener: inout PathFlattener, closed: Bool) {
      flattener.thin(within: tolerance * 0.8)
      let last = flattener.samples.count - 1
      for index in flattener.samples.indices where flattener.kept[index] {
        if closed, index == last, index > 1, flattener.samples[index] == flattener.samples[0] { continue }
        output.append("\n")
        Self.write(flattener.samples[index].x / precision, decimals: decimals, to: &output)
        Self.write(flattener.samples[index].y / precision, decimals: decimals, to: &output)
        output.append(index == 0 ? "m" : "l")
      }
      if closed, last >= 0 {
        output.append(" ")
        output.append("h")
      }
      flattener.samples.removeAll(keepingCapacity: true)
    }
    for step in steps {
      switch step {
      case .move(let point):
        flush(&self, closed: false)
        samples.append(point)
      case .line(let point): samples.append(point)
      case .curve(let first, let second, let end): sample(first, second, end, within: tolerance * 0.2)
      case .close: flush(&self, closed: true)
      }
    }
    flush(&self, closed: false)
  }

  private mutating func sample(_ first: Point, _ second: Point, _ end: Point, within tolerance: Double) {
    let start = samples.last ?? first
    let bulge = max((start - first * 2 + second).length, (first - second * 2 + end).length)
    let pieces = min(32, (0.75 * bulge / tolerance).squareRoot().rounded(.up).whole)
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
      guard last > first + 1 else { continue }
      let a = samples[first]
      let chord = samples[last] - a
      let squared = chord.dot(chord)
      let inverse = squared > 0 ? 1 / squared : 0
      var farthest = first
      // A loop keeps a point however small it is: a stroke around nothing would leave no dot.
      var distance = squared > 0 ? tolerance * tolerance : 0
      for index in first + 1..<last {
        let offset = samples[index] - a
        let away = offset - chord * min(1, max(0, offset.dot(chord) * inverse))
        if away.dot(away) > distance { (farthest, distance) = (index, away.dot(away)) }
      }
      guard farthest != first else { continue }
      kept[farthest] = true
      spans.append((first, farthest))
      spans.append((farthest, last))
    }
  }

  /// Writes `units` × 10^−decimals, and a space.
  private static func write(_ units: Double, decimals: Int, to output: inout [UInt8]) {
    let whole = units.whole
    withUnsafeTemporaryAllocation(of: UInt8.self, capacity: 32) { buffer in
      var rest = whole.magnitude
      var at = 31
      var digits = 0
      buffer[at] = " "
      repeat {
        at -= 1
        buffer[at] = UInt8(48 + rest % 10)
        rest /= 10
        digits += 1
        if digits == decimals {
          at -= 1
          buffer[at] = "."
        }
      } while rest > 0 || digits < decimals
      if whole < 0 {
        at -= 1
        buffer[at] = "-"
      }
      output.append(contentsOf: UnsafeBufferPointer(rebasing: buffer[at...]))
    }
  }
}

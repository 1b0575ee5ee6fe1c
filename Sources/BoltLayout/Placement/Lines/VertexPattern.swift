import BoltBase

/// A few joined points of a map, with a form by which another sheet's drawing of them can be looked up.
///
/// Four points have the same form at any scale and turn. Two have it only on sheets of one scale and turn, but they fit
/// into the narrowest overlap.
struct VertexPattern {
  private let first: Point, second: Point, third: Point, last: Point
  let isPair: Bool

  /// In points. Smaller patterns are blurred by the rounding of coordinates.
  private static let smallest = 5.0, shortestPair = 12.0
  /// As shares of the way from the first point to the last: the shortest and the longest step.
  private static let steps = 0.08...1.5
  /// How finely forms are told apart: as a share of the pattern, and for a pair in points.
  private static let grain = 0.02, grainOfPair = 0.5
  /// Of each kind. The largest are kept.
  private static let mostOnSheet = 5000
  /// A form that one sheet has more often than this belongs to hatching, and would fit in many places.
  private static let mostRepeats = 2

  init?(_ points: [Point]) {
    (first, second, third, last) = (points[0], points[1], points[2], points[3])
    isPair = false
    let size = size
    guard size >= Self.smallest,
      zip(points, points.dropFirst()).allSatisfy({ Self.steps.contains($0.distance(to: $1) / size) })
    else { return nil }
  }

  init?(from start: Point, to end: Point) {
    guard start.distance(to: end) >= Self.shortestPair else { return nil }
    self.init(start, start, end, end, isPair: true)
  }

  private init(_ first: Point, _ second: Point, _ third: Point, _ last: Point, isPair: Bool) {
    (self.first, self.second, self.third, self.last, self.isPair) = (first, second, third, last, isPair)
  }

  /// Those of consecutive points.
  static func along(_ points: [Point]) -> [VertexPattern] {
    zip(points, points.dropFirst()).compactMap { VertexPattern(from: $0, to: $1) }
      + points.indices.dropLast(3).compactMap { VertexPattern(Array(points[$0..<$0 + 4])) }
  }

  static func telling(among patterns: [VertexPattern]) -> [VertexPattern] {
    let distinct = patterns.distinct { Set([$0.first, $0.second, $0.third, $0.last]) }
    let counts = distinct.flatMap { Set([$0.key(), $0.reversed.key()]) }.tally
    let rare = distinct.filter { counts[$0.key(), default: 0] <= mostRepeats }.sorted { $0.size > $1.size }
    return Array(rare.filter(\.isPair).prefix(mostOnSheet) + rare.filter { !$0.isPair }.prefix(mostOnSheet))
  }

  private var size: Double { first.distance(to: last) }
  var reversed: VertexPattern { VertexPattern(last, third, second, first, isPair: isPair) }

  /// In grains.
  private var form: SIMD4<Double> {
    let base = last - first
    if isPair { return SIMD4(base.x, base.y, 0, 0) / Self.grainOfPair }
    let (near, far) = (second - first, third - first)
    return SIMD4(base.dot(near), base.cross(near), base.dot(far), base.cross(far)) / (base.dot(base) * Self.grain)
  }

  /// `fineness` splits each grain into as many parts.
  func key(fineness: Int = 1) -> Int { key(of: form * Double(fineness)) }

  /// The keys of all forms within half such a part.
  func nearKeys(fineness: Int = 1) -> [Int] {
    let form = form * Double(fineness)
    return (0..<(isPair ? 4 : 16)).map { corner in
      var near = form
      for axis in 0..<(isPair ? 2 : 4) { near[axis] += corner >> axis & 1 == 0 ? -0.5 : 0.4999 }
      return key(of: near)
    }
  }

  private func key(of form: SIMD4<Double>) -> Int {
    (0..<4).reduce(isPair ? 1 : 2) { $0 &* 32_749 &+ form[$1].whole }
  }

  /// What lays it on another, if the two are alike to within the rounding of coordinates.
  func transform(onto other: VertexPattern) -> Transform? {
    guard isPair == other.isPair else { return nil }
    if isPair {
      let shift = other.first - first
      return (other.last - last).distance(to: shift) < 2 * MatchTolerance.rounding
        ? Transform(1, 0, 0, 1, shift.x, shift.y) : nil
    }
    let difference = (form - other.form) * Self.grain
    let blur = MatchTolerance.rounding / size + MatchTolerance.rounding / other.size
    return (difference * difference).sum() < 2 * blur * blur ? tiePoints(to: other).similarity : nil
  }

  func tiePoints(to other: VertexPattern) -> [TiePoint] {
    let ends = [TiePoint(from: first, to: other.first), TiePoint(from: last, to: other.last)]
    return isPair ? ends : ends + [TiePoint(from: second, to: other.second), TiePoint(from: third, to: other.third)]
  }
}

import BoltBase
import Glibc

/// A form that pieces share, however they are moved, turned and scaled. It is named once for all of them.
final class Shape {
  /// What it may be, read along its axis and against it.
  struct Naming {
    let axis: Point
    let forward: [GlyphMatch], backward: [GlyphMatch]

    var distance: Double { min(forward.first?.distance ?? .infinity, backward.first?.distance ?? .infinity) }
  }

  /// Those of its first piece, from their mean.
  private let points: [Point]
  private let spread: Double
  let silhouette: Silhouette
  /// The steps from its pieces to those drawn beside them, each as long as it is telling.
  var steps: [Point] = []
  private(set) var naming: Naming?
  var pieceCount = 1
  /// What its pieces were taken for where their neighbors left no doubt.
  var sureKinds = Set<CharacterKind>()
  /// Its font sets digits like small letters.
  var hasOldStyleFigures = false

  /// As a share of its size: how far the points of one of its pieces may typically lie from its own.
  private static let slack = 0.03
  /// In degrees: how far the baseline may differ from the steps, and how it is looked for.
  private static let coarseTurns = [0.0, -9, 9, -18, 18], fineTurns = [4.0, 2, 1]
  /// For each degree. Without it, an italic would be stood upright.
  private static let turnCost = 0.002
  /// So near to a character, no other coarse turn could be nearer.
  private static let unmistakable = 0.22
  /// What a name has to gain to replace another.
  private static let leastGain = 0.03

  init(contours: [Contour], rings: [[Point]]) {
    let all = contours.flatMap(\.points)
    let mean = all.mean
    points = all.map { $0 - mean }
    spread = points.reduce(0) { $0 + $1.dot($1) }
    silhouette = Silhouette(rings: rings.map { $0.map { $0 - mean } }, mayOverlap: true)
  }

  /// What turns and scales it onto these points, which are given from their mean. Nil if nothing does.
  func turn(onto others: [Point]) -> Point? {
    var (sum, theirSpread) = (Point(), 0.0)
    for (own, other) in zip(points, others) {
      sum = sum + Point(own.dot(other), own.cross(other))
      theirSpread += other.dot(other)
    }
    let missed = 1 - sum.dot(sum) / (spread * theirSpread)
    return missed < Self.slack * Self.slack ? sum * (1 / spread) : nil
  }

  /// By the line that its pieces lie on with their neighbors.
  func name() {
    guard let axis = Self.commonAxis(of: steps) else { return }
    name(near: axis.degrees, turns: Self.coarseTurns, turnCost: Self.turnCost)
  }

  /// Again, once the baselines under its pieces are known. Letters' middles are only roughly in line.
  func rename(onBaselines baselines: [Point]) {
    guard let axis = Self.commonAxis(of: baselines), let old = naming?.axis, abs(axis.cross(old)) > sin(2.5.inRadians)
    else { return }
    name(near: axis.degrees, turns: [0], turnCost: 4 * Self.turnCost)
  }

  /// By the baselines of the words that its pieces stand by. Returns whether that gave a nearer name, which stands.
  func rename(besideBaselines baselines: [Point]) -> Bool {
    guard let axis = Self.commonAxis(of: baselines) else { return false }
    let old = naming
    name(near: axis.degrees, turns: [0], turnCost: Self.turnCost)
    let isNearer = naming?.distance ?? 1 < min(GlyphMatch.near, (old?.distance ?? 1) - Self.leastGain)
    if !isNearer { naming = old }
    return isNearer
  }

  /// For a shape that has no neighbors to go by. The new name stands if it is much the nearer.
  func nameAtAnyTurn() {
    let old = naming
    name(near: 0, turns: Array(stride(from: -90, to: 90, by: 10)), turnCost: Self.turnCost / 5)
    if let old, naming?.distance ?? 1 > old.distance - 0.1 { naming = old }
  }

  private func name(near degrees: Double, turns: [Double], turnCost: Double) {
    var best: (turn: Double, half: Double, character: Int, cost: Double)?
    func consider(_ turn: Double, half: Double, only character: Int? = nil) {
      let toll = turnCost * abs(turn)
      let limit = (best?.cost ?? ReferenceGlyphs.farthest) - toll
      let descriptor = silhouette.descriptor(along: Point(degrees: degrees + turn + half))
      guard let nearest = ReferenceGlyphs.installed.nearest(to: descriptor, limit: limit, only: character) else {
        return
      }
      best = (turn, half, nearest.character, nearest.distance + toll)
    }
    for turn in turns where best?.cost ?? 1 > Self.unmistakable {
      for half in [0.0, 180] { consider(turn, half: half) }
    }
    for step in Self.fineTurns {
      guard let (turn, half, character, _) = best else { return }
      for finer in [turn - step, turn + step] { consider(finer, half: half, only: character) }
    }
    let axis = Point(degrees: degrees + (best?.turn ?? 0))
    naming = Naming(
      axis: axis, forward: ReferenceGlyphs.installed.matches(of: silhouette.descriptor(along: axis)),
      backward: ReferenceGlyphs.installed.matches(of: silhouette.descriptor(along: axis * -1)))
  }

  /// The line that most of the steps lie near, whichever way they go along it.
  private static func commonAxis(of steps: [Point]) -> Point? {
    let within30Degrees = 0.866
    let few = steps.sample(64)
    func sum(near step: Point) -> Point {
      few.reduce(Point()) { sum, other in
        let alignment = other.unit.dot(step.unit)
        return abs(alignment) > within30Degrees ? sum + other * (alignment > 0 ? 1 : -1) : sum
      }
    }
    return few.map(sum).least { -$0.length }?.unit
  }
}

enum CharacterKind { case digit, capital, small, other }

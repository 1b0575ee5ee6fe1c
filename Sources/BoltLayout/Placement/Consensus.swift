import BoltBase

/// A point with the places where something says that it lies: one of them, or none if it is mistaken.
struct Clue {
  let sheet: Int
  var point: Point
  let targets: [Point]
  /// How near a target must be to agree.
  let tolerance: Double
  /// Its street, or its line in a file.
  var subject = ""

  /// With the nearest target, if that is near enough.
  func tie(under transform: Transform) -> Tie? {
    let there = transform(point)
    let nearest = targets.min { $0.distance(to: there) < $1.distance(to: there) }
    return nearest.flatMap {
      $0.distance(to: there) <= tolerance ? Tie(from: point, to: $0, weight: 1 / (tolerance * tolerance)) : nil
    }
  }
}

/// The one transform that most clues agree on, however wrong the others are.
struct Consensus {
  private(set) var transform: Transform
  private(set) var agreeing: [Clue] = []
  /// Of those, the ones that the transform is fitted to.
  private(set) var ties: [Tie] = []

  private static let mostSeeds = 24, mostTargets = 4, mostJudges = 300, rounds = 4
  /// Two clues nearer than this many tolerances fix no scale.
  private static let shortestBase = 4.0
  /// Another transform with this share of the best one's clues leaves both in doubt.
  private static let rivalry = 0.7
  /// A tie that misses by this many times the usual is left out of the fit.
  private static let stray = 4.0
  /// A map may be stretched if that takes this share off its error, and this many ties show it.
  private static let stretchGain = 0.5, fewestToStretch = 5

  /// Nil if no two clues give a transform, or if two far apart serve about equally.
  init?(_ clues: [Clue]) {
    let judges = clues.sample(Self.mostJudges)
    let scored = Self.guesses(from: clues).map { guess in (guess, judges.count { $0.tie(under: guess) != nil }) }
    guard let (best, score) = scored.least(by: { -$0.1 }) else { return nil }
    let span = Rect(enclosing: judges.map(\.point))
    let farApart = best.scale * span.diagonal / 2
    let hasRival = scored.contains {
      $1 > 2 && Double($1) >= Self.rivalry * Double(score) && $0.gap(to: best, over: span) > farApart
    }
    guard !hasRival else { return nil }
    transform = best
    for _ in 0..<Self.rounds { refit(to: clues) }
    stretch(over: clues)
  }

  /// The typical miss, allowing for how much of it the fit has absorbed.
  var error: Double { ties.miss(under: transform) * (Double(ties.count) / Double(max(1, ties.count - 2))).squareRoot() }

  private static func guesses(from clues: [Clue]) -> [Transform] {
    let seeds = clues.filter { $0.targets.count <= mostTargets }.sample(mostSeeds)
    return seeds.indices.flatMap { later in
      seeds[..<later].flatMap { first in
        let second = seeds[later]
        return first.targets.flatMap { one in
          second.targets.filter { $0.distance(to: one) > shortestBase * min(first.tolerance, second.tolerance) }
            .compactMap {
              [Tie(from: first.point, to: one), Tie(from: second.point, to: $0)].similarity
            }
        }
      }
    }
  }

  private mutating func refit(to clues: [Clue], stretching: Bool = false) {
    agreeing = clues.filter { $0.tie(under: transform) != nil }
    let all = agreeing.compactMap { $0.tie(under: transform) }
    func miss(_ tie: Tie) -> Double { tie.miss(under: transform) * tie.weight.squareRoot() }
    // Among few, the two that made the guess would make all others look stray.
    let limit = all.count < 10 ? .infinity : max(0.05, Self.stray * (all.map(miss).median ?? 0))
    ties = all.filter { miss($0) <= limit }
    transform = (stretching ? ties.affine : ties.similarity) ?? transform
  }

  /// Paper shrinks more one way, and some projections are not true to shape.
  private mutating func stretch(over clues: [Clue]) {
    let plain = clues.filter { $0.targets.count == 1 }.map { Tie(from: $0.point, to: $0.targets[0]) }
    for start in [ties, plain].filter(Self.spanAnArea).compactMap(\.affine) where start.determinant > 0 {
      var stretched = self
      stretched.transform = start
      for _ in 0..<Self.rounds { stretched.refit(to: clues, stretching: true) }
      let isBetter = stretched.agreeing.count > agreeing.count + 1 || stretched.error < Self.stretchGain * error
      if isBetter, stretched.agreeing.count >= agreeing.count, Self.spanAnArea(stretched.ties) { self = stretched }
    }
  }

  /// Ties along one street say nothing of the stretch across it.
  private static func spanAnArea(_ ties: [Tie]) -> Bool {
    guard ties.count >= fewestToStretch, let start = ties.least(by: { -$0.from.distance(to: ties[0].from) })?.from,
      let end = ties.least(by: { -$0.from.distance(to: start) })?.from
    else { return false }
    let length = start.distance(to: end)
    return ties.count { abs((end - start).unit.cross($0.from - start)) > length / 8 } >= max(2, ties.count / 10)
  }
}

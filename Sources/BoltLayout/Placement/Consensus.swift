import BoltBase

/// A point with the places where something says that it lies: one of them, or none if it is mistaken.
struct Correspondence {
  let sheet: Int
  var point: Point
  let targets: [Point]
  /// How near a target must be to agree.
  let tolerance: Double
  /// Its street, or its line in a file.
  var subject = ""

  /// With the nearest target, if that is near enough.
  func tiePoint(under transform: Transform) -> TiePoint? {
    let there = transform(point)
    let nearest = targets.min { $0.distance(to: there) < $1.distance(to: there) }
    return nearest.flatMap {
      $0.distance(to: there) <= tolerance ? TiePoint(from: point, to: $0, weight: 1 / (tolerance * tolerance)) : nil
    }
  }
}

/// The one transform that most correspondences agree on, however wrong the others are.
struct Consensus {
  private(set) var transform: Transform
  private(set) var agreeing: [Correspondence] = []
  /// Of those, the ones that the transform is fitted to.
  private(set) var tiePoints: [TiePoint] = []

  private static let mostSeeds = 24, mostTargets = 4, mostJudges = 300, rounds = 4
  /// Two correspondences nearer than this many tolerances fix no scale.
  private static let shortestBase = 4.0
  /// Another transform with this share of the best one's correspondences leaves both in doubt.
  private static let rivalry = 0.7
  /// A tie point that misses by this many times the usual is left out of the fit.
  private static let stray = 4.0
  /// A map may be stretched if that takes this share off its error, and this many tie points show it.
  private static let stretchGain = 0.5, fewestToStretch = 5

  /// Nil if no two correspondences give a transform, or if two far apart serve about equally.
  init?(_ correspondences: [Correspondence]) {
    let judges = correspondences.sample(Self.mostJudges)
    let scored = Self.guesses(from: correspondences).map { guess in
      (guess, judges.count { $0.tiePoint(under: guess) != nil })
    }
    guard let (best, score) = scored.least(by: { -$0.1 }) else { return nil }
    let span = Rect(enclosing: judges.map(\.point))
    let farApart = best.scale * span.diagonal / 2
    let hasRival = scored.contains {
      $1 > 2 && Double($1) >= Self.rivalry * Double(score) && $0.gap(to: best, over: span) > farApart
    }
    guard !hasRival else { return nil }
    transform = best
    for _ in 0..<Self.rounds { refit(to: correspondences) }
    stretch(over: correspondences)
  }

  /// The typical miss, allowing for how much of it the fit has absorbed.
  var error: Double {
    tiePoints.miss(under: transform) * (Double(tiePoints.count) / Double(max(1, tiePoints.count - 2))).squareRoot()
  }

  private static func guesses(from correspondences: [Correspondence]) -> [Transform] {
    let seeds = correspondences.filter { $0.targets.count <= mostTargets }.sample(mostSeeds)
    return seeds.indices.flatMap { later in
      seeds[..<later].flatMap { first in
        let second = seeds[later]
        return first.targets.flatMap { one in
          second.targets.filter { $0.distance(to: one) > shortestBase * min(first.tolerance, second.tolerance) }
            .compactMap {
              [TiePoint(from: first.point, to: one), TiePoint(from: second.point, to: $0)].similarity
            }
        }
      }
    }
  }

  private mutating func refit(to correspondences: [Correspondence], stretching: Bool = false) {
    agreeing = correspondences.filter { $0.tiePoint(under: transform) != nil }
    let all = agreeing.compactMap { $0.tiePoint(under: transform) }
    func miss(_ tiePoint: TiePoint) -> Double { tiePoint.miss(under: transform) * tiePoint.weight.squareRoot() }
    // Among few, the two that made the guess would make all others look stray.
    let limit = all.count < 10 ? .infinity : max(0.05, Self.stray * (all.map(miss).median ?? 0))
    tiePoints = all.filter { miss($0) <= limit }
    transform = (stretching ? tiePoints.affine : tiePoints.similarity) ?? transform
  }

  /// Paper shrinks more one way, and some projections are not true to shape.
  private mutating func stretch(over correspondences: [Correspondence]) {
    let plain = correspondences.filter { $0.targets.count == 1 }.map { TiePoint(from: $0.point, to: $0.targets[0]) }
    for start in [tiePoints, plain].filter(Self.spanAnArea).compactMap(\.affine) where start.determinant > 0 {
      var stretched = self
      stretched.transform = start
      for _ in 0..<Self.rounds { stretched.refit(to: correspondences, stretching: true) }
      let isBetter = stretched.agreeing.count > agreeing.count + 1 || stretched.error < Self.stretchGain * error
      if isBetter, stretched.agreeing.count >= agreeing.count, Self.spanAnArea(stretched.tiePoints) { self = stretched }
    }
  }

  /// Tie points along one street say nothing of the stretch across it.
  private static func spanAnArea(_ tiePoints: [TiePoint]) -> Bool {
    guard tiePoints.count >= fewestToStretch,
      let start = tiePoints.least(by: { -$0.from.distance(to: tiePoints[0].from) })?.from,
      let end = tiePoints.least(by: { -$0.from.distance(to: start) })?.from
    else { return false }
    let length = start.distance(to: end)
    return tiePoints.count { abs((end - start).unit.cross($0.from - start)) > length / 8 }
      >= max(2, tiePoints.count / 10)
  }
}

import BoltBase

/// Proof that two sheets draw the same ground, and how the one lies on the other.
struct SheetMatch {
  let sheet: Int, other: Int
  /// From the sheet's page to the other's. Those of a large overlap are only a sample.
  let tiePoints: [TiePoint]
  let transform: Transform
  /// How many points both draw.
  let strength: Int

  private static let mostTiePoints = 60, mostSeeds = 12
  /// The strength of the weaker of two ways to lie, as a share of the stronger's, from which neither is believed.
  private static let rivalry = 0.5

  /// Nil unless the overlap bears it out.
  init?(_ overlap: Overlap, sheet: Int, other: Int) {
    guard overlap.isConvincing else { return nil }
    self.sheet = sheet
    self.other = other
    tiePoints = overlap.tiePoints.sample(Self.mostTiePoints)
    transform = overlap.transform
    strength = overlap.tiePoints.count
  }

  /// One for each pair of sheets whose patterns lead to a single way of lying on one another.
  static func all(among sheets: [LineWork], onProgress: (Int) -> Void = { _ in }) -> [SheetMatch] {
    let index = PatternIndex(sheets)
    var found: [SheetMatch] = []
    for sheet in sheets.indices {
      var own: [SheetMatch] = []
      for proposal in index.proposals(for: sheet) {
        let seed = agreeingTiePoints(of: proposal.patterns)
        let isKnown = own.contains {
          $0.other == proposal.other && seed.miss(under: $0.transform) < MatchTolerance.sameWay
        }
        guard !isKnown, let overlap = Overlap(growing: seed, of: sheets[sheet], on: sheets[proposal.other]) else {
          continue
        }
        own += [SheetMatch(overlap, sheet: sheet, other: proposal.other)].compactMap { $0 }
      }
      found += own
      onProgress(sheet + 1)
    }
    let byPair = Dictionary(grouping: found) { [min($0.sheet, $0.other), max($0.sheet, $0.other)] }
    return byPair.sorted { $0.key.lexicographicallyPrecedes($1.key) }.compactMap { unrivaled(among: $0.value) }
  }

  /// The tie points of the largest set of patterns that one transform serves.
  private static func agreeingTiePoints(of patterns: [[TiePoint]]) -> [TiePoint] {
    let few = patterns.sample(mostTiePoints)
    let sets = few.sample(mostSeeds).compactMap { seed in
      seed.similarity.map { transform in
        let extent = Rect(enclosing: seed.map(\.to))
        return few.filter { tiePoints in
          let remoteness = tiePoints[0].to.distance(to: extent.center) / extent.diagonal
          return tiePoints.miss(under: transform) < 2 * MatchTolerance.rounding * (1 + remoteness)
        }
      }
    }
    return Array((sets.least { -$0.count } ?? []).joined())
  }

  private static func unrivaled(among matches: [SheetMatch]) -> SheetMatch? {
    guard let best = matches.least(by: { -$0.strength }) else { return nil }
    let rivals = matches.filter { match in
      match.tiePoints(from: best.sheet).miss(under: best.transform) > MatchTolerance.sameWay
        && Double(match.strength) > rivalry * Double(best.strength)
    }
    return rivals.isEmpty ? best : nil
  }

  func partner(of one: Int) -> Int { one == sheet ? other : sheet }
  func tiePoints(from one: Int) -> [TiePoint] { one == sheet ? tiePoints : tiePoints.map(\.reversed) }
}

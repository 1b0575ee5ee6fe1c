import BoltBase
import Glibc

/// One sheet laid on another that is no finer, with the points that then coincide.
struct Overlap {
  private let fine: LineWork, coarse: LineWork
  private(set) var transform: Transform
  /// Vertices of the fine sheet and of the coarse one.
  private var pairs: [(fine: Int, coarse: Int)] = []

  /// Fewer points than this may coincide by chance, as the corners of a block do.
  private static let fewestPairs = 6
  /// With fewer than this, two streets' names have to agree too.
  private static let somePairs = 16
  /// So many, if they are nearly all, are proof whatever the names say.
  private static let manyPairs = 100, nearlyAll = 0.85
  /// How unlikely so many must be by chance, as a natural logarithm.
  private static let leastSurprise = 50.0
  /// Of the points of the kinds of line that both sheets draw, the share that must coincide.
  private static let leastShare = 0.7
  /// A kind of line with fewer points coinciding is drawn for one scale only, as hatching and dashes are.
  private static let sharedStyle = 0.1
  /// Of all points where both sheets have a map.
  private static let leastShareOfAll = 0.15

  /// In tolerances: how far off a transform may be that other matches have given.
  private static let roughSlack = 4.0
  /// Two sheets contradict each other if each draws this many points, and less than this share coincides.
  private static let fewestToContradict = 30, shareByChance = 0.05

  /// Widens the search from the seed step by step, since a small pattern fixes the transform only near itself.
  init?(growing seed: [TiePoint], of fine: LineWork, on coarse: LineWork) {
    guard let start = seed.similarity else { return nil }
    self.fine = fine
    self.coarse = coarse
    transform = start
    var window = Rect(enclosing: seed.map(\.from))
    repeat {
      window = window.grown(by: max(1, window.diagonal))
      let seen = window.intersection(whole) ?? whole
      guard match(within: seen), !isHopeless(within: seen) else { return nil }
    } while window.intersection(whole) != whole && window.diagonal < 10 * whole.diagonal
    guard match(within: whole) else { return nil }
  }

  /// As something else has laid them.
  init(of fine: LineWork, on coarse: LineWork, by transform: Transform) {
    self.fine = fine
    self.coarse = coarse
    self.transform = transform
    let isFitting = match(within: whole, slack: Self.roughSlack) && match(within: whole)
    if !isFitting || self.transform.gap(to: transform, over: fine.frame) > MatchTolerance.sameWay {
      (self.transform, pairs) = (transform, [])
    }
  }

  /// Of the fine sheet, with the lines that a producer draws on beyond the frame.
  private var whole: Rect { fine.frame.grown(by: fine.frame.diagonal / 4) }

  var tiePoints: [TiePoint] {
    pairs.map { TiePoint(from: fine.vertices[$0.fine].point, to: coarse.vertices[$0.coarse].point) }
  }

  /// In points of the coarse sheet.
  private var tolerance: Double { MatchTolerance.rounding * (1 + transform.scale) }

  /// Pairs each point with its nearest, once, and fits the transform to the pairs.
  private mutating func match(within window: Rect, slack: Double = 1) -> Bool {
    let back = transform.inverse
    let reach = slack * tolerance / transform.scale
    let candidates = coarse.vertices(in: transform(window))
    var taken = Set<Int>()
    pairs = candidates.compactMap { vertex in
      guard let own = fine.nearestVertex(to: back(coarse.vertices[vertex].point), within: reach) else { return nil }
      return taken.insert(own).inserted ? (own, vertex) : nil
    }
    guard pairs.count >= 3, let fitted = tiePoints.similarity else { return false }
    transform = fitted
    return true
  }

  /// Most proposals are chance, and show it long before the whole sheet is compared.
  private func isHopeless(within window: Rect) -> Bool {
    guard let both = window.intersection(fine.frame)?.intersection(transform.inverse(coarse.frame)) else {
      return false
    }
    let count = min(fine.vertices(in: both).count, coarse.vertices(in: transform(both)).count)
    return Double(pairs.count) < Self.leastShareOfAll / 2 * Double(count)
  }

  /// The vertices of each where both have a map, with any beyond that coincide.
  private var witnesses: (fine: [Int], coarse: [Int]) {
    func shown(_ own: LineWork, by other: LineWork, _ onto: Transform, paired: [Int]) -> [Int] {
      func isOnBoth(_ vertex: Int) -> Bool {
        own.frame.contains(own.vertices[vertex].point) && other.frame.contains(onto(own.vertices[vertex].point))
      }
      return own.vertices(in: onto.inverse(other.frame)).filter(isOnBoth) + paired.filter { !isOnBoth($0) }
    }
    return (
      shown(fine, by: coarse, transform, paired: pairs.map(\.fine)),
      shown(coarse, by: fine, transform.inverse, paired: pairs.map(\.coarse))
    )
  }

  var isConvincing: Bool {
    guard pairs.count >= Self.fewestPairs else { return false }
    let (ofFine, ofCoarse) = witnesses
    let share = Double(pairs.count) / Double(min(ofFine.count, ofCoarse.count))
    let sharedShare = max(
      Self.share(of: pairs.map { fine.vertices[$0.fine].style }, among: ofFine.map { fine.vertices[$0].style }),
      Self.share(of: pairs.map { coarse.vertices[$0.coarse].style }, among: ofCoarse.map { coarse.vertices[$0].style }))
    guard share >= Self.leastShareOfAll, sharedShare >= Self.leastShare else { return false }
    // On a crowded sheet, a name is often traced onto the wrong line.
    let isBeyondNames = pairs.count >= Self.manyPairs && share >= Self.nearlyAll
    guard isBeyondNames || !haveOtherStreets, pairs.count >= Self.somePairs || sharedStreets.count > 1 else {
      return false
    }
    let area = max(Rect(enclosing: tiePoints.map(\.to)).grown(by: 1).area, 1)
    let chance = min(1, Double(max(ofFine.count, ofCoarse.count)) * .pi * tolerance * tolerance / area)
    // Any two pairs fit, since they fix the transform.
    return Double(pairs.count - 2) * (log(share / chance) - 1) >= Self.leastSurprise
  }

  /// How many points each draws here, at least, if the two plainly draw different ground. Otherwise zero.
  var contradiction: Int {
    let (ofFine, ofCoarse) = witnesses
    let count = min(ofFine.count, ofCoarse.count)
    let styles = Set(ofFine.map { fine.vertices[$0].style })
    let alike = ofCoarse.count { styles.contains(coarse.vertices[$0].style) }
    return min(count, alike) >= Self.fewestToContradict && Double(pairs.count) < Self.shareByChance * Double(count)
      ? count : 0
  }

  private static func share(of paired: [UInt64], among all: [UInt64]) -> Double {
    let totals = all.tally
    let shared = paired.tally.filter { Double($1) >= sharedStyle * Double(totals[$0, default: 0]) }
    return Double(shared.values.reduce(0, +)) / Double(max(1, shared.keys.reduce(0) { $0 + totals[$1, default: 0] }))
  }

  private var sharedStreets: Set<String> {
    Set(pairs.flatMap { fine.vertices[$0.fine].streets.filter(coarse.vertices[$0.coarse].streets.contains) })
  }

  /// Blocks of one size fit anywhere, but their streets' names do not.
  private var haveOtherStreets: Bool {
    let named = pairs.map { (fine.vertices[$0.fine].streets, coarse.vertices[$0.coarse].streets) }.filter {
      !$0.isEmpty && !$1.isEmpty
    }
    func clash(_ names: [([String], [String])]) -> Bool {
      let clashes = names.count { !$0.allSatisfy($1.contains) && !$1.allSatisfy($0.contains) }
      return clashes > 1 && clashes * 2 > names.count
    }
    // Shifted along its streets, a grid differs only at the corners.
    return clash(named) || clash(named.filter { $0.count > 1 && $1.count > 1 })
  }
}

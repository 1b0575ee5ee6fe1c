import BoltBase
import BoltPlaces

/// Joins a street type that stands alone ("ROAD") to the words set before it along the same line.
struct SpreadNames {
  /// The lines of each label. A label that was joined to another is left empty.
  private var labels: [[TextLine]]
  /// Where each label's first line ends.
  private let ends: SpatialGrid

  private static let mostJoins = 3
  /// Before the street type, in ems.
  private static let widestFirstGap = 40.0
  /// Words are spread evenly, so an earlier gap is at most this many times the one after it.
  private static let mostGapGrowth = 1.6
  /// The cosine of 20°.
  private static let leastAlignment = 0.94
  /// How far aside the next word may start, in ems: at no gap, and for each em of the gap.
  private static let mostDrift = 0.5, driftPerGap = 0.06
  /// In points.
  private static let gridSide = 100.0

  static func joined(in labels: [[TextLine]]) -> [[TextLine]] {
    let ends = SpatialGrid(side: gridSide, boxes: labels.map { Rect(enclosing: [$0[0].end]) })
    var names = SpreadNames(labels: labels, ends: ends)
    for index in labels.indices where names.isLoneStreetType(index) { names.gatherWords(before: index) }
    return names.labels.filter { !$0.isEmpty }
  }

  private func isLoneStreetType(_ index: Int) -> Bool {
    labels[index].count == 1 && StreetWords.isType(labels[index][0].text)
  }

  private mutating func gatherWords(before index: Int) {
    var reach = Self.widestFirstGap
    var lastJoined: Int?
    for _ in 0..<Self.mostJoins {
      guard let nearest = nearestLine(before: index, within: reach) else { return }
      let words = labels[nearest.index][0]
      guard words.glyphs.contains(where: \.isLetter), !words.endsInStreetType else { return }
      if let lastJoined {
        let wereDrawnInTurn = abs(nearest.index - lastJoined) == 1
        guard wereDrawnInTurn, !StreetWords.isType(words.text) else { return }
      }
      labels[index].insert(words, at: 0)
      labels[nearest.index] = []
      reach = Self.mostGapGrowth * nearest.gap
      lastJoined = nearest.index
    }
  }

  /// Among the labels of one line. `reach` and the gap are in ems.
  private func nearestLine(before index: Int, within reach: Double) -> (index: Int, gap: Double)? {
    let first = labels[index][0]
    let nearby = ends.items(near: first.start, within: reach * first.size)
    let candidates = nearby.filter { $0 != index && labels[$0].count == 1 }.compactMap { other in
      Self.gap(from: labels[other][0], to: first).map { (index: other, gap: $0) }
    }
    guard let nearest = candidates.least(by: \.gap), nearest.gap <= reach else { return nil }
    return nearest
  }

  /// Nil unless the two are alike and in line.
  private static func gap(from before: TextLine, to after: TextLine) -> Double? {
    let offset = after.start - before.end
    let along = (before.direction + after.direction).unit
    let gap = offset.dot(along) / after.size
    let drift = abs(offset.cross(along)) / after.size
    let isInLine = before.direction.dot(after.direction) > leastAlignment && drift < mostDrift + driftPerGap * gap
    return before.hasStyle(of: after) && isInLine && gap > 0 ? gap : nil
  }
}

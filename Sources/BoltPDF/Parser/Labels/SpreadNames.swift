import BoltBase
import BoltPlaces

/// Joins a street type that stands alone to the rest of its name, which is set along the same road: before ROAD, and
/// after VIA.
struct SpreadNames {
  /// How a word may lie to the next of its name.
  private struct Course {
    /// In ems.
    let widestGap: Double
    /// The cosine of the sharpest turn.
    let leastAlignment: Double
    /// How far aside the next word may start, for each em of the gap.
    let drift: Double
    /// In ems: how far back it may start.
    var overlap = 0.0

    static let straight = Course(widestGap: 40, leastAlignment: 0.94, drift: 0.06)
    /// Tried in turn, so that a word goes to the type that it is most plainly in line with.
    static let all = [
      straight,
      // From one end of a large sheet to the other.
      Course(widestGap: 70, leastAlignment: 0.995, drift: 0.02),
      // A road that jogs or bends.
      Course(widestGap: 15, leastAlignment: 0.82, drift: 0.25),
      // Around a corner.
      Course(widestGap: 2, leastAlignment: -0.1, drift: 1, overlap: 1),
    ]
  }

  /// The lines of each label. A label that was joined to another is left empty.
  private var labels: [[TextLine]]
  /// Where each label's first line lies.
  private let grid: SpatialGrid

  private static let mostJoins = 5
  /// Words are spread evenly, so a further gap is at most this many times the last.
  private static let mostGapGrowth = 1.6
  /// In points.
  private static let gridSide = 100.0

  static func joined(in labels: [[TextLine]]) -> [[TextLine]] {
    let grid = SpatialGrid(side: gridSide, boxes: labels.map { Rect(enclosing: [$0[0].start, $0[0].end]) })
    var names = SpreadNames(labels: labels, grid: grid)
    let types = labels.indices.filter {
      StreetWords.isType(labels[$0][0].text) || StreetName.leadsName(labels[$0][0].text)
    }
    for course in Course.all {
      for index in types where names.labels[index].count == 1 { names.gatherWords(around: index, along: course) }
    }
    return names.labels.filter { !$0.isEmpty }
  }

  private mutating func gatherWords(around index: Int, along first: Course) {
    let type = labels[index][0].text
    let leads = StreetName.leadsName(type)
    var course = first
    var lastJoined: Int?
    for _ in 0..<Self.mostJoins {
      guard let nearest = nearestLine(to: index, isAfter: leads, along: course) else { break }
      let words = labels[nearest.index][0]
      guard words.glyphs.contains(where: \.isLetter), !Self.isOfAnotherName(words, than: type) else { break }
      if let lastJoined {
        let wereDrawnInTurn = abs(nearest.index - lastJoined) == 1
        guard wereDrawnInTurn, !StreetWords.isType(words.text) else { break }
      }
      labels[index].insert(words, at: leads ? labels[index].count : 0)
      labels[nearest.index] = []
      let straight = Course.straight
      course = Course(
        widestGap: Self.mostGapGrowth * nearest.gap, leastAlignment: straight.leastAlignment, drift: straight.drift)
      lastJoined = nearest.index
    }
    if lastJoined != nil, !leads { gatherDirection(after: index) }
  }

  /// The W of ASH ST W.
  private mutating func gatherDirection(after index: Int) {
    let words = labels[index]
    let gap = words[words.count - 2].end.distance(to: words[words.count - 1].start) / words[0].size
    guard let next = nearestLine(to: index, isAfter: true, along: .straight), abs(next.index - index) == 1,
      next.gap < Self.mostGapGrowth * gap, case let direction = labels[next.index][0],
      direction.glyphs.count <= 2, StreetWords.directions[direction.text.lowercased()] != nil
    else { return }
    // It may as well start the name of the next street.
    let onward = nearestLine(to: next.index, isAfter: true, along: .straight)
    guard onward?.gap ?? .infinity > Self.mostGapGrowth * gap else { return }
    labels[index].append(direction)
    labels[next.index] = []
  }

  /// PARK is the name of PARK AVE, but AVENUE is not that of AVE.
  private static func isOfAnotherName(_ words: TextLine, than type: String) -> Bool {
    let standard = [words.text, type].map { StreetWords.types[$0.squashed] }
    let isSameType = standard[0] != nil && standard[0] == standard[1]
    return words.endsInStreetType || isSameType || StreetName.leadsName(words.text.words.first ?? "")
  }

  /// Among the labels of one line.
  private func nearestLine(to index: Int, isAfter: Bool, along course: Course) -> (index: Int, gap: Double)? {
    let own = labels[index][isAfter ? labels[index].count - 1 : 0]
    let nearby = grid.items(near: isAfter ? own.end : own.start, within: course.widestGap * own.size)
    let candidates = nearby.filter { $0 != index && labels[$0].count == 1 }.compactMap { other in
      let (first, second) = isAfter ? (own, labels[other][0]) : (labels[other][0], own)
      return first.gap(to: second, turning: course.leastAlignment, drift: course.drift, overlap: course.overlap).map {
        (index: other, gap: $0)
      }
    }
    return candidates.least(by: \.gap).flatMap { $0.gap <= course.widestGap ? $0 : nil }
  }
}

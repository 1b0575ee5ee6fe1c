import BoltBase
import BoltJobs

/// Drops the numbers on a map that are plainly no houses: page references, route numbers and grid ticks.
struct NumberFilter {
  typealias Number = HouseLabel

  let lines: PageLines
  /// Those that a number may refer to instead of a house.
  let sheetNames: Set<String>
  let streets: [StreetLabel]
  let evidence: StyleEvidence

  /// In characters.
  private static let longestRouteNumber = 3
  /// In points: a route number may lie on any line this wide, named or not.
  private static let narrowestHighway = 2.0
  /// With fewer numbers than this, a page has no usual style for them.
  private static let fewestForUsualStyle = 3
  private static let fewestTicks = 3
  /// In font sizes: how near the frame a tick is, and how far out of line or step.
  private static let tickReach = 3.0, tickSlack = 0.75

  func houses(among candidates: [Number]) -> [Number] {
    func isRare(_ count: Int) -> Bool { count * 3 <= candidates.count }
    let byStyle = Dictionary(grouping: candidates, by: \.label.style)
    let tickStyles = Set(byStyle.filter { areTicks($0.value) }.keys)
    // Where a book has no house numbers, those of its routes are not rare.
    let routeStyles = Set(byStyle.filter { $0.value.allSatisfy { isShort($0.label) && isOnRoad($0.label) } }.keys)
    let hasUsualStyle = candidates.count >= Self.fewestForUsualStyle
    // Some maps set every house number in a badge.
    let areShieldsRare = isRare(candidates.count(where: \.label.isOnShield))
    let headingSize = streets.headingSize

    return candidates.filter { candidate in
      let label = candidate.label
      if tickStyles.contains(label.style) || routeStyles.contains(label.style) { return false }
      let hasRareStyle = isRare(byStyle[label.style]?.count ?? 0)
      if sheetNames.contains(label.text), hasRareStyle || !hasUsualStyle { return false }
      if label.size >= headingSize, isNamedLikeASheet(label.text) { return false }

      let mayBeRoute = isShort(label) && (label.isOnShield || hasRareStyle)
      guard mayBeRoute else { return true }
      let isRoute = (label.isOnShield && areShieldsRare) || isOnRoad(label)
      return !isRoute
    }
  }

  private func isShort(_ label: Label) -> Bool { label.text.count <= Self.longestRouteNumber }

  private func isNamedLikeASheet(_ text: String) -> Bool {
    text.isDigits && sheetNames.contains { $0.isDigits && $0.count == text.count }
  }

  private func isOnRoad(_ label: Label) -> Bool {
    lines.strokes(near: label.rect.center, within: label.size / 2).contains { stroke in
      evidence.namings.contains { $0.nearest.contains(stroke.style) } || stroke.width >= Self.narrowestHighway
    }
  }

  /// Whether the numbers of one style all stand along the frame, and count evenly along one of its sides.
  private func areTicks(_ numbers: [Number]) -> Bool {
    let size = numbers[0].label.size
    guard numbers.allSatisfy({ lines.frame.depth(of: $0.label.rect.center) < Self.tickReach * size }) else {
      return false
    }
    return [Point(1, 0), Point(0, 1)].contains { axis in
      numbers.contains { first in
        let row = numbers.filter {
          abs(($0.label.rect.center - first.label.rect.center).cross(axis)) < Self.tickSlack * size
        }
        return Self.countEvenly(
          row.map { ($0.label.rect.center.dot(axis), $0.number.value()) }, slack: Self.tickSlack * size)
      }
    }
  }

  /// Houses count by two, so that step proves nothing.
  private static func countEvenly(_ row: [(along: Double, value: Int)], slack: Double) -> Bool {
    let ordered = row.sorted { $0.along < $1.along }
    let steps = zip(ordered, ordered.dropFirst()).map { (gap: $1.along - $0.along, rise: $1.value - $0.value) }
    guard row.count >= fewestTicks, let first = steps.first, ![0, 2].contains(abs(first.rise)) else { return false }
    return steps.allSatisfy { $0.rise == first.rise && abs($0.gap - first.gap) < slack }
  }
}

extension [StreetLabel] {
  /// A number lettered at twice the size of the street names is more likely another sheet's name than a house.
  var headingSize: Double { map(\.label.size).median.map { 2 * $0 } ?? .infinity }
}

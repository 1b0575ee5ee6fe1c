import BoltPlaces

/// How a page letters and draws its streets, learned from the names that sound like streets. It tells BROADWAY from
/// the name of a park.
struct StreetLettering {
  private let lines: PageLines
  /// False on a parcel map, where the streets are gaps between lots and a name lies on a line only by chance.
  let hasRoadLines: Bool
  /// Whether too few names sound like streets to learn much from.
  private let hasFewExamples: Bool
  private let streetTextStyles: Set<UInt64>
  private let roadLineStyles: Set<UInt64>
  /// The text styles in which at least three names in four lie on lines.
  private let lineFollowingStyles: Set<UInt64>

  private static let fewestExamples = 3
  private static let shortestName = 3
  /// The last words of other things that are named along a line.
  private static let otherLines: Set<String> = [
    "creek", "river", "brook", "canal", "ditch", "stream", "railroad", "railway", "rr", "limits", "boundary",
    "easement", "line",
  ]

  init(names: [LabelSorter.Name], lines: PageLines) {
    let examples = names.filter(\.soundsLikeStreet)
    self.lines = lines
    hasFewExamples = examples.count < Self.fewestExamples
    hasRoadLines = hasFewExamples || examples.count(where: \.isOnLine) * 2 > examples.count
    streetTextStyles = Set(examples.map(\.style))
    roadLineStyles = Set(examples.flatMap(\.feet).map(lines.style))

    let all = names.map(\.style).tally
    let onLines = names.filter(\.isOnLine).map(\.style).tally
    lineFollowingStyles = Set(all.filter { style, count in onLines[style, default: 0] * 4 >= count * 3 }.keys)
  }

  /// Where a name lies on lines that can be its road.
  private func roadFeet(of name: LabelSorter.Name) -> [SegmentIndex.Foot] { hasRoadLines ? name.feet : [] }

  func isStreet(_ name: LabelSorter.Name) -> Bool {
    if name.soundsLikeStreet || isMarkedByDirection(name) { return true }
    return looksLikeStreet(name) && (name.street.name.isRoute || Self.couldBeName(name.street.label.text))
  }

  /// Lettered like the streets around it, ABILENE ACRES N is one, though its type is not a known word.
  private func isMarkedByDirection(_ name: LabelSorter.Name) -> Bool {
    let endsInDirection = !name.street.name.after.isEmpty
    return endsInDirection && streetTextStyles.contains(name.style) && name.street.label.text.words.count > 2
  }

  private func looksLikeStreet(_ name: LabelSorter.Name) -> Bool {
    let feet = roadFeet(of: name)
    guard !feet.isEmpty else { return false }
    let isOnRoad = feet.contains { roadLineStyles.contains(lines.style(at: $0)) }
    let followsLines = lineFollowingStyles.contains(name.style)
    if streetTextStyles.contains(name.style) { return isOnRoad || followsLines }
    return followsLines && (isOnRoad || hasFewExamples)
  }

  /// For a label without a street type: words, not a bearing, a survey note or a river.
  private static func couldBeName(_ text: String) -> Bool {
    let isWords = text.allSatisfy { $0.isLetter || " .'’-/".contains($0) }
    guard isWords, text.count >= shortestName, !StreetWords.isType(text) else { return false }
    return !otherLines.contains(text.lowercased().words.last ?? "")
  }
}

import BoltCore

extension Settings {
  /// The query parameters by which the weather and water services are asked. Any other may be a key.
  private static let publicParameters =
    """
    point zone area region status message_type event code urgency severity certainty limit monitoring_location_id
    parameter_code statistic_id time_series_id time datetime bbox properties sortby f lang
    """.words
  /// Words and numbers in a path are no longer than the first, and codes such as ORZ006 no longer than the second.
  private static let longestWord = 15, longestCode = 6

  /// The text of a bolt.ini as it may leave this machine: without the lines that may hold a feed's key.
  /// Nil if it has none.
  package static func withoutKeys(_ text: String) -> String? {
    let entries = (try? INIFile(text, path: fileName).entries) ?? []
    let unknown = entries.filter { $0.section == "feed" && !FeedSettings.keys.contains($0.key) }.map(\.position)
    let lines = text.lines
    let kept = lines.enumerated().map { position, line in
      unknown.contains(position) || line.words.contains(where: mayHoldKey)
        ? "# A line that may hold a key stays on the machine where it was written." : line
    }
    return kept == lines ? nil : kept.joined(separator: "\n")
  }

  /// True of a web address unless every part of it is plainly public.
  private static func mayHoldKey(_ word: String) -> Bool {
    guard word.has("://"), let afterScheme = word.cut(at: "/")?.after else { return false }
    let (location, query) = afterScheme.cut(at: "?") ?? (afterScheme, "")
    let names = query.parts("&").map { ($0.cut(at: "=")?.before ?? $0).lowercased() }
    let pieces = location.parts("/").dropFirst().flatMap { $0.split { !$0.isLetter && !$0.isNumber } }
    let isPathPlain = pieces.allSatisfy { piece in
      let isWordOrNumber = piece.dropFirst().allSatisfy(\.isLowercase) || piece.allSatisfy(\.isNumber)
      return piece.count <= (isWordOrNumber ? longestWord : longestCode)
    }
    return location.has("@") || !isPathPlain || !names.allSatisfy(publicParameters.contains)
  }
}

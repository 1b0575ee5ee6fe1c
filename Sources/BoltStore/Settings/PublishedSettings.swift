import BoltBase

extension Settings {
  /// The weather and water services, and the query parameters by which they are asked. Any other may be a key.
  private static let publicDomains = [".weather.gov", ".noaa.gov", ".usgs.gov"]
  private static let publicParameters =
    """
    point zone area region status message_type event code urgency severity certainty limit monitoring_location_id
    parameter_code statistic_id time_series_id time datetime bbox properties sortby f lang
    """.words
  /// Words are no longer than the first, and numbers or codes such as ORZ006 no longer than the second.
  private static let longestWord = 15, longestCode = 6
  private static let mostConsonants = 5

  /// The text of a bolt.ini as it may leave this machine: without the lines that may hold a feed's key.
  /// Nil if it has none.
  package static func withoutKeys(_ text: String) -> String? {
    let entries = (try? INIFile(text, path: fileName).entries) ?? []
    let unknown = entries.filter { $0.section == "feed" && !FeedSettings.keys.contains($0.key) }.map(\.position)
    let lines = text.lines
    var isInFeed = false
    let kept = lines.enumerated().map { position, line in
      let words = line.trimmed.lowercased()
      if words.hasPrefix("[") { isInFeed = words.dropFirst().drop(while: \.isWhitespace).hasPrefix("feed") }
      let isComment = words.hasPrefix("#") || words.hasPrefix(";")
      // A comment may be a setting put aside, or a key noted down. One sign alone would catch ordinary remarks.
      let signsOfKey = [isInFeed, line.has("="), !isPlain(line)].count { $0 }
      let mayHoldKey =
        unknown.contains(position) || line.words.contains(where: isPrivateAddress)
        || (isComment && signsOfKey >= 2)
      return mayHoldKey ? "# A line that may hold a key stays on the machine where it was written." : line
    }
    return kept == lines ? nil : kept.joined(separator: "\n")
  }

  /// True of a web address unless every part of it is plainly public.
  private static func isPrivateAddress(_ word: String) -> Bool {
    guard word.has("://"), let afterScheme = word.cut(at: "/").map({ String($0.after.dropFirst()) }) else {
      return false
    }
    let (location, query) = afterScheme.cut(at: "?") ?? (afterScheme, "")
    let host = (location.cut(at: "/")?.before ?? location).lowercased()
    guard !host.has("@") else { return true }
    guard publicDomains.contains(where: ("." + host).hasSuffix) else {
      let path = location.cut(at: "/")?.after ?? ""
      return !query.isEmpty || !isPlain(location) || path.count(where: \.isNumber) > longestCode
    }
    return !query.parts("&").allSatisfy { publicParameters.contains(($0.cut(at: "=")?.before ?? $0).lowercased()) }
  }

  /// Whether it is made of words and short codes alone.
  private static func isPlain(_ text: String) -> Bool {
    text.split { !$0.isLetter && !$0.isNumber }.allSatisfy { piece in
      let canBeSaid = piece.split(whereSeparator: "aeiouy".contains).allSatisfy { $0.count <= mostConsonants }
      return piece.count <= (canBeSaid && piece.dropFirst().allSatisfy(\.isLowercase) ? longestWord : longestCode)
    }
  }
}

import BoltBase

/// What a status says of a thing, from the best to the worst.
package enum Condition: Sendable, Comparable, PackableCase { case working, notUnderstood, notWorking }

/// Reads a status: by the words that bolt.ini teaches, and then by Bolt's own.
package struct StatusWords: Sendable, Packable {
  package var working: [String] = []
  package var notWorking: [String] = []

  package init() {}

  /// Only what is known to mean working is taken for that.
  package func meaning(of status: String) -> Condition {
    if status.isEmpty { return .working }
    if let taught = taughtMeaning(of: status) { return taught }
    if status == StatusColumn.inService || StatusVocabulary.working.contains(status) { return .working }
    let words = status.plainWords
    if !status.has("?"), Self.sayWorking(words[...]) { return .working }
    return Self.sayNotWorking(words) ? .notWorking : .notUnderstood
  }

  package func taughtMeaning(of status: String) -> Condition? {
    func key(_ text: String) -> String { text.squashed.nonEmpty ?? text }
    if notWorking.contains(where: { key($0) == key(status) }) { return .notWorking }
    return working.contains { key($0) == key(status) } ? .working : nil
  }

  /// Whether a hazard, an alert or a note with this status is a thing of the past.
  package static func sayResolved(_ status: String) -> Bool { StatusVocabulary.resolved.contains(status.squashed) }

  /// Whether it holds one of the commonest English phrases for that.
  static func sayOutOfUse(_ status: String) -> Bool {
    let words =
      " " + status.utf8.split { !$0.isLetter && !$0.isWide }.map { String(utf8: $0) }.joined(separator: " ") + " "
    return spacedOutOfUse.contains { words.has($0) }
  }

  private static let spacedOutOfUse = StatusVocabulary.outOfUse.map { " \($0) " }

  /// A phrase for working, perhaps after its code ("1 - Active") and before a harmless remark.
  private static func sayWorking(_ all: ArraySlice<String>) -> Bool {
    guard let first = all.first else { return false }
    let startsWithCode =
      all.count > 1 && (first.isDigits || (first.count == 1 && all.dropFirst().joined().hasPrefix(first)))
    let words = startsWithCode ? all.dropFirst() : all
    return (1...min(words.count, StatusVocabulary.mostWords)).contains { length in
      let rest = words.dropFirst(length)
      guard StatusVocabulary.working.contains(words.prefix(length).joined()) else { return false }
      return isHarmless(rest) || StatusVocabulary.working.contains(rest.joined())
    }
  }

  /// "Cap missing" is harmless, and "missing" or "cap leaks, stem broken" are not.
  private static func isHarmless(_ remark: ArraySlice<String>) -> Bool {
    remark.indices.allSatisfy { index in
      let word = remark[index]
      let before = index > remark.startIndex ? remark[index - 1] : ""
      let after = index + 1 < remark.endIndex ? remark[index + 1] : ""
      if StatusVocabulary.harmlessPairs.contains(before + word) || StatusVocabulary.harmlessPairs.contains(word + after)
      {
        return true
      }
      guard StatusVocabulary.faultsOfParts.contains(word) else {
        return StatusVocabulary.minorParts.contains(word) || StatusVocabulary.harmless.contains(word)
      }
      return StatusVocabulary.minorParts.contains(before) || StatusVocabulary.minorParts.contains(after)
    }
  }

  private static func sayNotWorking(_ words: [String]) -> Bool {
    StatusVocabulary.notWorkingAlone.contains(words.joined()) || holdDeadPhrase(words)
  }

  static func holdDeadPhrase(_ words: [String]) -> Bool {
    words.indices.contains { start in
      var phrase = ""
      return words[start...].prefix(StatusVocabulary.mostWords).contains { word in
        phrase += word
        return StatusVocabulary.notWorking.contains(phrase) || isDenial(phrase)
      }
    }
  }

  /// "Not in use", "non-functional", "unusable".
  private static func isDenial(_ phrase: String) -> Bool {
    StatusVocabulary.denials.contains { denial in
      guard phrase.hasPrefix(denial) else { return false }
      let denied = String(phrase.dropFirst(denial.count))
      // Shorter ones would make "nook" a denial.
      return denied.count > 3 && StatusVocabulary.working.contains(denied)
    }
  }

  package mutating func exchange(with wire: inout Wire) { wire.pass(&working, &notWorking) }
}

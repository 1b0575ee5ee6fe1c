import BoltBase

/// Words and short phrases to look for. They are compared without their spaces, so that `OutOfService` is found too.
package struct PhraseList: Sendable, ExpressibleByStringLiteral {
  private let whole: Set<String>
  /// By their first letters.
  private let stems: [String: [Stem]]

  private struct Stem {
    let letters: String
    /// "Fechad*" is one word, and must not be found in "fecha de".
    let wordCount: Int
  }

  private static let mostWords = 4, shortestStem = 3

  /// Commas part the phrases. One that ends in `*` stands for all its inflections.
  package init(stringLiteral list: String) { self.init(list.parts(",")) }

  init(_ phrases: [String]) {
    whole = Set(phrases.filter { !$0.hasSuffix("*") }.map(\.squashed))
    let all = phrases.filter { $0.hasSuffix("*") }.map { Stem(letters: $0.squashed, wordCount: $0.words.count) }
    stems = Dictionary(grouping: all) { Self.start(of: $0.letters) }
  }

  private static func start(of phrase: String) -> String { String(utf8: phrase.utf8.prefix(shortestStem)) }

  /// `word` is folded.
  package func contains(_ word: String) -> Bool { isAllOf([word]) }

  /// Whether these words together are one of its phrases.
  func isAllOf(_ words: [String]) -> Bool { !words.isEmpty && match(in: words, at: 0) == words.indices }

  /// Whether one of its phrases starts so, and goes on.
  func hasPhrase(begunBy start: String) -> Bool {
    (Array(whole) + stems.values.joined().map(\.letters)).contains { $0.hasPrefix(start) && $0 != start }
  }

  /// The words of the longest phrase that starts at one.
  func match(in words: [String], at start: Int) -> Range<Int>? {
    var phrase = ""
    var found: Range<Int>?
    for end in start..<min(words.count, start + Self.mostWords) {
      let lengthBefore = phrase.utf8.count
      phrase += words[end]
      let isInflected = stems[Self.start(of: phrase)]?.contains { stem in
        stem.wordCount > end - start && stem.letters.utf8.count > lengthBefore
          && phrase.utf8.starts(with: stem.letters.utf8)
      }
      if isInflected == true || whole.contains(phrase) { found = start..<end + 1 }
    }
    return found
  }

  func matches(in words: [String]) -> [Range<Int>] { words.indices.compactMap { match(in: words, at: $0) } }

  func isIn(_ words: [String]) -> Bool { words.indices.contains { match(in: words, at: $0) != nil } }
}

import BoltBase
import BoltPlaces

/// A query as typed or as dispatch sent it, cut into words. Which of them are the place depends on the streets that exist.
package final class Query {
  let text: String
  let words: [QueryWord]
  /// Whether it plainly holds more than a place, so that a word that is not understood need not be part of that.
  let isMessage: Bool

  /// An address with its town, state and postal code has no more words.
  private static let mostWordsOfPlace = 10

  /// Far beyond a dispatch message with its whole narrative.
  package static let mostBytes = 16 * 1024

  init(_ text: String) {
    self.text = text.trimmed
    words = QueryWord.all(in: self.text)
    isMessage = words.count > Self.mostWordsOfPlace || words.contains { $0.marksMessage }
  }

  subscript(position: Int) -> QueryWord? { words.indices.contains(position) ? words[position] : nil }

  /// The word at a position, unless punctuation parts it from the one before.
  func following(_ position: Int) -> QueryWord? { self[position].flatMap { $0.gap < .comma ? $0 : nil } }

  /// The word before a position, unless punctuation parts them.
  func preceding(_ position: Int) -> QueryWord? { following(position) == nil ? nil : self[position - 1] }

  /// Where the phrase that holds a position ends, or `most` words on.
  func endOfPhrase(from start: Int, most: Int) -> Int {
    var end = min(start + 1, words.count)
    while end < start + most, following(end) != nil { end += 1 }
    return end
  }

  func text(of range: Range<Int>) -> String { words[range].map { $0.text }.joined(separator: " ") }

  func name(of range: Range<Int>) -> StreetName {
    StreetName(text(of: range), words: words[range].flatMap { $0.parts })
  }

  /// The house numbers that can be read from a position on, shortest first, with where each ends.
  func numbers(at start: Int) -> [(number: HouseNumber, end: Int)] {
    guard let first = self[start], first.mayStartNumber else { return [] }
    guard !(isMessage && first.isPhoneNumber) else { return [] }
    var last = start + 1
    while last < start + HouseNumber.mostWords, following(last)?.mayContinueNumber == true { last += 1 }
    return (start + 1...last).compactMap { end in
      let spelled = isSpacedPair(start..<end) ? first.text + "-" + words[start + 1].text : text(of: start..<end)
      return HouseNumber(spelled).map { ($0, end) }
    }
  }

  /// Keypads have no hyphen: 89 41 may be 89-41.
  func isSpacedPair(_ range: Range<Int>) -> Bool {
    range.count == 2 && words[range].allSatisfy { $0.text.isDigits } && words[range.lowerBound + 1].text.utf8.count == 2
  }

  /// The number, if the query is nothing else but a unit.
  var bareNumber: HouseNumber? {
    numbers(at: self[0]?.text == "#" ? 1 : 0).first { (unit(at: $0.end)?.upperBound ?? $0.end) == words.count }?.number
  }

  /// The words of a flat or a room that start at a position: Apt 3, # 210, Unit # B.
  func unit(at start: Int) -> Range<Int>? {
    guard self[start]?.isUnit == true else { return nil }
    let position = self[start + 1]?.text == "#" ? start + 2 : start + 1
    guard let name = self[position]?.text, name != "&", name != "/" else { return nil }
    let isName = name.utf8.count == 1 || name.utf8.contains { $0.isDigit }
    return isName ? start..<position + 1 : nil
  }
}

import BoltBase
import BoltPlaces

/// A query as typed or as dispatch sent it, cut into words. Which of them are the place depends on the streets that exist.
package final class Query {
  let text: String
  let words: [QueryWord]
  /// Whether it plainly holds more than a place.
  let isMessage: Bool
  private let bytes: [UInt8]

  /// Far beyond a dispatch message with its whole narrative.
  package static let mostBytes = 16 * 1024
  /// A unit, a town, a state and a postal code have no more words.
  static let mostWordsAfterPlace = 7

  init(_ text: String, in gazetteer: Gazetteer) {
    self.text = text.trimmed
    var plain = self.text
    if text.utf8.contains(where: { $0.isWide || $0 < " " }) {
      for stop in "\n\r\t“”„«»•·°".unicodeScalars { plain = plain.substituting(stop, ";") }
    }
    var bytes = Array(plain.folded.utf8)
    // Messages that were cut from a web page. Each keeps its length, so that this takes one pass.
    for (entity, sign) in [("&amp;", "&    "), ("&nbsp;", "      ")] where plain.utf8.contains("&") {
      for start in bytes.indices where bytes[start...].starts(with: entity.utf8) {
        bytes.replaceSubrange(start..<start + sign.utf8.count, with: sign.utf8)
      }
    }
    self.bytes = bytes
    words = QueryWord.all(in: bytes, of: gazetteer)
    isMessage = words.count > Self.mostWordsAfterPlace + 3 || words.contains { $0.isLabel || $0.isA(.event) }
  }

  subscript(position: Int) -> QueryWord? { words.indices.contains(position) ? words[position] : nil }

  /// The word at a position, unless punctuation parts it from the one before.
  func following(_ position: Int) -> QueryWord? { self[position].flatMap { $0.gap < .comma ? $0 : nil } }
  /// The word before a position, unless punctuation parts them.
  func preceding(_ position: Int) -> QueryWord? { following(position) == nil ? nil : self[position - 1] }

  /// Where the words from `start` on stop meeting a condition, or `most` words on.
  func end(from start: Int, most: Int, while isIncluded: (QueryWord) -> Bool) -> Int {
    let last = min(start + most, words.count)
    return start < last ? words[start..<last].prefix(while: isIncluded).endIndex : start
  }

  /// Where the phrase that holds a position ends, or `most` words on.
  func endOfPhrase(from start: Int, most: Int) -> Int { end(from: start + 1, most: most - 1) { $0.gap < .comma } }

  /// With their signs.
  func spelling(of range: Range<Int>) -> String {
    let last = words[range.upperBound - 1].span.upperBound
    return String(utf8: bytes[words[range.lowerBound].span.lowerBound..<last])
  }

  /// Whether a sign or a word such as "and" joins the word at a position to the one before.
  func isJoint(at position: Int) -> Bool { self[position].map { $0.isJoined || $0.isA(.joint) } ?? false }

  /// The byte after a word.
  func sign(after position: Int) -> UInt8? { bytes[words[position].span.upperBound...].first }

  /// The nearest byte before a word that is no space.
  func sign(before word: QueryWord) -> UInt8? { bytes[..<word.span.lowerBound].last { $0 != " " } }

  /// The 12 of County Road 12, but not that of Lincoln Hwy 12.
  func isRouteNumber(at position: Int, ofNameAt start: Int) -> Bool {
    guard words[position].isDigits, words[start].term.mayGoOn else { return false }
    return name(of: start..<position + 1).core.hasPrefix(RouteName.sign)
  }

  func name(of range: Range<Int>) -> StreetName { StreetName(spelling(of: range)) }

  /// The number, if the query is nothing else but a unit.
  var bareNumber: HouseNumber? {
    let end = words.indices.prefix(HouseNumber.mostWords + 1).dropFirst().first { unit(at: $0)?.end == words.count }
    return words.count <= HouseNumber.mostWords ? HouseNumber(spelling(of: 0..<(end ?? words.count))) : nil
  }
}

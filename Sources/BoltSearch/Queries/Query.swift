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

  /// The apartment or room that is named at a position: `Apt 3`, `#210`, `Bldg 2 Unit B-2`, `Apts 1 and 2`, `Rear`.
  func unit(at start: Int) -> (name: String, end: Int)? {
    guard let first = self[start] else { return nil }
    if StreetWords.unitsWithoutNumber.contains(first.text), !first.isLabel {
      // Not the front door.
      let goesOn =
        following(start + 1).map {
          isMessage && !$0.isDigits && !$0.term.beginsStreet && !$0.term.mayGoOn && !$0.isCallWord
        } ?? false
      return goesOn ? nil : (first.text, start + 1)
    }
    guard let own = unitName(at: start), following(own.upperBound)?.isA(.response) != true else { return nil }
    var end = own.upperBound
    let isPartOfPremises = StreetWords.partsOfPremises[first.text] != nil
    if isPartOfPremises || self[end].flatMap({ StreetWords.partsOfPremises[$0.text] }) != nil {
      end = unitName(at: end)?.upperBound ?? end
    }
    end = endOfUnits(after: end)
    return (spelling(of: (isPartOfPremises ? start : own.lowerBound)..<end), end)
  }

  /// After the B of "Apt 2 B", and the 3 of "Apt 2 or 3" or of "Apt 2/3" at the end.
  private func endOfUnits(after end: Int) -> Int {
    let position = self[end]?.isA(.numberJoint) == true ? end + 1 : end
    guard let word = self[position], word.gap < .stop, !word.isLabel, word.length <= (word.isDigits ? 3 : 1) else {
      return end
    }
    let isLetter = !word.isDigits && word.gap == .space && word.direction == nil && following(position + 1) == nil
    let isListed =
      position > end || sign(before: word) == "&"
      || (word.isDigits && word.gap == .comma && position + 1 == words.count)
    return isLetter || isListed ? position + 1 : end
  }

  private func unitName(at start: Int) -> Range<Int>? {
    let position = self[start]?.isA(.unit) == true ? start + 1 : start
    guard let word = self[position], position > start || word.followsHash, !word.isLabel else { return nil }
    guard word.gap < .comma || words[start].isLabel || position == start else { return nil }
    let end = end(from: position + 1, most: 2) { $0.length <= 4 && !$0.isLabel && ($0.gap == .none || $0.sign == "-") }
    return words[position..<end].contains { $0.isDigits } || word.length == 1 ? position..<end : nil
  }

  /// The number, if the query is nothing else but a unit.
  var bareNumber: HouseNumber? {
    let end = words.indices.prefix(HouseNumber.mostWords + 1).dropFirst().first { unit(at: $0)?.end == words.count }
    return words.count <= HouseNumber.mostWords ? HouseNumber(spelling(of: 0..<(end ?? words.count))) : nil
  }
}

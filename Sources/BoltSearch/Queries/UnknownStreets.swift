import BoltBase
import BoltPlaces

/// Proposes what sounds like an address on a street that the binder lacks, so that no other place is taken in its stead.
struct UnknownStreets {
  let mentions: StreetMentions
  private var query: Query { mentions.query }

  /// With its type.
  private static let mostWords = 4

  /// For a number that begins at a position. Four digits that begin with a zero are a time.
  func proposal(at position: Int) -> Proposal? {
    let first = query.words[position]
    guard !(first.length == 4 && first.text.hasPrefix("0")),
      let number = NumberMention(beginningAt: position, among: mentions)
    else { return nil }
    let end = number.range.upperBound
    let start = query.end(from: end, most: 2) { $0.isA(.block) || ($0.text == "of" && query.words[end].isA(.block)) }
    let isLabeled = query[position - 1].map { $0.isA(.addressLabel) && $0.isLabel } ?? false
    guard let (words, naming) = name(from: start, mayLackType: isLabeled) ?? name(before: position),
      !mentions.starting(at: words.lowerBound).contains(where: {
        $0.score >= Evidence.probable || $0.range.upperBound >= words.upperBound
      }),
      let key = number.houseNumber(among: nil)?.key
    else { return nil }
    let endsInKnown = words.flatMap(mentions.starting).contains {
      $0.isFullName && $0.range.upperBound >= words.upperBound
    }
    return Proposal(
      .unknownStreet(number: start > end ? nil : key, query.name(of: words)), on: [],
      range: min(position, words.lowerBound)..<max(end, words.upperBound),
      evidence: [naming, .streetIsUnknown] + (endsInKnown ? [.endsInKnownStreet] : [])
        + number.objections(isLast: words.lowerBound < position))
  }

  /// Those that a message announces as an address, or that stand before what may be a name without its type.
  var possibleHouseNumbers: [String] {
    query.words.indices.filter(mayBeHouseNumber).map { query.words[$0].text }
  }

  private func mayBeHouseNumber(at position: Int) -> Bool {
    guard let number = NumberMention(beginningAt: position, among: mentions),
      !query.words[position].text.hasPrefix("0"),
      (number.objections(isLast: false) + number.objections(isLast: true)).allSatisfy({ $0 == .numberIsShort })
    else { return false }
    let lead = query.words[..<position].last { !$0.isA([.filler, .copula]) }
    if lead?.isA(.addressLabel) == true || (lead?.isA([.correction, .change]) == true && !number.isShort) {
      return true
    }
    // Of a count or an age, there is one in most messages.
    let isLedTo = query.preceding(position).map { $0.isA(.leadsToNumber) || $0.text == "to" } == true
    guard !number.isShort || isLedTo || lead?.isA(.correction) == true else { return false }
    return name(from: number.range.upperBound, mayLackType: true) != nil
  }

  /// Plain words up to a type, or a route with its number.
  func name(from start: Int, mayLackType: Bool) -> (words: Range<Int>, naming: Evidence)? {
    guard let first = query[start], first.gap < .stop else { return nil }
    // Digits begin a name only as in "42 St".
    guard
      !first.isDigits
        || query[start + 1].map({ first.length <= 3 && $0.isType && !$0.isLabel && $0.gap == .space }) == true
    else {
      return nil
    }
    let last = query.end(from: start, most: Self.mostWords) { word in
      (word === first || word.gap < .comma)
        && (word.isType || !word.isCallWord || (word !== first && word.isA(.event) && !word.isLabel))
        && !word.isA(.quantity)
    }
    for end in stride(from: start + 2, through: last, by: 1) {
      let word = query.words[end - 1]
      if word.isDigits {
        guard query.words[end - 2].term.mayGoOn, query.name(of: start..<end).soundsLikeStreet else { break }
        return (start..<end, .fullName)
      }
      let goesOn =
        end < last
        && (query.words[end].isType && !StreetWords.isFinal(word.parts[0])
          || query.isRouteNumber(at: end, ofNameAt: start))
      if word.isType, !goesOn { return (start..<end, StreetWords.isFinal(word.parts[0]) ? .fullName : .oneWordName) }
    }
    let plain = query.end(from: start, most: last - start) { !$0.isDigits }
    return mayLackType && plain > start ? (start..<plain, .shortName) : nil
  }

  /// Lindenweg 7.
  private func name(before position: Int) -> (words: Range<Int>, naming: Evidence)? {
    guard let word = query.preceding(position), word.parts.count > 1, StreetName(word.text).putsNumberLast else {
      return nil
    }
    return (position - 1..<position, .fullName)
  }
}

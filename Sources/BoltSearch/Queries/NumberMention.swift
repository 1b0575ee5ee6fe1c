import BoltBase
import BoltPlaces

/// Words of a query that may be a house number.
struct NumberMention {
  let range: Range<Int>
  let mentions: StreetMentions
  private var query: Query { mentions.query }
  private var first: QueryWord { query.words[range.lowerBound] }
  private var last: QueryWord { query.words[range.upperBound - 1] }

  /// In digits: an age, a priority or a count has no more, and an apartment's number seldom has.
  private static let longestCount = 2, longestUnit = 3
  private static let mostNeighbors = 6

  init?(_ range: Range<Int>, among mentions: StreetMentions) {
    let words = mentions.query.words
    guard range.lowerBound >= 0, range.upperBound <= words.count, words[range].contains(where: { $0.isDigits }) else {
      return nil
    }
    guard words[range].dropFirst().allSatisfy({ $0.gap < .stop }) else { return nil }
    (self.range, self.mentions) = (range, mentions)
  }

  /// With what is attached to its first digits: 89-41, 214B.
  init?(beginningAt start: Int, among mentions: StreetMentions) {
    guard mentions.query[start]?.isDigits == true else { return nil }
    let end = mentions.query.end(from: start + 1, most: 2) {
      $0.isDigits ? $0.sign == "-" : $0.isAttached && $0.length == 1
    }
    self.init(start..<end, among: mentions)
  }

  var spelling: String { query.spelling(of: range) }
  /// The 3 of "Bldg 3,214" may be a count, but not the 89 of 89-41.
  var isShort: Bool { first.isDigits && first.length <= Self.longestCount && (range.count == 1 || last.sign == ",") }

  /// By its form alone. `known` are the numbers of its street.
  func houseNumber(among known: StreetNumbers?) -> HouseNumber? {
    if range.count == 2, first.isDigits, last.isDigits {
      if last.sign == ",", first.sign != ",", isShort, last.length == 3 { return HouseNumber(first.text + last.text) }
      // 2-8507 is no house, though 1200-1204 may be.
      if last.length > max(3, first.length) { return nil }
      // Keypads have no hyphen.
      let hyphenated =
        last.isAttached || last.length != 2 || query.sign(before: last) == ","
        ? nil : HouseNumber(first.text + "-" + last.text)
      if let hyphenated, known?.hasForm(of: hyphenated) == true { return hyphenated }
    }
    let endsInOtherWord =
      !last.isAttached && (last.direction != nil || query[range.upperBound]?.gap == QueryWord.Gap.none)
    return range.count > 1 && endsInOtherWord ? nil : HouseNumber(String(utf8: spelling.utf8.drop { $0 == "0" }))
  }

  /// The 3 of 3/45.
  var leadingUnit: String? {
    guard first.sign == "/" || first.sign == "-", let word = query[range.lowerBound - 1], word.isDigits else {
      return nil
    }
    return word.length <= Self.longestUnit + (range.lowerBound == 1 && !query.isMessage ? 1 : 0) && !word.isAttached
      ? word.text : nil
  }

  /// 200 block, 89-00 block, 2XX. "1 block" is a distance.
  var block: ClosedRange<Int>? {
    let zeros = query[range.upperBound].flatMap { $0.text.hasPrefix("x") ? $0.length : nil } ?? 0
    let digits = spelling.substituting("-", "") + String(repeating: "0", count: zeros)
    guard digits.isDigits, (3...6).contains(digits.utf8.count), let value = Int(digits) else { return nil }
    return value / 100 * 100...value / 100 * 100 + (zeros == 3 ? 999 : 99)
  }

  var followsAnd: Bool {
    query.sign(before: first) == "&"
      || query.preceding(range.lowerBound).map { $0.isA(.numberJoint) && $0.text != "to" } == true
  }

  /// The other houses of "210, 214 and 310 Cedar St"; with `isLast`, that of "Bahnhofstraße 3 und 5".
  func neighbors(isLast: Bool, among known: StreetNumbers) -> [NumberMention] {
    var found = [self]
    while found.count <= Self.mostNeighbors, let next = found[found.count - 1].neighbor(isLast: isLast, among: known) {
      found.append(next)
    }
    return Array(found.dropFirst())
  }

  private func neighbor(isLast: Bool, among known: StreetNumbers) -> NumberMention? {
    let joints = query[isLast ? range.upperBound : range.lowerBound - 1]?.isA(.numberJoint) == true ? 1 : 0
    let starts = isLast ? [range.upperBound + joints] : (1...3).reversed().map { range.lowerBound - joints - $0 }
    let other = starts.lazy.compactMap { NumberMention(beginningAt: $0, among: mentions) }.first {
      isLast || $0.range.upperBound == range.lowerBound - joints
    }
    guard let other, !other.objections(isLast: isLast).contains(where: { $0.isDoubt || $0 == .partOfLongerName }) else {
      return nil
    }
    let later = isLast ? other : self
    guard !later.followsAnd else { return other }
    guard joints > 0 || later.first.gap == .comma || later.first.sign == "-" else { return nil }
    // "214, 216" and "214-216" are two houses, and so are "210/233" where the street has both. "3/45" is a unit.
    let isListed = known.key(spelled: other.spelling) != nil
    let isNear = HouseNumber(key: other.spelling).isNextDoor(to: HouseNumber(key: spelling))
    return (isNear && (isListed || later.leadingUnit == nil || other.first.length == first.length && first.length > 1))
      || (isListed && other.objections(isLast: isLast).isEmpty
        && (query.sign(before: later.first) == "," || other.first.length == first.length))
      ? other : nil
  }

  // MARK: What speaks against it

  /// `isLast` if it follows its street, so that the word after it counts, and not the word before.
  func objections(isLast: Bool) -> [Evidence] {
    let isInName = range.contains {
      mentions.fullNames(around: $0).contains { $0.choice.quality == .exact && $0.range != range }
    }
    let own: [Evidence] = isInName ? [.partOfLongerName] : isShort && range.count == 1 ? [.numberIsShort] : []
    return own + [isLast ? objectionAfter : objectionBefore].compactMap { $0 }
  }

  private var objectionAfter: Evidence? {
    guard let next = query[range.upperBound] else { return nil }
    let isMeasure = next.isA(.quantity) || (Distance.metersPerUnit[next.text] != nil && next.length > 1)
    if isMeasure, next.gap < .comma { return .numberCountsOther.naming(next.text) }
    return next.gap == .none || (next.isDigits && next.sign != nil && next.sign != "," && next.sign != ";")
      ? .numberIsInCode : nil
  }

  private var objectionBefore: Evidence? {
    guard let word = query[range.lowerBound - 1] else { return nil }
    if first.isAttached, word.isDigits { return objection(toDigitsAfter: word) }
    if isOfRoute { return .numberCountsOther.naming(word.text) }
    // Park View Apts may have any number.
    let isCounted =
      word.text != "apts" && word.isA([.counted, .unit, .milepost]) && (first.gap <= .space || word.isLabel)
    if first.gap == .none, !word.isA(.addressLabel) {
      return word.length <= 2 || isShort || isCounted ? .numberIsInCode : .numberIsAttached
    }
    guard isCounted else { return first.followsHash ? .numberMayCountOther.naming("#") : nil }
    // "Rescue" may give the kind of call, and "smoke in building" lead to any house.
    let isPlain =
      isShort
      ? !word.isA(.event) : word.isA([.unit, .milepost]) && !word.isA(.premise) && !word.isLabel
    return (isPlain ? Evidence.numberCountsOther : .numberMayCountOther).naming(word.text)
  }

  /// The 82 of "I-82 / Mill Rd", though no map may name that road. "Or" and "in" are states only before a corner.
  private var isOfRoute: Bool {
    let start = range.lowerBound - 1
    guard first.gap <= .space, range.count == 1, mentions.fullNames(around: start).isEmpty,
      query.isRouteNumber(at: start + 1, ofNameAt: start)
    else { return false }
    return query.isJoint(at: range.upperBound) || first.isAttached || query.words[start].text == "i"
      || query.name(of: start..<start + 2).soundsLikeStreet
  }

  private func objection(toDigitsAfter word: QueryWord) -> Evidence {
    guard range.count == 1 || first.sign == "." || first.gap == .none else { return .numberIsAttached }
    let (before, own) = (Int(word.text) ?? .max, Int(first.text) ?? .max)
    let isTime =
      first.sign == ":" && first.length == 2 && word.length <= 2 && (word.sign == ":" || (before < 24 && own < 60))
    // Some senders begin each message with its number.
    if isTime, range.lowerBound == 1, word.length == 1 { return .numberMayCountOther.naming(word.text + ":") }
    let isDate =
      first.sign == word.sign && (first.sign == "/" || first.sign == "-") && word.length <= 2
      && first.length.isMultiple(of: 2)
    let isPhone = first.sign == "-" && word.length == 3 && first.length == 4
    if isTime || isDate || isPhone || first.sign == "." || first.gap == .none { return .numberIsInCode }
    return leadingUnit != nil && before > own ? .unitIsLargerThanHouse : .numberIsAttached
  }
}

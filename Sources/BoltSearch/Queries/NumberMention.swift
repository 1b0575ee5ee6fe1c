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

  init?(_ range: Range<Int>, among mentions: StreetMentions) {
    let words = mentions.query.words
    guard range.lowerBound >= 0, range.upperBound <= words.count, words[range].contains(where: { $0.isDigits }) else {
      return nil
    }
    guard words[range].dropFirst().allSatisfy({ $0.gap < .stop }) else { return nil }
    (self.range, self.mentions) = (range, mentions)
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
      let hyphenated = last.isAttached || last.length != 2 ? nil : HouseNumber(first.text + "-" + last.text)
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
    return word.length <= Self.longestUnit && !word.isAttached ? word.text : nil
  }

  /// 200 block, 89-00 block, 2XX. "1 block" is a distance.
  var block: ClosedRange<Int>? {
    let zeros = query[range.upperBound].flatMap { $0.text.hasPrefix("x") ? $0.length : nil } ?? 0
    let digits = spelling.substituting("-", "") + String(repeating: "0", count: zeros)
    guard digits.isDigits, (3...6).contains(digits.utf8.count), let value = Int(digits) else { return nil }
    return value / 100 * 100...value / 100 * 100 + (zeros == 3 ? 999 : 99)
  }

  /// The other house of "214 and 310 Cedar St" or "214, 216 Cedar St"; with `isLast`, that of "Bahnhofstraße 3 und 5".
  func neighbor(isLast: Bool) -> NumberMention? {
    let beside = isLast ? range.upperBound : range.lowerBound - 1
    let joint = query[beside].flatMap { $0.isA(.numberJoint) ? $0 : nil }
    let position = joint == nil ? beside : beside + (isLast ? 1 : -1)
    guard let other = NumberMention(position..<position + 1, among: mentions),
      other.objections(isLast: isLast).allSatisfy({ $0.weight > Evidence.numberIsInCode.weight })
    else { return nil }
    let later = isLast ? other.first : first
    let isAnd = query.sign(before: later) == "&" || (joint != nil && joint?.text != "to")
    let isNear = HouseNumber(key: other.first.text).isNextDoor(to: HouseNumber(key: first.text))
    return isAnd || (isNear && (joint != nil || later.gap == .comma || later.sign == "-")) ? other : nil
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
    let isCounted = word.isA([.counted, .unit, .milepost]) && (first.gap <= .space || word.isLabel)
    if first.gap == .none, !word.isA(.addressLabel) {
      return word.length <= 2 || isShort || isCounted ? .numberIsInCode : .numberIsAttached
    }
    guard isCounted else { return first.followsHash ? .numberMayCountOther.naming("#") : nil }
    // "Rescue:" may give the kind of call, and "smoke in building" lead to any house.
    let isPlain =
      isShort
      ? !(word.isLabel && word.isA(.event)) : word.isA([.unit, .milepost]) && !word.isA(.premise) && !word.isLabel
    return (isPlain ? Evidence.numberCountsOther : .numberMayCountOther).naming(word.text)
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

import BoltBase
import BoltPlaces

/// Finds the addresses and blocks in a query: the numbers that stand beside its streets.
struct AddressMentions {
  let mentions: StreetMentions
  let gazetteer: Gazetteer
  private var query: Query { mentions.query }

  /// A street that is not known has at most this many words, with its type.
  private static let mostUnknownWords = 4
  /// In letters.
  private static let longestKeyword = 3

  /// They may share words.
  func all() -> [PlaceMention] {
    query.words.indices.filter { query.words[$0].hasDigit }.flatMap { position -> [PlaceMention] in
      if let block = block(at: position) { return [block] }
      let numbers = query.numbers(at: position)
      guard !numbers.isEmpty else { return [] }
      let known = [numberFirst(numbers, at: position), numberLast(numbers, at: position)].compactMap { $0 }
      let isSettled = known.contains { $0.strength == .firm }
      return isSettled
        ? known : known + [unknown(numbers, at: position) ?? unknownBefore(numbers, at: position)].compactMap { $0 }
    } + [literal()].compactMap { $0 }
  }

  // MARK: Addresses

  private typealias Numbers = [(number: HouseNumber, end: Int)]

  private func numberFirst(_ numbers: Numbers, at start: Int) -> PlaceMention? {
    let mayBeOtherNumber = mayBeOtherNumber(at: start)
    let interpretations = numbers.compactMap { number, end -> PlaceMention.Interpretation? in
      let position = query.unit(at: end)?.upperBound ?? end
      guard let gap = query[position]?.gap, gap != .stop, var street = mentions.starting(at: position).first else {
        return nil
      }
      guard !query.isSpacedPair(start..<end) || gazetteer.hyphenatedShare(on: street.choice) > 0 else { return nil }
      // In a message, a number that a comma or a unit parts from the street may be any other.
      let isSetApart = query.isMessage && (gap == .comma || position > end)
      street = street.strained(if: mayBeOtherNumber || isSetApart || mayOwnNextNumber(street))
      return PlaceMention.Interpretation(number: number.key, street: street)
    }
    var ordered = interpretations.sorted { $0.street.quality < $1.street.quality }
    guard let best = ordered.first?.street else { return nil }
    let strength = mayBeOtherNumber ? .weak : strength(of: best)
    for index in ordered.indices { ordered[index].street = ordered[index].street.strained(if: strength == .weak) }
    return PlaceMention(kind: .address(ordered), range: start..<best.range.upperBound, strength: strength)
  }

  private func numberLast(_ numbers: Numbers, at start: Int) -> PlaceMention? {
    guard let (number, end) = numbers.last, query.words[start].gap != .stop, var street = mentions.ending(at: start)
    else { return nil }
    let next = query.following(end)
    guard next.map({ isQuantity($0) || $0.isType }) != true else { return nil }
    let isCustomary = street.name.putsNumberLast || street.name.type.isEmpty
    let isFollowed = next.map { !$0.isLabel && !$0.isUnit && !$0.isLink && !$0.isPostalCode } ?? false
    // In a message, a number after an English name is as likely a count of something.
    let isInDoubt = query.isMessage ? !isCustomary : next?.hasDigit == true || query.words[start].gap == .comma
    let leadsToStreet =
      next != nil && mentions.starting(at: end).contains { $0.isFullName } && !street.name.putsNumberLast
    let isMereWord = query.isMessage && !street.isFullName
    street = street.strained(if: (isInDoubt && isFollowed) || leadsToStreet || isMereWord || hasNumberBefore(street))
    let strength = street.mayBeCutShort && !isCustomary && query.isMessage ? .weak : strength(of: street)
    street = street.strained(if: strength == .weak)
    let reading = PlaceMention.Interpretation(number: number.key, street: street)
    return PlaceMention(kind: .address([reading]), range: street.range.lowerBound..<end, strength: strength)
  }

  /// With the first word as it stands, for numbers that only an address file knows, such as `Rear-12`.
  private func literal() -> PlaceMention? {
    guard gazetteer.hasAddressPoints, !query.isMessage, let first = query.text.folded.parts(" ").first else {
      return nil
    }
    guard HouseNumber(first) == nil, !gazetteer.points(KeyMatch(first)).isEmpty else { return nil }
    return mentions.starting(at: QueryWord.all(in: first).count).first.map {
      PlaceMention(
        kind: .address([PlaceMention.Interpretation(number: first, street: $0)]), range: 0..<$0.range.upperBound)
    }
  }

  /// A number, and words that end as a street's name does.
  private func unknown(_ numbers: Numbers, at start: Int) -> PlaceMention? {
    guard let (number, first) = numbers.first, !mayBeOtherNumber(at: start) else { return nil }
    guard !mentions.isWithinName(start) else { return nil }
    var end = first
    while end < first + Self.mostUnknownWords, let word = query.following(end), !word.isAccountedFor, !isQuantity(word)
    {
      // Another number starts another address.
      guard end == first || !word.text.isDigits || query.name(of: first..<end + 1).isRoute else { break }
      end += 1
      let name = query.name(of: first..<end)
      guard name.soundsLikeStreet, query.following(end)?.isType != true else { continue }
      if !name.isRoute, query.following(end) != nil, query.name(of: first..<end + 1).isRoute { continue }
      if query.following(end)?.direction != nil { end += 1 }
      // "3 teens Cedar St & 2nd Ave".
      let mayBeCount = query.isMessage && number.key.utf8.count <= PlaceMention.longestCount
      if mayBeCount, let known = mentions.ending(at: end), !known.mayBeCutShort { return nil }
      let kind = PlaceMention.Kind.unknownStreet(number: number.key, query.name(of: first..<end))
      return PlaceMention(kind: kind, range: start..<end, strength: .strained)
    }
    return nil
  }

  /// One word that ends as a street's name does, and its number: Lindenweg 7.
  private func unknownBefore(_ numbers: Numbers, at start: Int) -> PlaceMention? {
    guard let (number, end) = numbers.last, query.preceding(start) != nil, mentions.ending(at: start) == nil else {
      return nil
    }
    let name = query.name(of: start - 1..<start)
    guard name.soundsLikeStreet, name.putsNumberLast else { return nil }
    return PlaceMention(kind: .unknownStreet(number: number.key, name), range: start - 1..<end, strength: .strained)
  }

  private func strength(of street: StreetMention) -> PlaceMention.Strength {
    if street.isFullName { return street.mayBeCutShort ? .strained : .firm }
    let words = query.words[street.range]
    let standsClear = !query.isMessage || query[street.range.upperBound]?.isLink == true
    let mayBeOtherWord = !standsClear && words.allSatisfy { $0.text.isDigits || $0.isAccountedFor }
    return street.mayBeCutShort || mayBeOtherWord ? .weak : .firm
  }

  /// Whether it may number a flat, an engine or a route, by the word before it.
  private func mayBeOtherNumber(at position: Int) -> Bool {
    guard let word = query[position - 1], word.isLabel || query.following(position) != nil else { return false }
    let isShort = query.words[position].text.utf8.count <= PlaceMention.longestCount
    if word.text == "#" { return query[position - 2]?.isUnit == true }
    if word.isUnit { return isShort || !(query.isMessage && word.isA(.premise)) }
    if word.isA(.milepost) || mentions.isWithinName(position, begunBefore: true) { return true }
    guard let street = mentions.starting(at: position + 1).first else { return isShort && word.isA(.counted) }
    // A German alarm's level, as in "B 3 Bahnhofstraße".
    if street.name.putsNumberLast, isShort, word.text.utf8.count <= Self.longestKeyword { return true }
    let leadsToCorner = query.following(street.range.upperBound)?.isA(.joint) == true
    return word.isA(.counted) && (isShort || leadsToCorner)
  }

  /// Whether the number before a street may be its house, and not the one after it.
  private func hasNumberBefore(_ street: StreetMention) -> Bool {
    let position = street.range.lowerBound - 1
    guard query.following(position + 1) != nil, !query.numbers(at: position).isEmpty else { return false }
    return !(street.name.putsNumberLast && query.isMessage)
  }

  /// Whether the number after a street may be its house, and not the one before it.
  private func mayOwnNextNumber(_ street: StreetMention) -> Bool {
    let end = street.range.upperBound
    guard let next = query.following(end), next.text.startsWithDigit, !next.isPostalCode else { return false }
    let after = query.following(end + 1)
    let isExplained = after.map(isQuantity) == true || mentions.starting(at: end).contains { $0.isFullName }
    guard !query.numbers(at: end).isEmpty || next.text.has("/"), after?.isUnit != true else { return false }
    return street.name.putsNumberLast || (!isExplained && (!query.isMessage || street.name.type.isEmpty))
  }

  private func isQuantity(_ word: QueryWord) -> Bool {
    word.isA(.quantity) || Distance.metersPerUnit[word.text] != nil
  }

  // MARK: Blocks

  /// 200 block of Cedar St, Cedar St 200 blk, 2XX Cedar St.
  private func block(at start: Int) -> PlaceMention? {
    guard let (numbers, afterNumber) = blockNumbers(at: start) else { return nil }
    let position = query[afterNumber]?.text == "of" ? afterNumber + 1 : afterNumber
    if query[position]?.gap != .stop, let street = mentions.starting(at: position).first {
      return PlaceMention(kind: .block(numbers, street), range: start..<street.range.upperBound)
    }
    let leadsWithWord = query.preceding(start).map { $0.isA(.block) } ?? false
    if let street = mentions.ending(at: leadsWithWord ? start - 1 : start) {
      return PlaceMention(kind: .block(numbers, street), range: street.range.lowerBound..<afterNumber)
    }
    guard query.following(position) != nil else { return nil }
    let end = query.endOfPhrase(from: position, most: Self.mostUnknownWords)
    let type = (position..<end).dropFirst().first { query.words[$0].isType }
    let name = position..<(type.map { $0 + 1 } ?? end)
    return PlaceMention(kind: .unknownStreet(number: nil, query.name(of: name)), range: start..<name.upperBound)
  }

  private func blockNumbers(at start: Int) -> (numbers: ClosedRange<Int>, end: Int)? {
    let text = query.words[start].text
    let digits = String(utf8: text.utf8.prefix { $0.isDigit || $0 == "-" })
    let rest = String(utf8: text.utf8.dropFirst(digits.utf8.count))
    guard digits.utf8.count <= 6, let value = Int(digits.substituting("-", "")) else { return nil }
    let hasWordAfter = query.following(start + 1).map { $0.isA(.block) } ?? false
    let end = hasWordAfter ? start + 2 : start + 1
    if rest == "xx" { return (value * 100...value * 100 + 99, end) }
    if rest == "xxx" { return (value * 1000...value * 1000 + 999, end) }
    let hasWordBefore = query.preceding(start).map { $0.isA(.block) } ?? false
    guard CallWords.roles(of: rest).contains(.block) || (rest.isEmpty && (hasWordAfter || hasWordBefore)) else {
      return nil
    }
    // "1 block north of" is a distance.
    guard query.following(end)?.direction == nil || query[end + 1]?.text != "of" else { return nil }
    return (value / 100 * 100...value / 100 * 100 + 99, end)
  }
}

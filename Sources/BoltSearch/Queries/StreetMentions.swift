import BoltBase
import BoltPlaces

/// Words of a query that name a known street.
final class StreetMention {
  let range: Range<Int>
  let name: StreetName
  let choice: StreetChoice
  /// A word beside it had to be passed over that may be part of the street's name.
  let mayBeCutShort: Bool
  let quality: StreetName.Match

  init(range: Range<Int>, name: StreetName, choice: StreetChoice, mayBeCutShort: Bool = false) {
    self.range = range
    self.name = name
    self.choice = choice
    self.mayBeCutShort = mayBeCutShort
    quality = mayBeCutShort ? .doubtful : choice.quality ?? .doubtful
  }

  /// False for a word such as Hill or 2, which may be no street at all here.
  var isFullName: Bool { !name.type.isEmpty || name.isRoute || (choice.quality == .exact && !name.core.isDigits) }
  var streets: StreetChoice { mayBeCutShort ? choice.strained : choice }

  func strained(if isSo: Bool) -> StreetMention {
    isSo ? StreetMention(range: range, name: name, choice: choice, mayBeCutShort: true) : self
  }
}

/// All the known streets and towns that a query may name, by the word that each starts at.
final class StreetMentions {
  /// What the words after a street can be.
  private enum Tail {
    /// Nothing, a town, or the rest of a message.
    case harmless
    case perhapsPartOfStreet
    case partOfStreet
  }

  let query: Query
  /// With the words that name each.
  private(set) var towns: [(range: Range<Int>, name: String)] = []
  /// The best first, and of equals the longest.
  private var byStart: [[StreetMention]]

  static let mostWordsInName = 8
  private static let mostWordsInTown = 4
  /// A type this many words after a name may still be its own.
  private static let typeReach = 2

  /// `isPrefix` takes the last name as begun, and perhaps not finished.
  init(in query: Query, of gazetteer: Gazetteer, isPrefix: Bool) {
    self.query = query
    byStart = Array(repeating: [], count: query.words.count)
    if gazetteer.namesTowns { towns = query.words.indices.compactMap { town(at: $0, in: gazetteer) } }
    // From the right, since a name's tail is judged by what is known to follow it.
    for start in query.words.indices.reversed() {
      let found = names(at: start, in: gazetteer, isPrefix: isPrefix).reversed().compactMap(judgingTail)
      byStart[start] = found.count > 1 ? found.sorted { $0.quality < $1.quality } : found
    }
    // Gaston Rd names no town.
    let found = byStart
    towns.removeAll { town in
      found[town.range.lowerBound].contains { $0.isFullName && $0.range.count > town.range.count }
    }
  }

  func starting(at start: Int) -> [StreetMention] { byStart.indices.contains(start) ? byStart[start] : [] }

  /// The longest, which is strained if the word before may belong to it.
  func ending(at end: Int) -> StreetMention? {
    let starts = max(0, end - Self.mostWordsInName)..<max(0, end)
    let found = starts.lazy.compactMap { self.starting(at: $0).first { $0.range.upperBound == end } }.first
    return found.map(judgingHead)
  }

  /// Whether a word is only part of a longer name, as in Cross Island Pkwy.
  func isWithinName(_ position: Int, begunBefore: Bool = false) -> Bool {
    (max(0, position - Self.mostWordsInName)..<position + (begunBefore ? 0 : 1)).contains { start in
      starting(at: start).contains { $0.isFullName && $0.range.count > 1 && $0.range.contains(position) }
    }
  }

  /// For a name that no number or joint leads to.
  func judgingHead(of mention: StreetMention) -> StreetMention {
    let start = mention.range.lowerBound
    guard let word = query.preceding(start), let part = word.parts.last else { return mention }
    let isQualifier =
      StreetWords.qualifiers.contains(part) || word.direction != nil || NumberWords.value(of: part) != nil
    let isPlainlyApart = (word.isAccountedFor || word.hasDigit) && !isQualifier
    let isGlued = query.words[start].gap == .hyphen
    let mayBelong = isQualifier || isGlued || StreetWords.nameEndings[part] != nil || !query.isMessage
    return mention.strained(if: !isPlainlyApart && mayBelong)
  }

  private func town(at start: Int, in gazetteer: Gazetteer) -> (range: Range<Int>, name: String)? {
    (start + 1...query.endOfPhrase(from: start, most: Self.mostWordsInTown)).reversed().lazy.compactMap { end in
      gazetteer.town(self.query.words[start..<end].flatMap { $0.parts }).map { (start..<end, $0) }
    }.first
  }

  /// The shortest first. A name is followed only while some street's could still come of it.
  private func names(at start: Int, in gazetteer: Gazetteer, isPrefix: Bool) -> [StreetMention] {
    let last = query.endOfPhrase(from: start, most: Self.mostWordsInName)
    let mayBeBegun = isPrefix && last == query.words.count
    guard let first = query.words[start].parts.first else { return [] }
    guard mayBeBegun || Self.mayGoOn(after: first) || gazetteer.hasStreet(begunBy: first) else { return [] }
    var found: [StreetMention] = []
    for end in start + 1...last {
      guard let lastPart = query.words[end - 1].parts.last else { continue }
      let name = query.name(of: start..<end)
      let isBegun = mayBeBegun && end == last
      if isBegun || gazetteer.mayHaveStreet(name), !endsInOtherWord(at: end) {
        let mention = StreetMention(
          range: start..<end, name: name, choice: StreetChoice(name, isPrefix: isBegun, in: gazetteer))
        if mention.choice.quality != nil, hasItsSigns(mention) { found.append(mention) }
      }
      let mayGoOn = mayBeBegun || name.isRoute || Self.mayGoOn(after: lastPart)
      guard mayGoOn || gazetteer.hasStreet(begunBy: name.core) else { break }
    }
    return found
  }

  /// "Town & Country Dr" may be a street, but "Oak & Ridge" is not Oak Ridge.
  private func hasItsSigns(_ mention: StreetMention) -> Bool {
    query.words[mention.range].allSatisfy { !$0.parts.isEmpty || mention.choice.bestInWords.has($0.text) }
  }

  private static func mayGoOn(after word: String) -> Bool {
    StreetWords.directions[word] != nil || NumberWords.value(of: word) != nil || word == "and"
      || RouteName.mayGoOn(after: word)
  }

  /// "Cedar St north of 2nd", "Cedar St no injuries".
  private func endsInOtherWord(at end: Int) -> Bool {
    let last = query.words[end - 1]
    guard last.direction != nil, let next = query.following(end) else { return last.text.hasSuffix("/o") }
    return next.text == "of" || (last.isA(.ambiguous) && !next.isLink && !next.hasDigit)
  }

  private func judgingTail(of mention: StreetMention) -> StreetMention? {
    let tail = tail(of: mention)
    return tail == .partOfStreet ? nil : mention.strained(if: tail == .perhapsPartOfStreet)
  }

  private func tail(of mention: StreetMention) -> Tail {
    let end = mention.range.upperBound
    guard let next = query.following(end), let part = next.parts.first else { return .harmless }
    let after = query.following(end + 1)
    let hasType = !mention.name.type.isEmpty || mention.name.isRoute
    let isFloor = (next.isUnit && query.unit(at: end) == nil) || next.text == "alarm" || next.isA(.quantity)
    if !hasType, mention.name.core.isDigits, isFloor { return .partOfStreet }
    let startsTown = towns.contains { $0.range.lowerBound == end }
    if (startsTown && hasType) || endsInOtherWord(at: end + 1) { return .harmless }
    if next.direction != nil || next.isType {
      // "St Louis" and "West Linn" are towns.
      let mayStartTown = hasType && after?.hasDigit == false && after?.isAccountedFor == false
      return mayStartTown || query.isMessage ? .perhapsPartOfStreet : .partOfStreet
    }
    let goesOnAsSentence = next.isA(.ambiguous) && after != nil && query.isMessage
    if next.isAccountedFor || goesOnAsSentence { return .harmless }
    if hasType, after == nil, StreetWords.unitsWithoutNumber.contains(next.text) { return .harmless }
    let isEnding = StreetWords.nameEndings[part] != nil || StreetWords.continuations.contains(part)
    if isEnding || (next.gap == .hyphen && !hasType) { return .perhapsPartOfStreet }
    if hasType, starting(at: end).contains(where: { $0.isFullName }) { return .harmless }
    if next.hasDigit { return tail(of: mention, beforeNumber: next) }
    if isTypeNear(after: end) { return hasType ? .perhapsPartOfStreet : .partOfStreet }
    return hasType || startsTown || (query.isMessage && mention.isFullName) ? .harmless : .perhapsPartOfStreet
  }

  private func tail(of mention: StreetMention, beforeNumber next: QueryWord) -> Tail {
    // County Road 12 is not County Road, nor Cedar 12th St Cedar.
    let wider = query.name(of: mention.range.lowerBound..<mention.range.upperBound + 1)
    let makesRoute = wider.isRoute && !mention.name.isRoute && !next.isPostalCode
    let isTyped = query.following(mention.range.upperBound + 1)?.isType == true && mention.name.type.isEmpty
    return makesRoute || isTyped ? .perhapsPartOfStreet : .harmless
  }

  /// "Park Way Circle" is not Park Way in a town called Circle, but CT before a ZIP is Connecticut.
  private func isTypeNear(after position: Int) -> Bool {
    let near = (position + 1...position + Self.typeReach).lazy.map(query.following).prefix { word in
      word?.isAccountedFor == false && word?.hasDigit == false
    }
    return near.contains { $0?.isType == true && $0?.text != "ct" }
  }
}

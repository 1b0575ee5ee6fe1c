import BoltBase
import BoltPlaces

/// Every place that a query may mean, weighed by its words and by what stands around them.
final class ParsedQuery {
  let mentions: StreetMentions
  /// The heaviest first.
  private(set) var proposals: [Proposal] = []
  /// Those that are worth naming beside the place of the call, in the order of the query.
  private(set) var named: [Proposal] = []
  var query: Query { mentions.query }

  /// For each word, whether it stands in a list of cross streets.
  private var isInCrossList: [Bool] = []

  /// In words: how far a list of cross streets runs, and how far before a place "across the street from" may begin.
  private static let longestList = 10, asideReach = 4
  private static let mostWordsInTown = 3, mostCrossStreets = 4

  init(_ query: Query, in gazetteer: Gazetteer, isPrefix: Bool) {
    mentions = StreetMentions(in: query, of: gazetteer, isPrefix: isPrefix)
    markCrossLists()
    // Among a message's many numbers, one that has no suffix is no street.
    let streets = mentions.all.filter { $0.score > Evidence.bareNumberAsName.weight || !query.isMessage }
    proposals = streets.flatMap { AddressProposals(street: $0, mentions: mentions).all() }
    proposals +=
      query.words.indices.compactMap(UnknownStreets(mentions: mentions).proposal)
      + CornerProposals(mentions: mentions).all()
    proposals.sort { $0.range.lowerBound < $1.range.lowerBound }
    proposals += bareNumbers()
    for proposal in proposals { weighSurroundings(of: proposal) }
    weighOrder(crossings: CrossingFinder(gazetteer: gazetteer))
    proposals = proposals.filter { $0.score >= Evidence.least }.sorted { $0.score > $1.score }
  }

  /// Later numbers that may correct the first address: "it's 216", "the address is 115".
  private func bareNumbers() -> [Proposal] {
    guard let first = proposals.first(where: { $0.isProbable && $0.has(.numberExists) }),
      case .address(let own) = first.kind
    else { return [] }
    let known = mentions.gazetteer.numbers(on: first.streets[0].choice)
    let starts = Set(proposals.map { $0.range.lowerBound })
    return query.words.indices[first.range.upperBound...].compactMap { position in
      guard query.words[position].gap == .space, !query.words[position - 1].isDigits, position > first.range.upperBound,
        !starts.contains(position),
        query.words[position].isDigits,
        let number = NumberMention(
          position..<query.end(from: position + 1, most: 1) { $0.sign == "-" }, among: mentions),
        let key = known.key(spelled: number.spelling), key != own
      else { return nil }
      let isAnnounced = query.words[max(0, position - 2)..<position].contains {
        $0.isA([.addressLabel, .correction]) && !$0.isType
      }
      let objections = (number.objections(isLast: false) + number.objections(isLast: true)).filter {
        !isAnnounced || $0 != .numberIsShort
      }
      guard objections.isEmpty, isAnnounced || HouseNumber(key: key).isNextDoor(to: HouseNumber(key: own)) else {
        return nil
      }
      return Proposal(
        .address(key), on: first.streets, range: number.range, evidence: [.streetIsLeftOut, .numberExists])
    }
  }

  // MARK: What stands around a place

  private func markCrossLists() {
    var remaining = 0
    for (position, word) in query.words.enumerated() {
      let isFirst = remaining == Self.longestList
      if word.gap == .stop && !isFirst || word.isLabel && !(isFirst && (word.isA(.streetLabel) || word.gap == .none)) {
        remaining = 0
      }
      isInCrossList.append(remaining > 0)
      let isMarker = word.isA(.crossStreetMarker) && mentions.fullNames(around: position).isEmpty
      let isPartOfMarker =
        isFirst && (word.isA(.streetLabel) && mentions.starting(at: position).isEmpty || word.gap == .none)
      // Where the field for the address is empty, the cross streets are the place.
      let isOnlyPlace = query[position - 1].map { $0.isLabel && $0.isA(.addressLabel) } ?? false
      remaining = (isMarker && !isOnlyPlace) || isPartOfMarker ? Self.longestList : max(0, remaining - 1)
    }
  }

  private func weighSurroundings(of place: Proposal) {
    let (start, end) = (place.range.lowerBound, place.range.upperBound)
    let before = query[start - 1]
    if !place.isCorner, place.unit == nil { place.unit = query.unit(at: end)?.name }
    if let words = aside(before: start) {
      place.evidence.append(.aside.naming(words))
    } else if isInCrossList[start], place.isCorner || isListed(at: start) {
      place.evidence.append(.crossStreetLabel)
    } else if let before, isAddressLabel(at: start - 1) {
      place.evidence.append(.addressLabel.naming(before.text))
    }
    if !place.isCorner, isJoined(place), !place.has(.numberExists) { place.evidence.append(.streetIsJoined) }
    let rest = query.words[(query.unit(at: end)?.end ?? end)...].drop { $0.isBound }
    let isTail = rest.first.map { $0.gap >= .comma && !$0.isJoined || $0.isDigits && $0.length > 3 } ?? true
    let isFirst =
      start < (place.isCorner ? 1 : HouseNumber.mostWords) && query.words[..<start].allSatisfy { $0.isDigits }
    guard isFirst, isTail, rest.count <= Query.mostWordsAfterPlace, !rest.contains(where: { $0.isLabel }) else {
      return
    }
    place.evidence.removeAll { $0 == .orderIsUnusual || $0 == .orderIsUncertain }
    if !place.has(.numberIsUnlikeOthers) { place.evidence.append(.wholeQuery) }
  }

  /// Whether a word of a list begins one of its items.
  private func isListed(at start: Int) -> Bool {
    let before = query.words[start - 1]
    return query.words[start].isJoined || before.isLabel || before.text == "and"
      || before.isA([.crossStreetMarker, .streetLabel])
  }

  /// Not the Place of 215th Place.
  private func isAddressLabel(at position: Int) -> Bool {
    let word = query.words[position]
    guard word.isA(.addressLabel), word.isLabel || query[position + 1]?.gap != .stop else { return false }
    return mentions.fullNames(around: position).isEmpty && (word.isLabel || !word.isType)
  }

  private func isJoined(_ place: Proposal) -> Bool {
    query[place.range.upperBound].map { $0.isJoined || $0.isA(.joint) } ?? false
  }

  /// The words that make a place only a neighbor of the call's, or someone else's: "across from", "caller lives at".
  private func aside(before end: Int) -> String? {
    var hasPassedOtherWord = false
    for position in (max(0, end - Self.asideReach)..<end).reversed() {
      let word = query.words[position]
      let isLabel = word.isLabel && position == end - 1
      guard isLabel || query.following(position + 1) != nil || query.words[position + 1].sign == "@" else { return nil }
      let isBearing = word.isA(.way) || (word.direction != nil && query[position + 1]?.text == "of")
      if word.isA(.person) || ((word.isA(.aside) || isBearing) && !hasPassedOtherWord) {
        return query.spelling(of: position..<end)
      }
      if word.isA([.filler, .addressLabel, .streetLabel]) || ["is", "door", "down"].contains(word.text) { continue }
      guard !hasPassedOtherWord, !word.isDigits, !word.isA(.event) else { return nil }
      hasPassedOtherWord = true
    }
    return nil
  }

  /// A call's own place comes first, or has a label. An address is more exact than a corner.
  private func weighOrder(crossings: CrossingFinder) {
    named = proposals.filter { $0.score - ($0.has(.aside) ? Evidence.aside.weight : 0) >= Evidence.margin }
    let probable = proposals.filter { $0.isProbable }
    guard let first = probable.first(where: { $0.isLabeled }) ?? probable.first else { return }
    // In "Medic 214 Cedar St / 2nd Ave" the number may be the ambulance's.
    let addresses = probable.filter { !$0.isCorner && !($0.has(.numberMayCountOther) && isJoined($0)) }
    let addressStreets = Set(addresses.flatMap { $0.streets }.flatMap { $0.choice.best }.map { $0.key })
    let firstStreet = mentions.all.first { $0.isFullName && $0.score >= Evidence.probable }
    let numbered = proposals.first { place in
      let isUnlikely = [.numberIsFarOff, .numberIsUnlikeOthers, .numberCountsOther, .partOfLongerName].contains(
        where: place.has)
      return !place.isCorner && !isUnlikely && (place.has(.numberExists) || place.score > 1)
    }
    let isRetracted = zip(query.words, query.words.dropFirst()).contains {
      ["wrong", "incorrect"].contains($0.text) && $1.isA(.addressLabel)
    }
    let correction = query.words.lastIndex { $0.isA(.correction) }
    let lastPlace = max(
      query.words.lastIndex { $0.isDigits } ?? 0, mentions.all.last { $0.isFullName }?.range.lowerBound ?? 0)
    for place in proposals {
      let start = place.range.lowerBound
      if let correction, correction >= place.range.upperBound, correction < lastPlace {
        place.evidence.append(.correction)
      }
      if isRetracted { place.evidence.append(.retraction) }
      if place.isCorner {
        let followsAddress =
          addresses.first.map { $0.range.lowerBound <= start && ($0.isLabeled || !place.isLabeled) } ?? false
        if followsAddress || place.streets[0].choice.best.contains(where: { addressStreets.contains($0.key) }) {
          place.evidence.append(.givesWayToAddress)
          continue
        }
        let isSecond =
          firstStreet.map {
            $0.range.upperBound <= start && !place.streets.map({ $0.name.core }).contains($0.name.core)
          } ?? false
        if !place.isLabeled, isSecond || numbered.map({ $0.range.lowerBound < start }) == true {
          place.evidence.append(.mayBeCrossStreets)
        }
      }
      guard start >= first.range.upperBound else { continue }
      place.evidence.append(.followsPlace)
      // Dispatch gives a cross street its block's number, but does not say "at" before it.
      guard !place.isCorner, !first.isCorner, !place.isLabeled, query.preceding(start)?.isA([.filler, .event]) != true
      else { continue }
      if let own = place.streets.first, let other = first.streets.first, crossings.meet(own.choice, other.choice) {
        place.evidence.append(.crossesFirstPlace)
      }
    }
    named.removeAll { $0.has(.givesWayToAddress) }
  }

  /// Whether an address may be the sender's own: it comes after a name, and before anything about the call. The label of
  /// the call's place must then be no part of another, as in "Owner Address".
  func isLetterhead(_ address: Proposal, before place: Proposal) -> Bool {
    let start = address.range.lowerBound
    guard place.isLabeled, query.preceding(start)?.isDigits == false else { return false }
    let isPlainLabel = query.preceding(place.range.lowerBound - 1)?.isCallWord != false
    return !query.words[..<start].contains { $0.isA(.event) } && (isPlainLabel || address.streets.isEmpty)
  }

  // MARK: What else is said of a place

  /// The other streets that are named. `areGiven` if the query presents them as cross streets, so that they must fit.
  func crossStreets(of place: Proposal) -> (streets: [StreetMention], areGiven: Bool) {
    let others = named.filter { !$0.isCorner && !$0.has(.crossesFirstPlace) }
    let free = mentions.all.filter { street in
      street.score > 0 && !street.objections.contains { $0.isDoubt } && !street.range.overlaps(place.range)
        && !others.contains { $0.range.overlaps(street.range) } && aside(before: street.range.lowerBound) == nil
    }
    let given = free.filter { street in
      let isPair = free.contains { other in
        let (first, second) = street.range.lowerBound < other.range.lowerBound ? (street, other) : (other, street)
        let (end, start) = (first.range.upperBound, second.range.lowerBound)
        return (end == start && (query.words[start].isJoined || (first.isFullName && second.isFullName)))
          || (end + 1 == start && query.words[end].isA(.joint))
      }
      return isInCrossList[street.range.lowerBound]
        && (street.isFullName || query[street.range.lowerBound - 1]?.isA([.crossStreetMarker, .streetLabel]) == true)
        || isPair
    }
    let streets = (given.nonEmpty ?? free.filter { $0.isFullName }).distinct { $0.choice.bestInWords }
    return (Array(streets.prefix(Self.mostCrossStreets)), !given.isEmpty)
  }

  /// In a field of its own, or just before or after the address.
  func unit(of place: Proposal) -> String? {
    let own =
      place.unit
      ?? query.words.indices.lazy.compactMap { position -> String? in
        let word = self.query.words[position]
        guard word.isA(.unit) || word.followsHash, !place.range.contains(position),
          let unit = self.query.unit(at: position)
        else { return nil }
        let isApartment = word.isA(.unit) && !word.isA(.premise)
        return isApartment || unit.end == place.range.lowerBound ? unit.name : nil
      }.first
    return place.isCorner ? nil : own?.uppercased()
  }

  /// As the address points spell it, if they know it.
  func town(of place: Proposal) -> String? {
    let known = mentions.towns.filter { !place.range.overlaps($0.range) }
    func named(at start: Int) -> String? { known.first { $0.range.lowerBound == start }?.name ?? townName(at: start) }
    let label = query.words.indices.first { position in
      let word = query.words[position]
      return (word.isLabel && word.isA(.townLabel)) || (word.text == "to" && query[position - 1]?.text == "aid")
    }
    if let town = label.flatMap({ named(at: $0 + 1) }) { return town }
    let end = query.unit(at: place.range.upperBound)?.end ?? place.range.upperBound
    if let next = query[end], !next.isJoined, next.gap == .comma || (next.gap == .space && !query.isMessage) {
      if let town = named(at: next.isDigits && next.length > 3 ? end + 1 : end) { return town }
    }
    // Elsewhere in a message, a town may also be the department's.
    return (known.first { $0.range.lowerBound >= end } ?? known.first)?.name
  }

  /// A few plain words that end their phrase, or that a state or a postal code follows.
  private func townName(at start: Int) -> String? {
    guard query[start] != nil, !mentions.starting(at: start).contains(where: { $0.isFullName }) else { return nil }
    let phrase = query.words[start..<query.endOfPhrase(from: start, most: Self.mostWordsInTown + 1)]
    let name = phrase.prefix {
      !$0.isDigits && !$0.isLabel && !$0.isA([.joint, .crossStreetMarker]) && !StreetWords.states.contains($0.text)
    }
    // Fall River.
    let endsAsPlace = name.count == 2 && name.last.flatMap { StreetWords.nameEndings[$0.parts[0]] } != nil
    let isOther =
      name.contains { $0.isCallWord || $0.isBound } && !endsAsPlace || query[name.endIndex]?.gap == QueryWord.Gap.none
    return (1...Self.mostWordsInTown).contains(name.count) && !isOther
      ? query.spelling(of: name.indices).uppercased() : nil
  }
}

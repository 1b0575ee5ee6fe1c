import BoltBase
import BoltPlaces

/// What else a query says of one place: its cross streets, its unit and its town.
extension ParsedQuery {
  /// Of the streets that a message names, only so many are looked at, and so many held against the house.
  private static let mostStreets = 20, mostCrossStreets = 4
  /// Of one that the address points do not know.
  private static let mostWordsInTown = 3

  /// The other streets that are named. `areGiven` if the query presents them as cross streets, so that they must fit.
  func crossStreets(of place: Proposal) -> (streets: [StreetMention], areGiven: Bool) {
    let plain = mentions.all.lazy.filter {
      $0.score > 0 && !$0.objections.contains { $0.isDoubt } && !$0.range.overlaps(place.range)
    }
    let free = Array(plain.prefix(Self.mostStreets)).filter { street in
      let hasNumber = named.contains { !$0.isCorner && !$0.has(.crossesFirstPlace) && $0.range.overlaps(street.range) }
      return !hasNumber && labels.aside(before: street.range.lowerBound) == nil
    }
    func isPair(_ first: StreetMention, _ second: StreetMention) -> Bool {
      let (end, start) = (first.range.upperBound, second.range.lowerBound)
      guard start == end || start == end + 1 else { return false }
      return query.isJoint(at: end)
        ? first.score + second.score > 2 * Evidence.shortName.weight
        : start == end && first.isFullName && second.isFullName
    }
    let given = free.filter { street in
      let start = street.range.lowerBound
      let isListed =
        labels.isInCrossList[start]
        && (street.isFullName || query.isJoint(at: start)
          || query.words[start - 1].isA([.crossStreetMarker, .streetLabel, .joint]))
      return isListed || free.contains { isPair(street, $0) || isPair($0, street) }
    }
    let streets = (given.nonEmpty ?? free.filter { $0.isFullName }).distinct { $0.choice.bestInWords }
    return (Array(streets.prefix(Self.mostCrossStreets)), !given.isEmpty)
  }

  /// Beside the address, or an apartment anywhere. Of several, all are given, and so none is gone to.
  func unit(of place: Proposal) -> String? {
    guard !place.isCorner else { return nil }
    var (names, end) = ([place.unit].compactMap { $0 }, 0)
    let ofOthers = Set(named.filter { $0.title != place.title }.map { $0.range.upperBound })
    for (position, word) in query.words.enumerated() where position >= end {
      let isBeside = position == place.range.upperBound
      guard isBeside || word.isA(.unit) || word.followsHash, let unit = query.unit(at: position),
        !place.range.overlaps(position..<unit.end)
      else { continue }
      end = unit.end
      let isApartment =
        word.isA(.unit) && !word.isA(.premise) && !ofOthers.contains(position) && labels.aside(before: position) == nil
      if isBeside || isApartment || end == place.range.lowerBound { names.append(unit.name) }
    }
    if !names.isEmpty, query.words[place.range.upperBound...].dropLast().contains(where: { $0.isA(.correction) }) {
      names.append("another")
    }
    return (names.distinct.listed(or: true).nonEmpty ?? bareUnit(of: place))?.uppercased()
  }

  /// The 204 of "450 Oak St, 204", where the address points have it.
  private func bareUnit(of place: Proposal) -> String? {
    guard case .address(let key) = place.kind, mentions.gazetteer.hasAddressPoints,
      let number = NumberMention(beginningAt: place.range.upperBound, among: mentions),
      query.following(number.range.upperBound) == nil,
      !(number.isShort && query.isMessage), number.objections(isLast: true).allSatisfy({ !$0.isDoubt })
    else { return nil }
    return mentions.gazetteer.points(key, on: place.streets[0].choice).doors(ofUnit: number.spelling).map { _ in
      number.spelling
    }
  }

  /// As the address points spell it, if they know it.
  func town(of place: Proposal) -> String? {
    let known = mentions.towns.filter { !place.range.overlaps($0.range) }
    func town(at start: Int) -> String? { known.first { $0.range.lowerBound == start }?.name ?? townName(at: start) }
    let label = query.words.indices.first { position in
      let word = query.words[position]
      return (word.isLabel && word.isA(.townLabel)) || (word.text == "to" && query[position - 1]?.text == "aid")
    }
    if let town = label.flatMap({ town(at: $0 + 1) }) { return town }
    let end = query.unit(at: place.range.upperBound)?.end ?? place.range.upperBound
    // A Dutch postal code ends in two letters.
    let hasCode = query[end].map { $0.isDigits && $0.length > 3 } ?? false
    let start = hasCode ? query.end(from: end + 1, most: 1) { $0.length == 2 && query.following(end + 2) != nil } : end
    if let next = query[end], !next.isJoined, next.gap == .comma || (next.gap == .space && !query.isMessage),
      let town = town(at: start)
    {
      return town
    }
    // Elsewhere it must be a field of its own, or it may be a caller's name or the department's.
    let apart = known.filter { town in
      let before = query.preceding(town.range.lowerBound)
      let followsPlace = town.range.lowerBound == start || before?.isType == true || before?.text == "in"
      return followsPlace || town.range.upperBound == place.range.lowerBound
        || (before?.isDigits != false && query.following(town.range.upperBound)?.isDigits != false)
    }
    return (apart.first { $0.range.lowerBound >= end } ?? apart.first)?.name
  }

  /// A few plain words that end their phrase, or that a state or a postal code follows.
  private func townName(at start: Int) -> String? {
    guard query[start] != nil, !mentions.starting(at: start).contains(where: { $0.isFullName }) else { return nil }
    let phrase = query.words[start..<query.endOfPhrase(from: start, most: Self.mostWordsInTown + 1)]
    let name = phrase.prefix {
      !$0.isDigits && !$0.isLabel && !$0.isA([.joint, .crossStreetMarker]) && !StreetWords.states.contains($0.text)
    }
    guard (1...Self.mostWordsInTown).contains(name.count), query[name.endIndex]?.gap != QueryWord.Gap.none else {
      return nil
    }
    // Fall River.
    let endsAsPlace = name.count == 2 && name.last.flatMap { StreetWords.nameEndings[$0.parts[0]] } != nil
    let isOther = name.contains { $0.isCallWord || $0.isBound } && !endsAsPlace
    return isOther ? nil : query.spelling(of: name.indices).uppercased()
  }
}

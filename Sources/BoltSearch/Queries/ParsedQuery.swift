import BoltBase
import BoltPlaces

/// What a query says, as far as the binder's own streets and towns can tell.
final class ParsedQuery {
  let mentions: StreetMentions
  /// The place that is asked for.
  private(set) var place: PlaceMention?
  /// Others that the query names.
  private(set) var otherPlaces: [PlaceMention] = []
  /// Why the place may not be that of the call.
  private(set) var doubt: String?
  private(set) var crossStreets: [StreetMention] = []
  /// As the address points spell it, if they know it.
  private(set) var town: String?
  private(set) var unit: String?

  var query: Query { mentions.query }

  /// In words: how far before a place one may say that it is only beside the call.
  private static let asideReach = 4
  private static let mostWordsInTown = 3
  /// Numbers that differ by no more may be of houses that one fire reaches.
  private static let nextDoor = 20
  /// Each reading of an unknown street is compared with all the known ones, so they are few.
  private static let mostNumbersTried = 3, mostWordsTried = 4

  init(_ query: Query, in gazetteer: Gazetteer, isPrefix: Bool) {
    mentions = StreetMentions(in: query, of: gazetteer, isPrefix: isPrefix)
    let corners = CrossingMentions(mentions)
    let places = Self.withoutOverlaps(corners.all() + AddressMentions(mentions: mentions, gazetteer: gazetteer).all())
    let candidates = places.filter { !isCrossing($0) || !corners.isListed($0) }
    guard let place = candidates.least(by: rank) ?? places.first else { return }
    self.place = place
    if candidates.isEmpty { doubt = "The message gives only cross streets that are on these maps." }
    if let word = aside(before: place) {
      doubt = "The message says \"\(word)\", so the call may not be at \(place.title)."
    }
    // Beside an address, a pair of streets says where that lies.
    let others = candidates.filter {
      $0.isWorthNaming && $0.range != place.range && !(place.hasNumber && isCrossing($0))
    }
    otherPlaces = (others + neighbors(of: place)).filter { $0.title != place.title }
    if !otherPlaces.isEmpty, doubt == nil, otherPlaces.contains(where: { aside(before: $0) == nil }) {
      doubt = "It is not clear which is the place of the call."
    }
    if query.words[place.range.upperBound...].contains(where: { $0.isA(.correction) }) {
      doubt = "The message goes on to correct itself."
    }
    if place.hasNumber { crossStreets = corners.crossStreets(apartFrom: ([place] + otherPlaces).map { $0.range }) }
    let unitWords = query.unit(at: place.range.upperBound) ?? place.range.lazy.compactMap(query.unit).first
    unit = unitWords.map { query.words[$0.upperBound - 1].text.uppercased() }
    town = town(after: max(place.range.upperBound, unitWords?.upperBound ?? 0), apartFrom: places)
  }

  /// None where the query is nothing but its place. `title` is that as it was found.
  func parts(title: String?, isTownChecked: Bool) -> [UnderstoodPart] {
    guard let place else { return [] }
    var more = crossStreets.map { UnderstoodPart(.crossStreet, $0.choice.bestInWords) }
    if let town { more.insert(UnderstoodPart(isTownChecked ? .town : .uncheckedTown, town), at: 0) }
    if let unit { more.insert(UnderstoodPart(.unit, unit), at: 0) }
    more += otherPlaces.map { UnderstoodPart(.otherPlace, $0.title) }
    guard !more.isEmpty || place.range.count < query.words.count else { return [] }
    return [UnderstoodPart(.place, title ?? place.title)] + more
  }

  /// For a query without a place: the street that it names most plainly.
  var loneStreet: StreetMention? {
    let named = query.words.indices.compactMap { mentions.starting(at: $0).first.map(mentions.judgingHead) }
    return named.filter { $0.isFullName || (!query.isMessage && $0.range.lowerBound == 0) }.least { $0.quality }
  }

  /// For a query that names no known street: what may have been meant as one, the likeliest first.
  var unknownInterpretations: [(number: String?, street: StreetName)] {
    let numbered = query.words.indices.lazy.compactMap { start in
      self.query.numbers(at: start).first.map { (start, $0) }
    }
    let addresses = Array(numbered.prefix(Self.mostNumbersTried)).flatMap { start, found in
      let last = query[found.end] == nil ? found.end : query.endOfPhrase(from: found.end, most: Self.mostWordsTried)
      let after = (found.end..<last).reversed().map { found.end..<$0 + 1 }
      let before = (max(0, start - Self.mostWordsTried)..<start).map { $0..<start }
      return (after + before).map { (number: Optional(found.number.key), street: query.name(of: $0)) }
    }
    let whole = query.name(of: 0..<query.endOfPhrase(from: 0, most: StreetMentions.mostWordsInName))
    return addresses.filter { !$0.street.core.isEmpty } + [(nil, whole)]
  }

  /// In the order of the query.
  private static func withoutOverlaps(_ places: [PlaceMention]) -> [PlaceMention] {
    guard places.count > 1 else { return places }
    var isTaken = Array(repeating: false, count: places.map { $0.range.upperBound }.max() ?? 0)
    var kept: [PlaceMention] = []
    for place in places.sorted(by: { ($0.strength, $0.range.lowerBound) < ($1.strength, $1.range.lowerBound) }) {
      guard !isTaken[place.range].contains(true) else { continue }
      for position in place.range { isTaken[position] = true }
      kept.append(place)
    }
    return kept.sorted { $0.range.lowerBound < $1.range.lowerBound }
  }

  private func isCrossing(_ place: PlaceMention) -> Bool { if case .crossing = place.kind { true } else { false } }

  /// Of equals the first is meant. A place with a number is more exact than a corner.
  private func rank(of place: PlaceMention) -> Int {
    if place.strength == .weak { return 3 }
    if aside(before: place) != nil { return 2 }
    return isCrossing(place) ? 1 : 0
  }

  /// The words that make a place only a neighbor of the call's: "caller at", "across from".
  private func aside(before place: PlaceMention) -> String? {
    let end = place.range.lowerBound
    for position in (max(0, end - Self.asideReach)..<end).reversed() {
      let word = query.words[position]
      guard word.isLabel || query.following(position + 1) != nil else { return nil }
      let isBearing = word.direction != nil && query[position + 1]?.text == "of"
      if word.isA(.aside) || isBearing { return query.text(of: position..<end) }
      guard
        word.isA(.filler)
          || ["is", "address", "addr", "location", "loc", "@", "street", "door", "down"].contains(word.text)
      else {
        return nil
      }
    }
    return nil
  }

  /// The 214 of "214 and 216 Cedar St" and of "214, 216 Cedar St"; the 5 of "Bahnhofstraße 3 und 5".
  private func neighbors(of place: PlaceMention) -> [PlaceMention] {
    guard case .address(let interpretations) = place.kind else { return [] }
    let street = interpretations[0].street
    let isNumberFirst = street.range.lowerBound > place.range.lowerBound
    let beside = isNumberFirst ? place.range.lowerBound - 1 : place.range.upperBound
    let isJoined = query[beside].map { $0.isA(.joint) || ["or", "to"].contains($0.text) } ?? false
    let position = isJoined ? beside + (isNumberFirst ? -1 : 1) : beside
    guard isJoined || query[isNumberFirst ? beside + 1 : beside]?.gap == .comma,
      let (number, _) = query.numbers(at: position).first
    else { return [] }
    let isNextDoor = abs(number.value() - HouseNumber(key: interpretations[0].number).value()) <= Self.nextDoor
    // "Engine 5 to 214" names one place, but "214 and 310" two.
    let isOneOfTwo =
      isJoined && query[beside]?.text != "to" && number.key.utf8.count == interpretations[0].number.utf8.count
    guard isNextDoor || isOneOfTwo else { return [] }
    let reading = PlaceMention.Interpretation(number: number.key, street: street)
    return [PlaceMention(kind: .address([reading]), range: position..<position + 1)]
  }

  // MARK: The town

  private func town(after end: Int, apartFrom places: [PlaceMention]) -> String? {
    let taken = places.map { $0.range } + crossStreets.map { $0.range }
    let known = mentions.towns.filter { town in !taken.contains { $0.overlaps(town.range) } }
    func named(at start: Int) -> String? {
      known.first { $0.range.lowerBound == start }?.name
        ?? (taken.contains { $0.contains(start) } ? nil : townName(at: start))
    }
    let label = query.words.indices.first { position in
      let word = query.words[position]
      return (word.isLabel && word.isA(.townLabel)) || (word.text == "to" && query[position - 1]?.text == "aid")
    }
    if let town = label.flatMap({ named(at: $0 + 1) }) { return town }
    if let next = query[end], next.gap == .comma || (next.gap == .space && !query.isMessage) {
      if let town = named(at: next.isPostalCode ? end + 1 : end) { return town }
    }
    // Elsewhere in a message, a town may also be the department's.
    return (known.first { $0.range.lowerBound >= end } ?? known.first)?.name
  }

  /// A few plain words that end their phrase, or that a state or a postal code follows.
  private func townName(at start: Int) -> String? {
    guard query[start] != nil else { return nil }
    let phrase = query.words[start..<query.endOfPhrase(from: start, most: Self.mostWordsInTown + 1)]
    let name = phrase.prefix { !$0.hasDigit && !$0.isLabel && !$0.isLink && !StreetWords.states.contains($0.text) }
    let isUnit = name.count == 1 && name.allSatisfy { StreetWords.unitsWithoutNumber.contains($0.text) }
    let isSomethingElse = isUnit || name.contains { $0.isAccountedFor || StreetWords.continuations.contains($0.text) }
    // Fall River.
    let endsAsPlace = name.count == 2 && name.last?.parts.first.flatMap { StreetWords.nameEndings[$0] } != nil
    guard !name.isEmpty, name.count <= Self.mostWordsInTown,
      !isSomethingElse || (endsAsPlace && name.first?.isA(.event) == true)
    else { return nil }
    return query.text(of: name.indices).uppercased()
  }
}

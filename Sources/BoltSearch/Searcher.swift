import BoltBase
import BoltPlaces

/// Answers a query with the finder for what it asks: an address, a block, a crossing, a street, a name, or coordinates.
package struct Searcher {
  private let gazetteer: Gazetteer
  private let options: SearchOptions
  private let gaps: [UnreadSheet]
  private var houses: HouseFinder { HouseFinder(gazetteer: gazetteer, sheet: options.sheet) }
  private var streets: StreetFinder { StreetFinder(gazetteer: gazetteer) }
  private var landmarks: LandmarkFinder { LandmarkFinder(gazetteer: gazetteer) }

  /// Each reading of an unknown street is compared with all the known ones, so they are few.
  private static let mostNumbersTried = 3, mostWordsTried = 4

  /// In characters, of a query that a message repeats.
  static let longestQuote = 80

  package init(_ gazetteer: Gazetteer, options: SearchOptions = SearchOptions(), gaps: [UnreadSheet] = []) {
    self.gazetteer = gazetteer
    self.options = options
    self.gaps = gaps
  }

  /// The one place that a query means for a route, which may also lie off the sheets, as a station may.
  package static func routeEnd(_ text: String, found: SearchResult) -> Result<Hit, BoltError> {
    guard found.hits.isEmpty, let place = Coordinates(in: text)?.whole, place.isPossible else {
      return found.onePlace(query: text)
    }
    return .success(Hit(at: place, titled: place.inWords, .likely))
  }

  package func search(_ text: String) -> SearchResult {
    guard text.utf8.count <= Query.mostBytes else {
      return SearchResult(
        message: "The query is longer than the limit of \(Query.mostBytes) bytes. Give only its address.")
    }
    var result = answer(Query(text, in: gazetteer))
    if let sheet = options.sheet { result.hits.removeAll { $0.sheet != sheet } }
    result.hits = Array(Self.asSpelled(in: text, result.hits).prefix(options.limit))
    if result.hits.isEmpty, result.message == nil {
      result.message =
        "Nothing matches \(text.trimmed.prefix(Self.longestQuote))\(options.sheet.map { " on \($0)" } ?? "")."
    }
    if result.hits.isEmpty, options.sheet == nil { result.nearby += landmarks.inDocuments(text) }
    let hasFailed = (result.hits.first?.certainty ?? .possible) == .possible
    result.unread = gaps.filter { leavesAGap($0, hasFailed: hasFailed) }.map { $0.name }
    return result
  }

  /// Where a street has both 9a and 9/a, or both 6 and 6,8, the one that the query spells comes first.
  private static func asSpelled(in text: String, _ hits: [Hit]) -> [Hit] {
    guard let first = hits.first, first.kind == .address, hits.contains(where: { $0.text != first.text }) else {
      return hits
    }
    let words = text.folded.words
    func isSpelled(_ hit: Hit) -> Bool {
      words.contains(hit.text.folded) && hit.certainty == .likely && first.certainty == .likely
        && hit.street == first.street
    }
    return hits.filter(isSpelled) + hits.filter { !isSpelled($0) }
  }

  private func leavesAGap(_ sheet: UnreadSheet, hasFailed: Bool) -> Bool {
    guard options.sheet == nil || options.sheet == sheet.name else { return false }
    switch sheet.gap {
    case .everything: return true
    case .labels: return !gazetteer.hasAddressPoints
    case .points: return gazetteer.hasAddressPoints && hasFailed
    }
  }

  private func answer(_ query: Query) -> SearchResult {
    guard !query.words.isEmpty else { return SearchResult(message: "The query is empty.") }
    let coordinates = Coordinates(in: query.text)
    if let place = coordinates?.whole { return spot(place) }
    let parsed = ParsedQuery(query, in: gazetteer, isPrefix: options.isPrefix)
    let street = parsed.mentions.starting(at: 0).first { $0.range.count == query.words.count }
    if let numbers = bareNumber(query, unlessItNames: street) { return numbers }
    if let street, street.choice.quality == .exact {
      var result = streets.result(street.choice)
      // Only its address marks know a street that is newer than the edition.
      result.mayBeMark = result.hits.isEmpty
      return result
    }
    let position = coordinates?.first
    let isProbable = parsed.proposals.first?.isProbable == true
    var place = PlaceChoice(parsed: parsed, houses: houses, position: position).result()
    if let position, place?.surePlace == nil {
      let beyond = BookEdge(gazetteer: gazetteer).result("The message's position", at: position)
      place?.nearby += beyond?.nearby ?? hits(at: position, .possible)
      if let sentence = beyond?.message, place?.isAbsent == true { place?.remark(sentence) }
    }
    if let place, isProbable { return place }
    if let named = landmarks.named(query.text).nonEmpty { return SearchResult(hits: named) }
    var result = answerWithoutPlainPlace(parsed, faint: place, position: position)
    result.mayBeMark = result.hits.first.map { $0.certainty == .possible || $0.kind == .street } ?? true
    let announcesAddress =
      !result.hits.isEmpty && query.words.contains { $0.isA([.addressLabel, .correction]) && !$0.isType }
    result.possibleHouseNumbers = UnknownStreets(mentions: parsed.mentions).possibleHouseNumbers
    result.namesNoPlace = position == nil && !announcesAddress && (result.surePlace?.kind ?? .street) == .street
    return result
  }

  private func bareNumber(_ query: Query, unlessItNames street: StreetMention?) -> SearchResult? {
    func hits(_ key: String) -> [Hit] {
      houses.hitsOnAnyStreet(KeyMatch(key, isPrefix: options.isPrefix), atLeast: options.limit)
    }
    let isOneWord = query.words.dropFirst().allSatisfy { $0.isAttached }
    guard let number = query.bareNumber else {
      // "112-" is no number yet, but will be.
      let isNumberBegun = options.isPrefix && isOneWord && query.text.startsWithDigit && street == nil
      return isNumberBegun ? SearchResult(hits: hits(query.text.folded)) : nil
    }
    // "1700 S" may be a street.
    guard isOneWord || street?.choice.quality != .exact else { return nil }
    let found = hits(number.key).nonEmpty ?? HouseNumber.hyphenated(number.key).flatMap(hits)
    guard found.isEmpty else { return SearchResult(hits: found) }
    guard isOneWord else { return nil }
    var result = SearchResult(hits: landmarks.named(query.text))
    result.mayBeMark = result.hits.isEmpty
    return result
  }

  /// `faint` is what was found for a proposal that is less than probable.
  private func answerWithoutPlainPlace(_ parsed: ParsedQuery, faint: SearchResult?, position: LonLat?) -> SearchResult {
    let (query, mentions) = (parsed.query, parsed.mentions)
    let onlyPart = "Only part of the query is a name on these maps."
    func reading(_ found: SearchResult) -> SearchResult {
      var result = found
      if query.isMessage, let first = found.hits.first { result.understood = [UnderstoodPart(.place, first.title)] }
      // An address that was only faintly seen may still be the call's.
      if let first = found.hits.first, let other = faint?.hits.first, faint?.isAbsent == false,
        !SearchResult.isSamePlace(other, as: first)
      {
        result.doubt("The message also names \(other.title).")
        result.nearby.append(other)
      }
      return result
    }
    if let position, faint?.hits.isEmpty != false || !hits(at: position, .likely).isEmpty {
      return reading(spot(position))
    }
    if var named = landmarks.mentioned(in: query).nonEmpty.map({ SearchResult(hits: $0) }) {
      // Outside a message, the other words are likely part of another name.
      if !query.isMessage { named.doubt(onlyPart) }
      if query.isMessage || faint == nil { return reading(named) }
    }
    if let faint { return faint }
    let street = mentions.all.filter { $0.isFullName || (!query.isMessage && $0.range.lowerBound == 0) }.least {
      -$0.score
    }
    if let street, street.objections.isEmpty, mentions.objectionsToHead(of: street).isEmpty {
      var found = SearchResult(hits: streets.hits(street.choice))
      // "CFD #1" is some other name.
      let hasOtherNumber = query.words.indices.contains { query.words[$0].isDigits && !street.range.contains($0) }
      if query.isMessage ? query.preceding(street.range.lowerBound)?.isDigits == true : hasOtherNumber {
        found.doubt(onlyPart)
      }
      return reading(found)
    }
    let named = landmarks.havingWords(of: query.text, isPrefix: options.isPrefix)
    guard named.isEmpty else { return SearchResult(hits: named) }
    var result = streets.unknown(misspellings(in: query), houses: houses)
    if query.isMessage, result.suggestions.isEmpty {
      result = SearchResult(message: "No address, crossing or name in the message is on these maps.")
    }
    if let street { result.nearby = streets.hits(street.choice.strained) }
    return result
  }

  /// For a query that names no known street: what may have been meant as one, the likeliest first.
  private func misspellings(in query: Query) -> [(number: String?, street: StreetName)] {
    let numbers = query.words.indices.filter { query.words[$0].isDigits && !query.words[$0].isAttached }
    let addresses = numbers.prefix(Self.mostNumbersTried).flatMap { start in
      let end = query.end(from: start + 1, most: HouseNumber.mostWords - 1) { $0.isAttached && $0.length < 4 }
      let last = query[end] == nil ? end : query.endOfPhrase(from: end, most: Self.mostWordsTried)
      let after = (end..<last).reversed().map { end..<$0 + 1 }
      let before = (max(0, start - Self.mostWordsTried)..<start).map { $0..<start }
      return (after + before).map {
        (number: HouseNumber(query.spelling(of: start..<end))?.key, street: query.name(of: $0))
      }
    }
    let whole = query.name(of: 0..<query.endOfPhrase(from: 0, most: StreetMentions.mostWordsInName))
    return addresses.filter { !$0.street.core.isEmpty } + [(nil, whole)]
  }

  // MARK: Coordinates

  private func spot(_ place: LonLat) -> SearchResult {
    let asTyped = hits(at: place, .likely)
    guard asTyped.isEmpty else { return SearchResult(hits: asTyped) }
    let swapped = hits(at: LonLat(lon: place.lat, lat: place.lon), .possible)
    guard !swapped.isEmpty else {
      let beyond = BookEdge(gazetteer: gazetteer).result(place.inWords, at: place)
      return beyond ?? SearchResult(message: "No georeferenced sheet shows that place.")
    }
    var result = SearchResult(hits: swapped)
    result.remark("Read as longitude, then latitude.")
    return result
  }

  private func hits(at place: LonLat, _ certainty: Certainty) -> [Hit] {
    let spots = place.isPossible ? gazetteer.sheets.spots(showing: place) : []
    return spots.filter { $0.page.kind != .overview || spots.count == 1 }.map { spot in
      var hit = spot.page.hit(place.inWords, at: Rect(around: spot.item, side: Hit.spotSide), certainty)
      hit.kind = .place
      hit.place = place
      return hit
    }
  }
}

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

  /// Of a message's other places, this many are looked up.
  private static let mostOtherPlaces = 4
  /// In meters: a phone's position is seldom farther than this from its caller.
  private static let farthestPosition = 500.0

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
    var result = answer(Query(text))
    if let sheet = options.sheet { result.hits.removeAll { $0.sheet != sheet } }
    result.hits = Array(result.hits.prefix(options.limit))
    if result.hits.isEmpty, result.message == nil {
      result.message = "Nothing matches \(text.trimmed)\(options.sheet.map { " on \($0)" } ?? "")."
    }
    if result.hits.isEmpty, options.sheet == nil { result.nearby += landmarks.inDocuments(text) }
    let hasFailed = (result.hits.first?.certainty ?? .possible) == .possible
    result.unread = gaps.filter { leavesAGap($0, hasFailed: hasFailed) }.map { $0.name }
    return result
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
    if let street, street.quality == .exact { return SearchResult(hits: streets.hitsWithNamesakes(street.choice)) }
    if let place = parsed.place, place.strength != .weak {
      return answer(place, of: parsed, position: coordinates?.first)
    }
    if let named = landmarks.named(query.text).nonEmpty { return SearchResult(hits: named) }
    var result = answerWithoutPlainPlace(parsed, position: coordinates?.first)
    result.mayBeMark = result.hits.first.map { $0.certainty == .possible || $0.kind == .street } ?? true
    return result
  }

  private func bareNumber(_ query: Query, unlessItNames street: StreetMention?) -> SearchResult? {
    func hits(_ key: String) -> [Hit] {
      houses.hitsOnAnyStreet(KeyMatch(key, isPrefix: options.isPrefix), atLeast: options.limit)
    }
    let isOneWord = query.words.count == 1
    guard let number = query.bareNumber else {
      // "112-" is no number yet, but will be.
      let isNumberBegun = options.isPrefix && isOneWord && query.text.startsWithDigit && street == nil
      return isNumberBegun ? SearchResult(hits: hits(query.text.folded)) : nil
    }
    // "1700 S" may be a street.
    guard isOneWord || street?.quality != .exact else { return nil }
    let found = hits(number.key).nonEmpty ?? HouseNumber.hyphenated(number.key).flatMap(hits)
    guard found.isEmpty else { return SearchResult(hits: found) }
    guard isOneWord else { return nil }
    var result = SearchResult(hits: landmarks.named(query.text))
    result.mayBeMark = result.hits.isEmpty
    return result
  }

  // MARK: Places

  /// `position` is a latitude and longitude that the message also holds.
  private func answer(_ place: PlaceMention, of parsed: ParsedQuery, position: LonLat?) -> SearchResult {
    var finder = houses
    finder.town = parsed.town.flatMap { AskedTown($0, in: gazetteer) }
    if !parsed.crossStreets.isEmpty {
      finder.crossStreets = CrossStreets(streets: parsed.crossStreets.map { $0.choice }, gazetteer: gazetteer)
    }
    var result = find(place, with: finder)
    result.understood = parsed.parts(title: result.surePlace?.title, isTownChecked: finder.town != nil)
    if let first = result.hits.first, let town = finder.town, let other = town.other(at: first) {
      result.doubt("\(first.title) on these maps is in \(other), not \(town.name).")
    }
    let positions = position.map { [$0, LonLat(lon: $0.lat, lat: $0.lon)] } ?? []
    if let place = result.hits.first?.place, let gap = positions.map(place.meters).min(), gap > Self.farthestPosition {
      result.doubt("The message's coordinates lie \(Distance(meters: gap).inWordsForDriving(inFeet: nil)) away.")
    }
    if result.surePlace == nil {
      result.nearby += corners(of: place, with: parsed.crossStreets)
      if let position { result.nearby += hits(at: position, .possible) }
    }
    if !parsed.otherPlaces.isEmpty {
      result.say("The message also names \(parsed.otherPlaces.map { $0.title }.distinct.listed()).")
      for other in parsed.otherPlaces.prefix(Self.mostOtherPlaces) {
        // It is offered as a choice, so only if it is itself beyond doubt.
        guard var hit = find(other, with: houses).surePlace else { continue }
        hit.certainty = .possible
        result.hits.append(hit)
      }
    }
    if let doubt = parsed.doubt { result.doubt(doubt) }
    return result
  }

  private func find(_ place: PlaceMention, with houses: HouseFinder) -> SearchResult {
    switch place.kind {
    case .address(let interpretations): AddressSearch(houses: houses).result(for: interpretations)
    case .unknownStreet(let number, let name): streets.unknown([(number, name)], houses: self.houses)
    case .block(let numbers, let street): BlockFinder(houses: houses).result(numbers, on: street)
    case .between(let street, let first, let second):
      BlockFinder(houses: houses).result(street, between: first, and: second, titled: place.title)
    case .crossing(let first, let second): CrossingFinder(gazetteer: gazetteer).result(first, second, in: houses.town)
    case .offset(let offset): AlongStreet(gazetteer: gazetteer).result(offset, in: houses.town)
    }
  }

  /// Where a house is not found, its cross streets still lead near it.
  private func corners(of place: PlaceMention, with crossStreets: [StreetMention]) -> [Hit] {
    guard case .address(let interpretations) = place.kind else { return [] }
    return crossStreets.prefix(2).compactMap {
      CrossingFinder(gazetteer: gazetteer).result(interpretations[0].street, $0).hits.first
    }
  }

  private func answerWithoutPlainPlace(_ parsed: ParsedQuery, position: LonLat?) -> SearchResult {
    let query = parsed.query
    func reading(_ found: SearchResult) -> SearchResult {
      var result = found
      if query.isMessage, let first = found.hits.first { result.understood = [UnderstoodPart(.place, first.title)] }
      // An address that was only faintly seen may still be the call's.
      if let first = found.hits.first, let other = parsed.place.flatMap({ find($0, with: houses).surePlace }),
        !SearchResult.isSamePlace(other, as: first)
      {
        result.doubt("The message also names \(other.title).")
        result.nearby.append(other)
      }
      return result
    }
    if let position { return reading(spot(position)) }
    if var named = landmarks.mentioned(in: query).nonEmpty.map({ SearchResult(hits: $0) }) {
      // Outside a message, the other words are likely part of another name.
      if !query.isMessage { named.doubt("Only part of the query is a name on these maps.") }
      if query.isMessage || parsed.place == nil { return reading(named) }
    }
    if let place = parsed.place { return answer(place, of: parsed, position: nil) }
    let street = parsed.loneStreet
    if let street, !street.mayBeCutShort {
      var found = SearchResult(hits: streets.hits(street.choice))
      // A street has no flats, so "CFD #1" is some other name.
      let isNumbered = !query.isMessage && query.words.indices.contains { query.unit(at: $0) != nil }
      if isNumbered { found.doubt("Only part of the query is a name on these maps.") }
      return reading(found)
    }
    let named = landmarks.havingWords(of: query.text, isPrefix: options.isPrefix)
    guard named.isEmpty else { return SearchResult(hits: named) }
    var result = streets.unknown(parsed.unknownInterpretations, houses: houses)
    if query.isMessage, result.suggestions.isEmpty {
      result = SearchResult(message: "No address, crossing or name in the message is on these maps.")
    }
    if let street { result.nearby = streets.hits(street.streets) }
    return result
  }

  // MARK: Coordinates

  private func spot(_ place: LonLat) -> SearchResult {
    let asTyped = hits(at: place, .likely)
    guard asTyped.isEmpty else { return SearchResult(hits: asTyped) }
    let swapped = hits(at: LonLat(lon: place.lat, lat: place.lon), .possible)
    guard !swapped.isEmpty else { return SearchResult(message: "No georeferenced sheet shows that place.") }
    var result = SearchResult(hits: swapped, message: "Read as longitude, then latitude.")
    result.isMessageARemark = true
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

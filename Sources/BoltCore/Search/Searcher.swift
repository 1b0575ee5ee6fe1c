/// What narrows or widens a search.
package struct SearchOptions {
  /// The only sheet to look on, by its exact name.
  package var sheet: String?
  /// Takes the query as begun, and perhaps not finished.
  package var isPrefix: Bool
  package var limit: Int

  package static let usualLimit = 50

  package init(sheet: String? = nil, isPrefix: Bool = false, limit: Int = usualLimit) {
    self.sheet = sheet
    self.isPrefix = isPrefix
    self.limit = limit
  }
}

/// Decides what a query asks for: an address, a bare number, a street, a crossing, or a latitude and longitude.
package struct Searcher {
  private let gazetteer: Gazetteer
  private let options: SearchOptions
  private let unread: [UnreadSheet]
  private var houses: HouseFinder { HouseFinder(gazetteer: gazetteer, sheet: options.sheet) }

  /// Enough labels to rank from, while one digit typed into a county's book stays quick.
  private static let mostLabelsRanked = 5000

  package init(_ gazetteer: Gazetteer, options: SearchOptions = SearchOptions(), unread: [UnreadSheet] = []) {
    self.gazetteer = gazetteer
    self.options = options
    self.unread = unread
  }

  /// Whether a query may ask for a crossing. No other needs the network of the drawn roads, which takes time to build.
  package static func needsRoads(_ text: String) -> Bool { !Query(text).crossings.isEmpty }

  /// The one place that a query means for a route, which may also lie off the sheets, as a station may.
  package static func routeEnd(_ text: String, found: SearchResult) -> Result<Hit, BoltError> {
    guard found.hits.isEmpty, let place = LonLat(typed: Query(text).text), place.isPossible else {
      return found.onePlace(query: text)
    }
    var hit = Hit()
    hit.kind = .place
    hit.text = "\(place.lat.plain), \(place.lon.plain)"
    hit.certainty = .likely
    hit.place = place
    return .success(hit)
  }

  package func search(_ text: String) -> SearchResult {
    var result = answer(Query(text))
    if let sheet = options.sheet { result.hits.removeAll { $0.sheet != sheet } }
    result.hits = Array(result.hits.prefix(options.limit))
    if result.hits.isEmpty, result.message == nil {
      result.message = "Nothing matches \(text.trimmed)\(options.sheet.map { " on \($0)" } ?? "")."
    }
    let hasFailed = (result.hits.first?.certainty ?? .possible) == .possible
    result.unread = unread.filter { leavesAGap($0, hasFailed: hasFailed) }.map { $0.name }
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
    guard !query.isEmpty else { return SearchResult(message: "The query is empty.") }
    if let place = LonLat(typed: query.text) { return spot(place) }
    let street = StreetChoice(query.asStreet, in: gazetteer)
    if let numbers = bareNumber(query, unlessItNames: street) { return numbers }
    if street.quality == .exact { return sheets(of: street) }
    if let address = AddressSearch(houses: houses, isPrefix: options.isPrefix).result(for: query) { return address }
    if let crossing = crossing(query) { return crossing }
    let begun = StreetChoice(query.asStreet, isPrefix: options.isPrefix, in: gazetteer)
    return begun.quality != nil ? sheets(of: begun) : unknownStreet(query)
  }

  private func bareNumber(_ query: Query, unlessItNames street: StreetChoice) -> SearchResult? {
    func hits(_ key: String) -> [Hit] {
      houses.hitsOnAnyStreet(KeyMatch(key, isPrefix: options.isPrefix), most: max(options.limit, Self.mostLabelsRanked))
    }
    guard let number = query.bareNumber else {
      // "112-" is no number yet, but will be.
      let isNumberBegun = options.isPrefix && query.isOneWord && query.joined.startsWithDigit && street.quality == nil
      return isNumberBegun ? SearchResult(hits: hits(query.joined)) : nil
    }
    if query.isOneWord { return SearchResult(hits: hits(number.key)) }
    // "1700 S" may be a street.
    guard street.quality != .exact else { return nil }
    let found = hits(number.key)
    return found.isEmpty ? nil : SearchResult(hits: found)
  }

  private func crossing(_ query: Query) -> SearchResult? {
    for names in query.crossings {
      let choices = names.map { StreetChoice($0, isPrefix: options.isPrefix, in: gazetteer) }
      guard choices.allSatisfy({ $0.quality != nil }) else { continue }
      return CrossingFinder(gazetteer: gazetteer).result(choices[0], choices[1])
    }
    return nil
  }

  private func sheets(of choice: StreetChoice) -> SearchResult {
    let certainty: Certainty = choice.quality == .doubtful ? .possible : .likely
    let hits = choice.best.flatMap { street in
      spots(on: street).map { spot in
        var hit = spot.page.hit(street.text, at: spot.item, certainty)
        hit.kind = .street
        hit.street = street.text
        hit.plate = nil
        return hit
      }
    }
    return SearchResult(hits: hits)
  }

  /// One on each sheet: where the map names the street, or else where its first address point or centerline lies.
  private func spots(on street: StreetName) -> [OnPage<Rect>] {
    let named = gazetteer.pageStreets(of: street).map { OnPage($0.item.rect, on: $0.page) }
    guard named.isEmpty else { return named }
    var places = gazetteer.points(on: street).map { $0.place }
    if places.isEmpty, let network = gazetteer.centerlines {
      let lines = (network.street(street)?.stretches ?? []).compactMap { network.stretch($0)?.points }
      places = lines.compactMap { network.plane.place(of: $0.point(at: $0.length / 2)) }
    }
    let listed = places.compactMap(gazetteer.ownSpot)
    return listed.distinct { $0.page.sheet }.sorted { $0.page.precedes($1.page) }.map {
      OnPage(Rect(around: $0.item, side: Hit.spotSide), on: $0.page)
    }
  }

  private func spot(_ place: LonLat) -> SearchResult {
    let asTyped = hits(at: place, .likely)
    guard asTyped.isEmpty else { return SearchResult(hits: asTyped) }
    let swapped = hits(at: LonLat(lon: place.lat, lat: place.lon), .possible)
    guard swapped.isEmpty else { return SearchResult(hits: swapped, message: "Read as longitude, then latitude.") }
    return SearchResult(message: "No georeferenced sheet shows that place.")
  }

  private func hits(at place: LonLat, _ certainty: Certainty) -> [Hit] {
    let spots = place.isPossible ? gazetteer.spots(showing: place) : []
    return spots.filter { $0.page.kind != .overview || spots.count == 1 }.map { spot in
      let text = "\(place.lat.plain), \(place.lon.plain)"
      var hit = spot.page.hit(text, at: Rect(around: spot.item, side: Hit.spotSide), certainty)
      hit.kind = .place
      hit.place = place
      return hit
    }
  }

  // MARK: Streets that are not on the maps

  private func unknownStreet(_ query: Query) -> SearchResult {
    let known = gazetteer.allStreets() + gazetteer.streets(in: .centerlines)
    let readings = unknownReadings(of: query)
    let reading = readings.first { !$0.street.suggestions(among: known).isEmpty } ?? readings[0]
    let suggestions = reading.street.suggestions(among: known)
    var result = SearchResult(message: "No street named \"\(reading.street.text)\" is on these maps.")
    result.suggestions = suggestions.map { $0.text }
    if let number = reading.number { result.hits = guesses(for: number, onOneOf: suggestions) }
    return result
  }

  /// What may have been meant as a street, the likeliest first.
  private func unknownReadings(of query: Query) -> [(number: String?, street: StreetName)] {
    let unknownSides = (query.crossings.first ?? []).filter { StreetChoice($0, in: gazetteer).quality == nil }
    let streets = (unknownSides + [query.asStreet]).map { (number: String?.none, street: $0) }
    let addresses = query.readings.map { (number: Optional($0.number), street: $0.street) }
    return unknownSides.isEmpty ? addresses + streets : streets + addresses
  }

  /// The number may be on the street that was meant, or on one whose name no map shows.
  private func guesses(for number: String, onOneOf streets: [StreetName]) -> [Hit] {
    let onSuggested = streets.flatMap { street in
      let found = houses.hits(number: number, on: StreetChoice(street, isStrained: true, in: gazetteer))
      return found.isOnStreet ? found.hits : []
    }
    guard onSuggested.isEmpty else { return onSuggested }
    return houses.hitsOnAnyStreet(KeyMatch(number), most: Self.mostLabelsRanked).filter { $0.street == nil }
  }
}

import BoltCore
import BoltModel

/// Answers a query: an address, a bare number, a street, a crossing, or a latitude and longitude.
package struct Searcher {
  private let gazetteer: Gazetteer, sheet: String?, isPrefix: Bool, limit: Int
  private var houses: HouseFinder { HouseFinder(gazetteer: gazetteer, sheet: sheet) }

  package init(_ gazetteer: Gazetteer, sheet: String? = nil, isPrefix: Bool = false, limit: Int) {
    (self.gazetteer, self.sheet, self.isPrefix, self.limit) = (gazetteer, sheet, isPrefix, limit)
  }

  package func search(_ text: String) throws -> SearchResult {
    var result = try gazetteer.reading { try answer(Query(text)) }
    result.hits = Array(result.hits.filter { sheet == nil || $0.sheet == sheet }.prefix(limit))
    if result.hits.isEmpty, result.message == nil {
      result.message = "Nothing matches \(text.trimmed)\(sheet.map { " on \($0)" } ?? "")."
    }
    return result
  }

  private func answer(_ query: Query) throws -> SearchResult {
    guard !query.isEmpty else { return SearchResult(message: "The query is empty.") }
    if let place = query.place { return try spot(place) }
    let street = try StreetChoice(query.asStreet, in: gazetteer)
    if isPrefix, query.isOneWord, query.joined.utf8.first?.isDigit == true,
      query.bareNumber != nil || street.quality == nil
    {
      return SearchResult(
        hits: try houses.hits(number: query.bareNumber?.key ?? query.joined, isPrefix: true, most: max(limit, 5000)))
    }
    if let number = query.bareNumber, query.isOneWord || street.quality != .exact {
      let hits = try houses.hits(number: number.key, isPrefix: isPrefix, most: max(limit, 5000))
      if !hits.isEmpty || query.isOneWord { return SearchResult(hits: hits) }
    }
    if street.quality == .exact { return try sheets(of: street) }
    if let address = try address(query) { return address }
    if let crossing = try crossing(query) { return crossing }
    let begun = try StreetChoice(query.asStreet, isPrefix: isPrefix, in: gazetteer)
    return begun.quality != nil ? try sheets(of: begun) : try unknownStreet(query)
  }

  // MARK: Addresses

  private func address(_ query: Query) throws -> SearchResult? {
    var readings = query.readings.map { (key: $0.number?.key ?? "", street: $0.street, isStrained: $0.isStrained) }
    if let (number, street) = query.literalReading, HouseNumber(number) == nil,
      try !gazetteer.points(number: number).isEmpty
    {
      readings.append((number, street, false))
    }
    let known = try readings.enumerated().compactMap { position, reading in
      let choice = try StreetChoice(reading.street, isStrained: reading.isStrained, isPrefix: isPrefix, in: gazetteer)
      return choice.quality.map {
        (key: reading.key, street: reading.street, choice: choice, order: ($0.rawValue, position))
      }
    }.sorted { $0.order < $1.order }.distinct(by: \.key)
    guard let first = known.first else { return nil }
    var fallback: [Hit]?
    for reading in known {
      // Where S Oak Ct lacks a 10, "10 S Oak Ct" may be 10S on Oak Ct, but not surely.
      let choice =
        reading.choice.best.map(\.key) == first.choice.best.map(\.key)
        ? reading.choice : try StreetChoice(reading.street, isStrained: true, isPrefix: isPrefix, in: gazetteer)
      let (hits, isOnStreet) = try houses.hits(number: reading.key, on: choice)
      // Another number from the same words ("12" for "12 E") is tried, but never another street for the same number.
      if isOnStreet {
        let names = choice.best.map(\.text)
        let confirmed = hits.filter { $0.certainty == .confirmed }.compactMap(\.place)
        if confirmed.contains(where: { $0.meters(to: confirmed[0]) > 300 }) {
          return SearchResult(hits: hits, message: "The address file has this address in more than one place.")
        }
        let doubt =
          names.count > 1
          ? "The street could be \(names.listed(or: true))."
          : choice.quality == .doubtful ? "\(names[0]) may not be the street that was asked for." : nil
        return SearchResult(hits: hits, message: hits.first?.certainty == .possible ? doubt : nil)
      }
      fallback = fallback ?? hits
    }
    var result = SearchResult(
      hits: fallback ?? [],
      message:
        "\(first.key.uppercased()) is not on \(first.choice.best.map(\.text).listed(or: true)) on \(sheet ?? "these maps")."
    )
    result.nearby = try numbers(around: first.key, on: first.choice)
    return result
  }

  /// The nearest number below and above, on the same side of the street where that side has any.
  private func numbers(around key: String, on choice: StreetChoice) throws -> [Hit] {
    guard let wanted = HouseNumber(key)?.value() else { return [] }
    let labeled = try choice.onMaps.filter { $0.match == choice.quality }.flatMap {
      try gazetteer.stretches(of: $0.name)
    }.flatMap(\.record.numbers)
    let listed = try choice.inPoints.filter { $0.match == choice.quality }.flatMap { try gazetteer.points(on: $0.name) }
      .map(\.number)
    let numbers = (labeled + listed).distinct.compactMap(HouseNumber.init).filter { $0.key != key }.map {
      (key: $0.key, value: $0.value())
    }.sorted { $0.key < $1.key }
    return try [numbers.filter { $0.value <= wanted }, numbers.filter { $0.value > wanted }].compactMap { side in
      guard let nearest = side.least(by: { abs($0.value - wanted) + (($0.value ^ wanted) & 1) * 20 }) else {
        return nil
      }
      return try houses.hits(number: nearest.key, on: choice).hits.first
    }
  }

  private func unknownStreet(_ query: Query) throws -> SearchResult {
    let known = try gazetteer.streets(ofPoints: false) + gazetteer.streets(ofPoints: true)
    let sides = try (query.crossings.first.map { [$0.0, $0.1] } ?? []).map(\.asStreet).filter {
      try StreetChoice($0, in: gazetteer).quality == nil
    }
    let addresses = query.readings
    let alone = (sides + [query.asStreet]).map { Query.Reading(number: nil, street: $0) }
    let readings = sides.isEmpty ? addresses + alone : alone + addresses
    let helped = readings.lazy.map { (reading: $0, streets: StreetChoice.suggestions(for: $0.street, among: known)) }
      .first { !$0.streets.isEmpty }
    let reading = helped?.reading ?? readings[0]
    let suggestions = helped?.streets ?? []
    var result = SearchResult(message: "No street named \"\(reading.street.text)\" is on these maps.")
    result.suggestions = suggestions.map(\.text)
    guard let number = reading.number else { return result }
    // The number may be on the street that was meant, or on one whose name no map shows.
    let guesses = try suggestions.flatMap { street in
      let found = try houses.hits(number: number.key, on: StreetChoice(street, isStrained: true, in: gazetteer))
      return found.isOnStreet ? found.hits : []
    }
    result.hits =
      guesses.isEmpty
      ? try houses.hits(number: number.key, isPrefix: false, most: 5000).filter { $0.street == nil } : guesses
    return result
  }

  // MARK: Streets, crossings and places

  private func sheets(of choice: StreetChoice) throws -> SearchResult {
    let certainty: Certainty = choice.quality == .doubtful ? .possible : .likely
    var hits: [Hit] = []
    for street in choice.best {
      var spots = try gazetteer.stretches(of: street).map { (page: $0.page, rect: $0.record.rect) }
      if spots.isEmpty {
        let shown = try gazetteer.points(on: street).compactMap { try gazetteer.pages(showing: $0.place).first }.filter
        { $0.page.kind != .overview }
        spots = shown.distinct(by: \.page.sheet).sorted { $0.page.precedes($1.page) }.map {
          ($0.page, Rect(around: $0.point, width: 14, height: 14))
        }
      }
      hits += spots.map { page, rect in
        var hit = page.hit(street.text, at: rect, certainty)
        (hit.kind, hit.street, hit.plate) = (.street, street.text, nil)
        return hit
      }
    }
    return SearchResult(hits: hits)
  }

  private func crossing(_ query: Query) throws -> SearchResult? {
    for (left, right) in query.crossings {
      let choices = try [left, right].map { try StreetChoice($0.asStreet, isPrefix: isPrefix, in: gazetteer) }
      guard choices.allSatisfy({ $0.quality != nil }) else { continue }
      var found: [(hit: Hit, page: PageRecord)] = []
      for first in choices[0].best {
        for second in choices[1].best where first.key != second.key {
          let others = try gazetteer.stretches(of: second)
          for own in try gazetteer.stretches(of: first) {
            guard
              let other = others.first(where: { $0.page.sheet == own.page.sheet && $0.page.number == own.page.number })
            else { continue }
            for point in Self.meetings(own.record.lines, other.record.lines).filter(own.page.facts.shows) {
              let isSure = choices.allSatisfy { $0.quality != .doubtful }
              var hit = own.page.hit(
                "\(first.text) & \(second.text)", at: Rect(around: point, width: 20, height: 20),
                isSure ? .likely : .possible)
              hit.kind = .crossing
              found.append((hit, own.page))
            }
          }
        }
      }
      var hits = found.sorted { $0.page.ownership(of: $0.hit.rect.center) < $1.page.ownership(of: $1.hit.rect.center) }
        .map(\.hit)
      let meant = hits.map(\.text).distinct
      if meant.count > 1 {
        for index in hits.indices { hits[index].certainty = .possible }
        return SearchResult(hits: hits, message: "The crossing could be \(meant.listed(or: true)).")
      }
      let names = choices.map { $0.best.map(\.text).listed(or: true) }
      return SearchResult(
        hits: hits, message: hits.isEmpty ? "\(names[0]) and \(names[1]) do not meet on these maps." : nil)
    }
    return nil
  }

  /// Where lines cross or one ends at the other. The two halves of a divided road count once.
  private static func meetings(_ first: [[Point]], _ second: [[Point]]) -> [Point] {
    var points: [Point] = []
    for (a, b) in first.flatMap({ zip($0, $0.dropFirst()) }) {
      for (c, d) in second.flatMap({ zip($0, $0.dropFirst()) }) {
        let touching =
          [a, b].first { $0.distance(to: $0.nearest(onSegmentFrom: c, to: d)) < 3 }
          ?? [c, d].first { $0.distance(to: $0.nearest(onSegmentFrom: a, to: b)) < 3 }
        if let point = BoltCore.crossing(a, b, c, d) ?? touching,
          !points.contains(where: { $0.distance(to: point) < 80 })
        {
          points.append(point)
        }
      }
    }
    return points
  }

  private func spot(_ place: LonLat) throws -> SearchResult {
    let swapped = LonLat(lon: place.lat, lat: place.lon)
    for candidate in [place, swapped] where candidate.isPossible {
      let pages = try gazetteer.pages(showing: candidate)
      let isSwapped = candidate != place
      let hits = pages.filter { $0.page.kind != .overview || pages.count == 1 }.map { page, point in
        var hit = page.hit(
          "\(candidate.lat.plain), \(candidate.lon.plain)", at: Rect(around: point, width: 14, height: 14),
          isSwapped ? .possible : .likely)
        (hit.kind, hit.place) = (.place, candidate)
        return hit
      }
      if !hits.isEmpty {
        return SearchResult(hits: hits, message: isSwapped ? "Read as longitude, then latitude." : nil)
      }
    }
    return SearchResult(message: "No georeferenced sheet shows that place.")
  }
}

extension SearchResult {
  fileprivate init(hits: [Hit] = [], message: String? = nil) {
    self.init()
    (self.hits, self.message) = (hits, message)
  }
}

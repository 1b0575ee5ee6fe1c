/// Answers a query that gives a number and a street.
struct AddressSearch {
  let houses: HouseFinder
  let isPrefix: Bool
  private var gazetteer: Gazetteer { houses.gazetteer }

  /// In meters: two address points farther apart than this are not one building's.
  private static let widestAddress = 300.0
  /// A number across the street counts as this much farther along it.
  private static let otherSidePenalty = 20

  private struct KnownReading {
    let reading: Query.Reading
    let choice: StreetChoice
    let quality: StreetName.Match
  }

  /// Nil if no reading of the query names a known street.
  func result(for query: Query) -> SearchResult? {
    let known = knownReadings(of: query)
    guard let first = known.first else { return nil }
    var elsewhere: [Hit]?
    // Another number from the same words ("12" for "12 E") is tried, but never another street for the same number.
    for next in known {
      // Where S Oak Ct lacks a 10, "10 S Oak Ct" may be 10S on Oak Ct, but not surely.
      let isSameStreet = next.choice.best.map { $0.key } == first.choice.best.map { $0.key }
      let choice = isSameStreet ? next.choice : choice(for: next.reading.street, isStrained: true)
      let found = houses.hits(number: next.reading.number, on: choice)
      if found.isOnStreet {
        return SearchResult(
          hits: found.hits, message: found.doubtAboutPoint ?? Self.doubt(about: found.hits, on: choice))
      }
      elsewhere = elsewhere ?? found.hits
    }
    let number = first.reading.number
    let estimates = houses.estimates(number: number, on: first.choice)
    if !estimates.isEmpty {
      var result = SearchResult(hits: estimates, message: Self.doubt(about: estimates, on: first.choice))
      result.nearby = neighbors(of: number, on: first.choice)
      return result
    }
    let message = "\(number.uppercased()) is not on \(first.choice.bestInWords) on \(houses.sheet ?? "these maps")."
    var result = SearchResult(hits: elsewhere ?? [], message: message)
    result.nearby = neighbors(of: number, on: first.choice)
    return result
  }

  private func choice(for street: StreetName, isStrained: Bool) -> StreetChoice {
    StreetChoice(street, isStrained: isStrained, isPrefix: isPrefix, in: gazetteer)
  }

  /// For each number that can be read, the reading whose street matches best; the best of all first.
  private func knownReadings(of query: Query) -> [KnownReading] {
    var readings = query.readings
    if let literal = query.literalReading, !gazetteer.points(KeyMatch(literal.number)).isEmpty {
      readings.append(literal)
    }
    let known = readings.compactMap { reading in
      let choice = choice(for: reading.street, isStrained: reading.isStrained)
      return choice.quality.map { KnownReading(reading: reading, choice: choice, quality: $0) }
    }
    return known.sorted { $0.quality < $1.quality }.distinct { $0.reading.number }
  }

  private static func doubt(about hits: [Hit], on choice: StreetChoice) -> String? {
    let confirmed = hits.filter { $0.certainty == .confirmed }.compactMap { $0.place }
    if confirmed.contains(where: { $0.meters(to: confirmed[0]) > widestAddress }) {
      return "The address file has this address in more than one place."
    }
    guard hits.first?.certainty == .possible else { return nil }
    if choice.best.count > 1 { return "The street could be \(choice.bestInWords)." }
    return choice.quality == .doubtful ? "\(choice.bestInWords) may not be the street that was asked for." : nil
  }

  /// The nearest number below and above, on the same side of the street where that side has any.
  private func neighbors(of key: String, on choice: StreetChoice) -> [Hit] {
    guard let wanted = HouseNumber(key)?.value() else { return [] }
    func distance(to value: Int) -> Int {
      let isSameSide = (value - wanted).isMultiple(of: 2)
      return abs(value - wanted) + (isSameSide ? 0 : Self.otherSidePenalty)
    }
    let labeled = choice.bestOnMaps.flatMap(gazetteer.pageStreets).flatMap { $0.item.numbers }
    let listed = choice.bestInPoints.flatMap { gazetteer.points(on: $0) }.map { $0.number }
    let others = (labeled + listed).distinct.compactMap(HouseNumber.init).filter { $0.key != key }
    let numbers = others.map { (key: $0.key, value: $0.value()) }.sorted { $0.key < $1.key }
    let below = numbers.filter { $0.value <= wanted }
    let above = numbers.filter { $0.value > wanted }
    return [below, above].compactMap { side in
      side.least { distance(to: $0.value) }.flatMap { houses.hits(number: $0.key, on: choice).hits.first }
    }
  }
}

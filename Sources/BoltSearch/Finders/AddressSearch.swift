import BoltBase
import BoltPlaces

/// Answers a query that gives a number and a street.
struct AddressSearch {
  let houses: HouseFinder
  private var gazetteer: Gazetteer { houses.gazetteer }

  /// In meters: two address points farther apart than this are not one building's.
  private static let widestAddress = 300.0
  /// A number across the street counts as this much farther along it.
  private static let otherSidePenalty = 20

  /// The share of a street's numbers that must have a hyphen for 8941 to be 89-41.
  private static let mostlyHyphenated = 0.5

  /// `interpretations` has the best first.
  func result(for interpretations: [PlaceMention.Interpretation]) -> SearchResult {
    let first = interpretations[0].street.streets
    var elsewhere: [Hit]?
    // Another number from the same words ("12" for "12 E") is tried, but never another street for the same number.
    for reading in interpretations {
      // Where S Oak Ct lacks a 10, "10 S Oak Ct" may be 10S on Oak Ct, but not surely.
      let streets = reading.street.streets
      let choice = streets.best.map { $0.key } == first.best.map { $0.key } ? streets : streets.strained
      let found = spellings(of: reading.number, on: choice).map { houses.hits(number: $0, on: choice) }
      elsewhere = elsewhere ?? found[0].hits
      let onStreet = found.filter { $0.isOnStreet }
      guard let best = onStreet.first else { continue }
      var result = result(of: best, on: choice)
      if onStreet.count > 1 {
        result.hits += onStreet[1].hits
        result.doubt("The number could be \(best.number) or \(onStreet[1].number).")
      }
      return result
    }
    // With no 500E on the map, the E of "500 E Walnut St" is the street's.
    let plainest =
      interpretations.last { $0.number + $0.street.name.before == interpretations[0].number } ?? interpretations[0]
    return result(lacking: plainest, elsewhere: elsewhere ?? [])
  }

  private func result(lacking reading: PlaceMention.Interpretation, elsewhere: [Hit]) -> SearchResult {
    let choice = reading.street.streets
    let number = spellings(of: reading.number, on: choice)[0]
    let estimates = houses.estimates(number: number, on: choice)
    var result =
      estimates.isEmpty
      ? SearchResult(hits: elsewhere, message: absence(of: number, on: choice))
      : SearchResult(hits: estimates, message: Self.doubt(about: estimates, on: choice))
    result.nearby = neighbors(of: number, on: choice)
    // With an estimate or a neighbor, the sheet that has it is the one to open.
    let sheet = (estimates + result.nearby).first?.sheet ?? houses.sheet
    let street = StreetFinder(gazetteer: gazetteer).hits(reading.street.choice.widened)
    result.nearby += street.filter { $0.sheet == sheet }.nonEmpty ?? street
    return result
  }

  /// On a street whose numbers have hyphens, those that a number without may stand for.
  private func spellings(of key: String, on choice: StreetChoice) -> [String] {
    guard gazetteer.hyphenatedShare(on: choice) > Self.mostlyHyphenated else { return [key] }
    let all = HouseNumber.hyphenated(key) + [key]
    return all.filter(gazetteer.numberKeys(on: choice).contains).nonEmpty ?? all
  }

  private func result(of found: HouseFinder.Houses, on choice: StreetChoice) -> SearchResult {
    var result = SearchResult(
      hits: found.hits, message: found.doubtAboutPoint ?? Self.doubt(about: found.hits, on: choice))
    guard found.verdict == .contradicted, let crossStreets = houses.crossStreets else { return result }
    // "Ash St" may be ASH ST W, though a plain ASH ST has the number too.
    let other = houses.hits(number: found.number, on: choice.widened)
    if other.verdict == .between { return SearchResult(hits: other.hits, message: other.doubtAboutPoint) }
    result.doubt(crossStreets.contradiction(of: found.hits[0]))
    return result
  }

  private func absence(of number: String, on choice: StreetChoice) -> String {
    let place = houses.sheet ?? "these maps"
    guard gazetteer.numberKeys(on: choice).isEmpty else {
      return "\(number.uppercased()) is not on \(choice.bestInWords) on \(place)."
    }
    return "No house number is known along \(choice.bestInWords), so \(number.uppercased()) cannot be placed."
  }

  private static func doubt(about hits: [Hit], on choice: StreetChoice) -> String? {
    let confirmed = hits.filter { $0.certainty == .confirmed }
    let places = confirmed.compactMap { $0.place }
    if places.contains(where: { $0.meters(to: places[0]) > widestAddress }) {
      let towns = confirmed.compactMap { $0.towns.first }.distinct
      return "The address file has this address in \(towns.count > 1 ? towns.listed() : "more than one place")."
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
    let others = gazetteer.numberKeys(on: choice).filter { $0 != key }.sorted { $0 < $1 }
    let numbers = others.map { (key: $0, value: HouseNumber(key: $0).value()) }
    let below = numbers.filter { $0.value <= wanted }
    let above = numbers.filter { $0.value > wanted }
    let finder = HouseFinder(gazetteer: gazetteer, sheet: houses.sheet, town: houses.town)
    return [below, above].compactMap { side in
      side.least { distance(to: $0.value) }.flatMap { finder.hits(number: $0.key, on: choice).hits.first }
    }
  }
}

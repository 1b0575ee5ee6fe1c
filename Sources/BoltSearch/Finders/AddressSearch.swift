import BoltBase
import BoltPlaces

/// Answers a query that gives a number and a street.
struct AddressSearch {
  let houses: HouseFinder
  private var gazetteer: Gazetteer { houses.gazetteer }

  /// In meters: two address points farther apart than this are not one building's.
  static let widestAddress = 300.0
  /// A number across the street counts as this much farther along it.
  private static let otherSidePenalty = 20

  func result(_ key: String, on choice: StreetChoice) -> SearchResult {
    var result = resultOnMaps(key, on: choice)
    guard result.isAbsent || result.hits.first.flatMap({ houses.town?.other(at: $0) }) != nil else { return result }
    let listed = gazetteer.points(key, on: choice).map { $0.point }.filter { houses.town?.isAmong($0.towns) ?? true }
    guard let place = listed.first?.place ?? houses.estimatedPlace(of: key, on: choice),
      let beyond = BookEdge(gazetteer: gazetteer).result("\(key.uppercased()) \(choice.bestInWords)", at: place)
    else { return result }
    (result.message, result.nearby) = (beyond.message, beyond.nearby)
    return result
  }

  private func resultOnMaps(_ key: String, on choice: StreetChoice) -> SearchResult {
    let found = spellings(of: key, on: choice).map { houses.hits(number: $0, on: choice) }
    let onStreet = found.filter { $0.isOnStreet }
    guard let best = onStreet.first else {
      return result(lacking: found[0].number, on: choice, elsewhere: found[0].hits)
    }
    var result = result(of: best, on: choice)
    if onStreet.count > 1 {
      result.hits += onStreet[1].hits
      result.doubt("The number could be \(best.number) or \(onStreet[1].number).")
    }
    return result
  }

  private func result(lacking number: String, on choice: StreetChoice, elsewhere: [Hit]) -> SearchResult {
    if elsewhere.isEmpty, let range = Int(number).flatMap(gazetteer.numbers(on: choice).range) {
      var result = SearchResult(hits: houses.hits(number: range, on: choice).hits)
      result.doubt("\(number) is not listed by itself, but lies within \(range).")
      return result
    }
    let estimates = houses.estimates(number: number, on: choice)
    var result =
      estimates.isEmpty
      ? SearchResult(hits: elsewhere, message: absence(of: number, on: choice))
      : SearchResult(hits: estimates, message: Self.doubt(about: estimates, on: choice))
    result.isAbsent = estimates.isEmpty
    result.nearby = neighbors(of: number, on: choice)
    // With an estimate or a neighbor, the sheet that has it is the one to open.
    let sheet = (estimates + result.nearby).first?.sheet ?? houses.sheet
    let street = StreetFinder(gazetteer: gazetteer).hits(choice.widened)
    result.nearby += street.filter { $0.sheet == sheet }.nonEmpty ?? street
    return result
  }

  /// On a street whose numbers have hyphens, those that a number without may stand for.
  private func spellings(of key: String, on choice: StreetChoice) -> [String] {
    guard gazetteer.numbers(on: choice).areHyphenated else { return [key] }
    let all = HouseNumber.hyphenated(key) + [key]
    return all.filter(gazetteer.numbers(on: choice).keys.contains).nonEmpty ?? all
  }

  private func result(of found: HouseFinder.Houses, on choice: StreetChoice) -> SearchResult {
    var result = SearchResult(
      hits: found.hits, message: found.doubtAboutPoint ?? Self.doubt(about: found.hits, on: choice))
    result.crossStreetFit = found.verdict
    guard found.verdict == .contradicted, !found.hits.isEmpty, let crossStreets = houses.crossStreets,
      crossStreets.mustFit
    else {
      return result
    }
    // "Ash St" may be ASH ST W, though a plain ASH ST has the number too.
    let hasNamesakes = [choice.onMaps, choice.inPoints].contains { $0.count > 1 }
    if hasNamesakes, case let other = houses.hits(number: found.number, on: choice.widened), other.verdict == .between {
      return SearchResult(hits: other.hits, message: other.doubtAboutPoint)
    }
    result.doubt(crossStreets.contradiction(of: found.hits[0]))
    return result
  }

  private func absence(of number: String, on choice: StreetChoice) -> String {
    let place = houses.sheet ?? "these maps"
    guard gazetteer.numbers(on: choice).keys.isEmpty else {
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
    return hits.first?.certainty == .possible && choice.best.count > 1
      ? "The street could be \(choice.bestInWords)." : nil
  }

  /// The nearest number below and above, on the same side of the street where that side has any.
  private func neighbors(of key: String, on choice: StreetChoice) -> [Hit] {
    guard let wanted = HouseNumber(key)?.value() else { return [] }
    func distance(to value: Int) -> Int {
      let isSameSide = (value - wanted).isMultiple(of: 2)
      return abs(value - wanted) + (isSameSide ? 0 : Self.otherSidePenalty)
    }
    let others = gazetteer.numbers(on: choice).keys.filter { $0 != key }.sorted { $0 < $1 }
    let numbers = others.map { (key: $0, value: HouseNumber(key: $0).value()) }
    let below = numbers.filter { $0.value <= wanted }
    let above = numbers.filter { $0.value > wanted }
    let finder = HouseFinder(gazetteer: gazetteer, sheet: houses.sheet, town: houses.town)
    return [below, above].compactMap { side in
      side.least { distance(to: $0.value) }.flatMap { finder.hits(number: $0.key, on: choice).hits.first }
    }
  }
}

import BoltBase
import BoltPlaces
import BoltRouting

/// Finds the sheets that a street runs across, and says what may have been meant by one that is not known.
struct StreetFinder {
  let gazetteer: Gazetteer

  func hits(_ choice: StreetChoice) -> [Hit] {
    let certainty: Certainty = choice.quality == .doubtful ? .possible : .likely
    return choice.best.flatMap { street in
      spots(on: street).map { spot in
        var hit = spot.page.hit(street.text, at: spot.item, certainty)
        hit.kind = .street
        hit.street = street.text
        hit.plate = nil
        return hit
      }
    }
  }

  /// A plain ASH ST first, and then ASH ST W, which dispatch calls the same.
  func result(_ choice: StreetChoice) -> SearchResult {
    let own = hits(choice)
    var others = hits(choice.widened).filter { other in !own.contains { $0.text == other.text } }
    for index in others.indices { others[index].certainty = .possible }
    let beyond =
      own.isEmpty
      ? choice.best.flatMap(places).first.flatMap { BookEdge(gazetteer: gazetteer).result(choice.bestInWords, at: $0) }
      : nil
    return beyond ?? SearchResult(hits: own + others)
  }

  /// `interpretations` are what may have been meant as a street, the likeliest first.
  func unknown(_ interpretations: [(number: String?, street: StreetName)], houses: HouseFinder) -> SearchResult {
    let known = gazetteer.allStreets() + gazetteer.streets(in: .centerlines)
    let reading = interpretations.first { !$0.street.suggestions(among: known).isEmpty } ?? interpretations[0]
    let suggestions = reading.street.suggestions(among: known)
    var result = SearchResult(
      message: "No street named \"\(reading.street.text.prefix(Searcher.longestQuote))\" is on these maps.")
    result.isAbsent = true
    result.suggestions = suggestions.map { $0.text }
    guard let number = reading.number else { return result }
    // The number may be on the street that was meant, or on one whose name no map shows.
    let onSuggested = suggestions.flatMap { street in
      let found = houses.hits(number: number, on: StreetChoice(street, in: gazetteer).strained)
      return found.isOnStreet ? found.hits : []
    }
    result.hits = onSuggested.nonEmpty ?? houses.hitsOnAnyStreet(KeyMatch(number)).filter { $0.street == nil }
    return result
  }

  /// Its address points, or else the middles of its centerlines.
  private func places(on street: StreetName) -> [LonLat] {
    let listed = gazetteer.points(on: street).map { $0.place }
    guard listed.isEmpty, let network = gazetteer.centerlines else { return listed }
    let lines = (network.street(street)?.stretches ?? []).compactMap { network.stretch($0)?.points }
    return lines.compactMap { network.plane.place(of: $0.point(at: $0.length / 2)) }
  }

  /// One on each sheet: where the map names the street, or else where its first address point or centerline lies.
  private func spots(on street: StreetName) -> [OnPage<Rect>] {
    let named = gazetteer.pageStreets(of: street).map { OnPage($0.item.rect, on: $0.page) }
    guard named.isEmpty else { return named }
    let listed = places(on: street).compactMap(gazetteer.sheets.ownSpot)
    return listed.distinct { $0.page.sheet }.sorted { $0.page.precedes($1.page) }.map {
      OnPage(Rect(around: $0.item, side: Hit.spotSide), on: $0.page)
    }
  }
}

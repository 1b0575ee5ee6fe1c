import BoltBase
import BoltPlaces
import BoltRouting

/// Finds a part of a street: a block by its numbers, or the stretch between two cross streets.
struct BlockFinder {
  let houses: HouseFinder
  private var gazetteer: Gazetteer { houses.gazetteer }

  /// By the houses that it has, or else by the centerlines' ranges.
  func result(_ numbers: ClosedRange<Int>, on choice: StreetChoice) -> SearchResult {
    let hits = choice.best.flatMap { name in
      block(numbers, on: name, isSure: choice.best.count == 1 && choice.quality != .doubtful)
    }
    var result = SearchResult(hits: houses.town?.narrowing(hits) ?? hits)
    let streets = hits.compactMap { $0.street }.distinct
    if streets.count > 1 { result.message = "The street could be \(streets.listed(or: true))." }
    if result.message == nil, result.hits.first?.isEstimated == true {
      result.remark("No house of the block is known, so it is placed by its street's range of numbers.")
    }
    if let crossStreets = houses.crossStreets, crossStreets.mustFit, let first = result.hits.first,
      let page = gazetteer.sheets.page(first.page, ofSheet: first.sheet),
      crossStreets.verdict(on: HouseCandidate(hit: first, page: page, cost: 0)) == .contradicted
    {
      result.doubt(crossStreets.contradiction(of: first))
    }
    if hits.isEmpty {
      result.message = "No number of the \(numbers.lowerBound) block is known on \(choice.bestInWords)."
      result.nearby = StreetFinder(gazetteer: gazetteer).hits(choice)
    }
    return result
  }

  /// Halfway between its corners.
  func result(_ street: StreetChoice, between first: StreetChoice, and second: StreetChoice, titled title: String)
    -> SearchResult
  {
    let finder = CrossingFinder(gazetteer: gazetteer)
    let corners = [first, second].map { finder.result(street, $0, in: houses.town) }
    guard let from = corners[0].surePlace, let to = corners[1].surePlace,
      let middle = AlongStreet(gazetteer: gazetteer).middle(from: from, to: to)
    else {
      var result = SearchResult(hits: corners.flatMap { $0.hits }, message: corners.compactMap { $0.message }.first)
      result.doubt("The way between the corners is not known.")
      return result
    }
    return SearchResult(
      hits: middle.map { spot in
        var hit = spot.page.hit(title, at: Rect(around: spot.item, side: Hit.spotSide), .likely)
        hit.kind = .block
        hit.street = from.ownStreet
        return hit
      })
  }

  /// On each sheet that shows its middle house, a box around the houses of the block that are there.
  private func block(_ numbers: ClosedRange<Int>, on name: StreetName, isSure: Bool) -> [Hit] {
    let choice = StreetChoice(name, in: gazetteer)
    let known = gazetteer.numbers(on: choice).keys.map { HouseNumber(key: $0) }.filter { numbers.contains($0.value()) }
    let ordered = known.sorted { $0.value() < $1.value() }
    let samples = ordered.isEmpty ? [] : [ordered[ordered.count / 2], ordered[0], ordered[ordered.count - 1]]
    let found = samples.map { houses.hits(number: $0.key, on: choice).hits.filter { $0.certainty != .possible } }
    let middle = found.first { !$0.isEmpty } ?? estimates(numbers, on: choice)
    return middle.compactMap { house in
      guard let page = gazetteer.sheets.page(house.page, ofSheet: house.sheet) else { return nil }
      let box = found.joined().filter { $0.isOnSamePage(as: house) }.reduce(house.rect) { $0.union($1.rect) }
      let certainty: Certainty = isSure && !house.isEstimated ? .likely : .possible
      var hit = page.hit("\(numbers.lowerBound) block of \(name.text)", at: box, certainty)
      hit.kind = .block
      hit.street = name.text
      hit.isEstimated = house.isEstimated
      // Sheets show different parts of a block, which is one place all the same.
      hit.place = house.place
      hit.spot = house.spot
      hit.metersPerUnit = house.metersPerUnit
      return hit
    }
  }

  private func estimates(_ numbers: ClosedRange<Int>, on choice: StreetChoice) -> [Hit] {
    let ranges = choice.bestInCenterlines.compactMap { gazetteer.centerlines?.street($0) }.flatMap { $0.ranges }
    let middle = (numbers.lowerBound + numbers.upperBound) / 2
    let held = ranges.flatMap { [$0.first, $0.last, ($0.first + $0.last) / 4 * 2 + $0.first % 2] }.filter(
      numbers.contains)
    return held.least { abs($0 - middle) }.map { houses.estimates(number: String($0), on: choice) } ?? []
  }
}

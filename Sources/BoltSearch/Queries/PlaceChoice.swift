import BoltBase
import BoltPlaces

/// Looks up the heaviest proposals, adds what the binder says of each, and is sure of one only by a margin over the rest.
struct PlaceChoice {
  /// A proposal, and what was found for it.
  private struct Candidate {
    let place: Proposal
    var found: SearchResult
    let parts: [UnderstoodPart]

    var house: Hit? { found.isAbsent ? nil : found.hits.first }

    func isSamePlace(as other: Candidate) -> Bool {
      guard let own = house, let others = other.house else { return place.title == other.place.title }
      guard own.kind == .address, others.kind == .address else {
        return own.kind == others.kind && SearchResult.isSamePlace(own, as: others)
      }
      // One point may have several numbers.
      return own.title == others.title || (own.place != nil && own.place == others.place)
    }
  }

  let parsed: ParsedQuery
  let houses: HouseFinder
  /// A latitude and longitude that the message also holds.
  let position: LonLat?
  private var gazetteer: Gazetteer { houses.gazetteer }

  private static let mostLookedUp = 8
  /// In meters, from a house to a number on its cross street.
  private static let farthestCrossStreet = 500.0
  /// In meters. A phone's position is seldom farther than the first from its caller. No engine is sent as far as the
  /// second, so such coordinates are faulty.
  private static let farthestPosition = 500.0, farthestCall = 100_000.0

  /// Nil if nothing was proposed. It adds to the proposals' evidence, so it is asked once.
  func result() -> SearchResult? {
    guard let top = parsed.proposals.first else { return nil }
    let reach = Evidence.margin + Evidence.betweenCrossStreets.weight
    let contenders = parsed.proposals.filter {
      $0.score > top.score - ($0.has(.numberExists) ? reach : Evidence.margin)
    }
    // A corner may be in doubt for a house that weighs far less.
    let numbered = top.has(.mayBeCrossStreets) ? parsed.proposals.filter { $0.has(.numberExists) }.prefix(1) : []
    let wanted =
      (contenders + numbered + parsed.named.filter { !$0.range.overlaps(top.range) && (top.isCorner || !$0.isCorner) })
      .distinct { $0.title }
    let ranked = wanted.prefix(Self.mostLookedUp).map(lookUp).sorted { $0.place.score > $1.place.score }
    var best = ranked[0]
    let others = ranked.dropFirst().filter { !$0.isSamePlace(as: best) }
    let rivals = others.filter { $0.place.score > best.place.score - Evidence.margin || $0.place === numbered.first }
    let mentioned = others.filter { other in
      parsed.named.contains { $0 === other.place } && !other.place.range.overlaps(best.place.range)
        && (best.place.isCorner || !other.place.isCorner)
    }
    if wanted.count > Self.mostLookedUp || mentioned.contains(where: { isUnexplained($0, beside: best) }) {
      best.place.evidence.append(.secondAddress)
    }

    let offered = (rivals + mentioned).distinct { $0.place.title }
    var understood = best.parts + offered.map { UnderstoodPart(.otherPlace, $0.place.title) }
    if !understood.isEmpty || best.place.range.count < parsed.query.words.count {
      understood.insert(UnderstoodPart(.place, best.found.surePlace?.title ?? best.place.title), at: 0)
      understood += best.place.evidence.map {
        UnderstoodPart($0.weight > 0 && !$0.isDoubt ? .evidenceFor : .evidenceAgainst, $0.inWords)
      }
    }
    best.found.understood = understood
    best.found.context = PlaceContext(of: best.place, in: parsed)
    explain(&best, rivals: rivals, offered: offered)
    return best.found
  }

  /// No weight of evidence for one address rules out that another is the call's.
  private func isUnexplained(_ other: Candidate, beside best: Candidate) -> Bool {
    let place = other.place
    guard !place.isCorner, !place.has(.aside) else { return false }
    guard place.range.lowerBound > best.place.range.lowerBound else {
      return !parsed.labels.isLetterhead(place, before: best.place)
    }
    guard place.has(.crossesFirstPlace) else {
      return place.has(.numberExists) || (!place.streets.isEmpty && !place.has(.numberIsShort))
    }
    guard let here = best.house?.place, let there = other.house?.place else { return false }
    return here.meters(to: there) > Self.farthestCrossStreet
  }

  private func explain(_ best: inout Candidate, rivals: [Candidate], offered: [Candidate]) {
    let place = best.place
    let weakest = place.evidence.filter { $0.weight < 0 }.nonEmpty ?? Array(place.evidence.prefix(1))
    let isWeak = place.score < Evidence.margin && best.house != nil
    if let objections = place.evidence.filter({ $0.isDoubt }).nonEmpty ?? (isWeak ? weakest : nil) {
      best.found.doubt("\(place.title) may not be the place: \(objections.map { $0.inWords }.distinct.listed()).")
    }
    let titles = offered.map { $0.place.title }
    if !rivals.isEmpty {
      best.found.doubt("The message could also mean \(titles.listed(or: true)).")
    } else if !titles.isEmpty {
      best.found.remark("The message also names \(titles.listed()).")
    }
    for other in offered where !other.found.isAbsent {
      guard var hit = other.found.hits.first, !best.found.hits.contains(where: { $0.rect == hit.rect }) else {
        continue
      }
      hit.certainty = .possible
      best.found.hits.append(hit)
    }
  }

  // MARK: Looking up

  private func lookUp(_ place: Proposal) -> Candidate {
    var finder = houses
    let town = parsed.town(of: place)
    let (crossStreets, areGiven) = place.streets.count == 1 ? parsed.crossStreets(of: place) : ([], false)
    finder.town = town.flatMap { AskedTown($0, in: gazetteer) }
    finder.unit = parsed.unit(of: place)
    if !crossStreets.isEmpty {
      finder.crossStreets = CrossStreets(
        streets: crossStreets.map { $0.choice }, mustFit: areGiven, gazetteer: gazetteer)
    }
    var found = find(place, with: finder)
    if let hit = found.hits.first, !found.isAbsent { weigh(place, at: hit, found: &found, town: finder.town) }
    if found.surePlace == nil, case .address = place.kind {
      // Where a house is not found, its cross streets still lead near it.
      found.nearby += crossStreets.prefix(2).compactMap {
        CrossingFinder(gazetteer: gazetteer).result(place.streets[0].choice, $0.choice).hits.first
      }
    }
    let shown = areGiven || found.crossStreetFit <= .near ? crossStreets : []
    let parts = [
      finder.unit.map { UnderstoodPart(.unit, $0) },
      town.map { UnderstoodPart(finder.town == nil ? .uncheckedTown : .town, $0) },
    ]
    return Candidate(
      place: place, found: found,
      parts: parts.compactMap { $0 } + shown.map { UnderstoodPart(.crossStreet, $0.choice.bestInWords) })
  }

  private func weigh(_ place: Proposal, at hit: Hit, found: inout SearchResult, town: AskedTown?) {
    if found.crossStreetFit <= .near {
      place.evidence.append(found.crossStreetFit == .near ? .nearCrossStreet : .betweenCrossStreets)
    }
    if let town, let other = town.other(at: hit) {
      place.evidence.append(.townDiffers.naming("\(other), not \(town.name)"))
    } else if town != nil, !hit.towns.isEmpty {
      place.evidence.append(.townFits)
    }
    // Chapel Rd is not Chapel Rd E where the message has both.
    if let own = place.streets.first, !place.isCorner, own.isFullName, own.choice.quality == .partial,
      parsed.mentions.all.contains(where: {
        $0.choice.quality == .exact && !$0.range.overlaps(own.range) && $0.choice.bestInWords == hit.street
      })
    {
      place.evidence.append(.namedApart.naming(hit.street ?? ""))
    }
    guard let spot = hit.place else { return }
    func inWords(_ meters: Double) -> String { Distance(meters: meters).inWordsForDriving(inFeet: nil) }
    let near = parsed.query.positions(around: spot).map(spot.meters).max()
    let given = position.map { min(spot.meters(to: $0), spot.meters(to: LonLat(lon: $0.lat, lat: $0.lon))) }
    if near == nil, let given, given > Self.farthestCall {
      found.remark("The message's coordinates were taken as faulty, since they lie \(inWords(given)) away.")
    } else if let gap = near ?? given, gap > Self.farthestPosition {
      place.evidence.append(.coordinatesDiffer.naming(inWords(gap)))
    }
  }

  private func find(_ place: Proposal, with houses: HouseFinder) -> SearchResult {
    let streets = place.streets.map { $0.choice }
    return switch place.kind {
    case .address(let number): AddressSearch(houses: houses).result(number, on: streets[0])
    case .unknownStreet(let number, let name):
      StreetFinder(gazetteer: gazetteer).unknown([(number, name)], houses: self.houses)
    case .block(let numbers): BlockFinder(houses: houses).result(numbers, on: streets[0])
    case .between:
      BlockFinder(houses: houses).result(streets[0], between: streets[1], and: streets[2], titled: place.title)
    case .crossing: CrossingFinder(gazetteer: gazetteer).result(streets[0], streets[1], in: houses.town)
    case .offset(let offset): AlongStreet(gazetteer: gazetteer).result(offset, from: streets, in: houses.town)
    }
  }
}

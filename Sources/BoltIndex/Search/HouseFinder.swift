import BoltCore
import BoltModel

/// Finds the labels and address points of one house number, and ranks them.
struct HouseFinder {
  private struct Candidate { var hit: Hit, page: PageRecord, cost: Double, isLabeled = true }

  let gazetteer: Gazetteer, sheet: String?

  /// A label farther than this from an address point, in meters, is not that point's.
  private static let labelReach = 25.0
  /// A street that fits a number this much worse than its best is not worth showing.
  private static let farfetched = 9.0
  /// In points: two labels farther apart than this are not one building's.
  private static let widestHouse = 100.0

  /// A number on any street. With no street to check, no hit is more than possible.
  func hits(number key: String, isPrefix: Bool, most: Int) throws -> [Hit] {
    let labels = try gazetteer.numbers(key, isPrefix: isPrefix, sheet: sheet, most: most)
    var found = labels.filter { !$0.record.isWithinRange || !isPrefix }.map {
      candidate($0, .possible, cost: $0.record.isWithinRange ? 1 : 0)
    }
    for (_, point) in try gazetteer.points(number: key, isPrefix: isPrefix, most: sheet == nil ? most : .max) {
      for placed in try candidates(at: point, among: labels, .possible) {
        found.removeAll { $0.hit.rect == placed.hit.rect && $0.hit.sheet == placed.hit.sheet }
        found.append(placed)
      }
    }
    return found.sorted { a, b in
      if a.cost != b.cost { return a.cost < b.cost }
      if a.hit.text != b.hit.text { return a.hit.text.precedesNaturally(b.hit.text) }
      return a.page.precedes(b.page)
        || (!b.page.precedes(a.page) && (a.hit.rect.y0, a.hit.rect.x0) < (b.hit.rect.y0, b.hit.rect.x0))
    }.map(\.hit)
  }

  /// `isOnStreet` is false when every hit more probably belongs to another street.
  func hits(number key: String, on choice: StreetChoice) throws -> (hits: [Hit], isOnStreet: Bool) {
    let labels = try gazetteer.numbers(key, sheet: sheet)
    let points = try gazetteer.points(number: key)
    let answering = points.compactMap { entry in
      choice.inPoints.first { $0.name.key == entry.street }.map { (entry: entry, match: $0.match) }
    }
    let best = answering.filter { $0.match == answering.map(\.match).min() }
    let isSettled = best.first?.match != .doubtful && Set(best.map(\.entry.street)).count == 1
    var found = try best.flatMap {
      try candidates(at: $0.entry.point, among: labels, isSettled ? .confirmed : .possible)
    }
    if found.isEmpty || !isSettled {
      let streetPages = labels.isEmpty ? [] : try choice.onMaps.flatMap { try gazetteer.sheets(of: $0.name) }
      found += labels.compactMap { label in
        let record = label.record
        guard
          let fitting = record.candidates.first(where: { candidate in
            choice.onMaps.contains { $0.name.key == candidate.street }
          }), fitting.cost < Self.farfetched
        else {
          // The map may mislead, so the number is still shown if it is near the street, on no known one, or rare.
          let isNear = streetPages.contains(label.page.sheet)
          let isOpen = isNear || record.candidates.first?.cost != 0 || labels.count <= 3
          return isOpen
            ? candidate(label, .possible, cost: Self.farfetched + (isNear ? 0 : 2) + (record.street == nil ? 0 : 1))
            : nil
        }
        var found = candidate(label, .possible, cost: fitting.cost + (record.isWithinRange ? 0.5 : 0))
        // An address point with this number knows the label's street better than the map does.
        if let owner = points.first(where: { entry in
          found.hit.place.map { $0.meters(to: entry.point.place) < 6 } == true
        }) {
          (found.hit.street, found.cost) = (owner.point.street, found.cost + 1)
        } else if record.street != nil, fitting.cost == 0, choice.isSure(fitting.street), !record.isWithinRange,
          best.isEmpty
        {
          found.hit.certainty = .likely
        }
        return found
      }
    }
    // A map that puts one address in two places is showing something else, such as lot numbers.
    let likely = found.filter { $0.hit.certainty == .likely }
    if likely.contains(where: { one in likely.contains { Self.pointsApart(one, $0) > Self.widestHouse } }) {
      for index in found.indices { found[index].hit.certainty = .possible }
    }
    return (ranked(found), found.contains { $0.cost < 1 })
  }

  /// Zero where nothing tells.
  private static func pointsApart(_ a: Candidate, _ b: Candidate) -> Double {
    if let here = a.page.placement, let there = b.page.placement {
      return here(a.hit.rect.center).distance(to: there(b.hit.rect.center))
    }
    return a.hit.sheet == b.hit.sheet && a.hit.page == b.hit.page
      ? a.hit.rect.center.distance(to: b.hit.rect.center) : 0
  }

  private func candidate(_ label: Gazetteer.Located<NumberRecord>, _ certainty: Certainty, cost: Double) -> Candidate {
    var hit = label.page.hit(label.record.text, at: label.record.rect, certainty)
    hit.street = label.record.street
    return Candidate(hit: hit, page: label.page, cost: cost)
  }

  /// An address point on each sheet that shows it, at its label where it has one.
  private func candidates(
    at point: AddressPoint, among labels: [Gazetteer.Located<NumberRecord>], _ certainty: Certainty
  ) throws -> [Candidate] {
    let pages = try gazetteer.pages(showing: point.place).filter {
      $0.page.kind != .overview && (sheet == nil || $0.page.sheet == sheet)
    }
    let key = HouseNumber.key(of: point.number)
    return pages.map { page, spot in
      let reach = Self.labelReach / (page.facts.georeference?.metersPerPoint ?? 1)
      let label = labels.map { (page: $0.page, record: $0.record, distance: $0.record.rect.center.distance(to: spot)) }
        .filter { label in
          guard label.page.sheet == page.sheet, label.page.number == page.number, label.distance < reach,
            HouseNumber.key(of: label.record.text) == key
          else { return false }
          return label.record.rect.contains(spot)
            || label.record.street.map { StreetName($0).core == StreetName(point.street).core } == true
        }.least(by: \.distance)
      var hit = page.hit(
        label?.record.text ?? point.number, at: label?.record.rect ?? Rect(around: spot, width: 14, height: 14),
        certainty)
      (hit.street, hit.place) = (point.street.isEmpty ? nil : point.street, point.place)
      return Candidate(hit: hit, page: page, cost: 0, isLabeled: label != nil || page.facts.lettering != .text)
    }
  }

  /// Keeps the sheets that show one house together, the owner first, and puts the surest house before the others.
  private func ranked(_ candidates: [Candidate]) -> [Hit] {
    func spot(_ candidate: Candidate) -> Point? { candidate.page.placement?(candidate.hit.rect.center) }
    func order(_ candidate: Candidate) -> (Int, Double, String, Double) {
      (
        candidate.isLabeled ? 0 : 1, candidate.page.ownership(of: candidate.hit.rect.center), candidate.hit.sheet,
        candidate.hit.rect.x0
      )
    }
    var houses: [[Candidate]] = []
    for candidate in candidates.sorted(by: { order($0) < order($1) }) {
      let same = houses.firstIndex { house in
        guard let here = spot(candidate), let there = spot(house[0]) else { return false }
        return here.distance(to: there) < 15
          && !house.contains { $0.hit.sheet == candidate.hit.sheet && $0.hit.page == candidate.hit.page }
      }
      let isRepeat = houses.contains {
        $0.contains {
          $0.hit.sheet == candidate.hit.sheet && $0.hit.page == candidate.hit.page
            && $0.hit.rect.touches(candidate.hit.rect) && $0.hit.street == candidate.hit.street
        }
      }
      if isRepeat { continue }
      if let same { houses[same].append(candidate) } else { houses.append([candidate]) }
    }
    let scored = houses.enumerated().map { position, house in
      (house: house, key: (house.map(\.hit.certainty.rank).min() ?? 0, house.map(\.cost).min() ?? 0, position))
    }.sorted { $0.key < $1.key }
    // Once one house fits the street, those that fit other streets better are only noise.
    let hasFit = scored.contains { $0.key.0 < Certainty.possible.rank }
    let worst = hasFit ? 1 : scored.contains { $0.key.1 < 1 } ? Self.farfetched : .infinity
    return scored.filter { $0.key.1 < worst }.flatMap { $0.house.map(\.hit) }
  }
}

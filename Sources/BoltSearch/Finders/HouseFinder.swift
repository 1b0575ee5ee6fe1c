import BoltBase
import BoltPlaces
import BoltRouting

/// Finds the labels and address points of one house number, and says how sure each is.
struct HouseFinder {
  let gazetteer: Gazetteer
  /// The only sheet to look on, if any.
  let sheet: String?
  /// What else the query says of where the house is.
  var town: AskedTown?
  var unit: String?
  var crossStreets: CrossStreets?

  /// In points: two labels farther apart than this are not one building's.
  private static let widestHouse = 100.0
  /// Enough labels to rank from, while one digit typed into a county's book stays quick.
  private static let mostRanked = 5000
  /// A number that the binder prints no more often than this is shown wherever it is.
  private static let rare = 3
  /// A number that only falls within a printed range still fits its street, but less well than one that is printed.
  private static let costOfRange = HouseCandidate.misfit / 2
  /// These order the long shots: off the street's sheets is worse than surely on another street.
  private static let costOfAnotherSheet = 2.0, costOfAnotherStreet = 1.0

  /// A number on any street. With no street to check, no hit is more than possible.
  func hitsOnAnyStreet(_ keys: KeyMatch, atLeast wanted: Int = 0) -> [Hit] {
    let most = max(wanted, Self.mostRanked)
    let labels = gazetteer.labels(keys, onSheet: sheet, most: most)
    var found = labels.filter { !($0.item.isWithinRange && keys.isPrefix) }.map {
      possibleHouse(at: $0, cost: $0.item.isWithinRange ? 1 : 0)
    }
    for keyed in gazetteer.points(keys, most: sheet == nil ? most : .max).doors(for: nil) {
      for placed in candidates(at: keyed, among: labels, .possible) {
        found.removeAll { $0.hit.rect == placed.hit.rect && $0.hit.sheet == placed.hit.sheet }
        found.append(placed)
      }
    }
    for mark in gazetteer.marks.withNumber(keys) {
      let marked = gazetteer.marks.candidates(at: mark, street: mark.street.text, .possible)
      // It goes before the label that it corrects.
      for house in marked { house.cost = -1 }
      found += marked.filter { sheet == nil || $0.page.sheet == sheet }
    }
    let ordered = found.sorted { a, b in
      if a.cost != b.cost { return a.cost < b.cost }
      if a.hit.text != b.hit.text { return a.hit.text.precedesNaturally(b.hit.text) }
      if !a.page.isSame(as: b.page) { return a.page.precedes(b.page) }
      return (a.hit.rect.y0, a.hit.rect.x0) < (b.hit.rect.y0, b.hit.rect.x0)
    }
    return ordered.map { $0.hit }
  }

  struct Houses {
    /// Its key.
    let number: String
    let hits: [Hit]
    /// False when every hit more probably belongs to another street.
    let isOnStreet: Bool
    /// What is wrong with the address file's point for it, if anything.
    let doubtAboutPoint: String?
    /// What the cross streets say of the first.
    var verdict = CrossStreetFit.unknown
  }

  func hits(number key: String, on choice: StreetChoice) -> Houses {
    correcting(uncorrectedHits(number: key, on: choice), on: choice)
  }

  func uncorrectedHits(number key: String, on choice: StreetChoice) -> Houses {
    let labels = gazetteer.labels(KeyMatch(key), onSheet: sheet)
    let points = gazetteer.points(KeyMatch(key))
    let (listed, isSettled) = Self.bestAnswers(among: inTown(points, on: choice), to: choice)
    let exact = listed.filter { $0.point.doubt == nil }
    let gap = Self.gapToSureLabel(from: exact, among: labels, on: choice, points: points)
    let renumbering = exact.lazy.compactMap { gazetteer.signOfRenumbering(at: $0, among: labels) }.first
    let isContradicted = gap != nil || renumbering != nil
    let trusted = isContradicted ? [] : exact
    var found = trusted.doors(for: unit).flatMap {
      candidates(at: $0, among: labels, isSettled ? .confirmed : .possible)
    }
    if choice.quality != .doubtful { for house in found { house.certaintyIfSingledOut = .confirmed } }
    if found.isEmpty || !isSettled {
      found += candidates(among: labels, on: choice, points: points, mayBeLikely: trusted.isEmpty && renumbering == nil)
    }
    var doubt =
      renumbering.map { "The address file or the map is out of date: \($0)." }
      ?? gap.map { "The address file puts it \($0.whole) m from where the map prints it." }
    if trusted.isEmpty, isContradicted || !found.contains(where: { $0.hit.certainty == .likely }) {
      found += listed.doors(for: unit).flatMap { candidates(at: $0, among: labels, .possible) }
      if !isContradicted, let own = listed.first?.point.doubt { doubt = own.inWords }
    }
    if Self.areLikelyInTwoPlaces(found) {
      for house in found { house.hit.certainty = .possible }
    }
    let isOnStreet = found.contains { $0.fitsStreet }
    let verdict = crossStreets.map { found.weigh(by: $0.verdict) } ?? .unknown
    return Houses(number: key, hits: found.rankedHits, isOnStreet: isOnStreet, doubtAboutPoint: doubt, verdict: verdict)
  }

  /// Those of the town that was asked for, if the sheets show that it has the address.
  private func inTown(_ points: [KeyedPoint], on choice: StreetChoice) -> [KeyedPoint] {
    guard let town else { return points }
    let own = points.filter { keyed in
      town.isAmong(keyed.point.towns) && choice.inPoints.contains { $0.name.key == keyed.streetKey }
    }
    return own.contains { gazetteer.sheets.ownSpot(of: $0.point.place) != nil } ? own : points
  }

  private static func gapToSureLabel(
    from listed: [KeyedPoint], among labels: [OnPage<NumberLabel>], on choice: StreetChoice, points: [KeyedPoint]
  ) -> Double? {
    guard !listed.isEmpty else { return nil }
    return AddressPoint.gapToSureLabel(from: listed, among: labels, points: points) { label in
      label.candidates.first.map { choice.isSure($0.street) } ?? false
    }
  }

  /// The address points on the streets that match best. It is settled if that is one street, and not a doubtful one.
  private static func bestAnswers(among points: [KeyedPoint], to choice: StreetChoice) -> (
    points: [KeyedPoint], isSettled: Bool
  ) {
    func match(_ point: KeyedPoint) -> StreetName.Match? {
      choice.inPoints.first { $0.name.key == point.streetKey }?.match
    }
    guard let bestMatch = points.compactMap(match).min() else { return ([], false) }
    let best = points.filter { match($0) == bestMatch }
    return (best, bestMatch != .doubtful && best.allSatisfy { $0.streetKey == best[0].streetKey })
  }

  /// A map that puts one address in two places is showing something else, such as lot numbers.
  private static func areLikelyInTwoPlaces(_ candidates: [HouseCandidate]) -> Bool {
    let likely = candidates.filter { $0.hit.certainty == .likely }
    return likely.contains { one in likely.contains { one.distance(to: $0) > widestHouse } }
  }

  // MARK: From labels

  private func candidates(
    among labels: [OnPage<NumberLabel>], on choice: StreetChoice, points: [KeyedPoint], mayBeLikely: Bool
  ) -> [HouseCandidate] {
    guard !labels.isEmpty else { return [] }
    let streetKeys = choice.onMaps.map { $0.name.key }
    let streets = choice.onMaps.map { gazetteer.pageStreets(of: $0.name) }
    return labels.compactMap { label in
      let fitting = label.item.candidates.first { streetKeys.contains($0.street) }
      guard let fitting, fitting.cost < HouseCandidate.farfetched else {
        let isNearStreet = streets.joined().contains { $0.page.sheet == label.page.sheet }
        return longShot(label, isNearStreet: isNearStreet, isRare: labels.count <= Self.rare)
      }
      let found = possibleHouse(at: label, cost: fitting.cost + (label.item.isWithinRange ? Self.costOfRange : 0))
      let isSurelyOnStreet = label.item.street != nil && fitting.cost == 0 && choice.isSure(fitting.street)
      let option = choice.onMaps.first { $0.name.key == fitting.street }
      found.hit.ownStreet = option?.name.text
      if let owner = Self.point(under: found.hit, among: points) {
        // An address point with this number knows the label's street better than the map does.
        found.hit.street = owner.street
        found.hit.ownStreet = nil
        found.cost += HouseCandidate.misfit
      } else if mayBeLikely, !label.item.isWithinRange, !label.item.mayBeNoHouse {
        if isSurelyOnStreet { found.hit.certainty = .likely }
        if fitting.cost == 0, option?.match != .doubtful { found.certaintyIfSingledOut = .likely }
      }
      return found
    }
  }

  /// The map may mislead, so a number that does not fit is still shown if it is near the street, on no known one, or rare.
  private func longShot(_ label: OnPage<NumberLabel>, isNearStreet: Bool, isRare: Bool) -> HouseCandidate? {
    let isOnUnnamedRoad = label.item.candidates.first?.cost != 0
    guard isNearStreet || isOnUnnamedRoad || isRare else { return nil }
    var cost = HouseCandidate.farfetched
    if !isNearStreet { cost += Self.costOfAnotherSheet }
    if label.item.street != nil { cost += Self.costOfAnotherStreet }
    return possibleHouse(at: label, cost: cost)
  }

  private static func point(under hit: Hit, among points: [KeyedPoint]) -> AddressPoint? {
    guard let place = hit.place else { return nil }
    return points.first { $0.point.doubt == nil && place.meters(to: $0.point.place) < AddressPoint.onTop }?.point
  }

  private func possibleHouse(at label: OnPage<NumberLabel>, cost: Double) -> HouseCandidate {
    var hit = label.page.hit(label.item.text, at: label.item.rect, house: label.item.house, .possible)
    hit.street = label.item.street
    return HouseCandidate(hit: hit, page: label.page, cost: cost)
  }

  // MARK: From ranges

  /// Where the centerlines' ranges put a number, on each sheet that shows the spot.
  func estimates(number key: String, on choice: StreetChoice) -> [Hit] {
    guard let network = gazetteer.centerlines, let number = HouseNumber(key) else { return [] }
    let streets = choice.bestInCenterlines.compactMap(network.street)
    let found = streets.flatMap { street in
      let points = street.ranges.compactMap { $0.point(of: number.value()) }
      return points.flatMap { network.spots(showing: $0) }.map { spot in
        var hit = spot.page.hit(key.uppercased(), at: Rect(around: spot.item, side: Hit.spotSide), .possible)
        hit.street = street.name.text
        hit.isEstimated = true
        return HouseCandidate(hit: hit, page: spot.page, cost: 0)
      }
    }
    return found.filter { sheet == nil || $0.page.sheet == sheet }.rankedHits
  }

  /// The same on the ground, whether or not a sheet shows it.
  func estimatedPlace(of key: String, on choice: StreetChoice) -> LonLat? {
    guard let network = gazetteer.centerlines else { return nil }
    let ranges = choice.bestInCenterlines.compactMap(network.street).flatMap { $0.ranges }
    return ranges.lazy.compactMap { $0.point(of: HouseNumber(key: key).value()) }.first.flatMap(network.plane.place)
  }

  // MARK: From address points

  /// An address point on each sheet that shows it, at its label where it has one.
  private func candidates(at keyed: KeyedPoint, among labels: [OnPage<NumberLabel>], _ certainty: Certainty)
    -> [HouseCandidate]
  {
    let point = keyed.point
    let spots = gazetteer.sheets.spots(showing: point.place).filter {
      $0.page.kind != .overview && (sheet == nil || $0.page.sheet == sheet)
    }
    return spots.map { spot in
      let label = point.unit == nil ? Self.label(of: keyed, at: spot, among: labels) : nil
      let rect = label?.rect ?? Rect(around: spot.item, side: Hit.spotSide)
      var hit = spot.page.hit(label?.text ?? point.number, at: rect, house: label?.house, certainty)
      hit.isEstimated = point.doubt == .estimated
      hit.street = point.street.nonEmpty
      hit.place = point.place
      hit.towns = point.towns
      hit.unit = point.unit
      return HouseCandidate(hit: hit, page: spot.page, cost: 0, isLabeled: label != nil || spot.page.lettering != .text)
    }
  }

  private static func label(of keyed: KeyedPoint, at spot: OnPage<Point>, among labels: [OnPage<NumberLabel>])
    -> NumberLabel?
  {
    func meters(to label: NumberLabel) -> Double {
      label.site.distance(to: spot.item) * (spot.page.georeference?.metersPerPoint ?? 1)
    }
    let fitting = labels.filter { $0.page.isSame(as: spot.page) }.map { $0.item }.filter { label in
      let reach = label.house == nil ? AddressPoint.labelReach : AddressPoint.oneLabel + 1
      guard meters(to: label) < reach, HouseNumber.key(of: label.text) == keyed.numberKey else { return false }
      if label.house == nil, label.rect.contains(spot.item) { return true }
      return label.street.map { StreetName($0).core } ?? "" == StreetName(keyed.point.street).core
    }
    return fitting.least(by: meters)
  }
}

import BoltBase
import BoltPlaces

extension Gazetteer {
  /// Of so many neighbors on its street, so many that were renumbered put a point in doubt too.
  private static let neighborCount = 6, fewestRenumbered = 2

  /// In words, why an address point and its sheet may be of two numberings. A file's date cannot tell which is newer.
  /// `labels` are all that have the point's own number.
  func signOfRenumbering(at keyed: KeyedPoint, among labels: [OnPage<NumberLabel>]) -> String? {
    let place = keyed.point.place
    let toOwnLabel = Self.meters(from: place, toNearestOf: labels)
    guard toOwnLabel > AddressPoint.onTop / 2 else { return nil }
    if toOwnLabel > AddressPoint.onTop, let number = newNumber(of: keyed, among: labels) {
      return "where the file puts this number, the map prints \(number)"
    }
    // Houses are renumbered by the block, and a map has no room for every number.
    let street = StreetName(keyed.point.streetWords)
    let others = points(on: street).filter { $0.number != keyed.point.number && $0.doubt == nil }
    let neighbors = others.map { (point: $0, meters: $0.place.meters(to: place)) }
      .filter { $0.meters < AddressPoint.longestDrive }
      .sorted { $0.meters < $1.meters }.prefix(Self.neighborCount).map { KeyedPoint($0.point, street: street) }
    let renumberedCount = neighbors.count { newNumber(of: $0, among: self.labels(KeyMatch($0.numberKey))) != nil }
    return renumberedCount >= Self.fewestRenumbered ? "they give the houses beside it different numbers" : nil
  }

  private static func meters(from place: LonLat, toNearestOf labels: [OnPage<NumberLabel>]) -> Double {
    labels.compactMap { $0.page.place(of: $0.item.site)?.meters(to: place) }.min() ?? .infinity
  }

  /// The other number that a sheet prints on an address point's house.
  private func newNumber(of keyed: KeyedPoint, among labels: [OnPage<NumberLabel>]) -> String? {
    let place = keyed.point.place
    let toOwnLabel = Self.meters(from: place, toNearestOf: labels)
    guard toOwnLabel > AddressPoint.onTop / 2, let spot = sheets.ownSpot(of: place),
      let nearest = houseLabels(on: spot.page).least(by: { $0.site.distance(to: spot.item) }),
      let printedAt = spot.page.place(of: nearest.site)
    else { return nil }
    let gap = printedAt.meters(to: place)
    guard gap < AddressPoint.sameRoof, gap < toOwnLabel / 2, Self.mayReplace(keyed, nearest) else { return nil }
    // One building may have several numbers, of which the map has room for one. Where it prints both, they have moved.
    let slack = toOwnLabel < AddressPoint.longestDrive ? AddressPoint.onTop / 2 : AddressPoint.sameRoof
    let hasItsOwnPoint = points(KeyMatch(nearest.key)).contains { $0.point.place.meters(to: printedAt) < gap + slack }
    return hasItsOwnPoint ? nil : nearest.text
  }

  /// A corner house has a number on each street, 214 ½ shares its lot with 214, and two numbers that touch read as one.
  private static func mayReplace(_ keyed: KeyedPoint, _ label: NumberLabel) -> Bool {
    let isOnOtherStreet = label.street.map { StreetName($0).core != StreetName(keyed.point.streetWords).core } ?? false
    let own = keyed.numberKey
    let isRunTogether = label.key.count == 2 * own.count && (label.key.hasPrefix(own) || label.key.hasSuffix(own))
    return !isOnOtherStreet && !isRunTogether
      && HouseNumber(key: label.key).value() != HouseNumber(key: keyed.numberKey).value()
  }
}

extension AddressPoint {
  /// In meters, how far the points of one address lie from a label that is surely of that address. Nil unless the two
  /// contradict each other. `labels` and `points` are all that have its number.
  package static func gapToSureLabel(
    from listed: [KeyedPoint], among labels: [OnPage<NumberLabel>], points: [KeyedPoint],
    isOnStreet: (NumberLabel) -> Bool
  ) -> Double? {
    func gap(from points: [KeyedPoint], to label: OnPage<NumberLabel>) -> Double? {
      guard let place = label.page.place(of: label.item.site) else { return nil }
      return points.map { $0.point.place.meters(to: place) }.min()
    }
    let sure = labels.filter { $0.item.street != nil && !$0.item.isWithinRange && isOnStreet($0.item) }
    // A label that another street's point stands by is that address, however the map makes it look.
    let gaps = sure.compactMap { label -> Double? in
      guard let own = gap(from: listed, to: label) else { return nil }
      return own <= longestDrive || gap(from: points, to: label) ?? 0 > labelReach ? own : nil
    }
    guard let least = gaps.min(), least > longestDrive else { return nil }
    let hasOwnLabel = labels.contains { gap(from: listed, to: $0) ?? .infinity < labelReach }
    return hasOwnLabel ? nil : least
  }
}

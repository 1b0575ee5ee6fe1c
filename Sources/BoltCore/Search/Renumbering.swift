extension Gazetteer {
  /// The other number that a sheet prints on an address point's house. A file's date cannot tell which is newer.
  /// `labels` are all that have the point's own number.
  func newNumber(of keyed: KeyedPoint, among labels: [OnPage<NumberLabel>]) -> String? {
    let place = keyed.point.place
    let toOwnLabel = labels.compactMap { $0.page.place(of: $0.item.rect.center)?.meters(to: place) }.min() ?? .infinity
    guard toOwnLabel > AddressPoint.onTop, let spot = ownSpot(of: place),
      let nearest = houseLabels(on: spot.page).least(by: { $0.rect.center.distance(to: spot.item) }),
      let printedAt = spot.page.place(of: nearest.rect.center)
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

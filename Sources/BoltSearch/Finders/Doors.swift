import BoltBase
import BoltPlaces

extension [KeyedPoint] {
  /// Nil unless the words name one unit or one building. Apartment 5 needs no building if only one building has it, or if
  /// the points name none.
  func doors(ofUnit unit: String) -> [KeyedPoint]? {
    let asked = Set(AddressPoint.parts(ofUnit: unit))
    let known = compactMap { keyed in
      keyed.point.unit.map { (keyed: keyed, parts: Set(AddressPoint.parts(ofUnit: $0))) }
    }
    let apartment = asked.filter { part in !StreetWords.partsOfPremises.values.contains { part.hasPrefix($0) } }
    let fitting =
      known.filter { $0.parts == asked }.nonEmpty
      ?? known.filter { asked.isSubset(of: $0.parts) || $0.parts == apartment }
    guard let first = fitting.first else { return nil }
    if fitting.allSatisfy({ $0.parts == first.parts }) { return fitting.map { $0.keyed } }
    return apartment.isEmpty ? [fitting.map { $0.keyed }.middle(named: unit)] : nil
  }

  /// The points of the unit that was asked for, if any is known. Or else those of each house as a whole, for which its
  /// most central unit stands where it has no point of its own.
  func doors(for unit: String?) -> [KeyedPoint] {
    guard contains(where: { $0.point.unit != nil }) else { return self }
    if let own = unit.flatMap(doors(ofUnit:)) { return own }
    func address(_ keyed: KeyedPoint) -> [String] { [keyed.numberKey, keyed.streetKey] + keyed.point.towns }
    let byAddress = Dictionary(grouping: self, by: address)
    return map(address).distinct.compactMap { byAddress[$0] }.flatMap { all -> [KeyedPoint] in
      let houses = all.filter { $0.point.unit == nil }.nonEmpty ?? [all.middle(named: nil)]
      // Units that lie far off may be another house of this address.
      let far = all.filter { door in
        houses.allSatisfy { $0.point.place.meters(to: door.point.place) > AddressSearch.widestAddress }
      }
      return houses + (far.isEmpty ? [] : [far.middle(named: nil)])
    }
  }

  private func middle(named unit: String?) -> KeyedPoint {
    let center = reduce(Point()) { $0 + $1.point.place.asPoint } * (1 / Double(count))
    var middle = least { $0.point.place.asPoint.distance(to: center) } ?? self[0]
    middle.point.unit = unit
    return middle
  }
}

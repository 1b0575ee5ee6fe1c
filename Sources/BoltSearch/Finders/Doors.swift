import BoltBase
import BoltPlaces

extension [KeyedPoint] {
  /// Nil unless the words name one unit. Apartment 5 needs no building if only one building has it, or if the points
  /// name none.
  func doors(ofUnit unit: String) -> [KeyedPoint]? {
    let asked = AddressPoint.parts(ofUnit: unit)
    let known = compactMap { keyed in keyed.point.unit.map { (keyed: keyed, parts: AddressPoint.parts(ofUnit: $0)) } }
    let fitting =
      known.filter { $0.parts == asked }.nonEmpty
      ?? known.filter { asked.allSatisfy($0.parts.contains) || $0.parts == [String](asked.suffix(1)) }
    return fitting.allSatisfy { $0.parts == fitting[0].parts } ? fitting.map { $0.keyed }.nonEmpty : nil
  }

  /// The points of the unit that was asked for, if any is known. Or else those of each house as a whole, for which its
  /// most central unit stands where it has no point of its own.
  func doors(for unit: String?) -> [KeyedPoint] {
    guard contains(where: { $0.point.unit != nil }) else { return self }
    if let own = unit.flatMap(doors(ofUnit:)) { return own }
    var kept = filter { $0.point.unit == nil }
    let units = filter { $0.point.unit != nil }
    var byAddress = Dictionary(grouping: units) { [$0.numberKey, $0.streetKey] + $0.point.towns }
    for keyed in kept { byAddress[[keyed.numberKey, keyed.streetKey] + keyed.point.towns] = nil }
    for keyed in units {
      guard let all = byAddress.removeValue(forKey: [keyed.numberKey, keyed.streetKey] + keyed.point.towns) else {
        continue
      }
      let center = all.reduce(Point()) { $0 + $1.point.place.asPoint } * (1 / Double(all.count))
      var house = all.least { $0.point.place.asPoint.distance(to: center) } ?? keyed
      house.point.unit = nil
      kept.append(house)
    }
    return kept
  }
}

import BoltBase
import BoltMarks
import BoltPlaces
import BoltSearch

/// Which house a mark belongs to, as seen from a call.
package enum MarkOwner: Equatable {
  case thisHouse
  /// "At 216 CEDAR ST" by the address that it was given, or "By 216 CEDAR ST" by where it lies.
  case neighbor(String)
  case unknown

  package var inWords: String? { if case .neighbor(let words) = self { words } else { nil } }
}

extension MarkMap {
  /// In meters: a mark this near a house number is at that house, unless another is nearer.
  private static let atHouse = 25.0

  /// `meters` is its distance from the hit, where that can be measured.
  func owner(of placed: PlacedMark, seenFrom hit: Hit, meters: Double?, in gazetteer: Gazetteer) -> MarkOwner {
    if hit.mark == placed.mark.id { return .thisHouse }
    let isClose = meters.map { $0 < Self.atHouse } ?? false
    if let address = placed.mark.place.address {
      // The address points may spell its street otherwise than the map does.
      let street = StreetName(String(address.dropFirst(hit.text.count + 1)))
      let isSpelledOtherwise =
        isClose && address.hasPrefix(hit.text + " ") && street.key == hit.street.map { StreetName($0).key }
      return address == hit.title || isSpelledOtherwise ? .thisHouse : .neighbor("At \(address)")
    }
    if let house = nearestHouse(to: placed, alongStreetOf: hit, in: gazetteer), house.meters < meters ?? .infinity {
      if hit.kind != .address || HouseNumber.key(of: house.number) != HouseNumber.key(of: hit.text) {
        return .neighbor("By " + [house.number, house.street].compactMap { $0 }.joined(separator: " "))
      }
      return isClose || meters == nil ? .thisHouse : .unknown
    }
    return isClose || (hit.plate != nil && placed.mark.place.sheet == hit.plate) ? .thisHouse : .unknown
  }

  /// Among the labels of the mark's sheet, and the address points of the hit's street.
  private func nearestHouse(to placed: PlacedMark, alongStreetOf hit: Hit, in gazetteer: Gazetteer)
    -> (number: String, street: String?, meters: Double)?
  {
    var houses: [(number: String, street: String?, meters: Double)] = []
    if let spot = placed.spots.first, let point = spot.point,
      let page = gazetteer.sheets.page(spot.page, ofSheet: spot.sheet),
      let scale = page.metersPerPoint ?? flatGround.metersPerPoint(onSheet: spot.sheet, page: spot.page)
    {
      houses = gazetteer.houseLabels(on: page).map { ($0.text, $0.street, $0.site.distance(to: point) * scale) }
    }
    if let ground = placed.ground, let street = hit.street {
      houses += gazetteer.points(on: StreetName(street)).map { ($0.number, $0.street, $0.place.meters(to: ground)) }
    }
    return houses.filter { $0.meters < Self.atHouse }.least { $0.meters }
  }
}

import BoltBase
import BoltMarks
import BoltPlaces

/// The address marks that hold, for a gazetteer.
final class AddressMarks {
  private var byNumber = KeyedRows<AddressMark>(), byCore = KeyedRows<AddressMark>()
  private let map: MarkMap

  init(_ marks: [Mark], on sheets: SheetIndex) {
    map = MarkMap(sheets: sheets, roads: nil, legend: Legend(), now: Timestamp()) { _, _ in [] }
    for mark in marks.compactMap(AddressMark.init) {
      byNumber.add(mark, under: mark.key)
      byCore.add(mark, under: mark.street.core)
    }
  }

  func withNumber(_ keys: KeyMatch) -> [AddressMark] { byNumber.rows(keys) }
  func onStreet(_ cores: KeyMatch) -> [AddressMark] { byCore.rows(cores) }

  /// On each sheet that shows it.
  func candidates(at address: AddressMark, street: String, _ certainty: Certainty) -> [HouseCandidate] {
    let placed = map.placed(address.mark)
    return placed.spots.compactMap { spot in
      guard let point = spot.point, let page = map.sheets.page(spot.page, ofSheet: spot.sheet),
        page.kind != .overview
      else { return nil }
      var hit = page.hit(address.number, at: Rect(around: point, side: Hit.spotSide), certainty)
      hit.street = street
      hit.place = placed.ground
      hit.mark = address.mark.id
      return HouseCandidate(hit: hit, page: page, cost: 0)
    }
  }
}

import BoltBase
import BoltMarks
import BoltPlaces
import BoltSearch

/// An address mark, as the GIS has to take it in.
package struct AddressCorrection {
  package enum State: String {
    /// The address points lack its address, or there are none.
    case new
    /// They have it elsewhere.
    case moved
    /// They now agree, so the mark can go.
    case takenIn = "taken_in"
    /// Its text is no number and street, or is nearly but not quite on a street of the edition.
    case notUnderstood = "not_understood"
  }

  package let placed: PlacedMark
  package let number: String, street: String?
  package let state: State
  /// From the nearest address point.
  package let meters: Double?

  private let guess: StreetName?

  /// In meters.
  private static let sameHouse = 10.0

  package init(_ placed: PlacedMark, in gazetteer: Gazetteer) {
    self.placed = placed
    let address = AddressMark(placed.mark)
    number = address?.number ?? ""
    street = address?.street.text
    let points = address.map {
      gazetteer.points(HouseNumber.key(of: $0.number), on: StreetChoice($0.street, in: gazetteer))
    }
    let meters = placed.ground.flatMap { place in points?.map { $0.point.place.meters(to: place) }.min() }
    self.meters = meters
    guess = address.flatMap { gazetteer.guess(at: $0.street) }
    state =
      address == nil || guess != nil ? .notUnderstood : meters.map { $0 < Self.sameHouse ? .takenIn : .moved } ?? .new
  }

  package var inWords: String {
    switch state {
    case .new: "not in the address file"
    case .moved: "\((meters ?? 0).whole) m from its address point"
    case .takenIn: "taken in, so its mark can be removed"
    case .notUnderstood:
      guess.map { "its street may be \($0.text), so searches are sure of neither place until its text says so" }
        ?? "mark \(placed.mark.shortID) gives no number and street, so searches pass over it"
    }
  }
}

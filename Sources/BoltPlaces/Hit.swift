import BoltBase

/// How sure a hit is. The order runs from most to least sure.
public enum Certainty: String, Sendable, CaseIterable {
  /// An address point agrees.
  case confirmed
  /// The street was inferred from the map and is the one asked for.
  case likely
  /// Only the number is known to match.
  case possible

  package var rank: Int {
    switch self {
    case .confirmed: 0
    case .likely: 1
    case .possible: 2
    }
  }
}

/// A place that answers a query.
public struct Hit: Sendable, Equatable {
  package enum Kind: String, Sendable {
    case address, street, crossing, place, block, landmark, mark
    /// A line of a document, which is no place.
    case text
  }

  public package(set) var sheet = ""
  /// Counts from 1.
  public package(set) var page = 1
  public package(set) var rect = Rect()
  /// The house number as printed; or what else was found, in words.
  public package(set) var text = ""
  /// The street that the house is on, if that is known. For a `possible` hit it may not be the one asked for.
  public package(set) var street: String?
  public package(set) var certainty = Certainty.possible
  /// Nil on a sheet without georeferencing.
  public package(set) var place: LonLat?
  /// A detail plate that shows the same spot.
  public package(set) var plate: String?
  package var kind = Kind.address
  /// Where on the page its house lies, if that is not under its label.
  package var house: Point?
  /// Where on the sheet, in words.
  package var region = ""
  /// The street that it is reached from, where `street` does not say: the one asked for, or a crossing's first.
  package var ownStreet: String?
  /// It has no label or address point, and lies where its street's range of numbers puts it.
  package var isEstimated = false

  /// Those that its address point names.
  package var towns: [String] = []
  /// The apartment or lot, where it is that unit's own address point.
  package var unit: String?
  /// What else its query said, once it was chosen as the one place.
  package var remark: String?
  /// The id of the mark that it is.
  package var mark: String?
  /// Where it lies in the plane that the sheets share, if its sheet has a place there.
  package var spot: Point?
  /// Of that plane, if it is known.
  package var metersPerUnit: Double?

  package init() {}

  /// A place on the ground, which may lie off the sheets.
  package init(at place: LonLat, titled title: String, _ certainty: Certainty = .confirmed) {
    kind = .place
    text = title
    self.certainty = certainty
    self.place = place
  }

  /// Where on the page it lies.
  package var site: Point { house ?? rect.center }

  package var title: String { kind == .address ? [text, street].compactMap { $0 }.joined(separator: " ") : text }

  /// "214 CEDAR ST (A1, top right)".
  package var titleAndPlace: String { "\(title) (\(sheet), \(region))" }

  /// Why a crew should look twice; nil unless it is only possible.
  package var doubt: String? {
    guard certainty == .possible else { return nil }
    guard kind == .address else { return "check the place" }
    return isEstimated ? "placed by its block's range of numbers" : "check the street"
  }

  /// For whatever is measured from it.
  package var caveat: String? {
    let ofName = kind == .landmark ? "Measured from where the name is printed, which may be beside the place." : nil
    return [remark, ofName].compactMap { $0 }.joined(separator: " ").nonEmpty
  }

  /// The side, in points, of the box that marks a spot without a label.
  package static let spotSide = 14.0

  package func isOnSamePage(as other: Hit) -> Bool { sheet == other.sheet && page == other.page }
}

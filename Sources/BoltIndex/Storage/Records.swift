import BoltCore
import BoltModel

/// What a search needs to know of a page.
package struct PageRecord: Sendable, Equatable, Packable {
  /// A detail plate, and the box of the link that opens it.
  package struct Plate: Sendable, Equatable, Packable {
    package var name = "", rect = Rect()

    package init() {}
    package init(name: String, rect: Rect) { (self.name, self.rect) = (name, rect) }
    package mutating func exchange(with wire: inout Wire) { wire.pass(&name, &rect) }
  }

  package var sheet = "", file = "", number = 1, kind = SheetKind.plate
  package var fileHash = ""
  /// Whether a link on another sheet opens its sheet.
  package var isLinked = false
  /// Without its links and destinations.
  package var facts = PageFacts()
  /// Lays the page in the plane that the binder's sheets share.
  package var placement: Transform?
  package var plates: [Plate] = []

  package init() {}

  /// Lower for the sheet that owns a point: a cell before a plate, and well inside the frame before an overlap.
  package func ownership(of point: Point) -> Double {
    let frame = facts.frame
    return (kind == .cell ? 0 : kind == .plate ? 2 : 4) - frame.depth(of: point) / max(1, frame.width, frame.height)
  }

  package mutating func exchange(with wire: inout Wire) {
    wire.pass(&sheet, &file, &number, &kind)
    wire.pass(&facts, &placement, &plates)
    wire.pass(&fileHash, &isLinked)
  }
}

/// A house number on a page, with the streets it may belong to.
package struct NumberRecord: Sendable, Packable {
  package struct Candidate: Sendable, Packable {
    /// A `StreetName` key.
    package var street = "", cost = 0.0

    package init() {}
    init(street: String, cost: Double) { (self.street, self.cost) = (street, cost) }
    package mutating func exchange(with wire: inout Wire) { wire.pass(&street, &cost) }
  }

  package var text = "", rect = Rect()
  /// Best first.
  package var candidates: [Candidate] = []
  /// The first candidate's name as printed, if that is sure.
  package var street: String?
  /// Found only as a number within a range such as 30-34.
  package var isWithinRange = false

  package init() {}
  package mutating func exchange(with wire: inout Wire) {
    wire.pass(&text, &rect, &candidates, &street)
    wire.pass(&isWithinRange)
  }
}

/// A street on one page.
package struct StreetRecord: Sendable, Packable {
  /// Its label, or a spot on it where it has none on this page.
  package var rect = Rect(), isLabeled = false
  package var lines: [[Point]] = []
  /// The numbers that are surely on it, in rising order.
  package var numbers: [String] = []

  package init() {}
  package mutating func exchange(with wire: inout Wire) { wire.pass(&rect, &isLabeled, &lines, &numbers) }
}

/// One of the department's own address points.
package struct AddressPoint: Sendable, Equatable, Packable {
  package var number = "", street = "", place = LonLat()

  package init() {}
  package init(number: String, street: String, place: LonLat) {
    (self.number, self.street, self.place) = (number, street, place)
  }
  package mutating func exchange(with wire: inout Wire) { wire.pass(&number, &street, &place) }
}

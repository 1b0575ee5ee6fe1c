import BoltBase
import BoltPlaces

/// A house number as a page prints it, with the streets it may belong to.
package struct NumberLabel: Sendable, Packable {
  package struct Candidate: Sendable, Packable {
    /// A `StreetName` key.
    package var street = ""
    /// How much worse it fits than the best road of all.
    var cost = 0.0

    package init() {}

    package init(street: String, cost: Double) {
      self.street = street
      self.cost = cost
    }

    package mutating func exchange(with wire: inout Wire) { wire.pass(&street, &cost) }
  }

  /// The `HouseNumber` key that it is found by.
  package var key = ""
  package var text = ""
  package var rect = Rect()
  /// Where the house itself lies, on a page that says so. The label may be at the end of a leader.
  package var house: Point?
  /// Best first.
  package var candidates: [Candidate] = []
  /// The first candidate's name as printed, if that is sure.
  package var street: String?
  /// Found only as a number within a range such as 30-34.
  package var isWithinRange = false
  /// It is lettered or ordered as a lot's number or a sheet's name is.
  package var mayBeNoHouse = false
  /// The same for numbers that are lettered alike, which earn being taken for houses together.
  package var style = 0

  package init() {}

  /// Where its house lies, as well as that is known.
  package var site: Point { house ?? rect.center }

  package mutating func exchange(with wire: inout Wire) {
    wire.pass(&key, &text, &rect, &candidates, &street, &isWithinRange)
    wire.pass(&mayBeNoHouse, &style, &house)
  }
}

/// A street on one page.
package struct PageStreet: Sendable, Packable {
  package var name = StreetName()
  /// Its label, or a spot on it where it has none on this page.
  package var rect = Rect()
  /// Every label that it has on this page.
  package var labels: [Rect] = []
  package var lines: [[Point]] = []
  /// The numbers that are surely on it, in rising order.
  package var numbers: [String] = []
  /// In the cache: the style of each.
  package var numberStyles: [Int] = []

  package init() {}

  package mutating func exchange(with wire: inout Wire) {
    wire.pass(&name, &rect, &lines, &numbers)
    wire.pass(&numberStyles, &labels)
  }
}

/// A name that a map prints and that is no street's, or the name of the sheet itself.
package struct Landmark: Sendable, Packable {
  package var text = ""
  package var rect = Rect()
  var isSheet = false

  package init() {}

  package init(_ text: String, at rect: Rect, isSheet: Bool = false) {
    self.text = text
    self.rect = rect
    self.isSheet = isSheet
  }

  /// What it is found by.
  package var words: [String] { Self.words(of: text) }

  private static let shortForms = StreetWords.table(
    "elementary elem|school sch schl|hospital hosp|apartments apts|department dept|university univ|cemetery cem")

  /// In their standard spellings, with Plate1 as two.
  static func words(of text: String) -> [String] {
    StreetName.words(of: text).flatMap { word -> [String] in
      let letters = word.utf8.prefix { !$0.isDigit }
      let rest = String(utf8: word.utf8.dropFirst(letters.count))
      return letters.count > 2 && rest.isDigits ? [String(utf8: letters), rest] : [shortForms[word] ?? word]
    }
  }

  package mutating func exchange(with wire: inout Wire) { wire.pass(&text, &rect, &isSheet) }
}

/// A page with all that can be found on it.
package struct IndexedPage: Sendable, Packable {
  package var page = MapPage()
  package var labels: [NumberLabel] = []
  package var pageStreets: [PageStreet] = []
  package var landmarks: [Landmark] = []

  package init() {}

  package init(_ page: MapPage, labels: [NumberLabel] = [], pageStreets: [PageStreet] = [], landmarks: [Landmark] = [])
  {
    self.page = page
    self.labels = labels
    self.pageStreets = pageStreets
    self.landmarks = landmarks
  }

  package mutating func exchange(with wire: inout Wire) { wire.pass(&page, &labels, &pageStreets, &landmarks) }
}

/// A sheet that a search does not wholly cover.
package struct UnreadSheet: Sendable, Packable {
  package enum Gap: Sendable, PackableCase {
    case everything
    /// It is whole and georeferenced, so address points can stand in for its labels.
    case labels
    /// Its labels were read, but it has no georeferencing.
    case points
  }

  package var name = ""
  package var reason = ""
  package var gap = Gap.everything

  package init() {}

  package mutating func exchange(with wire: inout Wire) { wire.pass(&name, &reason, &gap) }
}

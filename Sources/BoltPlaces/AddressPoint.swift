import BoltBase

/// One of the department's own address points.
package struct AddressPoint: Sendable, Equatable, Packable {
  package enum Doubt: Sendable, PackableCase {
    case rounded, planned, notUnderstood, estimated

    package var inWords: String {
      switch self {
      case .rounded: "The address file's coordinates are rounded too far to tell the house."
      case .planned: "The address file has it only as planned."
      case .notUnderstood: "The address file gives it a status that is not understood."
      case .estimated: "The address file only estimates it, between two known numbers."
      }
    }
  }

  package var number = ""
  package var street = ""
  /// An apartment, a suite or a lot, as the file spells it.
  package var unit: String?
  package var place = LonLat()
  /// The names of where it lies: the municipality's, the post office's.
  package var towns: [String] = []
  /// Why it is at most `possible`.
  package var doubt: Doubt?

  package init() {}

  package init(number: String, street: String, place: LonLat) {
    self.number = number
    self.street = street
    self.place = place
  }

  /// From one column that holds number and street, in either order.
  package init?(fullAddress text: String, place: LonLat) {
    let words = (text.parts(",").first ?? "").words
    guard words.count > 1, let (number, street) = Self.numberAndStreet(in: words) else { return nil }
    let unit = street.dropFirst().firstIndex { StreetWords.units.contains($0.lowercased()) || $0.hasPrefix("#") }
    self.init(
      number: number.joined(separator: " "), street: street[..<(unit ?? street.endIndex)].joined(separator: " "),
      place: place)
    self.unit = unit.map { street[$0...].joined(separator: " ") }
    let town = text.parts(",").dropFirst().map { $0.trimmed }.first { part in
      let isStateOrUnit = part.utf8.count <= 2 || StreetWords.units.contains(part.plainWords.first ?? "")
      return !isStateOrUnit && !part.utf8.contains { $0.isDigit }
    }
    if let town { towns = [town] }
  }

  private static func numberAndStreet(in words: [String]) -> (ArraySlice<String>, ArraySlice<String>)? {
    func isNumber(_ part: ArraySlice<String>) -> Bool { HouseNumber(part.joined(separator: " ")) != nil }
    if isNumber(words.prefix(1)) {
      // A direction after the number belongs to the street, and so does the letter of "A Street".
      let secondWordMayBeStreets =
        words.count == 2 || StreetWords.directions[words[1].lowercased()] != nil || StreetWords.isType(words[2])
      let length = !secondWordMayBeStreets && isNumber(words.prefix(2)) ? 2 : 1
      return (words.prefix(length), words.dropFirst(length))
    }
    guard let length = [2, 1].first(where: { words.count > $0 && isNumber(words.suffix($0)) }) else { return nil }
    return (words.suffix(length), words.dropLast(length))
  }

  /// The same for `Apt 3-B`, `#3B` and `Unit 03 B`. `Bldg 2 Apt 5` has two parts.
  package static func parts(ofUnit text: String) -> [String] {
    var parts = [""]
    for word in text.plainWords {
      guard StreetWords.units.contains(word) else {
        parts[parts.count - 1] += " " + word
        continue
      }
      parts.append(StreetWords.partsOfPremises[word] ?? "")
    }
    return parts.map { HouseNumber.outline(of: $0.trimmed) }.filter { !$0.isEmpty }
  }

  /// The street without a city after a comma, and with any of its words that strayed into the number's column.
  package var streetWords: String {
    let hasStrayWords = number.has(" ") && HouseNumber(number) == nil
    let rest = hasStrayWords ? number.words.dropFirst() : []
    let stray = rest.filter {
      $0.utf8.count { $0.isLetter || $0.isWide } > 2 && !StreetWords.units.contains($0.lowercased())
    }
    return (stray + [street.cut(at: ",")?.before ?? street]).joined(separator: " ")
  }

  package mutating func exchange(with wire: inout Wire) {
    wire.pass(&number, &street, &place, &doubt)
    wire.pass(&towns, &unit)
  }
}

/// An address point with the keys that it is found by.
package struct KeyedPoint: Sendable, Packable {
  package var numberKey = ""
  package var streetKey = ""
  package var point = AddressPoint()

  package init() {}

  /// `street` is the name that the point's `streetWords` give.
  package init(_ point: AddressPoint, street: StreetName) {
    self.point = point
    numberKey = HouseNumber.key(of: point.number)
    streetKey = street.key
  }

  package mutating func exchange(with wire: inout Wire) { wire.pass(&numberKey, &streetKey, &point) }
}

extension AddressPoint {
  /// In meters: a label this near an address point of its number is surely that point's.
  package static let onTop = 6.0
  /// In meters: a label this near an address point lies on its house or its lot.
  package static let sameRoof = 10.0
  /// In meters: a label farther than this from an address point is not shown as that point's.
  package static let labelReach = 25.0
  /// In meters: a made book prints one label for the points of an address that lie this near the first.
  package static let oneLabel = 30.0
  /// In meters. A point may mark the driveway and the label the house, but no farther apart than this.
  package static let longestDrive = 120.0

}

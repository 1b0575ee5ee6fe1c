import BoltBase
import BoltMarks
import BoltPlaces

/// What a cell may be, by its text alone. One cell may fit several: `N` is a flag, a direction and a house's letter.
package enum Content: Hashable {
  case number, flag, date, identifier, globalID
  /// With at least three decimals.
  case coordinate
  /// Latitude and longitude in one cell, and a geometry as WKT or GeoJSON.
  case coordinatePair, shape
  case houseNumber, numberSuffix, wholeAddress
  /// Any words that could name something, and those that plainly name a street.
  case name, streetName
  case streetType, direction
  case status, flowWithUnit
  /// Three words or more.
  case sentence

  package func fits(_ text: String) -> Bool {
    switch self {
    case .number: Double(decimal: text.withoutSpreadsheetDress.substituting(",", ".")) != nil
    case .flag: StatusColumn.flag(text) != nil
    case .date: Self.isDate(text)
    case .identifier: text.utf8.count <= 24 && text.utf8.contains(where: \.isDigit) && text.words.count <= 2
    case .globalID: text.utf8.count >= 32 && text.squashed.isHexDigits
    case .coordinate: text.isCoordinate
    case .coordinatePair: text.utf8.count < 120 && Point(pair: text) != nil
    case .shape: FeatureShape(cell: text) != nil
    case .houseNumber: !text.houseNumbers.isEmpty
    case .numberSuffix: Self.isNumberSuffix(text.folded.trimmed)
    case .wholeAddress: AddressPoint.all(inFullAddress: text).first.map { Content.name.fits($0.street) } ?? false
    case .name: Self.isName(text)
    case .streetName: Self.isName(text) && Self.soundsLikeStreet(text)
    case .streetType: text.isStreetType
    case .direction: text.isDirection
    case .status: !Content.flag.fits(text) && StatusWords().meaning(of: MarkWords.status(text)) != .notUnderstood
    case .flowWithUnit: Flow(text, usual: nil) != nil
    case .sentence:
      text.words.count { $0.contains(where: \.isLetter) } >= 3 && !text.has("://") && !Content.globalID.fits(text)
    }
  }

  /// A spreadsheet's count of days is left out, since any number could be one.
  private static func isDate(_ text: String) -> Bool {
    guard text.utf8.count > "46095.5".count || Double(decimal: text) == nil else { return false }
    if text.has("9999-") || text.has("/9999") { return true }
    return !text.isCoordinate
      && TableTime.readings(of: text).contains { abs($0.seconds) < 200 * 365 * Timestamp.day }
  }

  private static func isNumberSuffix(_ text: String) -> Bool {
    (text.utf8.count == 1 && text.startsWithLetter)
      || ["1/2", "1/3", "2/3", "1/4", "3/4", "0.5", ".5", "bis", "ter", "quater"].contains(text)
  }

  /// Ids and codes have letters too, but also digits within a word.
  private static func isName(_ text: String) -> Bool {
    guard text.utf8.count <= 80, !text.has("://"), !text.has("_") else { return false }
    let words = text.words
    let isOrdinal = text.startsWithDigit && StreetName(text).core.isDigits && !text.isDigits && !text.has(".")
    return isOrdinal
      || words.contains { $0.count > 1 && $0.contains(where: \.isLetter) && !$0.contains(where: \.isNumber) }
  }

  private static func soundsLikeStreet(_ text: String) -> Bool {
    let words = text.plainWords
    return StreetName(text).soundsLikeStreet || (words.count > 1 && String.leadingStreetTypes.contains(words[0]))
  }
}

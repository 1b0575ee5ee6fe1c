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

  /// These come before a street's name, in the languages of the manual.
  static let leadingTypes: PhraseList = """
    rue, avenue, av, boulevard, bd, chemin, route, impasse, allee, place, quai, cours, chaussee, ruelle, montee, rang, passage, \
    sentier, square, voie, calle, cl, avenida, avda, camino, carretera, carrera, paseo, plaza, ronda, travesia, pasaje, carrer, \
    callejon, via, viale, piazza, piazzale, corso, vicolo, largo, strada, localita, contrada, rua, travessa, alameda, praca, \
    estrada, rodovia, beco
    """

  package func fits(_ text: String) -> Bool {
    switch self {
    case .number: Double(decimal: text.withoutSpreadsheetDress.substituting(",", ".")) != nil
    case .flag: StatusColumn.flag(text) != nil
    case .date: Self.isDate(text)
    case .identifier: text.utf8.count <= 24 && text.utf8.contains(where: \.isDigit) && text.words.count <= 2
    case .globalID: text.utf8.count >= 32 && text.squashed.isHexDigits
    case .coordinate: Self.isCoordinate(text)
    case .coordinatePair: text.utf8.count < 120 && Point(pair: text) != nil
    case .shape: Table.Shape(cell: text) != nil
    case .houseNumber: !text.houseNumbers.isEmpty
    case .numberSuffix: Self.isNumberSuffix(text.folded.trimmed)
    case .wholeAddress: AddressPoint.all(inFullAddress: text).first.map { Content.name.fits($0.street) } ?? false
    case .name: Self.isName(text)
    case .streetName: Self.isName(text) && Self.soundsLikeStreet(text)
    case .streetType: StreetWords.isSuffix(text) || Self.leadingTypes.contains(text.squashed)
    case .direction:
      StreetWords.directions[text.squashed] != nil || ["nord", "sud", "est", "ouest", "o"].contains(text.squashed)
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
    return !Self.isCoordinate(text)
      && TableTime.readings(of: text).contains { abs($0.seconds) < 200 * 365 * Timestamp.day }
  }

  private static func isCoordinate(_ text: String) -> Bool {
    guard let point = text.utf8.lastIndex(where: { $0 == "." || $0 == "," }) else { return false }
    return text.utf8[point...].dropFirst().prefix { $0.isDigit }.count >= 3 && Double(degrees: text) != nil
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
    return StreetName(text).soundsLikeStreet || (words.count > 1 && leadingTypes.contains(words[0]))
  }
}

extension String {
  /// A way to write that nothing is known.
  package var isPlaceholder: Bool { utf8.count <= 24 && !startsWithDigit && Self.placeholders.contains(squashed) }

  private static let placeholders: PhraseList = """
    -, n/a, none, nan, nil, unknown, unk, unset, tbd, not applicable, not known, not recorded, not set, not specified, \
    no data, unbekannt, keine angabe, nicht bekannt, k.a., inconnu, inconnue, non renseigne, sans objet, desconocido, \
    desconocida, sin datos, sconosciuto, non noto, desconhecido, onbekend, n.v.t.
    """

  /// A whole number as it was before a spreadsheet or a shapefile made it 1204.0, 1,204 or '1204.
  package var withoutSpreadsheetDress: String {
    let text = hasPrefix("'") ? String(dropFirst()) : self
    guard text.startsWithDigit, !text.isDigits else { return text }
    let groups = text.split(omittingEmptySubsequences: false) { ",.'’\u{A0}\u{202F}".contains($0) }.map(String.init)
    guard groups.allSatisfy(\.isDigits) else { return text }
    let last = groups[groups.count - 1]
    // 1,000 is a thousand, but 1204.000 has three decimals.
    let endsInDecimals = last.allSatisfy { $0 == "0" } && (last.count != 3 || groups[0].count > 3)
    let whole = endsInDecimals ? groups.dropLast() : groups
    let isGrouped = whole.dropFirst().allSatisfy { $0.count == 3 } && (whole.count == 1 || whole[0].count < 3)
    return isGrouped ? whole.joined() : text
  }

  /// Those that a cell names, as they are spelled: `206;222` names two.
  var houseNumbers: [String] {
    let plain = withoutSpreadsheetDress
    if plain.isDigits { return plain.utf8.count <= 6 ? [plain] : [] }
    if HouseNumber(plain) != nil { return [plain] }
    guard HouseNumber.all(in: plain).count > 1 else { return [] }
    return plain.split { ",;& ".contains($0) }.map(String.init)
  }
}

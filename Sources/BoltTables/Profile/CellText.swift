import BoltPlaces
import Glibc

extension String {
  /// A way to write that nothing is known.
  var isPlaceholder: Bool { utf8.count <= 24 && !startsWithDigit && Self.placeholders.contains(squashed) }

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
    // 98,100 are two houses.
    return isGrouped && HouseNumber.all(in: text).count < 2 ? whole.joined() : text
  }

  /// Those that a cell names, as they are spelled: `206;222` names two.
  var houseNumbers: [String] {
    let plain = withoutSpreadsheetDress
    if plain.isDigits { return plain.utf8.count <= 6 ? [plain] : [] }
    if HouseNumber(plain) != nil { return [plain] }
    let listed = plain.parts(";").map(\.trimmed)
    if listed.count > 1, listed.allSatisfy({ $0.startsWithDigit && $0.count <= 10 }) { return listed }
    guard HouseNumber.all(in: plain).count > 1 else { return [] }
    return plain.split { ",;& ".contains($0) }.map(String.init)
  }
}

extension String {
  /// These come before a street's name, in the languages of the manual.
  static let leadingStreetTypes: PhraseList = """
    rue, avenue, av, boulevard, bd, chemin, route, impasse, allee, place, quai, cours, chaussee, ruelle, montee, rang, passage, \
    sentier, square, voie, calle, cl, avenida, avda, camino, carretera, carrera, paseo, plaza, ronda, travesia, pasaje, carrer, \
    callejon, via, viale, piazza, piazzale, corso, vicolo, largo, strada, localita, contrada, rua, travessa, alameda, praca, \
    estrada, rodovia, beco, aleea, calea, bulevardul, soseaua, piata, intrarea, ulica, aleja, jalan
    """

  /// A number of degrees with at least three decimals.
  var isCoordinate: Bool {
    guard let point = utf8.lastIndex(where: { $0 == "." || $0 == "," }) else { return false }
    return utf8[point...].dropFirst().prefix { $0.isDigit }.count >= 3 && Double(degrees: self) != nil
  }

  var isStreetType: Bool { StreetWords.isSuffix(self) || Self.leadingStreetTypes.contains(squashed) }
  var isDirection: Bool {
    StreetWords.directions[squashed] != nil || ["nord", "sud", "est", "ouest", "o"].contains(squashed)
  }
}

extension Double {
  /// With a decimal point or comma, a typographic minus, a degree sign or a hemisphere.
  init?(degrees text: String) {
    if let plain = Double(decimal: text) {
      self = plain
      return
    }
    guard text.utf8.count < 40 else { return nil }
    var bare = text.folded.substituting(",", ".").substituting("°", "").substituting(" ", "")
    if bare.hasPrefix("'") { bare.removeFirst() }
    let hemisphere = bare.last.flatMap { "nsew".contains($0) ? bare.removeLast() : nil }
    guard let number = Double(decimal: bare) else { return nil }
    self = hemisphere == "s" || hemisphere == "w" ? -abs(number) : number
  }
}

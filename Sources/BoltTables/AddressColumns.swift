import BoltCore
import BoltModel

/// Which columns of a table hold the parts of an address: NENA's, OpenAddresses', or other common ones.
struct AddressColumns {
  private let number: Int?
  private let numberPrefix: Int?
  private let numberSuffix: Int?
  /// A row's street comes from the first of these that gives it a name.
  private let streets: [StreetColumns]
  /// Number and street in one.
  private let full: Int?
  private let towns: [Int]

  private static let numberNames = [
    "addnumber", "housenumber", "addrhousenumber", "addressnumber", "streetnumber", "housenum", "houseno", "housenbr",
    "hsenum", "hseno", "hsenbr", "addrnum", "addrnbr", "addrno", "addnum", "addno", "stnum", "strnum", "streetnum",
    "streetno", "stnumber", "stno", "sitenum", "civicnumber", "civicnum", "hausnummer", "hausnr", "hnr", "huisnummer",
    "number", "numero", "house",
  ]
  /// These may as well count the rows.
  private static let vagueNumberNames = ["num", "no", "nr", "nbr"]
  private static let fullNames = [
    "fulladdress", "fulladdr", "address", "siteaddress", "siteaddr", "streetaddress", "addr", "situs", "adresse",
  ]
  /// A file may have several, and dispatch may use any.
  private static let townNames = [
    "city", "town", "municipality", "muni", "incmuni", "uninccomm", "postcomm", "msagcomm", "nbrhdcomm", "community",
    "postalcity", "postalcommunity", "addrcity", "cityname", "townname", "sitecity", "situscity", "township", "village",
    "locality", "borough", "ort", "stadt", "gemeinde", "ortsteil", "commune", "nomcommune", "woonplaats", "municipio",
  ]
  private static let noTowns = ["", "na", "none", "unknown", "unincorporated", "null"]
  private static let numberPrefixNames = ["addnumpre", "preaddrnum", "numberprefix", "numprefix"]
  private static let numberSuffixNames = [
    "hns", "half", "halfaddr", "fraction", "frac", "zusatz", "hausnummernzusatz", "adz", "huisletter", "rep",
  ]
  /// After the name of a column of numbers, or the start of one.
  private static let suffixEndings = [
    "suf", "suff", "suffix", "sfx", "frac", "fracnbr", "fraction", "half", "letter", "ext",
  ]

  static let telltales = numberNames + fullNames + StreetColumns.telltales

  init(_ header: Table.Header, options: TableOptions) throws {
    let full = header.column(Self.fullNames)
    number = try header.column(named: options.number, or: Self.numberNames + (full == nil ? Self.vagueNumberNames : []))
    towns = Self.townNames.compactMap { header.column([$0]) }
    numberPrefix = header.column(Self.numberPrefixNames)
    let stems = Self.numberNames + ["num", "hse", "addr", "add", "address"]
    numberSuffix = header.column(
      stems.flatMap { stem in Self.suffixEndings.map { stem + $0 } } + Self.numberSuffixNames)
    if let named = options.street {
      streets = [
        StreetColumns(inOrder: try named.parts(",").compactMap { try header.column(named: $0.trimmed, or: []) })
      ]
    } else {
      streets = StreetColumns.all(in: header)
    }
    let loneStreet = streets.first.flatMap { $0.inOrder.count == 1 ? $0.inOrder[0] : nil }
    self.full = full ?? (number == nil ? loneStreet : nil)
  }

  var holdAnAddress: Bool { full != nil || (number != nil && !streets.isEmpty) }

  /// Nil if the row has no house number.
  func point(in row: Table.Row, at place: LonLat) -> AddressPoint? {
    guard var point = pointWithoutTown(in: row, at: place) else { return nil }
    // A town's number in some register is nothing that dispatch says.
    let named = towns.compactMap { row[$0] }.filter { !$0.isDigits && !Self.noTowns.contains($0.squashed) }
    point.towns = (named + point.towns).distinct
    return point
  }

  private func pointWithoutTown(in row: Table.Row, at place: LonLat) -> AddressPoint? {
    let street = streets.lazy.compactMap { $0.name(in: row) }.first
    // Beside a street, a column named "address" may hold the number alone.
    let given = row[number] ?? row[full].flatMap { HouseNumber($0) != nil && street != $0 ? $0 : nil }
    if let given, let street { return AddressPoint(number: houseNumber(given, in: row), street: street, place: place) }
    if let whole = row[full].flatMap({ AddressPoint(fullAddress: $0, place: place) }) { return whole }
    return given.map { AddressPoint(number: houseNumber($0, in: row), street: "", place: place) }
  }

  private func houseNumber(_ given: String, in row: Table.Row) -> String {
    var text = given.withoutSpreadsheetDress
    // NENA keeps the 112- of 112-01 apart, and stores the rest as the integer 1.
    if let prefix = row[numberPrefix] {
      text = prefix + (prefix.hasSuffix("-") ? text.leftPadded(to: 2, with: "0") : text)
    }
    guard let given = row[numberSuffix] else { return text }
    let suffix = Double(decimal: given) == 0.5 ? "1/2" : given
    guard !text.lowercased().hasSuffix(suffix.lowercased()) || suffix.isDigits else { return text }
    return text + (suffix.startsWithDigit ? " " : "") + suffix
  }
}

extension String {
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
}

import BoltCore
import BoltModel

/// Which columns of a table hold the parts of an address: NENA's, OpenAddresses', or other common ones.
struct AddressColumns {
  private let number: Int?
  private let numberPrefix: Int?
  private let numberSuffix: Int?
  /// In reading order.
  private var street: [Int] = []
  /// Number and street in one.
  private var full: Int?
  /// A column named only "type" may be the street's or the building's, which each value tells.
  private var perhapsType: Int?
  /// How many of `street` come after the name.
  private let trailingCount: Int

  private static let numberNames = [
    "addnumber", "number", "housenumber", "addrhousenumber", "addressnumber", "streetnumber", "housenum", "houseno",
    "addrnum", "addnum", "stnum", "stnumber", "civicnumber", "hausnummer", "hnr", "num", "no",
  ]
  private static let wholeStreetNames = [
    "street", "addrstreet", "fullstreetname", "streetfull", "stnamfull", "fullname", "fullstreet", "strasse",
  ]
  private static let streetNames = ["stname", "streetname", "strname", "roadname", "rdname", "road"]
  private static let fullNames = [
    "fulladdress", "fulladdr", "address", "siteaddress", "siteaddr", "streetaddress", "addr", "situs", "adresse",
  ]
  private static let numberSuffixNames = [
    "addnumsuf", "numbersuffix", "numsuffix", "housesuffix", "hns", "half", "halfaddr", "fraction", "frac", "zusatz",
  ]
  private static let leadingDirectionNames = [
    "stpredir", "predir", "predirection", "predirectional", "prefixdir", "dirprefix", "stprefix", "streetprefix",
    "prefix", "prd", "stdir", "streetdir", "direction", "dir",
  ]
  private static let typeNames = [
    "stpostyp", "posttype", "sttype", "streettype", "suffixtype", "suftype", "stsuffix", "streetsuffix", "strtype",
    "rdtype", "roadtype", "sts", "suffix",
  ]
  private static let trailingDirectionNames = [
    "stposdir", "postdir", "postdirection", "postdirectional", "sufdir", "suffixdir", "dirsuffix", "pod", "quadrant",
  ]
  private static let leadingParts = [["stpremod"], leadingDirectionNames, ["stpretyp", "pretype"], ["stpresep"]]
  private static let trailingParts = [typeNames, trailingDirectionNames, ["stposmod"]]

  static let telltales = numberNames + wholeStreetNames + streetNames + fullNames

  init(_ header: Table.Header, names: ColumnNames) throws {
    number = try header.column(named: names.number, or: Self.numberNames)
    numberPrefix = header.column(["addnumpre"])
    numberSuffix = header.column(Self.numberSuffixNames)
    full = header.column(Self.fullNames)
    trailingCount = Self.trailingParts.compactMap(header.column).count
    if let named = names.street {
      street = try named.parts(",").compactMap { try header.column(named: $0.trimmed, or: []) }
    } else {
      street = Self.streetColumns(in: header)
      if header.column(Self.typeNames) == nil { perhapsType = header.column(["type"]) }
    }
    if number == nil, street.count == 1, full == nil { full = street[0] }
  }

  private static func streetColumns(in header: Table.Header) -> [Int] {
    let leading = leadingParts.compactMap(header.column)
    let trailing = trailingParts.compactMap(header.column)
    let whole = header.column(wholeStreetNames)
    if let name = header.column(streetNames), !trailing.isEmpty || whole == nil { return leading + [name] + trailing }
    guard let whole else { return [] }
    // A column named only "street" may hold the bare name.
    return header.column(["street"]) == whole ? leading + [whole] + trailing : [whole]
  }

  var holdAnAddress: Bool { full != nil || (number != nil && !street.isEmpty) }

  /// Nil if the row has no house number.
  func point(in row: Table.Row, at place: LonLat) -> AddressPoint? {
    guard let number = houseNumber(in: row), !street.isEmpty else {
      return row[full].flatMap { AddressPoint(fullAddress: $0, place: place) }
    }
    return AddressPoint(number: number, street: streetName(in: row), place: place)
  }

  private func houseNumber(in row: Table.Row) -> String? {
    guard var text = row[number] else { return nil }
    // Spreadsheets and shapefiles store 1204 as 1204.0.
    if let (whole, fraction) = text.substituting(",", ".").cut(at: "."), whole.isDigits,
      fraction.allSatisfy({ $0 == "0" })
    {
      text = whole
    }
    if text.hasPrefix("'") { text.removeFirst() }
    // NENA keeps the 112- of 112-01 apart, and stores the rest as the integer 1.
    if let prefix = row[numberPrefix] {
      text = prefix + (prefix.hasSuffix("-") ? text.leftPadded(to: 2, with: "0") : text)
    }
    if let suffix = row[numberSuffix] { text += (suffix.has("/") ? " " : "") + suffix }
    return text
  }

  private func streetName(in row: Table.Row) -> String {
    var parts = street.map { row[$0] }
    if let type = row[perhapsType], StreetWords.isType(type) {
      parts.insert(type, at: max(1, parts.count - trailingCount))
    }
    return parts.compactMap { $0 }.flatMap(\.words).joined(separator: " ")
  }
}

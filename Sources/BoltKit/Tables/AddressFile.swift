import BoltCore
import BoltIndex
import BoltModel
import BoltSystem

/// A department's address points: NENA's columns, OpenAddresses', or other common ones.
package struct AddressFile: Sendable, Equatable {
  package let path: String, columns: ColumnNames

  package init(path: String, columns: ColumnNames = ColumnNames()) { (self.path, self.columns) = (path, columns) }

  /// Titles, the header and empty rows.
  private static let spareLines = 100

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
  private static let beforeStreet = [
    ["stpremod"],
    [
      "stpredir", "predir", "predirection", "predirectional", "prefixdir", "dirprefix", "stprefix", "streetprefix",
      "prefix", "prd", "stdir", "streetdir", "direction", "dir",
    ], ["stpretyp", "pretype"], ["stpresep"],
  ]
  private static let afterStreet = [
    [
      "stpostyp", "posttype", "sttype", "streettype", "suffixtype", "suftype", "stsuffix", "streetsuffix", "strtype",
      "rdtype", "roadtype", "sts", "suffix",
    ],
    ["stposdir", "postdir", "postdirection", "postdirectional", "sufdir", "suffixdir", "dirsuffix", "pod", "quadrant"],
    ["stposmod"],
  ]

  /// Changes when the data may have, a shapefile's sidecars and a geodatabase's tables included.
  func stamp() throws -> Int {
    guard let status = FileStatus(path) else {
      throw BoltError(path, "there is no such address file", "Check the name.")
    }
    let parts =
      status.isFolder
      ? try Files.walk(path).map(\.status)
      : ["dbf", "DBF", "prj", "gpkg-wal"].map { FileStatus(path.withoutExtension + "." + $0) }
    let all = ([status] + parts).compactMap { $0 }
    return all.allSatisfy { $0.hasSettled && ($0.isFile || $0.isFolder) }
      ? all.reduce(0) { $0 &* 31 &+ $1.stamp } : Clock.nanoseconds
  }

  private struct Layout {
    var number: Int?, numberBefore: Int?, numberAfter: Int?, street: [Int] = [], full: Int?
    /// Would stand before the last `afterCount` columns of `street`.
    var perhapsType: Int?, afterCount = 0
  }

  /// Passes each point on, and returns warnings about the rows it skipped.
  package func read(near area: Rect?, limit: Int, each: @escaping (AddressPoint) throws -> Void) throws -> [String] {
    let places = PlaceReader(file: path, names: columns, area: area)
    var known: (header: Table.Header, layout: Layout)?
    var count = 0
    var hasColumns = false
    let telltales =
      Self.numberNames + Self.wholeStreetNames + Self.streetNames + Self.fullNames + PlaceReader.telltales
      + columns.given
    let tooMany = BoltError(
      path, "it holds more than the limit of \(limit) address points", Limits.remedy("address_points"))
    try Table(path: path, telltales: telltales).read { estimate in
      if estimate > limit + Self.spareLines { throw tooMany }
    } each: { row in
      let layout = try known.flatMap { $0.header === row.header ? $0.layout : nil } ?? layout(of: row.header)
      known = (row.header, layout)
      guard layout.full != nil || (layout.number != nil && !layout.street.isEmpty) else {
        places.skip(row, "it has no house number and street")
        return
      }
      hasColumns = true
      guard let place = try places.place(of: row) else { return }
      guard let point = Self.point(in: row, layout, place: place) else {
        places.skip(row, "it has no house number")
        return
      }
      count += 1
      guard count <= limit else { throw tooMany }
      try each(point)
    }
    guard hasColumns else {
      let cause =
        known.map { "no columns of house number and street were found among \($0.header.names.listed(most: 12))" }
        ?? "it has no rows below its header"
      throw BoltError(path, cause, "Name them with --number-column and --street-column.")
    }
    return try places.finish()
  }

  private func layout(of header: Table.Header) throws -> Layout {
    var layout = Layout(
      numberBefore: header.column(["addnumpre"]),
      numberAfter: header.column([
        "addnumsuf", "numbersuffix", "numsuffix", "housesuffix", "hns", "half", "halfaddr", "fraction", "frac",
        "zusatz",
      ]))
    layout.number = try header.column(named: columns.number, or: Self.numberNames)
    layout.full = header.column(Self.fullNames)
    let before = Self.beforeStreet.compactMap(header.column)
    let after = Self.afterStreet.compactMap(header.column)
    // A column named only "type" may be the street's or the building's, which each value tells.
    if Self.afterStreet[0].allSatisfy({ header.column([$0]) == nil }), columns.street == nil {
      layout.perhapsType = header.column(["type"])
    }
    layout.afterCount = after.count
    if let named = columns.street {
      layout.street = try named.parts(",").compactMap { try header.column(named: $0.trimmed, or: []) }
    } else if let name = header.column(Self.streetNames), !after.isEmpty || header.column(Self.wholeStreetNames) == nil
    {
      layout.street = before + [name] + after
    } else if let whole = header.column(Self.wholeStreetNames) {
      layout.street = header.column(["street"]) == whole ? before + [whole] + after : [whole]
    }
    if layout.number == nil, layout.street.count == 1, layout.full == nil { layout.full = layout.street[0] }
    return layout
  }

  private static func point(in row: Table.Row, _ layout: Layout, place: LonLat) -> AddressPoint? {
    guard var number = row[layout.number], !layout.street.isEmpty else {
      return row[layout.full].flatMap { AddressPoint(fullAddress: $0, place: place) }
    }
    // Spreadsheets and shapefiles store 1204 as 1204.0.
    if let (whole, fraction) = number.substituting(",", ".").cut(at: "."), whole.isDigits,
      fraction.allSatisfy({ $0 == "0" })
    {
      number = whole
    }
    if number.hasPrefix("'") { number.removeFirst() }
    // NENA keeps the 112- of 112-01 apart, and stores the rest as the integer 1.
    if let before = row[layout.numberBefore] {
      number = before + (before.hasSuffix("-") ? number.leftPadded(to: 2, with: "0") : number)
    }
    if let after = row[layout.numberAfter] { number += (after.has("/") ? " " : "") + after }
    var parts = layout.street.map { row[$0] }
    if let type = row[layout.perhapsType], StreetWords.isType(type) {
      parts.insert(type, at: max(1, parts.count - layout.afterCount))
    }
    return AddressPoint(
      number: number, street: parts.compactMap { $0 }.flatMap(\.words).joined(separator: " "), place: place)
  }
}

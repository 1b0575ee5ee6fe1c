import BoltCore
import BoltModel

extension AddressFile {
  /// Titles, the header and empty rows.
  private static let spareLines = 100
  private static let layerNames = ["addr", "adress", "ssap", "situs", "hausnummer", "direccion"]

  /// Whether a file's name says that it holds address points.
  package static func isSuggested(byName name: String) -> Bool { layerNames.contains(where: name.folded.has) }

  /// `area` is what the binder covers.
  package func read(near area: Rect?, limit: Int) throws -> AddressList {
    let tooMany = BoltError(
      path, "it holds more than the limit of \(limit) address points", Limits.remedy("address_points"))
    var reader = AddressReader(
      file: path, options: columns, places: try PlaceReader(file: path, options: columns, area: area))
    let table = Table(path: path, options: columns, telltales: AddressColumns.telltales, subjects: Self.layerNames)
    let notes = try table.read { estimate in
      if estimate > limit + Self.spareLines { throw tooMany }
    } each: { row in
      try reader.take(row)
      guard reader.list.points.count <= limit else { throw tooMany }
    }
    var list = try reader.finish()
    list.warnings = notes + list.warnings
    return list
  }
}

/// Sorts a table's rows into address points and those that must confirm nothing.
struct AddressReader {
  private(set) var list = AddressList()
  private let file: String
  private let options: TableOptions
  private let places: PlaceReader
  private let now = Timestamp.now
  private var current: (header: Table.Header, columns: AddressColumns, life: AddressLife)?
  private var hasAddresses = false
  private var unclearStatuses: [String: Int] = [:]
  private var unclearEnds: [String] = []

  /// With this many decimals a point may be 55 m off, which is another house.
  private static let tooFewDecimals = 3
  /// So many points in a row do not have round coordinates by chance.
  private static let fewestForPattern = 5
  private static let months = TableTime.months + ["mrz", "mai", "okt", "dez"]

  init(file: String, options: TableOptions, places: PlaceReader) {
    self.file = file
    self.options = options
    self.places = places
  }

  mutating func take(_ row: Table.Row) throws {
    if current?.header !== row.header {
      current = (row.header, try AddressColumns(row.header, options: options), AddressLife(row.header))
    }
    guard let (_, columns, life) = current, columns.holdAnAddress else {
      return places.skip(row, "it has no house number and street")
    }
    hasAddresses = true
    let place = try places.place(of: row)
    guard place != nil || places.isLastAtOrigin else { return }
    guard let point = columns.point(in: row, at: place ?? LonLat()) else {
      if place != nil { places.skip(row, "it has no house number") }
      return
    }
    func setAside(_ doubt: DoubtfulPoint.Reason) { list.doubtful.append(DoubtfulPoint(point, doubt)) }
    let end = life.end(of: row)
    if end == nil, let unclear = life.unclearEnd(of: row) { unclearEnds.append(unclear) }
    if place == nil {
      setAside(.atOrigin)
    } else if Self.isDate(point.number) {
      places.skip(
        row, "a spreadsheet seems to have turned its number into the date \(point.number); save that column as text")
      setAside(.date)
    } else if Self.isPlaceholder(point.number) {
      setAside(.placeholder)
    } else if life.isRetired(row) {
      setAside(.retired)
    } else if let end, end < now {
      setAside(.expired)
    } else {
      list.points.append(point)
      if let status = life.unclearStatus(of: row) { unclearStatuses[status, default: 0] += 1 }
      list.validUntil = [list.validUntil, end].compactMap { $0 }.min()
    }
  }

  mutating func finish() throws -> AddressList {
    guard hasAddresses else {
      let cause = current.map {
        "no columns of house number and street were found among \($0.header.names.listed(most: 12))"
      }
      throw BoltError(
        file, cause ?? "it has no rows below its header", "Name them with --number-column and --street-column.")
    }
    list.warnings = try places.finish()
    if let example = unclearEnds.first {
      list.warnings.append(
        "\(file): the expiry of \(unclearEnds.count.counted("point")), such as \(example), is not understood, and is ignored. Write 2026-03-14."
      )
    }
    if !unclearStatuses.isEmpty {
      let counted = unclearStatuses.sorted { $0.key < $1.key }.map { "\"\($0.key)\" (\($0.value))" }.listed()
      list.warnings.append("\(file): points with the status \(counted) count as current. Leave out any that are gone.")
    }
    markRoughPoints()
    let counts = list.doubtful.map(\.reason).tally
    let parts = DoubtfulPoint.Reason.allCases.compactMap { reason in counts[reason].map { "\($0) \(reason.inWords)" } }
    if !parts.isEmpty {
      list.warnings.append("\(file): some points confirm nothing: \(parts.listed()). `bolt audit` lists them.")
    }
    return list
  }

  /// A spreadsheet that keeps six digits rounds all longitudes further than the latitudes.
  private mutating func markRoughPoints() {
    let decimals = list.points.map(\.place.decimals)
    let isAxisRough =
      decimals.allSatisfy { $0.lon <= Self.tooFewDecimals } || decimals.allSatisfy { $0.lat <= Self.tooFewDecimals }
    let places = list.points.prefix(100).map(\.place)
    let varies = Set(places.map(\.lon)).count > 1 && Set(places.map(\.lat)).count > 1
    let areAllRough = decimals.count >= Self.fewestForPattern && isAxisRough && varies
    for (index, own) in decimals.enumerated() where areAllRough || max(own.lon, own.lat) <= Self.tooFewDecimals {
      list.points[index].isRough = true
      list.doubtful.append(DoubtfulPoint(list.points[index], .rounded))
    }
  }

  /// 12-Jan, Jan-12, 1/12/2026 or 2026-01-12, where 1-12 or 1/2 was typed.
  static func isDate(_ number: String) -> Bool {
    guard !number.isDigits else { return false }
    let parts = number.folded.split { "-/. ".contains($0) }.map(String.init)
    if parts.contains(where: months.contains) { return parts.contains(where: \.isDigits) }
    return (number.words.first ?? "").split { "-/.".contains($0) }.count { String($0).isDigits } == 3
  }

  static func isPlaceholder(_ number: String) -> Bool {
    guard let value = Int(number) else { return ["", "na", "none", "unknown", "unk", "tbd"].contains(number.squashed) }
    return value <= 0 || (value >= 99_999 && number.allSatisfy { $0 == "9" })
  }
}

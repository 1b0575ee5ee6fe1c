import BoltBase
import BoltPlaces
import BoltSystem

extension AddressFile {
  package static let layerWords = [
    "addr", "adres", "ssap", "situs", "hausnummer", "direccion", "indirizz", "civici", "endereco",
  ]
  private static let subject = TableSubject(
    layerWords: layerWords,
    geometry: .points,
    telltales: AddressColumns.telltales, osmFilter: "other_tags LIKE '%\"addr:housenumber\"=>%'")

  /// Whether a file's name says that it holds address points.
  package static func isSuggested(byName name: String) -> Bool { subject.layerWords.contains(where: name.folded.has) }

  package func read(by map: MapEvidence, limit: Int) throws -> AddressList {
    let limit = TableLimit(rows: limit, noun: "address points", remedy: Limits.remedy("address_points"))
    return try AddressReader(
      TableFile(path: path, options: columns, subject: Self.subject, limit: limit).read(), options: columns, map: map
    ).list
  }
}

/// Sorts a table's rows into address points and those that must confirm nothing.
struct AddressReader {
  private(set) var list = AddressList()
  private let places: PlaceReader
  private let columns: AddressColumns
  private let life: AddressLife
  private var lifetime: Lifetime
  private var notUnderstood: [String: Int] = [:]

  /// With this many decimals a point may be 55 m off, which is another house.
  private static let tooFewDecimals = 3
  /// So many points in a row do not have round coordinates by chance.
  private static let fewestForPattern = 5
  /// The reasons that leave a point `possible`. Any other takes it out.
  private static let doubts: [DoubtfulPoint.Reason: AddressPoint.Doubt] = [
    .planned: .planned, .notUnderstood: .notUnderstood, .estimated: .estimated,
  ]
  private static let months = TableTime.months + ["mrz", "mai", "okt", "dez"]

  init(_ table: Table, options: TableOptions, map: MapEvidence) throws {
    guard table.rowCount > 0 else { throw BoltError(table.file, "it has no rows below its header", "Export it again.") }
    let places = try PlaceReader(table, options: options, area: map.area)
    var atOrigin: [Table.Row] = []
    let placed = table.rows.compactMap { row -> (row: Table.Row, place: LonLat)? in
      let place = places.place(of: row)
      if places.isLastAtOrigin { atOrigin.append(row) }
      return place.map { (row, $0) }
    }
    try places.requireSoundPlaces()
    // OpenStreetMap's other tags are about the shop or the building, and an address outlasts those.
    let otherTags =
      table.hasTags || table.column(["addrhousenumber"]) != nil && table.isOfOpenStreetMap
      ? table.columns.filter { !$0.name.key.hasPrefix("addr") } : []
    let taken = Set(try places.usedColumns + table.columns(named: options.ignored) + otherTags)
    let columns = try AddressColumns(
      table, placed: placed, free: table.columns.filter { !taken.contains($0) }, options: options, map: map)
    let free = table.columns.filter { !taken.contains($0) && !columns.usedColumns.contains($0) }
    let lifetime = Lifetime(among: free)
    life = try AddressLife(
      table, among: free.filter { !(lifetime.starts + lifetime.ends).contains($0) })
    (self.places, self.columns, self.lifetime) = (places, columns, lifetime)

    let needed = columns.usedColumns + lifetime.ends
    for (row, place) in placed { take(row, at: place, isCutShort: table.isCutShort(row, before: needed)) }
    list.doubtful += atOrigin.flatMap { columns.points(in: $0, at: LonLat()) }.map { DoubtfulPoint($0, .atOrigin) }
    markRoughPoints()
    list.validUntil = self.lifetime.nextChange
    list.warnings = places.warnings + warnings(of: table.file)
    list.reading = reading(of: table.file)
  }

  private mutating func take(_ row: Table.Row, at place: LonLat, isCutShort: Bool) {
    // Without its last cells, 57A Oak Way may read as 57 Oak.
    guard !isCutShort else { return places.skip(row, "it is cut short") }
    let points = columns.points(in: row, at: place)
    guard !points.isEmpty else { return places.skip(row, "it has no house number") }
    let reason = doubt(about: row)
    for var point in points {
      if Self.isDate(point.number) {
        places.skip(
          row, "a spreadsheet seems to have turned its number into the date \(point.number); save that column as text")
        list.doubtful.append(DoubtfulPoint(point, .date))
      } else if point.number.isPlaceholderNumber {
        list.doubtful.append(DoubtfulPoint(point, .placeholder))
      } else {
        point.doubt = reason.flatMap { Self.doubts[$0] }
        if let reason { list.doubtful.append(DoubtfulPoint(point, reason)) }
        if reason == nil || point.doubt != nil { list.points.append(point) }
      }
    }
  }

  private mutating func doubt(about row: Table.Row) -> DoubtfulPoint.Reason? {
    let (status, cell) = life.verdict(on: row)
    guard status != .retired else { return .retired }
    switch (lifetime.verdict(on: row), status) {
    case (.over, _): return .expired
    case (.notUnderstood(let text), _): notUnderstood[text, default: 0] += 1
    case (_, .notUnderstood): notUnderstood[cell, default: 0] += 1
    case (.toCome, _), (_, .planned): return .planned
    case (_, .estimated): return .estimated
    default: return nil
    }
    return .notUnderstood
  }

  private func warnings(of file: String) -> [String] {
    // An estimate is no fault of the file.
    let counts = list.doubtful.map(\.reason).filter { $0 != .estimated }.tally
    let parts = DoubtfulPoint.Reason.allCases.compactMap { reason in counts[reason].map { "\($0) \(reason.inWords)" } }
    return [
      notUnderstood.isEmpty
        ? nil
        : "\(file): not understood as a status or a date: \(notUnderstood.countsInWords). Write Current, Retired or 2026-03-14, or give the column to --ignore-column.",
      parts.isEmpty ? nil : "\(file): some points confirm nothing: \(parts.listed()). `bolt audit` lists them.",
    ].compactMap { $0 }
  }

  private func reading(of file: String) -> TableReading {
    let statuses = (life.usedColumns + lifetime.starts + lifetime.ends).map(\.name.text).listed().nonEmpty
    let examples = TableReading.examples(among: list.points).map { point in
      (["\(point.number) \(point.street)"] + (point.unit.map { ["unit \($0)"] } ?? []) + point.towns.prefix(1)).joined(
        separator: ", ")
        + " at \(point.place.lat.fixed(6)), \(point.place.lon.fixed(6))"
    }
    return TableReading(
      file: file, columns: columns.inWords + ["place: \(places.inWords)"] + (statuses.map { ["status: \($0)"] } ?? []),
      examples: examples)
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
      guard list.points[index].doubt == nil else { continue }
      list.points[index].doubt = .rounded
      list.doubtful.append(DoubtfulPoint(list.points[index], .rounded))
    }
  }

  /// 12-Jan, Jan-12, 1/12/2026 or 2026-01-12, where 1-12 or 1/2 was typed.
  static func isDate(_ number: String) -> Bool {
    guard !number.isDigits else { return false }
    let parts = number.folded.split { "-/. ".contains($0) }.map(String.init)
    if parts.contains(where: months.contains) { return parts.contains(where: \.isDigits) }
    return "-/.".utf8.contains { (number.words.first ?? "").parts($0).count(where: \.isDigits) == 3 }
  }
}

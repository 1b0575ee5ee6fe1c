import BoltCore
import BoltModel

/// Looks things up in the index. It loads only the rows a query touches, and remembers pages and streets.
package final class Gazetteer {
  package struct Located<Record> { package let page: PageRecord, record: Record }

  private let database: Database
  /// The address points in use, if any.
  package let source: Int?
  private var pages: [Int: PageRecord] = [:], names: [Bool: [String: [StreetName]]] = [:],
    sheetsOfStreets: [String: [String]] = [:]
  /// Changes when another process writes, after which a remembered page's id may be another sheet's.
  private var dataVersion: Int?

  package init(_ cache: Cache, source: Int?) { (database, self.source) = (cache.database, source) }

  /// Runs `body` on one unchanging state of the index. Points that another process has dropped would read as
  /// addresses that do not exist, so their loss counts as damage.
  package func reading<Result>(_ body: () throws -> Result) throws -> Result {
    try database.transaction(writing: false) {
      let version = try database.rows("PRAGMA data_version") { $0.int(0) }.first
      guard version != dataVersion else { return try body() }
      if let source, try database.rows("SELECT 1 FROM sources WHERE id = ?", .int(source), item: { _ in }).isEmpty {
        throw StaleCache()
      }
      (dataVersion, pages, names, sheetsOfStreets) = (version, [:], [:], [:])
      return try body()
    }
  }

  package func allPages() throws -> [PageRecord] { try database.records("SELECT record FROM pages ORDER BY id") }

  /// The longitudes and latitudes that the sheets span; nil without georeferencing.
  package func coveredArea() throws -> Rect? {
    try database.rows("SELECT min(west), min(south), max(east), max(north) FROM footprints HAVING count(*)") {
      Rect($0.real(0), $0.real(1), $0.real(2), $0.real(3))
    }.first
  }

  package func pages(ofSheet name: String) throws -> [PageRecord] {
    try database.records("SELECT record FROM pages WHERE sheet = ? ORDER BY number", .text(name))
  }

  /// Every page whose map shows a place, with where; the one that owns it first, and the overview last.
  package func pages(showing place: LonLat) throws -> [(page: PageRecord, point: Point)] {
    let ids = try database.rows(
      "SELECT page FROM footprints WHERE west <= ?1 AND east >= ?1 AND south <= ?2 AND north >= ?2", .real(place.lon),
      .real(place.lat)
    ) { $0.int(0) }
    return try ids.compactMap { id -> (page: PageRecord, point: Point)? in
      guard let page = try page(id), let point = page.facts.georeference?.point(of: place) else { return nil }
      // Coordinates are rounded, so a place on a shared edge may fall a hair outside both frames.
      return page.facts.shows(point) || abs(page.facts.frame.depth(of: point)) < 2 ? (page, point) : nil
    }.sorted { ($0.page.ownership(of: $0.point), $0.page.sheet) < ($1.page.ownership(of: $1.point), $1.page.sheet) }
  }

  /// With `sheet` and `isPrefix`, as search-as-you-type asks; `most` bounds the rows read.
  package func numbers(_ key: String, isPrefix: Bool = false, sheet: String? = nil, most: Int = .max) throws
    -> [Located<NumberRecord>]
  {
    let upper = Database.Value.text(isPrefix ? key + "\u{10FFFF}" : key)
    guard let sheet else {
      return try located(
        database.rows(
          "SELECT page, record FROM numbers WHERE key BETWEEN ? AND ? ORDER BY key LIMIT ?", .text(key), upper,
          .int(most), item: pair))
    }
    return try located(
      database.rows(
        "SELECT page, numbers.record FROM pages CROSS JOIN numbers ON page = id WHERE sheet = ? AND key BETWEEN ? AND ?",
        .text(sheet), .text(key), upper, item: pair))
  }

  package func counts() throws -> (numbers: Int, streets: Int, points: Int) {
    let counts = try database.rows(
      "SELECT count(*) FROM numbers UNION ALL SELECT count(*) FROM points WHERE source = ?", .int(source ?? 0)
    ) { $0.int(0) }
    return (counts[0], try streets(ofPoints: false).count, counts[1])
  }

  package func numberKeys() throws -> [String] {
    try database.rows("SELECT key FROM numbers UNION SELECT number FROM points WHERE source = ?", .int(source ?? 0)) {
      $0.text(0)
    }
  }

  /// The streets with this core that the maps name, or that the address points do.
  func streets(core: String, ofPoints: Bool) throws -> [StreetName] {
    if let known = names[ofPoints]?[core] { return known }
    let found = try streets(from: core, through: core, ofPoints: ofPoints)
    names[ofPoints, default: [:]][core] = found
    return found
  }

  package func streets(from low: String = "", through high: String = "\u{10FFFF}", ofPoints: Bool) throws
    -> [StreetName]
  {
    let found: [StreetName] =
      ofPoints
      ? try database.records(
        "SELECT name FROM point_streets WHERE source = ? AND core BETWEEN ? AND ?", .int(source ?? 0), .text(low),
        .text(high))
      : try database.records("SELECT DISTINCT name FROM streets WHERE core BETWEEN ? AND ?", .text(low), .text(high))
    return found.sorted { Array($0.text.utf8).lexicographicallyPrecedes($1.text.utf8) }.distinct(by: \.key)
  }

  func sheets(of street: StreetName) throws -> [String] {
    let key = street.key
    if sheetsOfStreets[key] == nil { sheetsOfStreets[key] = try stretches(of: street).map(\.page.sheet) }
    return sheetsOfStreets[key] ?? []
  }

  /// The pages that a street runs across.
  package func stretches(of street: StreetName) throws -> [Located<StreetRecord>] {
    let rows = try database.rows("SELECT page, record, name FROM streets WHERE core = ?", .text(street.core)) {
      row -> (Int, StreetRecord)? in
      try (row.record(2) as StreetName).key == street.key ? pair(row) : nil
    }
    return try located(rows.compactMap { $0 }).sorted { $0.page.precedes($1.page) }
  }

  package func points(number key: String, isPrefix: Bool = false, most: Int = .max) throws -> [(
    street: String, point: AddressPoint
  )] {
    guard let source else { return [] }
    return try database.rows(
      "SELECT street, record FROM points WHERE source = ? AND number BETWEEN ? AND ? LIMIT ?", .int(source), .text(key),
      .text(isPrefix ? key + "\u{10FFFF}" : key), .int(most)
    ) { ($0.text(0), try $0.record(1)) }
  }

  package func points(on street: StreetName) throws -> [AddressPoint] {
    try database.records(
      "SELECT record FROM points WHERE source = ? AND street = ?", .int(source ?? 0), .text(street.key))
  }

  private func pair<Record: Packable>(_ row: Database.Row) throws -> (Int, Record) { (row.int(0), try row.record(1)) }

  private func located<Record>(_ rows: [(Int, Record)]) throws -> [Located<Record>] {
    try rows.compactMap { id, record in try page(id).map { Located(page: $0, record: record) } }
  }

  private func page(_ id: Int) throws -> PageRecord? {
    if pages[id] == nil { pages[id] = try database.firstRecord("SELECT record FROM pages WHERE id = ?", .int(id)) }
    return pages[id]
  }
}

extension PageRecord {
  /// Cells before plates, each in natural order.
  package func precedes(_ other: PageRecord) -> Bool {
    if kind != other.kind { return kind == .cell || other.kind == .overview }
    return sheet == other.sheet ? number < other.number : sheet.precedesNaturally(other.sheet)
  }

  package func hit(_ text: String, at rect: Rect, _ certainty: Certainty) -> Hit {
    var hit = Hit()
    (hit.sheet, hit.page, hit.rect, hit.text, hit.certainty) = (sheet, number, rect, text, certainty)
    (hit.place, hit.region) = (facts.georeference?.place(of: rect.center), facts.frame.region(of: rect.center))
    hit.plate = plates.first { $0.rect.contains(rect.center) }?.name
    return hit
  }
}

import BoltBase
import BoltLayout
import BoltPlaces
import BoltRouting
import BoltSearch
import BoltTables

/// Loads only the rows that a query touches, and remembers the pages.
final class StoredTables: PlaceTables {
  let roads: (any RoadTables)?
  private let database: Database
  private let source: Int?
  private let failure: FirstFailure
  private var pagesByID: [Int: MapPage] = [:]

  init(database: Database, source: Int?, roads: StoredRoads?, failure: FirstFailure) {
    self.roads = roads
    self.database = database
    self.source = source
    self.failure = failure
  }

  var hasAddressPoints: Bool { source != nil }

  /// The rows hold every number as if it were a house's, since the whole book and its address points decide that.
  lazy var proof: HouseProof = {
    let state = failure.catching { try [PageStore(database).state()] }.first ?? nil
    return HouseProof(
      state?.houseEvidence ?? [], setting: state?.hasHouseNumbers,
      points: hasAddressPoints ? { self.points(KeyMatch($0), most: .max) } : nil)
  }()

  var towns: [String] {
    guard let source else { return [] }
    return failure.catching { try database.firstRecord("SELECT towns FROM sources WHERE id = ?", .int(source)) ?? [] }
  }

  func landmarks(withWord word: KeyMatch) -> [OnPage<Landmark>] {
    recordsOnPages("SELECT page, record FROM landmarks WHERE word BETWEEN ? AND ?", .text(word.text), .text(word.last))
  }

  func allPages() -> [MapPage] { failure.catching(PageStore(database).pages) }

  func pages(ofSheet name: String) -> [MapPage] {
    records("SELECT record FROM pages WHERE sheet = ? ORDER BY number", .text(name))
  }

  func pages(around place: LonLat) -> [MapPage] {
    failure.catching {
      let sql = "SELECT page FROM footprints WHERE west <= ?1 AND east >= ?1 AND south <= ?2 AND north >= ?2"
      return try database.rows(sql, .real(place.lon), .real(place.lat)) { $0.int(0) }.compactMap(page)
    }
  }

  func labels(on page: MapPage) -> [NumberLabel] {
    records(
      "SELECT numbers.record FROM pages CROSS JOIN numbers ON page = id WHERE sheet = ? AND number = ?",
      .text(page.sheet), .int(page.number)
    ).map(proof.judged)
  }

  func labels(_ keys: KeyMatch, onSheet sheet: String?, most: Int) -> [OnPage<NumberLabel>] {
    storedLabels(keys, onSheet: sheet, most: most).map { OnPage(proof.judged($0.item), on: $0.page) }
  }

  private func storedLabels(_ keys: KeyMatch, onSheet sheet: String?, most: Int) -> [OnPage<NumberLabel>] {
    guard let sheet else {
      return recordsOnPages(
        "SELECT page, record FROM numbers WHERE key BETWEEN ? AND ? ORDER BY key LIMIT ?", .text(keys.text),
        .text(keys.last), .int(most))
    }
    return recordsOnPages(
      "SELECT page, numbers.record FROM pages CROSS JOIN numbers ON page = id WHERE sheet = ? AND key BETWEEN ? AND ?",
      .text(sheet), .text(keys.text), .text(keys.last))
  }

  func points(_ keys: KeyMatch, most: Int) -> [KeyedPoint] {
    guard let source else { return [] }
    return records(
      "SELECT record FROM points WHERE source = ? AND number BETWEEN ? AND ? ORDER BY number, street LIMIT ?",
      .int(source), .text(keys.text), .text(keys.last), .int(most))
  }

  func points(onStreet key: String) -> [AddressPoint] {
    guard let source else { return [] }
    let keyed: [KeyedPoint] = records(
      "SELECT record FROM points WHERE source = ? AND street = ?", .int(source), .text(key))
    return keyed.map(\.point)
  }

  func mapStreets(_ cores: KeyMatch) -> [StreetName] {
    records("SELECT DISTINCT name FROM streets WHERE core BETWEEN ? AND ?", .text(cores.text), .text(cores.last))
  }

  func pointStreets(_ cores: KeyMatch) -> [StreetName] {
    guard let source else { return [] }
    return records(
      "SELECT name FROM point_streets WHERE source = ? AND core BETWEEN ? AND ?", .int(source), .text(cores.text),
      .text(cores.last))
  }

  func pageStreets(core: String) -> [OnPage<PageStreet>] {
    let stored: [OnPage<PageStreet>] = recordsOnPages("SELECT page, record FROM streets WHERE core = ?", .text(core))
    return stored.map { OnPage(proof.judged($0.item), on: $0.page) }
  }

  private func records<Record: Packable>(_ sql: String, _ values: Database.Value...) -> [Record] {
    failure.catching { try database.rows(sql, values) { try $0.record(0) } }
  }

  /// For a query that gives a page's id and a record.
  private func recordsOnPages<Record: Packable>(_ sql: String, _ values: Database.Value...) -> [OnPage<Record>] {
    failure.catching {
      let rows = try database.rows(sql, values) { (page: $0.int(0), record: try $0.record(1) as Record) }
      return try rows.compactMap { row in try page(row.page).map { OnPage(row.record, on: $0) } }
    }
  }

  private func page(_ id: Int) throws -> MapPage? {
    if let known = pagesByID[id] { return known }
    pagesByID[id] = try database.firstRecord("SELECT record FROM pages WHERE id = ?", .int(id))
    return pagesByID[id]
  }
}

import BoltBase
import BoltPlaces
import BoltRouting
import BoltSearch
import BoltTables

/// Reads the pages, numbers, streets, address points and roads of an index.
package final class PlaceStore {
  /// Another process has dropped its address points or its network for newer ones.
  struct Replaced: Error {}

  let database: Database
  /// The id of the address points in use, if any.
  private let source: Int?
  /// The id of the network in use, if any.
  let network: Int?
  /// With SQLite's count of others' writes when it was made. After one, a remembered page's id may be another sheet's.
  private var current: (gazetteer: Gazetteer, failure: FirstFailure, dataVersion: Int?)?

  init(_ database: Database, points source: Int? = nil, network: Int? = nil) {
    self.database = database
    self.network = network
    self.source = source
  }

  /// Runs `body` on one unchanging state of the index.
  func reading<Result>(_ body: (Gazetteer) throws -> Result) throws -> Result {
    try database.transaction(writing: false) {
      let dataVersion = try database.rows("PRAGMA data_version") { $0.int(0) }.first
      if let current, current.dataVersion == dataVersion {
        return try current.failure.checking { try body(current.gazetteer) }
      }
      try requireTables()
      let failure = FirstFailure()
      let roads = try network.map { try StoredRoads($0, in: database, failure: failure) }
      let gazetteer = Gazetteer(StoredTables(database: database, source: source, roads: roads, failure: failure))
      current = (gazetteer, failure, dataVersion)
      return try failure.checking { try body(gazetteer) }
    }
  }

  func numberCount() throws -> Int { try database.rows("SELECT count(*) FROM numbers") { $0.int(0) }[0] }

  func pointCount() throws -> Int {
    try database.rows("SELECT count(*) FROM points WHERE source = ?", sourceID) { $0.int(0) }[0]
  }

  /// Those that were set aside as their file was read.
  func doubtfulPoints() throws -> [DoubtfulPoint] {
    try database.firstRecord("SELECT doubtful FROM sources WHERE id = ?", sourceID) ?? []
  }

  /// Of the labels and the address points, each once.
  func numberKeys() throws -> [String] {
    try database.rows("SELECT key FROM numbers UNION SELECT number FROM points WHERE source = ?", sourceID) {
      $0.text(0)
    }
  }

  /// Everything, for the tablet.
  package func lists() throws -> PlaceLists {
    try database.transaction(writing: false) {
      try requireTables()
      let pages = try database.rows("SELECT id, record FROM pages ORDER BY id") { row in
        let id = Database.Value.int(row.int(0))
        return IndexedPage(
          try row.record(1),
          labels: try database.records("SELECT record FROM numbers WHERE page = ? ORDER BY rowid", id),
          pageStreets: try database.records("SELECT record FROM streets WHERE page = ? ORDER BY rowid", id),
          landmarks: try database.records("SELECT DISTINCT record FROM landmarks WHERE page = ? ORDER BY rowid", id))
      }
      var lists = PlaceLists(pages: pages)
      lists.hasAddressPoints = source != nil
      lists.points = try database.records("SELECT record FROM points WHERE source = ? ORDER BY rowid", sourceID)
      lists.pointStreets = try database.records("SELECT name FROM point_streets WHERE source = ?", sourceID)
      lists.roads = try network.map(RoadStore(database).lists)
      return lists
    }
  }

  /// Points that are gone would read as addresses that do not exist.
  private func requireTables() throws {
    let hasPoints = try source == nil || !database.rows("SELECT 1 FROM sources WHERE id = ?", sourceID) { _ in }.isEmpty
    guard hasPoints, try network.map(RoadStore(database).has) ?? true else { throw Replaced() }
  }

  private var sourceID: Database.Value { source.map { .int($0) } ?? .null }

}

/// Loads only the rows that a query touches, and remembers the pages.
private final class StoredTables: PlaceTables {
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
      .text(page.sheet), .int(page.number))
  }

  func labels(_ keys: KeyMatch, onSheet sheet: String?, most: Int) -> [OnPage<NumberLabel>] {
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
    recordsOnPages("SELECT page, record FROM streets WHERE core = ?", .text(core))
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

extension Database {
  func withMapEvidence<Result>(_ body: (MapEvidence) throws -> Result) throws -> Result {
    let area = try PageStore(self).coveredArea()
    return try PlaceStore(self).reading { try body(MapEvidence(area: area, gazetteer: $0)) }
  }
}

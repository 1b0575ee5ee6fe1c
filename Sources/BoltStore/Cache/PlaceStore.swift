import BoltBase
import BoltLayout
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

  func houseProof() throws -> HouseProof {
    let failure = FirstFailure()
    return try failure.checking { StoredTables(database: database, source: source, roads: nil, failure: failure).proof }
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
      let proof = try houseProof()
      let pages = try database.rows("SELECT id, record FROM pages ORDER BY id") { row in
        let id = Database.Value.int(row.int(0))
        return IndexedPage(
          try row.record(1),
          labels: try database.records("SELECT record FROM numbers WHERE page = ? ORDER BY rowid", id).map(
            proof.judged),
          pageStreets: try database.records("SELECT record FROM streets WHERE page = ? ORDER BY rowid", id).map(
            proof.judged),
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

extension Database {
  func withMapEvidence<Result>(_ body: (MapEvidence) throws -> Result) throws -> Result {
    let area = try PageStore(self).coveredArea()
    return try PlaceStore(self).reading { try body(MapEvidence(area: area, gazetteer: $0)) }
  }
}

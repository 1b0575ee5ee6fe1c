import BoltBase
import BoltLayout
import BoltPlaces
import BoltRouting
import BoltSystem

/// Keeps networks in the index, so that one is built once and a route loads little of it.
package struct RoadStore {
  /// One network as it was built.
  package struct Network {
    package let id: Int
    let warnings: [String]
    /// Empty for the roads that the sheets draw.
    let reading: TableReading
  }

  /// A stretch's row is its network's id and then its own, so that each network is one run of rows.
  static let schema = """
    CREATE TABLE networks(
      id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT UNIQUE, stamp TEXT, until INT, warnings BLOB, summary BLOB, reading BLOB);
    CREATE TABLE road_graphs(network INTEGER PRIMARY KEY, record BLOB);
    CREATE TABLE stretches(id INTEGER PRIMARY KEY, record BLOB);
    CREATE VIRTUAL TABLE stretch_boxes USING rtree(id, x0, x1, y0, y1);
    CREATE TABLE road_streets(network INT, core TEXT, record BLOB);
    CREATE INDEX road_streets_by_core ON road_streets(network, core);
    """

  fileprivate static let rowsPerNetwork = 1 << 32
  /// Older ones are forgotten.
  private static let networksKept = 3

  private let database: Database

  init(_ database: Database) { self.database = database }

  /// The network last built under this name if it still has this stamp and no road has opened or expired since, or else the one that `build` gives.
  /// If that throws, nothing changes.
  package func network(
    named name: String, stamp: String, build: () throws -> (lists: RoadLists, source: CenterlineList)
  )
    throws -> Network
  {
    if let built = try built(name, stamp: stamp) { return built }
    return try database.transaction {
      // Another process may have built it while this one waited, and be using it now.
      if let built = try built(name, stamp: stamp) { return built }
      let (lists, source) = try build()
      try makeRoom(for: name)
      try database.run(
        "INSERT INTO networks VALUES (NULL, ?, ?, ?, ?, ?, ?)", .text(name), .text(stamp),
        source.validUntil.map(Database.Value.time) ?? .int(.max),
        .record(source.warnings), .record(lists.summary), .record(source.reading))
      let id = database.lastRowID
      try insert(lists, as: id)
      return Network(id: id, warnings: source.warnings, reading: source.reading)
    }
  }

  package func has(_ id: Int) throws -> Bool {
    try !database.rows("SELECT 1 FROM networks WHERE id = ?", .int(id)) { $0.int(0) }.isEmpty
  }

  /// One that another process has dropped would read as roads that do not exist, so its loss counts as damage.
  func summary(of id: Int) throws -> RoadSummary {
    guard let summary: RoadSummary = try database.firstRecord("SELECT summary FROM networks WHERE id = ?", .int(id))
    else {
      throw StaleCache()
    }
    return summary
  }

  func graph(of id: Int) throws -> RoadGraph {
    guard let graph: RoadGraph = try database.firstRecord("SELECT record FROM road_graphs WHERE network = ?", .int(id))
    else {
      throw StaleCache(isDamaged: true)
    }
    return graph
  }

  /// All of it, for the tablet.
  func lists(of id: Int) throws -> RoadLists {
    let rows = Self.rows(of: id)
    var lists = RoadLists()
    lists.summary = try summary(of: id)
    lists.graph = try graph(of: id)
    lists.stretches = try database.records(
      "SELECT record FROM stretches WHERE id BETWEEN ? AND ? ORDER BY id", rows.first, rows.last)
    lists.streets = try database.records("SELECT record FROM road_streets WHERE network = ? ORDER BY rowid", .int(id))
    return lists
  }

  fileprivate static func rows(of id: Int) -> (first: Database.Value, last: Database.Value) {
    (.int(id * rowsPerNetwork), .int((id + 1) * rowsPerNetwork - 1))
  }

  private func built(_ name: String, stamp: String) throws -> Network? {
    let sql = "SELECT id, warnings, reading FROM networks WHERE name = ? AND stamp = ? AND until >= ?"
    return try database.rows(sql, .text(name), .text(stamp), .time(.now)) {
      Network(id: $0.int(0), warnings: try $0.record(1), reading: try $0.record(2))
    }.first
  }

  private func insert(_ lists: RoadLists, as id: Int) throws {
    try database.run("INSERT INTO road_graphs VALUES (?, ?)", .int(id), .record(lists.graph))
    for stretch in lists.stretches {
      let row = Database.Value.int(id * Self.rowsPerNetwork + stretch.id)
      let box = Rect(enclosing: stretch.points)
      try database.run("INSERT INTO stretches VALUES (?, ?)", row, .record(stretch))
      try database.run(
        "INSERT INTO stretch_boxes VALUES (?, ?, ?, ?, ?)", row, .real(box.x0), .real(box.x1), .real(box.y0),
        .real(box.y1))
    }
    for street in lists.streets {
      try database.run("INSERT INTO road_streets VALUES (?, ?, ?)", .int(id), .text(street.name.core), .record(street))
    }
  }

  private func makeRoom(for name: String) throws {
    let newestFirst = try database.rows("SELECT id, name FROM networks ORDER BY id DESC") {
      (id: $0.int(0), name: $0.text(1))
    }
    let others = newestFirst.filter { $0.name != name }
    for network in newestFirst.filter({ $0.name == name }) + others.dropFirst(Self.networksKept - 1) {
      let rows = Self.rows(of: network.id)
      try database.run(
        "DELETE FROM stretch_boxes WHERE id IN (SELECT id FROM stretches WHERE id BETWEEN ? AND ?)", rows.first,
        rows.last)
      try database.run("DELETE FROM stretches WHERE id BETWEEN ? AND ?", rows.first, rows.last)
      for table in ["road_graphs", "road_streets"] {
        try database.run("DELETE FROM \(table) WHERE network = ?", .int(network.id))
      }
      try database.run("DELETE FROM networks WHERE id = ?", .int(network.id))
    }
  }
}

/// Loads only the rows that a question touches.
final class StoredRoads: RoadTables {
  let summary: RoadSummary
  private let database: Database
  private let id: Int
  private let failure: FirstFailure

  init(_ id: Int, in database: Database, failure: FirstFailure) throws {
    summary = try RoadStore(database).summary(of: id)
    self.database = database
    self.id = id
    self.failure = failure
  }

  func graph() -> RoadGraph { failure.catching { [try RoadStore(database).graph(of: id)] }.first ?? RoadGraph() }

  func stretch(_ stretch: Int) -> Stretch? {
    let found: [Stretch] = records(
      "SELECT record FROM stretches WHERE id = ?", .int(id * RoadStore.rowsPerNetwork + stretch))
    return found.first
  }

  func stretches(near box: Rect) -> [Stretch] {
    let rows = RoadStore.rows(of: id)
    let sql = """
      SELECT record FROM stretch_boxes AS box CROSS JOIN stretches USING (id)
      WHERE x1 >= ? AND x0 <= ? AND y1 >= ? AND y0 <= ? AND +box.id BETWEEN ? AND ? ORDER BY +box.id
      """
    return records(sql, .real(box.x0), .real(box.x1), .real(box.y0), .real(box.y1), rows.first, rows.last)
  }

  func streets(_ cores: KeyMatch) -> [RoadStreet] {
    records(
      "SELECT record FROM road_streets WHERE network = ? AND core BETWEEN ? AND ?", .int(id), .text(cores.text),
      .text(cores.last))
  }

  private func records<Record: Packable>(_ sql: String, _ values: Database.Value...) -> [Record] {
    failure.catching { try database.rows(sql, values) { try $0.record(0) } }
  }
}

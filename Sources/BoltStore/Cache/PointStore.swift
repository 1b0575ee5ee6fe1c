import BoltPlaces
import BoltSystem
import BoltTables

/// Keeps address points in the index, so that a large file is read once and not for every search.
package struct PointStore {
  /// One address file as it was loaded.
  package struct Source {
    package let id: Int
    let warnings: [String]
    let reading: TableReading
  }

  static let schema = """
    CREATE TABLE sources(
      id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT UNIQUE, stamp TEXT, until INT, towns BLOB, warnings BLOB, doubtful BLOB,
      reading BLOB);
    CREATE TABLE points(source INT, number TEXT, street TEXT, record BLOB);
    CREATE INDEX points_by_number ON points(source, number, street);
    CREATE INDEX points_by_street ON points(source, street);
    CREATE TABLE point_streets(source INT, core TEXT, name BLOB);
    CREATE INDEX point_streets_by_core ON point_streets(source, core);
    """

  /// Older address files are forgotten.
  private static let filesKept = 3

  private let database: Database

  init(_ database: Database) { self.database = database }

  /// The points last loaded under this name if their file still has this stamp and none has expired since, or else
  /// those that `read` gives. If that throws, nothing changes.
  package func source(named name: String, stamp: String, read: () throws -> AddressList) throws -> Source {
    if let loaded = try loaded(name, stamp: stamp) { return loaded }
    return try database.transaction {
      // Another process may have loaded them while this one waited, and be searching them now.
      if let loaded = try loaded(name, stamp: stamp) { return loaded }
      let list = try read()
      try makeRoom(for: name)
      try database.run(
        "INSERT INTO sources VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", .text(name), .text(stamp),
        list.validUntil.map(Database.Value.time) ?? .int(.max), .record(list.points.flatMap(\.towns).distinct),
        .record(list.warnings), .record(list.doubtful), .record(list.reading))
      let id = database.lastRowID
      var streets: [String: StreetName] = [:]
      for point in list.points { try insert(point, into: id, streets: &streets) }
      return Source(id: id, warnings: list.warnings, reading: list.reading)
    }
  }

  private func loaded(_ name: String, stamp: String) throws -> Source? {
    let sql = "SELECT id, warnings, reading FROM sources WHERE name = ? AND stamp = ? AND until >= ?"
    return try database.rows(sql, .text(name), .text(stamp), .time(.now)) {
      Source(id: $0.int(0), warnings: try $0.record(1), reading: try $0.record(2))
    }.first
  }

  private func makeRoom(for name: String) throws {
    let newestFirst = try database.rows("SELECT id, name FROM sources ORDER BY id DESC") {
      (id: $0.int(0), name: $0.text(1))
    }
    for (age, source) in newestFirst.enumerated() where source.name == name || age >= Self.filesKept - 1 {
      for table in ["points", "point_streets"] {
        try database.run("DELETE FROM \(table) WHERE source = ?", .int(source.id))
      }
      try database.run("DELETE FROM sources WHERE id = ?", .int(source.id))
    }
  }

  /// `streets` are those already stored, by their spelling.
  private func insert(_ point: AddressPoint, into source: Int, streets: inout [String: StreetName]) throws {
    let spelled = point.streetWords
    let street = streets[spelled] ?? StreetName(spelled)
    let isNewStreet = streets.updateValue(street, forKey: spelled) == nil
    if isNewStreet, !street.core.isEmpty {
      try database.run("INSERT INTO point_streets VALUES (?, ?, ?)", .int(source), .text(street.core), .record(street))
    }
    let keyed = KeyedPoint(point, street: street)
    try database.run(
      "INSERT INTO points VALUES (?, ?, ?, ?)", .int(source), .text(keyed.numberKey), .text(keyed.streetKey),
      .record(keyed))
  }
}

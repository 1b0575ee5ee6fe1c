import BoltCore
import BoltModel
import BoltSystem

/// One binder's index: what was read from its PDFs, by content hash, and the tables built from that.
/// All of it can be made again, so damage to it is mended by starting over.
package final class Cache {
  package let database: Database
  /// It was made just now, in place of one that was damaged.
  package let replacesDamaged: Bool
  private let folder: IndexFolder?

  /// Raise this whenever a table or a packed record changes, or streets would be matched differently.
  private static let version = 2 * 1000 + SheetFacts.version

  private static let schema = """
    CREATE TABLE notes(name TEXT PRIMARY KEY, value BLOB) WITHOUT ROWID;
    CREATE TABLE files(path TEXT PRIMARY KEY, stamp INT, hash TEXT) WITHOUT ROWID;
    CREATE TABLE facts(hash TEXT PRIMARY KEY, record BLOB);
    CREATE TABLE contents(hash TEXT, page INT, record BLOB, PRIMARY KEY(hash, page));
    CREATE TABLE pages(id INTEGER PRIMARY KEY, sheet TEXT, number INT, context INT, record BLOB);
    CREATE INDEX pages_by_sheet ON pages(sheet);
    CREATE VIRTUAL TABLE footprints USING rtree(page, west, east, south, north);
    CREATE TABLE numbers(key TEXT, page INT, record BLOB);
    CREATE INDEX numbers_by_key ON numbers(key);
    CREATE INDEX numbers_by_page ON numbers(page, key);
    CREATE TABLE streets(core TEXT, page INT, name BLOB, record BLOB);
    CREATE INDEX streets_by_core ON streets(core);
    CREATE INDEX streets_by_page ON streets(page);
    CREATE TABLE sources(id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT UNIQUE, stamp INT, warnings BLOB);
    CREATE TABLE points(source INT, number TEXT, street TEXT, record BLOB);
    CREATE INDEX points_by_number ON points(source, number, street);
    CREATE INDEX points_by_street ON points(source, street);
    CREATE TABLE point_streets(source INT, core TEXT, name BLOB);
    CREATE INDEX point_streets_by_core ON point_streets(source, core);
    CREATE TABLE mark_files(name TEXT PRIMARY KEY, stamp INT, taken INT, problem TEXT, remedy TEXT) WITHOUT ROWID;
    CREATE TABLE mark_entries(mark TEXT, id TEXT, record BLOB, PRIMARY KEY(mark, id));
    CREATE TABLE mark_numbers(mark TEXT, field TEXT, value REAL, PRIMARY KEY(mark, field)) WITHOUT ROWID;
    CREATE INDEX mark_numbers_by_value ON mark_numbers(field, value);
    CREATE TABLE marks(
      id TEXT PRIMARY KEY, kind TEXT, ref TEXT COLLATE NOCASE, lon REAL, lat REAL, status TEXT, updated INT, removed INT,
      words TEXT, record BLOB);
    CREATE INDEX marks_by_kind ON marks(kind, lat, lon);
    CREATE INDEX marks_by_place ON marks(lat, lon);
    CREATE INDEX marks_by_ref ON marks(ref);
    """

  /// `stale` is given up for a new index, unless another process has made one since.
  package init(in path: String, replacing stale: Cache? = nil) throws {
    let folder = IndexFolder(path)
    try folder.prepare()
    var isDamaged = false
    func current() throws -> Database? {
      guard let file = folder.currentFile, file != stale?.database.path else { return nil }
      do { return try Self.open(file) } catch let error as StaleCache {
        isDamaged = error.isDamaged
        return nil
      }
    }
    database =
      try current() ?? withExtendedLifetime(folder.lock()) { try current() ?? Self.create(folder.replaceFile()) }
    replacesDamaged = isDamaged
    self.folder = folder
  }

  /// An index in memory, which starts as the one in `path` where that can be read.
  package init(inMemoryFrom path: String? = nil) throws {
    database = try Self.create(Database.memory)
    replacesDamaged = false
    folder = nil
    if let file = path.flatMap({ IndexFolder($0).currentFile }), let stored = try? Self.open(file) {
      database.copy(from: stored)
    }
  }

  /// Nil for an index of another version.
  private static func open(_ file: String) throws -> Database? {
    let database = try Database(path: file)
    guard try database.rows("PRAGMA user_version", item: { $0.int(0) }) == [version] else { return nil }
    try database.execute("PRAGMA synchronous = OFF; PRAGMA temp_store = MEMORY")
    return database
  }

  private static func create(_ path: String) throws -> Database {
    let database = try Database(path: path)
    try database.execute("PRAGMA page_size = 16384; PRAGMA synchronous = OFF; PRAGMA temp_store = MEMORY")
    try database.transaction {
      try database.execute("\(schema) PRAGMA user_version = \(version)")
      try database.sealTables()
    }
    return database
  }

  /// Runs `body` while no other process updates this index, so that two never do the same slow work.
  package func exclusively<Result>(_ body: () throws -> Result) throws -> Result {
    try withExtendedLifetime(folder?.lock(), body)
  }

  package func note<Value: Packable>(_ name: String) throws -> Value? {
    try database.firstRecord("SELECT value FROM notes WHERE name = ?", .text(name))
  }

  package func setNote(_ name: String, _ value: some Packable) throws {
    try database.run("REPLACE INTO notes VALUES (?, ?)", .text(name), .record(value))
  }

  /// The SHA-256 of each file, read again only if the file may have changed. Nil where it cannot be read.
  package func hashes(of files: [(path: String, status: FileStatus?)], in root: String) throws -> [String?] {
    let known = Dictionary(
      try database.rows("SELECT path, stamp, hash FROM files") { ($0.text(0), (stamp: $0.int(1), hash: $0.text(2))) }
    ) { first, _ in first }
    var learned: [(path: String, stamp: Int, hash: String)] = []
    let hashes = files.map { path, status -> String? in
      guard let status else { return nil }
      if let entry = known[path], entry.stamp == status.stamp { return entry.hash }
      let hasSettled = status.hasSettled
      let hash = try? SHA256.hex(ofFile: root / path)
      if let hash, hasSettled { learned.append((path, status.stamp, hash)) }
      return hash
    }
    guard !learned.isEmpty else { return hashes }
    try database.transaction {
      for entry in learned {
        try database.run("REPLACE INTO files VALUES (?, ?, ?)", .text(entry.path), .int(entry.stamp), .text(entry.hash))
      }
    }
    return hashes
  }

  package func facts(of hash: String) throws -> SheetFacts? {
    try database.firstRecord("SELECT record FROM facts WHERE hash = ?", .text(hash))
  }

  package func content(of hash: String, page: Int) throws -> PageContent? {
    try database.firstRecord("SELECT record FROM contents WHERE hash = ? AND page = ?", .text(hash), .int(page))
  }

  /// A file counts as read only once its facts are stored, after all its pages.
  package func store(_ facts: SheetFacts, of hash: String) throws {
    try database.run("REPLACE INTO facts VALUES (?, ?)", .text(hash), .record(facts))
  }

  package func store(packedContent: [UInt8], of hash: String, page: Int) throws {
    try database.run("REPLACE INTO contents VALUES (?, ?, ?)", .text(hash), .int(page), .blob(packedContent))
  }

  package func forgetAll(except hashes: Set<String>) throws {
    let stale = try database.rows("SELECT hash FROM facts") { $0.text(0) }.filter { !hashes.contains($0) }
    guard !stale.isEmpty else { return }
    try database.transaction {
      for hash in stale {
        for table in ["facts", "contents"] { try database.run("DELETE FROM \(table) WHERE hash = ?", .text(hash)) }
      }
    }
  }
}

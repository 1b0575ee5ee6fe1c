import BoltJobs

/// The tables of an index. Each store declares its own.
enum Schema {
  /// Raise this whenever a table or a packed record changes, or streets would be matched differently.
  private static let revision = 24
  private static let version = revision * 1000 + SheetInfo.version

  private static let tables = [
    HashStore.schema, SheetStore.schema, PageStore.schema, PointStore.schema, RoadStore.schema, MarkStore.schema,
    ProofStore.schema, FindingStore.schema,
  ]
  /// What a power cut damages is made again, so nothing waits for the disk. A large import needs 32 MB of pages.
  private static let options = "PRAGMA synchronous = OFF; PRAGMA temp_store = MEMORY; PRAGMA cache_size = -32768"

  /// Nil for an index of another version.
  static func open(_ file: String) throws -> Database? {
    let database = try Database(path: file)
    guard try database.rows("PRAGMA user_version", item: { $0.int(0) }) == [version] else { return nil }
    try database.execute(options)
    return database
  }

  static func create(at path: String) throws -> Database {
    let database = try Database(path: path)
    try database.execute("PRAGMA page_size = 16384; \(options)")
    try database.transaction {
      try database.execute("\(tables.joined()) PRAGMA user_version = \(version)")
      try database.sealTables()
    }
    return database
  }
}

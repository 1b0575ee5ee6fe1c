import BoltModel

/// What was read from each PDF, by the hash of its bytes.
package struct FactStore {
  static let schema = """
    CREATE TABLE facts(hash TEXT PRIMARY KEY, record BLOB);
    CREATE TABLE contents(hash TEXT, page INT, record BLOB, PRIMARY KEY(hash, page));
    """

  private let database: Database

  package init(_ database: Database) { self.database = database }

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

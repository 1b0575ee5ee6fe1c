import BoltBase
import BoltLayout

/// What indexing worked out on the way, which spares the next edition most of its work.
struct FindingStore: PageFindings {
  static let schema = "CREATE TABLE page_findings(key INTEGER PRIMARY KEY, record BLOB);"

  private let database: Database

  init(_ database: Database) { self.database = database }

  func finding<Finding: Packable>(_ key: Int, workOut: () throws -> Finding) throws -> Finding {
    let known: Finding? = try database.firstRecord("SELECT record FROM page_findings WHERE key = ?", .int(key))
    if let known { return known }
    let finding = try workOut()
    try database.run("REPLACE INTO page_findings VALUES (?, ?)", .int(key), .record(finding))
    return finding
  }

  func forgetAll(except keys: Set<Int>) throws {
    let stale = try database.rows("SELECT key FROM page_findings") { $0.int(0) }.filter { !keys.contains($0) }
    for key in stale { try database.run("DELETE FROM page_findings WHERE key = ?", .int(key)) }
  }
}

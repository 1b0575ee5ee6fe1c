import BoltBase
import BoltSystem

/// The SHA-256 of files, so that each is read again only if it may have changed.
struct HashStore {
  static let schema = "CREATE TABLE files(path TEXT PRIMARY KEY, stamp INT, hash TEXT) WITHOUT ROWID;"

  private let database: Database

  init(_ database: Database) { self.database = database }

  /// Nil where a file cannot be read.
  func hashes(of files: [FoundFile], in root: String) throws -> [String?] {
    let rows = try database.rows("SELECT path, stamp, hash FROM files") {
      ($0.text(0), (stamp: $0.int(1), hash: $0.text(2)))
    }
    let known = Dictionary(rows) { first, _ in first }
    var learned: [(path: String, stamp: Int, hash: String)] = []
    let hashes = files.map { file -> String? in
      guard let status = file.status else { return nil }
      if let entry = known[file.path], entry.stamp == status.stamp { return entry.hash }
      // Asked before reading, since the file may settle meanwhile.
      let hasSettled = status.hasSettled
      let hash = try? SHA256.hex(ofFile: root / file.path)
      if let hash, hasSettled { learned.append((file.path, status.stamp, hash)) }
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
}

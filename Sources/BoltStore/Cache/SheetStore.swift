import BoltJobs

/// What was read from each PDF, by the hash of its bytes.
package struct SheetStore {
  static let schema = """
    CREATE TABLE facts(hash TEXT PRIMARY KEY, record BLOB);
    CREATE TABLE contents(hash TEXT, page INT, record BLOB, PRIMARY KEY(hash, page));
    CREATE TABLE pictures(hash TEXT, page INT, language TEXT, record BLOB, PRIMARY KEY(hash, page, language));
    """

  private let database: Database

  package init(_ database: Database) { self.database = database }

  func info(of hash: String) throws -> SheetInfo? {
    try database.firstRecord("SELECT record FROM facts WHERE hash = ?", .text(hash))
  }

  package func content(of hash: String, page: Int) throws -> PageContent? {
    try database.firstRecord("SELECT record FROM contents WHERE hash = ? AND page = ?", .text(hash), .int(page))
  }

  /// With the labels of its picture, once those have been read.
  func adding(pictureOf hash: String, page: Int, language: String, to drawn: PageContent) throws -> PageContent {
    try picture(of: hash, page: page, language: language).map { drawn.adding(pictured: $0.labels) } ?? drawn
  }

  private func picture(of hash: String, page: Int, language: String) throws -> PageContent? {
    try database.firstRecord(
      "SELECT record FROM pictures WHERE hash = ? AND page = ? AND language = ?", .text(hash), .int(page),
      .text(language))
  }

  /// By hash, the pages whose pictures have been read.
  func picturesRead(in language: String) throws -> [String: [Int]] {
    let rows = try database.rows("SELECT hash, page FROM pictures WHERE language = ? ORDER BY page", .text(language)) {
      ($0.text(0), [$0.int(1)])
    }
    return Dictionary(rows, uniquingKeysWith: +)
  }

  func store(packedPicture: [UInt8], of hash: String, page: Int, language: String) throws {
    try database.run(
      "REPLACE INTO pictures VALUES (?, ?, ?, ?)", .text(hash), .int(page), .text(language), .blob(packedPicture))
  }

  /// A file counts as read only once its info is stored, after all its pages.
  package func store(_ info: SheetInfo, of hash: String) throws {
    try database.run("REPLACE INTO facts VALUES (?, ?)", .text(hash), .record(info))
  }

  func store(packedContent: [UInt8], of hash: String, page: Int) throws {
    try database.run("REPLACE INTO contents VALUES (?, ?, ?)", .text(hash), .int(page), .blob(packedContent))
  }

  /// Takes what another index knows of these files and this one does not.
  func copy(_ hashes: [String], from other: SheetStore) throws {
    for hash in hashes {
      try database.transaction {
        let key = Database.Value.text(hash)
        let pictures = try other.database.rows("SELECT page, language, record FROM pictures WHERE hash = ?", key) {
          (page: $0.int(0), language: $0.text(1), record: $0.blob(2))
        }
        for (page, language, record) in pictures {
          try store(packedPicture: record, of: hash, page: page, language: language)
        }
        guard try info(of: hash) == nil, let info = try other.info(of: hash) else { return }
        let contents = try other.database.rows("SELECT page, record FROM contents WHERE hash = ?", key) {
          ($0.int(0), $0.blob(1))
        }
        for (page, record) in contents { try store(packedContent: record, of: hash, page: page) }
        try store(info, of: hash)
      }
    }
  }

  func forgetAll(except hashes: Set<String>) throws {
    let stale = try database.rows("SELECT hash FROM facts") { $0.text(0) }.filter { !hashes.contains($0) }
    guard !stale.isEmpty else { return }
    try database.transaction {
      for hash in stale {
        for table in ["facts", "contents", "pictures"] {
          try database.run("DELETE FROM \(table) WHERE hash = ?", .text(hash))
        }
      }
    }
  }
}

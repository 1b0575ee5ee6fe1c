import BoltBase
import BoltSystem
import CSQLite

/// The cache is damaged, gone, or was written by another version, and has to be made again.
struct StaleCache: Error {
  /// Worth telling, unlike an index that someone deleted: it may be the first sign of a failing disk.
  var isDamaged = false

  init(isDamaged: Bool = false) { self.isDamaged = isDamaged }
}

/// The cache's disk is full, read-only or failing. A new index there would fare no better.
struct UnusableCache: Error { package let cause: String }

/// One SQLite connection. Values always travel as bound parameters, never inside the SQL.
package final class Database {
  static let memory = ":memory:"
  /// Another process may be indexing a whole county.
  private static let patienceMilliseconds: Int32 = 600_000

  private var handle: OpaquePointer?
  let path: String
  private var statements: [String: Statement] = [:]

  private final class Statement {
    var handle: OpaquePointer?
    var isRunning = false

    deinit { sqlite3_finalize(handle) }
  }

  /// The file must exist: opening one that was just replaced would otherwise bring its name back.
  init(path: String) throws {
    self.path = path
    try check(sqlite3_open_v2(path, &handle, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, nil))
    sqlite3_busy_timeout(handle, Self.patienceMilliseconds)
  }

  deinit {
    statements = [:]
    sqlite3_close(handle)
  }

  var isInMemory: Bool { path == Self.memory }

  func execute(_ script: String) throws { try check(sqlite3_exec(handle, script, nil, nil, nil)) }

  package func run(_ sql: String, _ values: Value...) throws { _ = try rows(sql, values) { _ in } }

  package func rows<Item>(_ sql: String, _ values: Value..., item: (Row) throws -> Item) throws -> [Item] {
    try rows(sql, values, item: item)
  }

  /// The packed values in a query's first column.
  package func records<Record: Packable>(_ sql: String, _ values: Value...) throws -> [Record] {
    try rows(sql, values) { try $0.record(0) }
  }

  package func firstRecord<Record: Packable>(_ sql: String, _ values: Value...) throws -> Record? {
    try rows(sql, values) { try $0.record(0) as Record }.first
  }

  var lastRowID: Int { Int(sqlite3_last_insert_rowid(handle)) }

  /// Everything in `body` happens, or nothing does; and it reads one unchanging state.
  package func transaction<Result>(writing: Bool = true, _ body: () throws -> Result) throws -> Result {
    guard sqlite3_get_autocommit(handle) != 0 else { return try body() }
    try run(writing ? "BEGIN IMMEDIATE" : "BEGIN")
    do {
      let result = try body()
      try run("COMMIT")
      return result
    } catch {
      try? run("ROLLBACK")
      throw error
    }
  }

  package func rows<Item>(_ sql: String, _ values: [Value], item: (Row) throws -> Item) throws -> [Item] {
    try withStatement(sql) { try rows(of: $0, values, item: item) }
  }

  /// Runs one statement for each row.
  func run(_ sql: String, forEach batch: RowBatch) throws {
    try withStatement(sql) { statement in
      try batch.bindEachRow(to: statement) { binding in
        try check(binding)
        defer { sqlite3_reset(statement) }
        if case let code = sqlite3_step(statement), code != SQLITE_DONE { try check(code) }
      }
    }
  }

  private func withStatement<Result>(_ sql: String, _ body: (OpaquePointer?) throws -> Result) throws -> Result {
    // A row's `item` may ask the same question.
    let statement = try statements[sql].flatMap { $0.isRunning ? nil : $0 } ?? prepared(sql)
    statement.isRunning = true
    defer { statement.isRunning = false }
    return try body(statement.handle)
  }

  private func prepared(_ sql: String) throws -> Statement {
    let statement = Statement()
    try check(sqlite3_prepare_v2(handle, sql, -1, &statement.handle, nil))
    statements[sql] = statement
    return statement
  }

  private func rows<Item>(of statement: OpaquePointer?, _ values: [Value], item: (Row) throws -> Item) throws -> [Item]
  {
    defer { sqlite3_reset(statement) }
    for index in values.indices { try bind(values[index], to: statement, at: Int32(index + 1)) }
    var items: [Item] = []
    while case let code = sqlite3_step(statement), code != SQLITE_DONE {
      if code != SQLITE_ROW { try check(code) }
      items.append(try item(Row(statement: statement)))
    }
    return items
  }

  private func bind(_ value: Value, to statement: OpaquePointer?, at position: Int32) throws {
    switch value {
    case .null: sqlite3_bind_null(statement, position)
    case .int(let number): sqlite3_bind_int64(statement, position, Int64(number))
    case .real(let number): sqlite3_bind_double(statement, position, number)
    case .text(let text):
      _ = text.withCString {
        sqlite3_bind_text(statement, position, $0, Int32(text.utf8.count), bolt_sqlite_transient())
      }
    case .blob(let bytes):
      try check(sqlite3_bind_blob64(statement, position, bytes, UInt64(bytes.count), bolt_sqlite_transient()))
    }
  }

  /// Takes on all that another database holds, or stays as it is if that cannot be read.
  func copy(from source: Database) {
    let backup = sqlite3_backup_init(handle, "main", source.handle, "main")
    let allPages: Int32 = -1
    sqlite3_backup_step(backup, allPages)
    sqlite3_backup_finish(backup)
  }

  /// SQLite counts the changes to a file's tables. Noting that count lets a later change be told.
  func sealTables() throws { try execute("PRAGMA application_id = \(setting("schema_version") ?? 0)") }

  private var areTablesAsSealed: Bool { setting("schema_version").map { $0 == setting("application_id") } ?? false }

  private func setting(_ name: String) -> Int? {
    var statement: OpaquePointer?
    defer { sqlite3_finalize(statement) }
    guard sqlite3_prepare_v2(handle, "PRAGMA \(name)", -1, &statement, nil) == SQLITE_OK,
      sqlite3_step(statement) == SQLITE_ROW
    else { return nil }
    return Row(statement: statement).int(0)
  }

  private func check(_ code: Int32) throws {
    guard code != SQLITE_OK else { return }
    // SQLite's messages name tables and columns, never a bound value, which may be a key-box code.
    let message = String(cString: sqlite3_errmsg(handle))
    if !isInMemory, !Files.exists(path) { throw StaleCache() }
    let primaryCode = code & 0xFF
    switch primaryCode {
    case SQLITE_CORRUPT, SQLITE_NOTADB: throw StaleCache(isDamaged: true)
    case SQLITE_ERROR where !isInMemory && !areTablesAsSealed: throw StaleCache(isDamaged: true)
    case SQLITE_FULL, SQLITE_IOERR, SQLITE_CANTOPEN, SQLITE_READONLY, SQLITE_PERM, SQLITE_BUSY:
      throw UnusableCache(cause: message)
    default:
      throw BoltError(
        path, "the index refused a request: \(message)", "This is a fault in Bolt; report it with this message.")
    }
  }

  package enum Value {
    case null
    case int(Int)
    case real(Double)
    case text(String)
    case blob([UInt8])

    static func flag(_ isSet: Bool) -> Value { .int(isSet ? 1 : 0) }
    static func time(_ time: Timestamp) -> Value { .int(Int(time.seconds)) }
    static func record(_ record: some Packable) -> Value { .blob(record.packed) }
  }

  package struct Row {
    fileprivate let statement: OpaquePointer?

    func int(_ column: Int32) -> Int { Int(sqlite3_column_int64(statement, column)) }
    func real(_ column: Int32) -> Double { sqlite3_column_double(statement, column) }
    package func text(_ column: Int32) -> String { String(utf8: bytes(column)) }

    func record<Record: Packable>(_ column: Int32) throws -> Record {
      guard let record = Record(packed: blob(column)) else { throw StaleCache(isDamaged: true) }
      return record
    }

    func blob(_ column: Int32) -> [UInt8] { Array(bytes(column)) }

    private func bytes(_ column: Int32) -> UnsafeRawBufferPointer {
      let start = sqlite3_column_blob(statement, column)
      return UnsafeRawBufferPointer(start: start, count: Int(sqlite3_column_bytes(statement, column)))
    }
  }
}

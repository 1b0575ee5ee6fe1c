import BoltBase
import BoltMarks
import BoltPlaces
import BoltSystem

/// The log of marks as it was last replayed: its files, their entries, and the marks that those leave.
package struct MarkStore {
  /// A file of the log.
  package struct File {
    package let name: String
    let stamp: Int
    /// Whether anything in it counts.
    let wasTaken: Bool
    /// Why it may not be all there, or not as it was written.
    let trouble: FileError?

    package init(name: String, stamp: Int, wasTaken: Bool, trouble: FileError?) {
      self.name = name
      self.stamp = stamp
      self.wasTaken = wasTaken
      self.trouble = trouble
    }
  }

  /// Every index slows an import. So `mark_numbers` keeps former values too, and only narrows a search, and `mark_kinds`
  /// lets one index serve for the places of all kinds.
  static let schema = """
    CREATE TABLE mark_files(name TEXT PRIMARY KEY, stamp INT, taken INT, trouble BLOB, sound INT, key INT) WITHOUT ROWID;
    CREATE INDEX mark_files_in_trouble ON mark_files(sound) WHERE NOT sound;
    CREATE TABLE mark_listing(one INTEGER PRIMARY KEY, words INT, folder INT);
    CREATE TABLE mark_entries(mark TEXT, id TEXT, line BLOB, PRIMARY KEY(mark, id));
    CREATE TABLE mark_numbers(mark TEXT, field TEXT, value REAL, PRIMARY KEY(field, value, mark)) WITHOUT ROWID;
    CREATE TABLE mark_kinds(kind TEXT PRIMARY KEY) WITHOUT ROWID;
    CREATE TABLE marks(
      id TEXT PRIMARY KEY, kind TEXT, ref TEXT COLLATE NOCASE, lon REAL, lat REAL, status TEXT, updated INT, removed INT,
      conflicted INT, words TEXT, record BLOB, comments BLOB);
    CREATE INDEX marks_in_conflict ON marks(conflicted) WHERE conflicted;
    CREATE INDEX marks_by_kind ON marks(kind, lat, lon);
    CREATE INDEX marks_by_ref ON marks(ref);
    """

  /// Enough to tell that a name is ambiguous, and to say between what.
  private static let mostNamesakes = 9
  /// A shorter start of an id would match too much.
  private static let shortestIDPrefix = 4
  private static let mostAskedSingly = 5000

  let database: Database

  init(_ database: Database) { self.database = database }

  // MARK: Files and entries

  /// By name.
  func files(onlyInTrouble: Bool = false) throws -> [File] {
    let source = onlyInTrouble ? "mark_files INDEXED BY mark_files_in_trouble WHERE NOT sound" : "mark_files"
    return try database.rows("SELECT name, stamp, taken, trouble FROM \(source) ORDER BY name") {
      File(name: $0.text(0), stamp: $0.int(1), wasTaken: $0.int(2) == 1, trouble: try $0.record(3))
    }
  }

  /// Their names as `FolderEntry` keys.
  func fileKeys() throws -> Set<Int> { Set(try database.rows("SELECT key FROM mark_files") { $0.int(0) }) }

  package func hasFile(_ name: String) throws -> Bool {
    try !database.rows("SELECT 1 FROM mark_files WHERE name = ?", .text(name)) { $0.int(0) }.isEmpty
  }

  package func note(_ file: File) throws {
    try database.run(
      "REPLACE INTO mark_files VALUES (?, ?, ?, ?, ?, ?)", .text(file.name), .int(file.stamp), .flag(file.wasTaken),
      .record(file.trouble), .flag(file.trouble == nil), .int(FolderEntry.key(of: file.name)))
  }

  /// The stamps of the status words and of the folder when a long log was last listed. Nil for a short one.
  func longListing() throws -> (words: Int, folder: Int)? {
    try database.rows("SELECT words, folder FROM mark_listing") { ($0.int(0), $0.int(1)) }.first
  }

  package func noteLongListing(words: Int, folder: Int) throws {
    try database.run("REPLACE INTO mark_listing VALUES (1, ?, ?)", .int(words), .int(folder))
  }

  func forgetFilesNotTaken() throws { try database.run("DELETE FROM mark_files WHERE NOT taken") }

  func forgetAll() throws {
    for table in ["marks", "mark_entries", "mark_numbers", "mark_kinds", "mark_files", "mark_listing"] {
      try database.run("DELETE FROM \(table)")
    }
  }

  /// Entries as their table holds them.
  struct EntryRows: Sendable {
    fileprivate var rows = Database.RowBatch()

    /// `line` is the entry as the log has it.
    mutating func append(_ entry: MarkEntry, line: [UInt8]) {
      rows.append(.text(entry.mark), .text(entry.id), .blob(line))
    }
  }

  func add(_ entries: EntryRows, replacing: Bool) throws {
    let sql = "INSERT OR \(replacing ? "REPLACE" : "IGNORE") INTO mark_entries VALUES (?, ?, ?)"
    try database.run(sql, forEach: entries.rows)
  }

  func has(_ entry: MarkEntry) throws -> Bool {
    let sql = "SELECT 1 FROM mark_entries WHERE mark = ? AND id = ?"
    return try !database.rows(sql, .text(entry.mark), .text(entry.id)) { $0.int(0) }.isEmpty
  }

  package func changeIDs(startingWith start: String) throws -> [String] {
    try database.rows("SELECT id FROM mark_entries WHERE instr(id, ?) = 1 ORDER BY id", .text(start)) { $0.text(0) }
  }

  package func lines(of mark: String) throws -> [[UInt8]] {
    try database.rows("SELECT line FROM mark_entries WHERE mark = ?", .text(mark)) { $0.blob(0) }
  }

  // MARK: Marks

  /// Marks as their tables hold them.
  struct MarkRows: Sendable {
    fileprivate var marks = Database.RowBatch(), numbers = Database.RowBatch()
    fileprivate var kinds: [String] = []

    /// `comments` are the newest first.
    mutating func append(_ mark: Mark, comments: [MarkComment] = []) {
      let ground = mark.place.ground
      var texts = [mark.text, mark.ref, mark.place.address].compactMap { $0 }
      texts += mark.fields.lazy.map(\.value)
      texts += comments.lazy.map(\.text)
      for record in mark.records { texts += record.answers.map(\.value) }
      marks.append(
        .text(mark.id), .text(mark.kind), mark.ref.map { .text($0) } ?? .null, ground.map { .real($0.lon) } ?? .null,
        ground.map { .real($0.lat) } ?? .null, .text(mark.status ?? ""), .time(mark.updated), .flag(mark.isRemoved),
        .flag(mark.hasConflict), .text(texts.map(\.folded).joined(separator: "\n")), .record(mark), .record(comments))
      for field in mark.fields {
        if let number = MarkWords.number(in: field.value) {
          numbers.append(.text(mark.id), .text(field.name), .real(number))
        }
      }
      if !kinds.contains(mark.kind) { kinds.append(mark.kind) }
    }
  }

  func store(_ rows: MarkRows) throws {
    try database.run("REPLACE INTO marks VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", forEach: rows.marks)
    try database.run("INSERT OR IGNORE INTO mark_numbers VALUES (?, ?, ?)", forEach: rows.numbers)
    for kind in rows.kinds { try database.run("INSERT OR IGNORE INTO mark_kinds VALUES (?)", .text(kind)) }
  }

  package func mark(_ id: String) throws -> Mark? { try marks(where: "id = ?", [.text(id)]).first }

  /// Tells which of about so many ids may be marks. For many, one pass over all is quicker than asking after each.
  func mayHave(oneOf count: Int) throws -> (String) -> Bool {
    guard count > Self.mostAskedSingly else { return { _ in true } }
    return Set(try database.rows("SELECT id FROM marks") { $0.text(0) }).contains
  }

  package func comments(on id: String) throws -> [MarkComment] {
    try database.rows("SELECT comments FROM marks WHERE id = ?", .text(id)) { row -> [MarkComment] in try row.record(0)
    }.first ?? []
  }

  /// In any letter case.
  package func marks(withRef ref: String) throws -> [Mark] {
    try marks(where: "ref = ? COLLATE NOCASE LIMIT \(Self.mostNamesakes)", [.text(ref)])
  }

  package func marks(withIDStarting start: String) throws -> [Mark] {
    guard start.count >= Self.shortestIDPrefix else { return [] }
    let ids = KeyMatch(start.lowercased(), isPrefix: true)
    return try marks(where: "id BETWEEN ? AND ? LIMIT \(Self.mostNamesakes)", [.text(ids.text), .text(ids.last)])
  }

  func conflictedMarks() throws -> [Mark] { try marks(where: "conflicted ORDER BY id", []) }

  /// Removed ones too.
  package func allMarks(ofKind kind: String) throws -> [Mark] {
    try marks(where: "kind = ? ORDER BY id", [.text(kind)])
  }

  /// In no order. `most` may cut the list to the last changed, where the columns can tell which those are.
  package func marks(matching filter: MarkFilter, in scope: MarkScope = .everywhere, most: Int = .max) throws -> [Mark]
  {
    let (tests, values) = Self.conditions(of: filter)
    let columnsTellAll = filter.fields.isEmpty && !filter.onlyAvailable
    let ofAnyKind = filter.kinds.isEmpty ? " AND kind IN mark_kinds" : ""
    var found: [Mark]
    if case .everywhere = scope {
      let cut = most < .max && columnsTellAll ? " ORDER BY updated DESC, ref COLLATE BINARY, id LIMIT \(most)" : ""
      found = try marks(where: tests + cut, values)
    } else {
      found = try marks(where: tests + ofAnyKind + " AND lat IS NULL", values)
    }
    if case .area(let area) = scope {
      let bounds = [area.y0, area.y1, area.x0, area.x1].map(Database.Value.real)
      found += try marks(where: tests + ofAnyKind + " AND lat BETWEEN ? AND ? AND lon BETWEEN ? AND ?", values + bounds)
    }
    guard !columnsTellAll else { return found }
    let now = Timestamp.now
    return found.filter { mark in
      (!filter.onlyAvailable || mark.isAvailable(at: now)) && filter.fields.allSatisfy { $0.holds(for: mark) }
    }
  }

  /// As much of a filter as the columns can test.
  private static func conditions(of filter: MarkFilter) -> (sql: String, values: [Database.Value]) {
    var tests: [String] = []
    var values: [Database.Value] = []
    func require(_ test: String, _ more: [Database.Value]) {
      tests.append(test)
      values += more
    }
    require("removed = ?", [.flag(filter.showsRemoved)])
    if !filter.kinds.isEmpty {
      require("kind IN (\(filter.kinds.map { _ in "?" }.joined(separator: ", ")))", filter.kinds.map { .text($0) })
    }
    if let status = filter.status { require("status = ?", [.text(MarkWords.status(status))]) }
    if let since = filter.since { require("updated >= ?", [.time(since)]) }
    if let until = filter.until { require("updated <= ?", [.time(until)]) }
    if let text = filter.text { require("instr(words, ?)", [.text(text.folded)]) }
    for test in filter.fields where test.relation != .differs {
      if let number = test.number, test.relation != .contains {
        let passing = "SELECT mark FROM mark_numbers WHERE field = ? AND value \(test.relation.rawValue) ?"
        require("id IN (\(passing))", [.text(test.name), .real(number)])
      } else {
        require("instr(words, ?)", [.text(test.value)])
      }
    }
    return (tests.joined(separator: " AND "), values)
  }

  private func marks(where condition: String, _ values: [Database.Value]) throws -> [Mark] {
    try database.rows("SELECT record FROM marks WHERE " + condition, values) { row in
      var mark: Mark = try row.record(0)
      mark.readExpiry()
      return mark
    }
  }
}

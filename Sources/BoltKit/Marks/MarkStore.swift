import BoltCore
import BoltIndex
import BoltSystem

/// The log in Marks/, and its replay in the cache. The log is the only truth, and is only ever added to.
struct MarkStore {
  private let folder: String, database: Database

  /// Brings the cache up to date, reading only files it has not seen.
  init(folder: String, cache: Cache) throws {
    (self.folder, database) = (folder, cache.database)
    func present() throws -> [String: Int] {
      let names = Files.isFolder(folder) ? try Files.names(in: folder) : []
      let logs = names.filter { $0.fileExtension == MarkFile.fileExtension && !$0.hasPrefix(".") }
      return Dictionary(logs.map { ($0, FileStatus(folder / $0)?.stamp ?? 0) }) { first, _ in first }
    }
    func known() throws -> [(name: String, stamp: Int, wasRead: Bool)] {
      try database.rows("SELECT name, stamp, taken FROM mark_files") { ($0.text(0), $0.int(1), $0.int(2) == 1) }
    }
    guard case (let stamps, let seen) = try (present(), known()),
      seen.count != stamps.count || seen.contains(where: { stamps[$0.name] != $0.stamp })
    else { return }
    try database.transaction {
      // Listed again under the lock, or a file that another process has just added would count as gone.
      let stamps = try present()
      var seen = try known()
      if seen.contains(where: { $0.wasRead && stamps[$0.name] != $0.stamp }) {
        for table in ["marks", "mark_entries", "mark_numbers", "mark_files"] {
          try database.run("DELETE FROM \(table)")
        }
        seen = []
      }
      try database.run("DELETE FROM mark_files WHERE NOT taken")
      let read = Set(seen.filter(\.wasRead).map(\.name))
      try take(stamps.keys.filter { !read.contains($0) }.sorted().map { ($0, stamps[$0] ?? 0) })
    }
  }

  /// Files that are not as they were written, or cannot be read, by path within the binder.
  func problems() throws -> [BoltError] {
    try database.rows("SELECT name, problem, remedy FROM mark_files WHERE problem != '' ORDER BY name") {
      BoltError(Listing.marksFolder / $0.text(0), $0.text(1), $0.text(2))
    }
  }

  func mark(_ id: String) throws -> Mark? {
    try database.firstRecord("SELECT record FROM marks WHERE id = ?", .text(id))
  }

  /// By the start of an id, or by a ref.
  func marks(named name: String) throws -> [Mark] {
    let byRef: [Mark] = try database.records(
      "SELECT record FROM marks WHERE ref = ?1 COLLATE NOCASE LIMIT 9", .text(name))
    return !byRef.isEmpty || name.count < 4
      ? byRef
      : try database.records(
        "SELECT record FROM marks WHERE id BETWEEN ? AND ? LIMIT 9", .text(name.lowercased()),
        .text(name.lowercased() + "~"))
  }

  /// Oldest first.
  func history(of id: String) throws -> [MarkEntry] {
    try (database.records("SELECT record FROM mark_entries WHERE mark = ?", .text(id)) as [MarkEntry]).sorted {
      $0.precedes($1)
    }
  }

  /// Those without a place on the ground.
  func sheetBound() throws -> [Mark] {
    try database.records("SELECT record FROM marks WHERE lat IS NULL AND NOT removed")
  }

  /// `most` may cut the list to the newest, where the cache can tell which those are.
  func marks(matching filter: MarkFilter, most: Int = .max) throws -> [Mark] {
    var tests = ["removed = ?"]
    var values: [Database.Value] = [.int(filter.showsRemoved ? 1 : 0)]
    func require(_ test: String, _ more: Database.Value...) {
      tests.append(test)
      values += more
    }
    if !filter.kinds.isEmpty {
      tests.append("kind IN (\(filter.kinds.map { _ in "?" }.joined(separator: ", ")))")
      values += filter.kinds.map { .text($0) }
    }
    if let status = filter.status { require("status = ?", .text(Mark.statusName(status))) }
    if let since = filter.since { require("updated >= ?", .int(since.seconds)) }
    if let until = filter.until { require("updated <= ?", .int(until.seconds)) }
    if let text = filter.text { require("instr(words, ?)", .text(text.folded)) }
    for test in filter.fields where test.relation != "!=" {
      if let number = Double(decimal: test.value), test.relation != "~" {
        require(
          "id IN (SELECT mark FROM mark_numbers WHERE field = ? AND value \(test.relation) ?)", .text(test.name),
          .real(number))
      } else {
        require("instr(words, ?)", .text(test.value))
      }
    }
    let select = "SELECT record FROM marks WHERE " + tests.joined(separator: " AND ")
    let isExact = most < .max && filter.sheet == nil && filter.fields.isEmpty && !filter.onlyAvailable
    guard let area = filter.area else {
      return try database.rows(
        select + (isExact ? " ORDER BY updated DESC, ref COLLATE BINARY, id LIMIT \(most)" : ""), values
      ) { try $0.record(0) }.filter(filter.passes)
    }
    let bounds: [Database.Value] = [.real(area.y0), .real(area.y1), .real(area.x0), .real(area.x1)]
    return try database.rows(
      "\(select) AND lat BETWEEN ? AND ? AND lon BETWEEN ? AND ? UNION ALL \(select) AND lat IS NULL",
      values + bounds + values
    ) { try $0.record(0) }.filter(filter.passes)
  }

  /// Writes entries as one new file, each after all that its mark has. One that the log already holds is left out.
  func append(_ drafts: [MarkEntry]) throws {
    try database.transaction {
      var last: [String: Int] = [:]
      let entries = try drafts.filter { draft in
        try database.rows("SELECT 1 FROM mark_entries WHERE mark = ? AND id = ?", .text(draft.mark), .text(draft.id)) {
          _ in
        }.isEmpty
      }.map { draft in
        var entry = draft
        entry.sequence = try (last[draft.mark] ?? mark(draft.mark)?.sequence ?? 0) + 1
        last[draft.mark] = entry.sequence
        return entry
      }
      guard !entries.isEmpty else { return }
      let bytes = MarkFile.bytes(of: entries)
      let name = MarkFile.name(for: bytes, at: .now)
      guard entries.allSatisfy({ MarkEntry($0.json) != nil }) else {
        throw BoltError("the change", "its time or id could not be read back, so it was not written")
      }
      try Files.write(bytes, to: folder / name)
      try take([(name, FileStatus(folder / name)?.stamp ?? 0)])
    }
  }

  private func take(_ files: [(name: String, stamp: Int)]) throws {
    var touched = Set<String>()
    for (name, stamp) in files {
      let file = MarkFile(at: folder / name)
      // Where an entry stands in two files, the one that is as it was written counts.
      let onConflict = file.condition == .intact ? "REPLACE" : "IGNORE"
      for entry in file.entries {
        try database.run(
          "INSERT OR \(onConflict) INTO mark_entries VALUES (?, ?, ?)", .text(entry.mark), .text(entry.id),
          .record(entry))
        touched.insert(entry.mark)
      }
      try database.run(
        "REPLACE INTO mark_files VALUES (?, ?, ?, ?, ?)", .text(name), .int(stamp),
        .int(file.trouble == nil || !file.entries.isEmpty ? 1 : 0), .text(file.trouble?.cause ?? ""),
        .text(file.trouble?.remedy ?? ""))
    }
    for id in touched.sorted() {
      let history = try history(of: id)
      let mark = Mark(history: history)
      let ground = mark.place.ground
      let words = ([mark.text, mark.ref, mark.place.address] + mark.fields.map(\.value) + history.map(\.comment))
        .compactMap { $0?.folded }.joined(separator: "\n")
      try database.run(
        "REPLACE INTO marks VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", .text(id), .text(mark.kind),
        mark.ref.map { .text($0) } ?? .null, ground.map { .real($0.lon) } ?? .null,
        ground.map { .real($0.lat) } ?? .null, .text(mark.status ?? ""), .int(mark.updated.seconds),
        .int(mark.isRemoved ? 1 : 0), .text(words), .record(mark))
      try database.run("DELETE FROM mark_numbers WHERE mark = ?", .text(id))
      for field in mark.fields {
        if let number = Mark.number(in: field.value) {
          try database.run("REPLACE INTO mark_numbers VALUES (?, ?, ?)", .text(id), .text(field.name), .real(number))
        }
      }
    }
  }
}

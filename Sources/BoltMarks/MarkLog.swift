import BoltCore
import BoltModel
import BoltStore
import BoltSurvey
import BoltSystem

/// The log in Marks/, and its replay in the index. The log is the only truth, and is only ever added to.
package struct MarkLog {
  private let folder: String
  private let cache: Cache
  private let reporter: Reporter

  package init(folder: String, cache: Cache, reporter: Reporter) {
    self.folder = folder
    self.cache = cache
    self.reporter = reporter
  }

  package init(_ survey: Survey) {
    self.init(folder: survey.folder.marksFolder, cache: survey.cache, reporter: survey.reporter)
  }

  /// Runs `body` with the replay brought up to date, after a warning of each file that is not as it should be.
  func reading<Result>(_ body: (MarkStore) throws -> Result) throws -> Result {
    try readingQuietly { store in
      for problem in try store.problems() { reporter.onWarning("\(problem)") }
      return try body(store)
    }
  }

  private func readingQuietly<Result>(_ body: (MarkStore) throws -> Result) throws -> Result {
    try cache.use { database in
      let store = MarkStore(database)
      try catchUp(store)
      return try body(store)
    }
  }

  /// Files that are not as they were written, or cannot be read, by path within the binder.
  package func problems() throws -> [BoltError] { try readingQuietly { try $0.problems() } }

  /// The marks that have no place on the ground, and so depend on their sheets.
  package func sheetBoundMarks() throws -> [Mark] {
    try readingQuietly { try $0.marks(matching: MarkFilter(), in: .offTheGround) }
  }

  /// One mark, by its id, the start of that, or its ref.
  package func mark(named name: String) throws -> Mark {
    let found = try reading { store in try store.mark(name).map { [$0] } ?? store.marks(named: name) }
    guard let first = found.first else {
      throw BoltError(name, "there is no such mark", "`bolt mark list` shows their ids.")
    }
    guard found.count == 1 else {
      throw BoltError(name, "several marks answer to that", "Use one of \(found.map(\.id).listed(or: true)).")
    }
    return first
  }

  package func hasMark(_ id: String) throws -> Bool { try reading { try $0.mark(id) != nil } }

  /// Oldest first.
  package func history(of id: String) throws -> [MarkEntry] { try reading { try $0.history(of: id) } }

  /// All that are not removed, the last changed first.
  package func currentMarks() throws -> [Mark] {
    try reading { try $0.marks(matching: MarkFilter()) }.sorted { $0.isListed(before: $1) }
  }

  /// By mark, the newest first.
  package func comments(on marks: [Mark]) throws -> [String: [MarkComment]] {
    try reading { store in
      let pairs = try marks.filter { $0.commentCount > 0 }.map { mark in
        (mark.id, try store.history(of: mark.id).reversed().compactMap(MarkComment.init))
      }
      return Dictionary(pairs) { first, _ in first }
    }
  }

  /// Writes entries as one new file, each after all that its mark has. One that the log already holds is left out.
  /// Nothing is checked here: changes come by way of `MarkRecorder`.
  func append(_ drafts: [MarkEntry]) throws {
    try reading { store in
      try store.database.transaction {
        var latest: [String: Int] = [:]
        let entries = try drafts.filter { try !store.has($0) }.map { draft in
          var entry = draft
          entry.sequence = try (latest[draft.mark] ?? store.mark(draft.mark)?.sequence ?? 0) + 1
          latest[draft.mark] = entry.sequence
          return entry
        }
        guard !entries.isEmpty else { return }
        let bytes = try MarkFile.bytes(of: entries)
        let name = MarkFile.name(for: bytes)
        let file = MarkFile(bytes, named: name)
        guard file.condition == .intact else {
          throw BoltError("the change", "its time or id could not be read back, so it was not written")
        }
        try Files.write(bytes, to: folder / name)
        try replay(take(file, named: name, stamp: FileStatus(folder / name)?.stamp ?? 0, into: store), in: store)
      }
    }
  }

  // MARK: Replaying

  /// The stamp of each file, by name.
  private func listFiles() throws -> [String: Int] {
    let names = Files.isFolder(folder) ? try Files.names(in: folder) : []
    let logs = names.filter { $0.fileExtension == MarkFile.fileExtension && !$0.hasPrefix(".") }
    return Dictionary(logs.map { ($0, FileStatus(folder / $0)?.stamp ?? 0) }) { first, _ in first }
  }

  /// Reads only the files that it has not seen, unless one that it has seen is changed or gone.
  private func catchUp(_ store: MarkStore) throws {
    let present = try listFiles()
    let seen = try store.files()
    guard seen.count != present.count || seen.contains(where: { present[$0.name] != $0.stamp }) else { return }
    try store.database.transaction {
      // Listed again under the lock, or a file that another process has just added would count as gone.
      let stamps = try listFiles()
      if try store.files().contains(where: { $0.wasTaken && stamps[$0.name] != $0.stamp }) { try store.forgetAll() }
      try store.forgetFilesNotTaken()
      let taken = Set(try store.files().map(\.name))
      var touched = Set<String>()
      for (name, stamp) in stamps.sorted(by: { $0.key < $1.key }) where !taken.contains(name) {
        touched.formUnion(try take(MarkFile(at: folder / name), named: name, stamp: stamp, into: store))
      }
      try replay(touched, in: store)
    }
  }

  /// Returns the ids of the marks that the file has entries for.
  private func take(_ file: MarkFile, named name: String, stamp: Int, into store: MarkStore) throws -> Set<String> {
    // Where an entry stands in two files, the one that is as it was written counts.
    for (entry, line) in file.contents { try store.add(entry, line: line, replacing: file.condition == .intact) }
    let wasTaken = file.trouble == nil || !file.contents.isEmpty
    try store.note(MarkStore.File(name: name, stamp: stamp, wasTaken: wasTaken, trouble: file.trouble))
    return Set(file.contents.map(\.entry.mark))
  }

  private func replay(_ ids: Set<String>, in store: MarkStore) throws {
    for id in ids.sorted() {
      let history = try store.history(of: id)
      try store.store(Mark(history: history), comments: history.compactMap(\.comment))
    }
  }
}

extension MarkStore {
  /// Oldest first.
  func history(of id: String) throws -> [MarkEntry] {
    let entries = try lines(of: id).map { line in
      guard let entry = MarkEntry(line: line) else { throw StaleCache(isDamaged: true) }
      return entry
    }
    return entries.sorted { $0.precedes($1) }
  }

  fileprivate func problems() throws -> [BoltError] {
    try files().compactMap { $0.trouble?.about(Listing.marksFolder / $0.name) }
  }
}

import BoltBase
import BoltMarks
import BoltSystem

/// The log in Marks/, and its replay in the index. The log is the only truth, and is only ever added to.
package struct MarkLog {
  let positions: PositionFolder
  private let root: String
  private let replay: LogReplay
  private let cache: Cache
  private let reporter: Reporter
  private let legend: Legend

  package init(_ loader: EditionLoader) {
    positions = PositionFolder(loader)
    root = loader.folder.root
    cache = loader.cache
    reporter = loader.reporter
    legend = loader.folder.settings.legend
    replay = LogReplay(folder: loader.folder.marksFolder, legend: legend)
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
      try replay.catchUp(store)
      return try body(store)
    }
  }

  /// Notices a file of a long log that was changed in place, which other questions do not look for.
  package func checkEveryFile() throws { try cache.use { try replay.catchUpThoroughly(MarkStore($0)) } }

  /// Files that are not as they were written, or cannot be read, by path within the binder.
  package func problems() throws -> [BoltError] { try readingQuietly { try $0.problems() } }

  /// The marks that have no place on the ground, and so depend on their sheets.
  package func sheetBoundMarks() throws -> [Mark] {
    try readingQuietly { try $0.marks(matching: MarkFilter(), in: .offTheGround) }
  }

  /// Those that were changed in two places that had not seen each other.
  package func conflictedMarks() throws -> [Mark] { try readingQuietly { try $0.conflictedMarks() } }

  /// One mark, by its id, its owner's number, or the start of its id.
  package func mark(named name: String) throws -> Mark {
    let found = try reading { store in try store.mark(name).map { [$0] } ?? Self.marks(named: name, in: store) }
    guard let first = found.first else {
      throw BoltError(name, "there is no such mark", "`bolt mark list` shows their ids.")
    }
    guard found.count == 1 else {
      let choices = found.map { mark in mark.id + (AssetNumber.ofReleaseOne(mark).map { " (number \($0))" } ?? "") }
      throw BoltError(name, "several marks answer to that", "Use one of \(choices.listed(or: true)).")
    }
    return first
  }

  private static func marks(named name: String, in store: MarkStore) throws -> [Mark] {
    var mentioning = MarkFilter()
    mentioning.text = AssetNumber.key(of: name)
    let alike = try store.marks(matching: mentioning)
    // Release 1.0 may have taken a row number for the ref, and left the owner's number in a field.
    let inField = alike.filter { AssetNumber.ofReleaseOne($0).map { AssetNumber.key(of: $0) } == mentioning.text }
    let exact = try (store.marks(withRef: name) + inField).distinct(by: \.id)
    let current = exact.filter { !$0.isRemoved }
    guard exact.isEmpty else { return current.isEmpty ? exact : current }
    let butForZeros = alike.filter { $0.ref.map { AssetNumber.key(of: $0) } == mentioning.text }
    guard butForZeros.isEmpty else { return butForZeros }
    // Among thousands of ids, one starts like any hydrant's number.
    let mayBeNumber = name.count < 6 || (name.isDigits && name.count < 8)
    return try store.marks(withIDStarting: name).filter { !(mayBeNumber && $0.kind == MarkKind.hydrant) }
  }

  package func hasMark(_ id: String) throws -> Bool { try reading { try $0.mark(id) != nil } }

  /// Oldest first.
  package func history(of id: String) throws -> [MarkEntry] { try reading { try $0.history(of: id) } }

  /// Removed ones too.
  package func allMarks(ofKind kind: String) throws -> [Mark] { try readingQuietly { try $0.allMarks(ofKind: kind) } }

  /// Those that still hold.
  package func addressMarks() throws -> [Mark] {
    try allMarks(ofKind: MarkKind.address).filter { !$0.isRemoved && $0.isAvailable(at: .now) }
  }

  /// Removed ones too, and in any letter case.
  package func marks(withRef ref: String, ofKind kind: String) throws -> [Mark] {
    try readingQuietly { try $0.marks(withRef: ref) }.filter { $0.kind == kind }.sorted {
      !$0.isRemoved && $1.isRemoved
    }
  }

  package func changeIDs(startingWith start: String) throws -> [String] {
    try reading { try $0.changeIDs(startingWith: start) }
  }

  /// All that are not removed, the last changed first.
  package func currentMarks() throws -> [Mark] {
    try reading { try $0.marks(matching: MarkFilter()) }.inListOrder
  }

  /// By mark, the newest first.
  package func comments(on marks: [Mark]) throws -> [String: [MarkComment]] {
    try reading { store in
      let pairs = try marks.filter { $0.commentCount > 0 }.map { mark in
        (mark.id, try store.comments(on: mark.id))
      }
      return Dictionary(pairs) { first, _ in first }
    }
  }

  /// Writes entries as one new file, each after all that its mark has, and each mark's together. One that the log already holds is left out.
  /// Nothing is checked here: changes come by way of `MarkRecorder`.
  func append(_ drafts: [MarkEntry], at time: Timestamp = .now) throws {
    try Self.requireReadable(drafts)
    try reading { store in
      try store.database.transaction {
        let changes = try MarkDrafts.grouped(drafts, in: store)
        var lines: [MarkFile.Lines] = []
        try changes.inBatches { [legend] in
          MarkDrafts.Completed($0, of: drafts, legend: legend)
        } take: { completed in
          lines.append(completed.lines)
          try store.add(completed.entries, replacing: true)
          try store.store(completed.marks)
          try store.replay(completed.needingReplay, legend: legend)
        }
        // If the file cannot be written, the index takes all of this back.
        if !changes.isEmpty { try write(lines, at: time, noting: store) }
      }
    }
  }

  private func write(_ lines: [MarkFile.Lines], at time: Timestamp, noting store: MarkStore) throws {
    let bytes = try MarkFile.bytes(joining: lines)
    let name = MarkFile.name(for: bytes, at: time)
    try Files.write(bytes, to: replay.folder / name)
    MarkRelay.passOn([Listing.marksFolder / name], from: root)
    try store.note(MarkStore.File(name: name, stamp: replay.stamp(of: name), wasTaken: true, trouble: nil))
  }

  private static func requireReadable(_ entries: [MarkEntry]) throws {
    let haveIDs = entries.indices.allSatisfy { MarkEntry.isID(entries[$0].id) && MarkEntry.isID(entries[$0].mark) }
    let times = entries.indices.map { entries[$0].time }
    guard haveIDs, [times.min(), times.max()].compactMap({ $0 }).allSatisfy({ Timestamp($0.text) != nil }) else {
      throw BoltError("the change", "its time or id could not be read back, so it was not written")
    }
  }
}

import BoltBase
import BoltMarks
import BoltSystem

/// Brings the index up to date with the files in Marks/.
///
/// A short log has every file's status looked at each time. In a long one that would be most of a command's time, so
/// only new names, and files that are known to be damaged, are looked at unless `catchUpThoroughly` is asked for.
struct LogReplay {
  let folder: String
  private let legend: Legend
  private let stampOfWords: Int

  init(folder: String, legend: Legend) {
    self.folder = folder
    self.legend = legend
    var words = Fingerprint()
    for kind in legend.kinds where kind.statusWords.packed != StatusWords().packed {
      words.mix(kind.id + kind.statusWords.packed.hex)
    }
    stampOfWords = Int(truncatingIfNeeded: words.value)
  }

  /// What a file says depends on the status words too, so teaching one has every file read again.
  func stamp(of name: String) -> Int { (FileStatus(folder / name)?.stamp ?? 0) &+ stampOfWords }

  func catchUp(_ store: MarkStore) throws {
    guard let last = try store.longListing(), last.words == stampOfWords,
      try store.files(onlyInTrouble: true).allSatisfy({ $0.stamp == stamp(of: $0.name) })
    else { return try catchUpThoroughly(store) }
    // Taken before the listing, so that a file which comes meanwhile shows as a change.
    let folderStamp = Files.stamp(ofNamesIn: folder)
    guard folderStamp != last.folder else { return }
    var unseen = try store.fileKeys()
    let new = try logFiles { unseen.remove($0.key) != nil }
    guard unseen.isEmpty else { return try catchUpThoroughly(store) }
    guard !new.isEmpty || folderStamp != nil else { return }
    try store.database.transaction {
      try take(new.filter { try !store.hasFile($0) }.map { ($0, stamp(of: $0)) }, into: store)
      try store.noteLongListing(words: stampOfWords, folder: folderStamp ?? 0)
    }
  }

  /// Reads only the files that it has not seen, unless one that it has seen is changed or gone.
  func catchUpThoroughly(_ store: MarkStore) throws {
    let present = try stamps()
    let seen = try store.files()
    let hasChanged = seen.count != present.count || seen.contains { present[$0.name] != $0.stamp }
    guard try hasChanged || (present.count > BinderFolder.longLog && store.longListing() == nil) else { return }
    try store.database.transaction {
      // Listed again under the lock, or a file that another process has just added would count as gone.
      let stamps = try stamps()
      if try store.files().contains(where: { $0.wasTaken && stamps[$0.name] != $0.stamp }) { try store.forgetAll() }
      try store.forgetFilesNotTaken()
      let taken = Set(try store.files().map(\.name))
      try take(
        stamps.filter { !taken.contains($0.key) }.sorted { $0.key < $1.key }.map { ($0.key, $0.value) }, into: store)
      if stamps.count > BinderFolder.longLog { try store.noteLongListing(words: stampOfWords, folder: 0) }
    }
  }

  private func logFiles(skipping skips: (FolderEntry) -> Bool = { _ in false }) throws -> [String] {
    let names = Files.isFolder(folder) ? try Files.names(in: folder, skips: skips) : []
    return names.filter { $0.fileExtension == MarkFile.fileExtension && !$0.hasPrefix(".") }
  }

  /// By name.
  private func stamps() throws -> [String: Int] {
    Dictionary(try logFiles().map { ($0, stamp(of: $0)) }) { first, _ in first }
  }

  private func take(_ files: [(name: String, stamp: Int)], into store: MarkStore) throws {
    var touched = Set<String>()
    for (name, stamp) in files {
      let file = MarkFile(at: folder / name)
      var entries = MarkStore.EntryRows()
      for (entry, line) in file.contents { entries.append(entry, line: line) }
      // Where an entry stands in two files, the one that is as it was written counts.
      try store.add(entries, replacing: file.condition == .intact)
      let wasTaken = file.trouble == nil || !file.contents.isEmpty
      try store.note(MarkStore.File(name: name, stamp: stamp, wasTaken: wasTaken, trouble: file.trouble))
      touched.formUnion(file.contents.map(\.entry.mark))
    }
    try store.replay(touched.sorted(), legend: legend)
  }
}

extension MarkStore {
  /// Oldest first.
  func history(of id: String) throws -> [MarkEntry] { try Self.history(from: lines(of: id)) }

  private static func history(from lines: [[UInt8]]) throws -> [MarkEntry] {
    let entries = try lines.map { line in
      guard let entry = MarkEntry(line: line) else { throw StaleCache(isDamaged: true) }
      return entry
    }
    return entries.sorted { $0.precedes($1) }
  }

  /// Stores the marks that their entries add up to.
  func replay(_ ids: [String], legend: Legend) throws {
    try ids.map(lines).inBatches { batch in
      try batch.reduce(into: MarkRows()) { rows, lines in
        let history = try Self.history(from: lines)
        rows.append(Mark(history: history, legend: legend), comments: history.reversed().compactMap(MarkComment.init))
      }
    } take: {
      try store($0)
    }
  }

  func problems() throws -> [BoltError] {
    try files(onlyInTrouble: true).compactMap { $0.trouble?.about(Listing.marksFolder / $0.name) }
  }
}

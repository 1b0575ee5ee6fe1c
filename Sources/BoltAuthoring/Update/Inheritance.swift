import BoltBase
import BoltMarks
import BoltStore
import BoltSystem
import BoltTables

/// What a new edition takes from the last, apart from links: settings, placements, marks, other files and the remote.
struct Inheritance {
  /// The new export, opened with the settings that the new edition will have.
  private(set) var loader: EditionLoader
  private(set) var warnings: [String] = []
  private let last: EditionLoader
  /// The last edition's files that the export has no successor for.
  private var carried: [String] = []
  /// Nil unless both have a bolt.ini.
  private var mergedSettings: (name: String, text: String)?

  /// Without `carriesMarks`, those stay where they are.
  init(from last: EditionLoader, to export: EditionLoader, carriesMarks: Bool = true) throws {
    self.last = last
    loader = export
    try inheritSettings()
    if loader.placements.sheets.isEmpty, !last.placements.sheets.isEmpty {
      loader = try loader.reopened(placements: last.placements)
    }
    let own = try loader.folder.filesBesideSheets()
    let taken = Set(own.map(\.caseless))
    let outdated = tables.flatMap { outdatedFiles(of: $0.path, taken: taken) }
    carried = try last.folder.filesBesideSheets(withMarks: carriesMarks).filter {
      !taken.contains($0.caseless) && !outdated.contains($0)
    }
    warnings += tables.compactMap { warning(about: $0.path, holding: $0.content, exportedFiles: own) }
  }

  /// Those that the settings name within the binder.
  private var tables: [(path: String, content: String)] {
    let settings = loader.folder.settings
    return [(settings.addresses?.path, "address points"), (settings.centerlines?.path, "centerlines")].compactMap {
      path, content in path.flatMap(loader.folder.pathWithin).map { ($0, content) }
    }
  }

  private mutating func inheritSettings() throws {
    guard let before = try last.folder.settingsText() else { return }
    var text = before.text
    if let after = try loader.folder.settingsText() {
      let merge = try SettingsMerge(last: before.text, lastPath: before.path, new: after.text, newPath: after.path)
      text = merge.text
      mergedSettings = (after.path.fileName, merge.text)
      warnings = merge.notes
    }
    loader = try loader.reopened(with: Settings(text: text, path: loader.folder.root / Settings.fileName))
  }

  /// Half of last month's shapefile or geodatabase must not join this month's.
  private func outdatedFiles(of wanted: String, taken: Set<String>) -> [String] {
    let exportHasItsOwn = Files.exists(loader.folder.root / wanted) || taken.contains(wanted.caseless)
    guard exportHasItsOwn else { return [] }
    return last.folder.files(ofTable: wanted).filter {
      TableFile.companionExtensions.contains($0.fileExtension) || $0.hasPrefix(wanted + "/")
    }
  }

  private func warning(about wanted: String, holding content: String, exportedFiles: [String]) -> String? {
    guard !Files.exists(loader.folder.root / wanted) else { return nil }
    if let other = exportedFiles.first(where: { $0.caseless == wanted.caseless }) {
      return "\(other): bolt.ini calls the file of \(content) \(wanted), so it will not be found. Rename it."
    }
    guard let status = FileStatus(last.folder.root / wanted) else { return nil }
    let day = Timestamp(nanoseconds: status.modified).localDay
    return "\(wanted): the \(content) are the last edition's, of \(day), so they lack what has changed since. "
      + "Put the current file in the export under that name."
  }

  func write(to folder: String) throws {
    try last.folder.copy(carried, to: folder)
    if let mergedSettings { try Files.write(mergedSettings.text, to: folder / mergedSettings.name) }
    let entries = try entriesAddingSketches()
    guard !entries.isEmpty else { return }
    let bytes = try MarkFile.bytes(of: entries)
    try Files.write(bytes, to: folder / Listing.marksFolder / MarkFile.name(for: bytes))
  }

  /// Entries that let the marks of release 1.0 follow their maps through later edits, as newer marks do.
  /// They change nothing that a crew can, so they cannot undo an edit made elsewhere meanwhile.
  private func entriesAddingSketches() throws -> [MarkEntry] {
    guard !last.folder.isLoneFile else { return [] }
    let finder = DrawingFinder(try last.load(.sheets).series.mapPages)
    return try MarkLog(last).sheetBoundMarks().compactMap { mark in
      guard let place = finder.sketched(mark.place) else { return nil }
      var entry = MarkEntry(
        id: .randomID(), mark: mark.id, time: mark.updated, author: "bolt link", values: [.signature(place.signature)])
      entry.sequence = mark.sequence + 1
      entry.follows = mark.heads
      return entry
    }
  }
}

extension BinderFolder {
  /// Nil without a bolt.ini of its own.
  func settingsText() throws -> (path: String, text: String)? {
    guard !isLoneFile, let path = settingsPath else { return nil }
    return (path, try Settings.text(ofFile: path))
  }
}

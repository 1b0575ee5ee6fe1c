import BoltCore
import BoltMarks
import BoltModel
import BoltSurvey
import BoltSystem
import BoltTables

/// What a new edition takes from the last, apart from links: settings, marks, other files and the remote.
struct Inheritance {
  /// The new export, opened with the settings that the new edition will have.
  let survey: Survey
  private(set) var warnings: [String] = []
  private let last: Survey
  /// The last edition's files that the export has no successor for.
  private let carried: [String]
  /// Nil unless both have a bolt.ini.
  private var mergedSettings: (name: String, text: String)?

  init(from last: Survey, to export: Survey) throws {
    self.last = last
    func settingsFile(of survey: Survey) throws -> (path: String, text: String)? {
      try survey.folder.isLoneFile ? nil : survey.folder.settingsPath.map { ($0, String(utf8: try Files.readText($0))) }
    }
    let before = try settingsFile(of: last)
    var text = before?.text
    if let before, let after = try settingsFile(of: export) {
      let merge = try SettingsMerge(last: before.text, lastPath: before.path, new: after.text, newPath: after.path)
      text = merge.text
      mergedSettings = (after.path.fileName, merge.text)
      warnings = merge.notes
    }
    survey =
      try text.map { try export.reopened(with: Settings(text: $0, path: export.folder.root / Settings.fileName)) }
      ?? export

    let own = try survey.folder.filesBesideSheets()
    let taken = Set(own.map(\.caseless))
    let wanted = survey.folder.addressPath
    let hasOwnAddresses = wanted.map { Files.exists(export.folder.root / $0) || taken.contains($0.caseless) } ?? false
    // Half of last month's shapefile or geodatabase must not join this month's.
    let outdated = last.folder.addressFiles.filter {
      hasOwnAddresses && (Table.companionExtensions.contains($0.fileExtension) || $0.hasPrefix((wanted ?? "") + "/"))
    }
    carried = try last.folder.filesBesideSheets().filter { !taken.contains($0.caseless) && !outdated.contains($0) }
    guard let wanted, !Files.exists(export.folder.root / wanted) else { return }
    if let other = own.first(where: { $0.caseless == wanted.caseless }) {
      warnings.append("\(other): bolt.ini calls the address file \(wanted), so it will not be found. Rename it.")
    } else if let status = FileStatus(last.folder.root / wanted) {
      let day = Timestamp(nanoseconds: status.modified).localDay
      warnings.append(
        "\(wanted): the address points are the last edition's, of \(day), so they lack what has changed since. "
          + "Put the current file in the export under that name.")
    }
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
    let finder = DrawingFinder(try last.atlas().mapPages)
    return try MarkLog(last).sheetBoundMarks().compactMap { mark in
      guard let place = finder.sketched(mark.place) else { return nil }
      var entry = MarkEntry(
        id: .randomID(), mark: mark.id, time: mark.updated, author: "bolt link", values: [.signature(place.signature)])
      entry.sequence = mark.sequence + 1
      return entry
    }
  }
}

import BoltCore
import BoltSystem

/// What a new edition takes from the last, apart from links: settings, marks, other files and the remote.
struct Inheritance {
  /// The new export, opened with the settings that the new edition will have.
  let binder: Binder
  private(set) var warnings: [String] = []
  private let last: Binder
  /// The last edition's files that the export has no successor for.
  private let carried: [String]
  /// Nil unless both have a bolt.ini.
  private var mergedSettings: (name: String, text: String)?

  /// The endings of the files that belong to a shapefile or a GeoPackage.
  private static let companions = ["shx", "dbf", "prj", "cpg", "sbn", "sbx", "qix", "gpkg-wal", "gpkg-shm"]

  init(from last: Binder, to export: Binder) throws {
    self.last = last
    func settingsFile(of binder: Binder) throws -> (path: String, text: String)? {
      try binder.isLoneFile ? nil : Settings.file(in: binder.root).map { ($0, String(utf8: try Files.readText($0))) }
    }
    let before = try settingsFile(of: last)
    var text = before?.text
    if let before, let after = try settingsFile(of: export) {
      let merge = try SettingsMerge(last: before.text, lastPath: before.path, new: after.text, newPath: after.path)
      text = merge.text
      mergedSettings = (after.path.fileName, merge.text)
      warnings = merge.notes
    }
    binder =
      try text.map { try export.reopened(with: Settings(text: $0, path: export.root / Settings.fileName)) } ?? export

    let own = try binder.filesBesideSheets()
    let taken = Set(own.map(\.caseless))
    let wanted = binder.addressPath
    let hasOwnAddresses = wanted.map { Files.exists(export.root / $0) || taken.contains($0.caseless) } ?? false
    // Half of last month's shapefile or geodatabase must not join this month's.
    let outdated = last.addressFiles.filter {
      hasOwnAddresses && (Self.companions.contains($0.fileExtension) || $0.hasPrefix((wanted ?? "") + "/"))
    }
    carried = try last.filesBesideSheets().filter { !taken.contains($0.caseless) && !outdated.contains($0) }
    guard let wanted, !Files.exists(export.root / wanted) else { return }
    if let other = own.first(where: { $0.caseless == wanted.caseless }) {
      warnings.append("\(other): bolt.ini calls the address file \(wanted), so it will not be found. Rename it.")
    } else if let status = FileStatus(last.root / wanted) {
      let day = Timestamp(seconds: status.modified / 1_000_000_000).local.prefix("2026-03-14".count)
      warnings.append(
        "\(wanted): the address points are the last edition's, of \(day), so they lack what has changed since. "
          + "Put the current file in the export under that name.")
    }
  }

  func write(to folder: String) throws {
    try last.copy(carried, to: folder)
    if let mergedSettings { try Files.write(mergedSettings.text, to: folder / mergedSettings.name) }
    let entries = try last.entriesAddingSketches()
    guard !entries.isEmpty else { return }
    let bytes = MarkFile.bytes(of: entries)
    try Files.write(bytes, to: folder / Listing.marksFolder / MarkFile.name(for: bytes, at: .now))
  }
}

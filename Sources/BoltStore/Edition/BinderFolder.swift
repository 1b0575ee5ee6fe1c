import BoltBase
import BoltJobs
import BoltLayout
import BoltSystem

/// Where a binder is, what its bolt.ini says, and which files it had when it was opened. It has read no PDF.
package struct BinderFolder {
  /// Where its settings come from.
  package enum SettingsSource {
    case own
    /// For a sync, which goes ahead without a bolt.ini that cannot be read, since it may bring a good one.
    case ownIfReadable
    case given(Settings)
  }

  /// As it was given; for one PDF, the folder that holds that.
  package let root: String
  package let isLoneFile: Bool
  package let settings: Settings
  package let listing: Listing
  let settingsSource: SettingsSource
  /// Its bolt.ini, in whatever letter case, as it was just before it was read.
  let settingsFile: FoundFile?
  /// As it was when the binder was opened.
  let placementsFile: FoundFile

  /// Only a book that Bolt has made has this file.
  package static let layoutFile = "layout.json"

  package static func isMade(_ root: String) -> Bool { Files.exists(root / layoutFile) }

  package init(path: String, settings source: SettingsSource = .own) throws {
    let advice = "Name the folder that holds the PDFs."
    guard let status = FileStatus(path) else { throw BoltError(path, "there is no such folder or file", advice) }
    guard status.isFolder || status.isFile else { throw BoltError(path, "it is neither a folder nor a PDF", advice) }
    let root = status.isFolder ? path : path.folder
    self.root = root
    isLoneFile = !status.isFolder
    settingsSource = source
    let settingsName = try Files.names(in: root).last { $0.lowercased() == Settings.fileName }
    settingsFile = settingsName.map { FoundFile($0, in: root) }
    placementsFile = FoundFile(Placements.fileName, in: root)
    func ownSettings() throws -> Settings { try settingsName.map { try Settings(file: root / $0) } ?? Settings() }
    switch source {
    case .own: settings = try ownSettings()
    case .ownIfReadable: settings = (try? ownSettings()) ?? Settings()
    case .given(let given): settings = given
    }
    listing =
      isLoneFile
      ? Listing(pdfs: [FoundFile(path.fileName, in: root)]) : try Listing(root: root, limits: settings.limits)
  }

  package var title: String { settings.title ?? Self.title(ofFolder: root) }

  package static func title(ofFolder root: String) -> String {
    Files.resolved(root).parts("/").last { $0.lowercased() != "maps" } ?? "Map book"
  }

  /// The folder, or the one PDF.
  package var location: String { isLoneFile ? root / listing.sheets[0].path : root }
  package var marksFolder: String { root / Listing.marksFolder }
  package var rendersFolder: String { root / Listing.rendersFolder }
  package var settingsPath: String? { settingsFile.map { root / $0.path } }

  /// The same however its path is spelled.
  var identity: String { isLoneFile ? Files.resolved(root) / listing.sheets[0].path : Files.resolved(root) }

  package func path(of sheet: Sheet) -> String { root / sheet.file }

  package func source(_ file: Listing.File) -> SourceFile { SourceFile(root / file.path, status: file.status) }

  package func requireSheets() throws {
    guard listing.sheets.isEmpty else { return }
    throw BoltError(root, "it holds no PDFs", "Name the binder's folder last, or set BOLT_BINDER.")
  }

  /// Refuses a place for a new folder that is taken, or where it would become part of this binder.
  package func requireOutside(_ folder: String) throws {
    try Files.requireVacant(folder)
    guard !isLoneFile, Files.isInside(folder, root) else { return }
    throw BoltError(folder, "it lies inside the binder", "Name a new folder beside it.")
  }

  // MARK: The files beside the sheets

  /// A table that the settings name, by its path within the binder. Nil if it lies elsewhere.
  package func pathWithin(of table: String) -> String? {
    Self.path(of: table, within: root)
  }

  package static func path(of table: String, within root: String) -> String? {
    table.hasPrefix(root) ? String(table.dropFirst(root.count)).collapsed : nil
  }

  /// Those tables with all that should travel with them: the files of the same name, or those inside them.
  package var tableFiles: [String] { settings.tablePaths.compactMap(pathWithin).flatMap(files(ofTable:)).distinct }

  package func files(ofTable path: String) -> [String] {
    listing.otherFiles.filter { $0.withoutExtension == path.withoutExtension || $0.within(path) != nil }
  }

  /// The files that commands read: the sheets, the settings, the placements and the tables.
  package var inputFiles: [String] {
    let inside = listing.sheets.map(\.path) + [Settings.fileName, Placements.fileName] + tableFiles
    return inside.map { root / $0 } + settings.tablePaths
  }

  /// Those that hold the marks, the state of syncing and the trash.
  package var ownFolders: [String] { [marksFolder, root / Listing.privateFolder] }

  /// Settings, marks and whatever else lies among the sheets. Renders can be drawn again, and do not count.
  package func filesBesideSheets(withMarks: Bool = true) throws -> [String] {
    guard !isLoneFile else { return [] }
    let marks =
      withMarks && Files.isFolder(marksFolder) ? try Files.walk(marksFolder).map { Listing.marksFolder / $0.path } : []
    return (listing.otherFiles + marks).filter {
      FileStatus(root / $0) != nil && !["thumbs.db", "desktop.ini"].contains($0.fileName.lowercased())
    }
  }

  /// With their dates, which tell a later edition how old its addresses are.
  package func copy(_ paths: [String], to folder: String) throws {
    for path in paths { try Files.copyWithDate(root / path, to: folder / path) }
  }
}

extension Settings {
  package init(file: String) throws { try self.init(text: Self.text(ofFile: file), path: file) }

  package static func text(ofFile path: String) throws -> String {
    String(utf8: try Files.readText(path, mostMegabytes: 1))
  }
}

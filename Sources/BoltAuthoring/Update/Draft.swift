import BoltBase
import BoltLayout
import BoltStore
import BoltSystem
import BoltTables

package struct DraftOptions {
  package var importing = ImportOptions()
  package var placing = PlaceOptions()
  package var linking = LinkOptions()

  package init() {}
}

/// The next edition, made from an export in a folder of its own: imported, placed and linked. It holds no marks but
/// those that are new.
package struct Draft {
  /// Something in the export that keeps it from becoming an edition at all.
  package struct Fault: Error { package let error: BoltError }

  /// What is wrong with the export, though the rest could be made.
  package private(set) var errors: [String] = []
  package private(set) var warnings: [String] = []
  package let folder: String
  private let export: EditionLoader, last: EditionLoader?
  /// Where the binder is or will be, which is what the paths in bolt.ini start from.
  private let home: String
  private let imported: String
  private var exportedSettings = ""
  private let open: (_ folder: String, BinderFolder.SettingsSource) throws -> EditionLoader

  /// `work` is an empty folder, and `open` opens one in it as a binder.
  package init(
    of export: EditionLoader, after last: EditionLoader?, for home: String, in work: String, options: DraftOptions,
    onStep: (String) -> Void, open: @escaping (String, BinderFolder.SettingsSource) throws -> EditionLoader
  ) throws {
    self.export = export
    self.last = last
    self.home = home
    self.open = open
    imported = work / "imported"
    folder = work / "linked"
    onStep("Importing")
    if let last { try export.copyReadSheets(from: last) }
    try importExport(options.importing)
    try inherit()
    if try needsPlacing(options.placing) {
      onStep("Placing")
      try place(options.placing)
    }
    try drawOverviewIfLacking()
    onStep("Linking")
    try link(options.linking)
    errors = errors.map(asTheUserKnowsIt)
    warnings = warnings.map(asTheUserKnowsIt).distinct
  }

  /// Its settings, with the tables outside the binder where they really are.
  package var settings: BinderFolder.SettingsSource { get throws { try settings(in: folder) } }

  /// With the reading that the last step has done.
  package func copyReadSheets(for loader: EditionLoader) throws {
    for source in [last, try reopened()].compactMap({ $0 }) { try loader.copyReadSheets(from: source) }
  }

  /// Names the export in place of the folders that are gone by the time anyone reads this.
  package func asTheUserKnowsIt(_ message: String) -> String {
    message.replacing(imported, with: export.folder.root).replacing(folder, with: export.folder.root)
  }

  private func settings(in root: String) throws -> BinderFolder.SettingsSource {
    .given(
      try BinderFolder(path: root).settings.movingTables { path in
        guard let relative = path.within(root), BinderFolder.path(of: path, within: root) == nil else { return path }
        return (Files.resolved(home) / relative).collapsed.map { "/" + $0 } ?? path
      })
  }

  private func reopened() throws -> EditionLoader { try open(imported, settings(in: imported)) }

  private func blamingExport<Result>(_ step: () throws -> Result) throws -> Result {
    do { return try step() } catch let error as BoltError {
      throw Fault(error: BoltError(asTheUserKnowsIt(error.subject), asTheUserKnowsIt(error.cause), error.remedy))
    }
  }

  // MARK: Importing

  private mutating func importExport(_ given: ImportOptions) throws {
    var options = given
    if options.overview == nil, options.namesFile == nil { options.overview = try successorOfOverview() }
    var plan = try blamingExport { try ImportPlan(export, options: options) }
    // A copy of a binder is an export too, and its overview would lack the sheets that were added.
    plan.dropDrawnOverview()
    try plan.write(to: imported)
    errors += plan.problems
    warnings += plan.notes
  }

  /// The file that --overview named the last time.
  private func successorOfOverview() throws -> String? {
    guard let old = try last?.load(.sheets).series, let overview = old.overview.map({ old.sheets[$0] }),
      let page = overview.firstPage,
      overview.file == ImportPlan.overviewFile, !overview.isDrawnOverview,
      !export.folder.isLoneFile || export.folder.location.fileExtension == "pdf",
      case let series = try export.load(.sheets).series, series.overview == nil || series.isLoneFile
    else { return nil }
    let alike = series.sheets.filter { $0.firstPage?.showsSameMap(as: page) == true }
    return alike.least { -($0.firstPage?.likeness(to: page) ?? 0) }?.file
  }

  // MARK: Inheriting

  private mutating func inherit() throws {
    try dropOutdatedSettings()
    let own = try blamingExport { try open(imported, .own) }
    try adoptAddressFile(in: own.folder)
    try own.copyReadSheets(from: export)
    guard let last else { return }
    let inheritance = try blamingExport { try Inheritance(from: last, to: own.reopened(), carriesMarks: false) }
    try inheritance.write(to: imported)
    warnings += inheritance.warnings
    try keepDocuments(of: last, besides: own.folder)
  }

  /// A bolt.ini stays in the export's folder from month to month, and must not undo what was set in the binder since.
  private mutating func dropOutdatedSettings() throws {
    guard let (path, text) = try blamingExport({ try open(imported, .own).folder.settingsText() }) else { return }
    exportedSettings = text
    guard let current = try last?.folder.settingsText()?.text,
      let before = try? Files.readUTF8(home / Listing.exportedSettingsFile),
      case let kept = try SettingsMerge.withoutOutdated(text, exportedBefore: before, last: current),
      kept.lines != text.lines
    else { return }
    try Files.write(kept, to: path)
  }

  /// For when the binder has become this edition.
  package func rememberExportedSettings() throws {
    try Files.write(exportedSettings, to: home / Listing.exportedSettingsFile)
  }

  /// An export's one table that is named like address points, and reads as such, is used without a line in bolt.ini.
  private mutating func adoptAddressFile(in own: BinderFolder) throws {
    guard own.settings.addresses == nil else { return }
    if let last, let named = last.folder.settings.addresses?.path {
      guard let within = last.folder.pathWithin(of: named), !Files.exists(imported / within) else { return }
    }
    let candidates = own.listing.otherFiles.map { $0.folder.fileExtension == "gdb" ? $0.folder : $0 }.distinct.filter {
      AddressFile.isSuggested(byName: $0.fileName) && !TableFile.companionExtensions.contains($0.fileExtension)
        && readsAsAddresses($0, limit: own.settings.limits.addressPoints)
    }
    guard candidates.count == 1 else {
      if !candidates.isEmpty {
        errors.append(
          "\(candidates.listed(or: true)) could be the address points. Name one as file under [addresses] in bolt.ini.")
      }
      return
    }
    let path = own.settingsPath ?? imported / Settings.fileName
    let text = try own.settingsPath.map { try Settings.text(ofFile: $0) + "\n" } ?? ""
    try Files.write(text + "[addresses]\nfile = \(candidates[0])\n", to: path)
    warnings.append("\(candidates[0]) is taken for the address points, and bolt.ini now names it.")
  }

  private func readsAsAddresses(_ name: String, limit: Int) -> Bool {
    func hasPoints(by map: MapEvidence) -> Bool {
      (try? AddressFile(path: imported / name).read(by: map, limit: limit))?.points.isEmpty == false
    }
    // The sheets take time to index, and are needed only for a table whose names do not tell.
    return hasPoints(by: MapEvidence()) || (try? export.load(.index).withMapEvidence(hasPoints)) == true
  }

  /// A manual that someone put into the binder is in no export.
  private mutating func keepDocuments(of last: EditionLoader, besides own: BinderFolder) throws {
    let exported = Set(own.listing.sheets.map(\.path.caseless))
    let kept = last.folder.listing.sheets.map(\.path).filter {
      $0.within(MapSeries.documentsFolder) != nil && !exported.contains($0.caseless)
    }
    guard !kept.isEmpty else { return }
    try last.folder.copy(kept, to: imported)
    warnings.append("\(kept.listed()): kept from the last edition, since the export has nothing of that name.")
  }

  // MARK: Placing and linking

  /// A book that has done without placements goes on so.
  private func needsPlacing(_ options: PlaceOptions) throws -> Bool {
    guard options.scales.isEmpty, options.points == nil else { return true }
    let loader = try reopened()
    if let last { try loader.copyReadSheets(from: last) }
    let series = try loader.load(.sheets).series
    let maps = series.sheets.indices.filter { series.kind(of: $0) != .document }.map { series.sheets[$0] }
    let unplacedCount = maps.count { $0.firstPage?.georeference == nil && $0.placement == nil }
    guard loader.placements.sheets.isEmpty else { return unplacedCount > 0 }
    return last?.folder.listing.sheets.isEmpty != false && unplacedCount * 2 > maps.count
  }

  private mutating func place(_ given: PlaceOptions) throws {
    let loader = try reopened()
    var options = given
    if options.scales.isEmpty {
      // A sheet that is drawn again is still at the scale that was given for it.
      let changed = Set(try loader.load(.sheets).series.sheets.filter(\.hasLostItsPlacement).map(\.name))
      options.scales = loader.placements.sheets.filter { changed.contains($0.sheet) }.compactMap { old in
        old.givenScale.map { (old.sheet, $0) }
      }
    }
    let plan = try blamingExport { try PlacePlan(loader, options: options) }
    try plan.write()
    warnings += plan.warnings + plan.problems + plan.unplaced.map { "\($0.sheets.listed(most: 20)): \($0.problem)." }
  }

  /// An overview that the last edition had, or that the settings or the sheets' own links tell of, is missing instead.
  private mutating func drawOverviewIfLacking() throws {
    let loader = try reopened()
    let series = try loader.load(.sheets).series
    let old = try last?.load(.sheets).series
    let hadItsOwn = old?.overview.map { old?.sheets[$0].isDrawnOverview == false } ?? false
    guard series.overview == nil, !hadItsOwn, loader.folder.settings.grid.overview == nil, series.hub == nil,
      series.sheets.indices.contains(where: { series.kind(of: $0).isDetailedMap })
    else { return }
    try DrawnOverview(of: loader).write(
      title: loader.folder.settings.title ?? BinderFolder.title(ofFolder: home), to: imported / ImportPlan.overviewFile)
    guard old?.overview == nil else { return }
    warnings.append(
      "The export has no overview, so one was drawn. If one of its sheets is that, name it with --overview.")
  }

  private mutating func link(_ given: LinkOptions) throws {
    var options = given
    options.lastEdition = last?.folder.listing.sheets.isEmpty == false ? last : nil
    options.hasInherited = true
    let plan = try blamingExport { try LinkPlan(reopened(), options: options) }
    try plan.write(to: folder) { _ in }
    warnings += plan.warnings
  }
}

import BoltAuthoring
import BoltBase
import BoltReports
import BoltStore
import BoltSync
import BoltSystem
import BoltTables

/// The whole routine from an export to the binder's next edition. All is made and checked in a hidden folder, and the
/// binder is touched only by the last step.
package struct Update {
  package struct Options {
    package var draft = DraftOptions()
    package var binder = Binder.Options()
    /// Takes the old editions and the reports. By default it lies beside the binder.
    package var archive: String?
    package var isDryRun = false
    /// Although much is missing, the export is an earlier edition's, or a private kind becomes public.
    package var force = false
    package var onStep: (String) -> Void = { _ in }

    package init() {}
  }

  /// What the next edition is made from.
  package enum Source {
    case export(Binder)
    case data(MakeOptions)
  }

  package private(set) var report = UpdateReport()
  package private(set) var reportFile: String?, reprintFile: String?, archivedFolder: String?
  /// Nil unless it was made from data.
  package private(set) var madeBook: MadeBook?
  private let source: Source
  private let reporter: Reporter
  /// Nil before the first edition.
  private let last: Binder?
  private let root: String
  private let options: Options
  /// What the paths of this update's files in the archive start with.
  private let stem: String

  private var lastWithSheets: Binder? { last?.sheetNames.isEmpty == false ? last : nil }

  /// Does all of it. What it returns says how that went.
  package static func run(from source: Source, into root: String, options: Options, reporter: Reporter) throws -> Update
  {
    var update = try Update(from: source, into: root, options: options, reporter: reporter)
    // The swap is made of renames, which need one file system.
    let beside = update.last == nil ? Files.resolved(root).folder : root / Listing.privateFolder
    defer { Files.removeIfEmpty(root / Listing.privateFolder) }
    try Scratch.withFolder(in: options.isDryRun ? Scratch.systemFolder : beside) { try update.run(in: $0) }
    return update
  }

  private init(from source: Source, into root: String, options: Options, reporter: Reporter) throws {
    (self.source, self.root, self.options, self.reporter) = (source, root, options, reporter)
    let archive = options.archive ?? UpdateFolders.archive(beside: root)
    let export: Binder? = if case .export(let export) = source { export } else { nil }
    try UpdateFolders.requireApart(export: export?.folder, root: root, archive: archive)
    last = try Files.exists(root) ? Binder(path: root, options: options.binder, reporter: reporter) : nil
    if let export { try UpdateFolders.requireRightOrder(export: export, last: last) }
    stem = UpdateFolders.vacantStem(in: archive)
  }

  private mutating func run(in work: String) throws {
    let filesBefore = try last?.editionFiles()
    var scratchOptions = options.binder
    scratchOptions.cacheFolder = work / "cache"
    func open(_ folder: String, _ settings: BinderFolder.SettingsSource, _ reporter: Reporter) throws -> Binder {
      try Binder(path: folder, options: scratchOptions, settings: settings, reporter: reporter)
    }
    var heard: [String] = []
    let listener = Reporter(onProgress: reporter.onProgress) { heard.append($0) }
    var draft: Draft?
    let next: Binder
    switch source {
    case .export(let export):
      do {
        let made = try Draft(
          of: export.loader, after: last?.loader, for: root, in: work, options: options.draft, onStep: options.onStep
        ) {
          try open($0, $1, listener).loader
        }
        next = try open(made.folder, made.settings, listener)
        try made.copyReadSheets(for: next.loader)
        draft = made
      } catch let fault as Draft.Fault {
        report.refusals = [fault.error.description]
        return try write("", titled: last?.folder.title ?? root, inspecting: nil)
      }
    case .data(let making):
      options.onStep("Making")
      listener.onTableRead = reporter.onTableRead
      try Files.makeFolder(work / "made")
      madeBook = try Binder.make(
        making, after: lastWithSheets, in: work / "made", options: options.binder, reporter: listener)
      listener.onTableRead = { _ in }
      heard += madeBook?.notes ?? []
      next = try open(work / "made", .own, listener)
      if let last { try next.loader.copyReadSheets(from: last.loader) }
    }
    func asTheUserKnowsIt(_ message: String) -> String {
      draft?.asTheUserKnowsIt(message) ?? message.replacing(next.folder.root, with: root)
    }
    report.refusals = draft?.errors ?? []
    try check(next)
    if report.refusals.isEmpty, !options.isDryRun { try render(next) }
    report.warnings = ((draft?.warnings ?? []) + (heard + next.settingsWarnings).map(asTheUserKnowsIt)).distinct
    report.refusals = report.refusals.map(asTheUserKnowsIt)
    if report.refusals.isEmpty {
      let hasNewMarks = madeBook?.hydrants.map { $0.added + $0.updated > 0 } ?? false
      report.outcome =
        try next.editionFiles() == filesBefore && !hasNewMarks ? .unchanged : options.isDryRun ? .dryRun : .updated
    }
    // The pictures of the old edition have to be drawn while it is there.
    let articles = try articles(about: next)
    let title = next.settings.title ?? last?.folder.title ?? root.fileName
    guard report.outcome == .updated else {
      // A run that was killed after its swap has left the pictures unfinished.
      if report.outcome == .unchanged, !options.isDryRun, let last, Files.exists(last.folder.rendersFolder) {
        _ = try last.render()
      }
      return try write(articles, titled: title, inspecting: report.outcome == .unchanged ? last : next)
    }
    do {
      // Before the swap, after which nothing would tell the pages to reprint.
      try writeReprint(of: next)
      try write(articles, titled: title, inspecting: nil)
      options.onStep("Swapping")
      try swap(in: next, filesBefore: filesBefore)
    } catch {
      for case let file? in [reprintFile, reportFile] { Files.remove(file) }
      throw error
    }
    try draft?.rememberExportedSettings()
    // The binder's own index is brought up to date far sooner than the draft's could be built.
    try write(articles, titled: title, inspecting: preparedForUse(borrowingFrom: next))
  }

  // MARK: Checking

  private mutating func check(_ next: Binder) throws {
    let series = try next.load(.sheets).series
    options.onStep("Validating")
    report.sheetCount = series.sheets.count
    report.findings = try next.validation(marksOf: last).findings.filter { $0.severity != .info }
    let errorCount = report.findings.count { $0.severity == .error }
    if errorCount > 0 { report.refusals.append("The edition would have \(errorCount.counted("error")).") }
    if let addresses = next.settings.addresses, FileStatus(addresses.path) != nil {
      options.onStep("Auditing")
      do { report.audit = try next.load([.wholeIndex, .addresses], addresses: addresses).audit() } catch let error
        as BoltError
      {
        report.refusals.append(error.description)
      }
    }
    guard let last = lastWithSheets else {
      report.added = next.sheetNames
      return
    }
    options.onStep("Comparing")
    let diff = try BinderDiff(old: last.loader, new: next.loader)
    report.diff = diff
    report.added = diff.added
    if !options.force {
      report.refusals += try losses(from: last, to: next, diff: diff).map { $0 + " If that is intended, use --force." }
    }
  }

  private func losses(from last: Binder, to next: Binder, diff: BinderDiff) throws -> [String] {
    let (old, new) = (try last.load(.sheets).series, try next.load(.sheets).series)
    var losses: [String] = []
    let missing = old.sheets(missingFrom: new)
    if EditionSize.areTooMany(missing: missing.count, of: old.sheets.count) {
      losses.append(
        "The export lacks the maps of \(missing.count) of the \(old.sheets.count) sheets: \(missing.listed(most: 20)).")
    }
    if !diff.tables.isEmpty {
      losses += try EditionSize(of: next.loader).tableLosses(since: EditionSize(of: last.loader)).map {
        "It has only \($0)."
      }
    }
    let state = SyncState(root: root)
    if new.drawingHash != old.drawingHash, state.knownDrawings.contains(new.drawingHash) {
      losses.append("The export is that of an earlier edition, so it would undo the changes since.")
    } else if !diff.tables.isEmpty {
      // A shapefile's companions often come back as they were.
      let tables = next.folder.tableFiles.filter { !TableFile.companionExtensions.contains($0.fileExtension) }
      let earlier = try next.loader.hashes(ofPaths: tables).filter { state.hasSuperseded($0.value) }.keys.sorted()
      losses += earlier.map { "\($0) is that of an earlier edition, so it would undo the changes since." }
    }
    let exposed = last.settings.legend.kinds.filter { $0.isPrivate && !next.settings.legend[$0.id].isPrivate }
    losses += exposed.map { "The export's bolt.ini would make the private kind \($0.id) public." }
    return losses
  }

  /// Only the sheets that differ, since the others have their pictures.
  private mutating func render(_ next: Binder) throws {
    let known = Set(try lastWithSheets?.load(.sheets).series.sheets.map { [$0.file, $0.hash] } ?? [])
    let changed = try next.load(.sheets).series.sheets.filter { !known.contains([$0.file, $0.hash]) }.map(\.name)
    guard !changed.isEmpty else { return }
    options.onStep("Rendering")
    report.refusals += try next.render(sheets: changed).compactMap(\.problem?.description)
  }

  // MARK: Writing

  private func articles(about next: Binder) throws -> Markup {
    let series = try next.load(.sheets).series
    return try report.articles(
      validation: ValidationReport(report.findings, series: series, cropper: next.cropper),
      changes: report.diff.flatMap { diff in
        last.map { DiffReport(diff, series: series, old: $0.cropper, new: next.cropper) }
      })
  }

  private mutating func write(_ articles: Markup, titled title: String, inspecting binder: Binder?) throws {
    // What keeps a table from being loaded is among the findings.
    let abilities = try? binder?.abilities(marksOf: last, named: root)
    report.abilities = abilities?.abilities ?? []
    try Files.write(
      report.html(binderTitle: title, abilities: abilities, articles: articles), to: stem + "-report.html")
    reportFile = stem + "-report.html"
  }

  private mutating func writeReprint(of next: Binder) throws {
    guard !report.reprint.isEmpty else { return }
    let reprint = try PendingFile(stem + "-reprint.pdf")
    _ = try next.writeBook(to: reprint, only: report.reprint)
    try reprint.commit(durably: true)
    reprintFile = stem + "-reprint.pdf"
  }

  private mutating func swap(in next: Binder, filesBefore: [String: String]?) throws {
    guard let last, let filesBefore else { return try Files.move(next.folder.root, to: Files.resolved(root)) }
    let lock = try SyncState.lock(root: root)
    defer { withExtendedLifetime(lock) {} }
    guard try Binder(path: root, options: options.binder).editionFiles() == filesBefore else {
      throw BoltError(
        root, "it changed while its next edition was being made, and was left as it is", "Run this again.")
    }
    if !last.sheetNames.isEmpty {
      try Files.createFolder(stem) { try last.folder.copy(Array(filesBefore.keys), to: $0) }
      archivedFolder = stem
      var state = Publisher(last.loader).stateOfSuccessor
      state.replacedDrawings = (state.replacedDrawings + [try last.load(.sheets).series.drawingHash]).distinct
      try state.save(root: root)
    }
    let filesAfter = try next.editionFiles()
    func has(_ files: [String: String], _ path: String) -> Bool {
      files.index(forKey: path).map { files[$0].key.isSpelled(as: path) } ?? false
    }
    let installs = try Files.walk(next.folder.root).map(\.path).filter { path in
      if path.within(Listing.marksFolder) != nil { return !Files.exists(root / path) }
      return !has(filesBefore, path) || filesBefore[path] != filesAfter[path]
    }
    try Installer(root: root).install(
      installs, from: next.folder.root, removing: filesBefore.keys.filter { !has(filesAfter, $0) }, isArchived: true)
  }

  /// So that neither a crew's first search nor the publish has to wait.
  private func preparedForUse(borrowingFrom next: Binder) throws -> Binder {
    let binder = try Binder(path: root, options: options.binder, reporter: Reporter(onProgress: reporter.onProgress))
    try binder.loader.copyReadSheets(from: next.loader)
    _ = try binder.load([.wholeIndex, .search])
    _ = try binder.render()
    return binder
  }
}

extension Binder {
  /// The hashes of all its files but marks and pictures, by path.
  fileprivate func editionFiles() throws -> [String: String] {
    try loader.hashes(ofPaths: folder.listing.sheets.map(\.path) + folder.filesBesideSheets(withMarks: false))
  }
}

import BoltBase
import BoltJobs
import BoltLayout
import BoltSearch
import BoltSystem

/// The way from a binder's files to an `Edition`, which `load` gives. Each PDF is read once, by a worker, and is from
/// then on known by its hash.
package final class EditionLoader {
  package let folder: BinderFolder
  package let workers: Workers
  package let reporter: Reporter
  package let cache: Cache
  /// Holds the caches of all binders.
  private let cacheRoot: String
  /// What the last load found the index to be, so that the next need not look again.
  var indexed: (unread: [UnreadSheet], cacheGeneration: Int, hasEveryScan: Bool)?
  /// Why tables could not be read, by their names and stamps, so that each is tried once.
  var tableFailures: [[String]: BoltError] = [:]
  private var loaded: (series: MapSeries, cacheGeneration: Int)?
  /// A crew still needs its maps when this file is spoiled.
  package private(set) lazy var placements: Placements = {
    do {
      return try folder.placements()
    } catch {
      placementsProblem = BoltError(wrapping: error)
      reporter.onWarning("\(BoltError(wrapping: error)) Going on without it.")
      return Placements()
    }
  }()
  /// Known once any sheet has been read.
  package private(set) var placementsProblem: BoltError?

  package init(_ folder: BinderFolder, cacheRoot: String, workers: Workers, reporter: Reporter) {
    var limited = workers
    limited.limits = folder.settings.limits
    self.folder = folder
    self.workers = limited
    self.reporter = reporter
    self.cacheRoot = cacheRoot
    cache = Cache(in: cacheRoot / String(SHA256.hex(of: folder.identity).prefix(24)), reporter: reporter)
  }

  /// The same binder as it is now. `settings` and `placements` take the place of its own.
  package func reopened(with settings: Settings? = nil, placements: Placements? = nil) throws -> EditionLoader {
    let now = try BinderFolder(path: folder.location, settings: settings.map { .given($0) } ?? folder.settingsSource)
    let loader = EditionLoader(now, cacheRoot: cacheRoot, workers: workers, reporter: reporter)
    if let placements { loader.placements = placements }
    return loader
  }

  /// Beside the cache: for what would go into the binder if that could be written, and for what must not.
  package var spareFolder: String { cache.path }

  // MARK: Hashes

  /// Nil where a file cannot be read.
  package func hashes(of files: [FoundFile]) throws -> [String?] {
    try cache.use { try HashStore($0).hashes(of: files, in: folder.root) }
  }

  /// By path within the binder, leaving out those that cannot be read.
  package func hashes(ofPaths paths: [String]) throws -> [String: String] {
    let hashes = try hashes(of: paths.map { FoundFile($0, in: folder.root) })
    return Dictionary(zip(paths, hashes)) { first, _ in first }.compactMapValues { $0 }
  }

  /// Each sheet's hash, or why it has none.
  package func hashes(of sheets: [Listing.File]) throws -> [Result<String, FileError>] {
    let limit = folder.settings.limits.pdfMegabytes
    func isTooLarge(_ file: Listing.File) -> Bool { Double(file.size) > Double(limit) * Double(Int.megabyte) }
    func trouble(with file: Listing.File) -> FileError {
      if isTooLarge(file) {
        return FileError("it is larger than the limit of \(limit) MB", Limits.remedy("pdf_megabytes"))
      }
      guard file.status == nil else { return FileError("it cannot be opened", "Check its permissions.") }
      return FileError("it is a link to a file that is not there, or its name is not UTF-8", "Replace or rename it.")
    }
    let hashes = try hashes(of: sheets.map { FoundFile($0.path, status: isTooLarge($0) ? nil : $0.status) })
    return zip(sheets, hashes).map { file, hash in hash.map { .success($0) } ?? .failure(trouble(with: file)) }
  }

  // MARK: Sheets

  /// The binder as a whole. Reads the PDFs that have not been read before.
  func series() throws -> MapSeries {
    if let loaded, loaded.cacheGeneration == cache.generation { return loaded.series }
    let sheets = try read(folder.listing.sheets)
    try cache.use { try SheetStore($0).forgetAll(except: Set(sheets.map(\.hash))) }
    let series = MapSeries(
      sheets: sheets, otherFiles: otherFiles(beside: sheets), settings: folder.settings.grid,
      cellScale: folder.settings.metersPerPoint,
      isLoneFile: folder.isLoneFile)
    loaded = (series, cache.generation)
    return series
  }

  /// Every link with what it opens. Of a sheet that has not been read before, only the links are read and known.
  package func links() throws -> (sheets: [Sheet], links: [ResolvedLink]) {
    let sheets = try sheets(folder.listing.sheets) { files in
      var known: [String: SheetInfo] = [:]
      try cache.use { for file in files { known[file.hash] = try SheetStore($0).info(of: file.hash) } }
      let unknown = files.filter { known[$0.hash] == nil }
      try workers.run(unknown.map { LinksJob(file: $0.source, mostPages: workers.limits.sheets) }) { index, result in
        do throws(FileError) { known[unknown[index].hash] = try result.get() } catch {
          known[unknown[index].hash] = SheetInfo(unreadable: error)
        }
      }
      return known
    }
    return (sheets, LinkResolver(sheets: sheets, otherFiles: otherFiles(beside: sheets)).resolveAll())
  }

  /// Spares reading again the files that another binder has read.
  package func copyReadSheets(from other: EditionLoader) throws {
    let hashes = try hashes(of: folder.listing.sheets).compactMap { try? $0.get() }
    try other.cache.use { theirs in try cache.use { try SheetStore($0).copy(hashes, from: SheetStore(theirs)) } }
  }

  /// The sheet that a user means, without reading any other.
  package func sheet(_ name: String) throws -> Sheet { try read([folder.listing.sheet(name)])[0] }

  /// These sheets with their info and placements, without reading any other.
  package func read(_ files: [Listing.File]) throws -> [Sheet] {
    placements.applied(to: try sheets(files, info: info))
  }

  private func sheets(_ files: [Listing.File], info: ([HashedFile]) throws -> [String: SheetInfo]) throws -> [Sheet] {
    let hashes = try hashes(of: files)
    let readable = zip(files, hashes).compactMap { file, hash in
      (try? hash.get()).map { HashedFile(hash: $0, source: folder.source(file), size: file.size) }
    }
    let info = try info(readable)
    return zip(files, hashes).map { file, hash in
      var sheet = Sheet(name: file.name, file: file.path)
      switch hash {
      case .success(let hash):
        sheet.hash = hash
        sheet.info = info[hash] ?? SheetInfo()
      case .failure(let trouble): sheet.info = SheetInfo(unreadable: trouble)
      }
      return sheet
    }
  }

  /// Reads the maps among them that are pictures, unless that was done before or they have more than `mostMegapixels`.
  /// Returns by hash why any is not read.
  @discardableResult package func recognizeScans(of sheets: [Sheet], mostMegapixels: Double = .infinity) throws
    -> [String: FileError]
  {
    try cache.use {
      try OCRRun(sheets, in: folder, database: $0, workers: workers, reporter: reporter).run(
        mostMegapixels: mostMegapixels)
    }
  }

  /// Info by hash, from the cache or else from workers. The files need not be the binder's.
  package func info(of files: [HashedFile]) throws -> [String: SheetInfo] {
    try cache.use { database in
      var known: [String: SheetInfo] = [:]
      func stillUnknown() throws -> [HashedFile] {
        try database.transaction(writing: false) {
          for file in files where known[file.hash] == nil {
            known[file.hash] = try SheetStore(database).info(of: file.hash)
          }
        }
        return files.filter { known[$0.hash] == nil }.distinct(by: \.hash)
      }
      guard try !stillUnknown().isEmpty else { return known }
      return try cache.exclusively {
        // Another process may have read some while this one waited.
        var run = ReadingRun(try stillUnknown(), into: database, workers: workers, reporter: reporter)
        return known.merging(try run.run()) { _, new in new }
      }
    }
  }

  /// For a lone PDF, the files that its links open. They are looked for, never read.
  private func otherFiles(beside sheets: [Sheet]) -> [String] {
    guard folder.isLoneFile else { return folder.listing.otherFiles }
    let paths = sheets[0].info.pages.flatMap(\.links).flatMap { $0.path(from: "")?.candidates ?? [] }
    return paths.filter { FileStatus(folder.root / $0)?.isFile == true }
  }
}

import BoltCore
import BoltIndex
import BoltModel
import BoltSystem

public typealias BoltError = BoltCore.BoltError
public typealias Certainty = BoltModel.Certainty
public typealias Finding = BoltModel.Finding
public typealias Hit = BoltModel.Hit
public typealias LonLat = BoltCore.LonLat
public typealias Rect = BoltCore.Rect
public typealias SearchResult = BoltModel.SearchResult
public typealias Severity = BoltModel.Severity

/// How far a long task has come. `done` and `total` weigh the work; `count` says it in words.
package struct Progress {
  package let task: String, done: Int, total: Int, count: String

  package init(_ task: String, done: Int, total: Int, count: String? = nil) {
    (self.task, self.done, self.total, self.count) = (task, done, total, count ?? "\(done)/\(total)")
  }
}

/// A map book: a folder of PDFs, or one PDF.
///
/// It lists the files as they were when it was made; make another to be sure of later changes. The index is shared, so
/// a search may already see them. Use it from one thread at a time.
public final class Binder {
  /// The folder, as it was given.
  package let root: String
  package let settings: Settings, listing: Listing
  package var workers = Workers()
  package var onProgress: (Progress) -> Void = { _ in }
  /// Hears of input that was passed over, such as a bad row.
  package var onWarning: (String) -> Void = { _ in }
  package let isLoneFile: Bool

  package let cacheFolder: String
  let isForSync: Bool
  private let identity: String
  private var openCache: Cache?, isUsingCache = false
  var loadedAtlas: Atlas?, unreadSheets: [UnreadSheet]?

  /// `cacheFolder` is where the index is kept: by default `$BOLT_CACHE`, or else the user's cache folder.
  public convenience init(path: String, cacheFolder: String? = nil) throws {
    try self.init(path: path, cacheFolder: cacheFolder, isForSync: false)
  }

  /// A sync goes ahead without a bolt.ini that cannot be read, since it may bring a good one.
  /// `settings` take the place of the folder's own.
  package init(path: String, cacheFolder: String?, isForSync: Bool, settings given: Settings? = nil) throws {
    self.isForSync = isForSync
    guard let status = FileStatus(path) else {
      throw BoltError(path, "there is no such folder or file", "Name the folder that holds the PDFs.")
    }
    guard status.isFolder || status.isFile else {
      throw BoltError(path, "it is neither a folder nor a PDF", "Name the folder that holds the PDFs.")
    }
    isLoneFile = !status.isFolder
    root = isLoneFile ? path.folder : path
    if !isLoneFile { try Installer(root: root).finishInterrupted() }
    if let given {
      settings = given
    } else {
      settings = try isForSync ? (try? Settings(folder: root)) ?? Settings() : Settings(folder: root)
    }
    listing = try Listing(root: root, only: isLoneFile ? path.fileName : nil, limits: settings.limits)
    identity = isLoneFile ? Files.resolved(root) / path.fileName : Files.resolved(path)
    self.cacheFolder = cacheFolder ?? Environment.cacheFolder
    workers.limits = settings.limits
  }

  /// The sheets' names, in natural order.
  public var sheetNames: [String] { listing.sheets.map(\.name) }

  package var title: String {
    let folders = Files.resolved(root).parts("/")
    return settings.title ?? folders.last { $0.lowercased() != "maps" } ?? "Map book"
  }

  /// The folder, or the one PDF.
  package var location: String { isLoneFile ? root / listing.sheets[0].path : root }

  /// For the index, for what would go into the binder if that could be written, and for what must not.
  package var spareFolder: String { cacheFolder / String(SHA256.hex(of: identity).prefix(24)) }

  package func path(of sheet: Sheet) -> String { root / sheet.file }

  package func requireSheets() throws {
    guard listing.sheets.isEmpty else { return }
    throw BoltError(root, "it holds no PDFs", "Name the binder's folder last, or set BOLT_BINDER.")
  }

  /// Runs `body` with the index. If that turns out to be damaged or gone, `body` runs again with a new one; and if
  /// its disk fails, with one in memory.
  func withCache<Result>(_ body: (Cache) throws -> Result) throws -> Result {
    // Only the outermost call starts over, or it would go on reading the index that an inner call gave up.
    if isUsingCache, let openCache { return try body(openCache) }
    isUsingCache = true
    defer { isUsingCache = false }
    var open = { [self] in try openCache ?? Cache(in: spareFolder) }
    var isRebuilt = false
    var isInMemory = false
    let rebuilding = "\(spareFolder): the index was damaged, and is made again."
    while true {
      do {
        let cache = try open()
        if cache !== openCache, cache.replacesDamaged { onWarning(rebuilding) }
        openCache = cache
        return try body(cache)
      } catch let stale as StaleCache where !isRebuilt {
        if stale.isDamaged { onWarning(rebuilding) }
        isRebuilt = true
        open = { [self, isInMemory] in try isInMemory ? Cache() : Cache(in: spareFolder, replacing: openCache) }
      } catch let unusable as UnusableCache where !isInMemory {
        onWarning(
          "\(spareFolder): the index cannot be stored (\(unusable.cause)), so each command reads the changes again. "
            + Self.cacheRemedy)
        isInMemory = true
        open = { [spareFolder] in try Cache(inMemoryFrom: spareFolder) }
      } catch is StaleCache {
        throw BoltError(spareFolder, "a new index was damaged or removed as soon as it was made", Self.cacheRemedy)
      } catch let unusable as UnusableCache {
        throw BoltError(spareFolder, "cannot use the index: \(unusable.cause)", Self.cacheRemedy)
      }
      loadedAtlas = nil
      unreadSheets = nil
    }
  }

  private static let cacheRemedy = "Free or check its disk, or set BOLT_CACHE to another folder."

  /// Each sheet's content hash, or why it has none.
  package func hashes(of files: [Listing.File]) throws -> [Result<String, Trouble>] {
    let limit = settings.limits.pdfMegabytes
    func isTooLarge(_ file: Listing.File) -> Bool { Double(file.status?.size ?? 0) > Double(limit) * 1_048_576 }
    let hashes = try withCache {
      try $0.hashes(of: files.map { ($0.path, isTooLarge($0) ? nil : $0.status) }, in: root)
    }
    return zip(files, hashes).map { file, hash in
      if let hash { return .success(hash) }
      if isTooLarge(file) {
        return .failure(Trouble("it is larger than the limit of \(limit) MB", Limits.remedy("pdf_megabytes")))
      }
      guard file.status != nil else {
        return .failure(
          Trouble("it is a link to a file that is not there, or its name is not UTF-8", "Replace or rename it."))
      }
      return .failure(Trouble("it cannot be opened", "Check its permissions."))
    }
  }

  func source(_ file: Listing.File) -> SourceFile { SourceFile(path: root / file.path, stamp: file.status?.stamp ?? 0) }
}

import BoltCore
import BoltKit
import BoltModel
import BoltRenderer
import BoltSystem
import Synchronization

/// The binder as the server's threads share it. It notices a new edition by itself.
final class Library: Sendable {
  /// Used under one lock, since a binder is for one thread at a time.
  private final class Desk: @unchecked Sendable {
    var binder: Binder, filesStamp: [Int], warnings: [String] = []
    var searchData: [UInt8]?, markData: (stamp: String, bytes: [UInt8])?

    init(_ binder: Binder, filesStamp: [Int]) { (self.binder, self.filesStamp) = (binder, filesStamp) }
  }

  let root: String
  private let path: String, cacheFolder: String, addresses: AddressFile?, workerCount: Int
  private let desk: Mutex<Desk>, latest: Mutex<(edition: Edition, checked: Double, problem: String?)>
  /// Pictures known to be whole: the file, and its stamp then.
  private let verified = Mutex<[String: (file: String, stamp: Int)]>([:])
  /// One for each worker process that may draw at once. A picture always takes the same one, so it is drawn once.
  private let easels: [Easel]

  private final class Easel: Sendable { let lock = Mutex(()) }

  init(_ binder: Binder, addresses: AddressFile?) throws {
    (root, path, cacheFolder, self.addresses, workerCount) = (
      binder.root, binder.location, binder.cacheFolder, addresses, binder.workers.count
    )
    easels = (0..<binder.workers.count).map { _ in Easel() }
    latest = Mutex((try Edition(binder, addresses: addresses), Clock.uptime, nil))
    binder.onProgress = { _ in }
    desk = Mutex(Desk(binder, filesStamp: Self.stamp(of: binder, addresses: addresses)))
  }

  private static func stamp(of binder: Binder, addresses: AddressFile?) -> [Int] {
    [binder.listing.stamp]
      + [binder.root / Settings.fileName, (addresses ?? binder.settings.addresses)?.path ?? ""].map {
        FileStatus($0)?.stamp ?? 0
      }
  }

  private func open() throws -> Binder {
    let binder = try Binder(path: path, cacheFolder: cacheFolder)
    binder.workers.count = workerCount
    return binder
  }

  /// Looks at the folder at most once a second. While one thread reads a new edition, the others go on with the last.
  var edition: Edition {
    let isDue = latest.withLock { latest in
      guard Clock.uptime - latest.checked > 1 else { return false }
      latest.checked = .infinity
      return true
    }
    if isDue {
      var problem: String?
      do { try refresh() } catch {
        problem = "The maps shown are the last that could be read. \(BoltError(wrapping: error))"
      }
      latest.withLock { ($0.checked, $0.problem) = (Clock.uptime, problem) }
    }
    return latest.withLock(\.edition)
  }

  private func refresh() throws {
    let binder = try open()
    let stamp = Self.stamp(of: binder, addresses: addresses)
    guard desk.withLock({ $0.filesStamp != stamp }) else { return }
    try binder.requireSheets()
    _ = try binder.atlas()
    let next = Desk(binder, filesStamp: stamp)
    try desk.withLock { desk in
      let edition = try Edition(next.binder, addresses: addresses)
      desk = next
      latest.withLock { $0.edition = edition }
    }
  }

  func withBinder<Result: Sendable>(_ body: (Binder) throws -> Result) throws -> Result {
    try desk.withLock { try body($0.binder) }
  }

  func search(_ query: String, sheet: String?, prefix: Bool, limit: Int) throws -> SearchResult {
    try withBinder { try $0.finder(sheet: sheet, prefix: prefix, limit: limit, addresses: addresses)(query) }
  }

  /// Nil if the edition asked for is no longer the current one.
  func searchData(edition id: String?) throws -> [UInt8]? {
    try desk.withLock { desk in
      let edition = latest.withLock(\.edition)
      guard id ?? edition.id == edition.id else { return nil }
      if desk.searchData == nil { desk.searchData = try desk.binder.searchData(for: edition, addresses: addresses) }
      return desk.searchData
    }
  }

  var marksStamp: String {
    var print = Fingerprint()
    let folder = root / Listing.marksFolder
    for name in (try? Files.names(in: folder)) ?? [] {
      print.mix(name)
      print.mix(FileStatus(folder / name)?.size ?? 0)
    }
    return String(print.value, radix: 16) + "-" + latest.withLock(\.edition.id)
  }

  func markData() throws -> (stamp: String, bytes: [UInt8]) {
    try desk.withLock { desk in
      let stamp = marksStamp
      if let known = desk.markData, known.stamp == stamp { return known }
      desk.warnings = []
      desk.binder.onWarning = { [unowned desk] in desk.warnings = (desk.warnings + [$0]).distinct }
      let data = (stamp: stamp, bytes: try desk.binder.markData(desk.binder.marks(), stamp: stamp).bytes)
      desk.markData = data
      return data
    }
  }

  var warnings: [String] {
    [latest.withLock(\.problem)].compactMap { $0 } + (desk.withLockIfAvailable(\.warnings) ?? [])
  }

  func sync() throws -> Transfers {
    defer { latest.withLock { if $0.checked.isFinite { $0.checked = 0 } } }
    return try open().sync(with: nil)
  }

  /// The file of a page's picture or of one of its tiles, drawn now if need be.
  func file(of picture: Edition.Picture, tile: String?) throws -> String {
    let path = tile.map { TilePyramid.folder(for: picture.path) / $0 } ?? picture.path
    let key = picture.hash + path
    func known() -> String? {
      verified.withLock { $0[key] }.flatMap { FileStatus($0.file)?.stamp == $0.stamp ? $0.file : nil }
    }
    if let file = known() { return file }
    var print = Fingerprint()
    print.mix(picture.path)
    return try easels[Int(print.value % UInt64(easels.count))].lock.withLock { _ in
      if let file = known() { return file }
      let file = try open().picture(at: path, sheet: picture.sheet, page: picture.page, isTile: tile != nil)
      guard PNG.claimedKey(of: file).flatMap(RenderKey.init)?.sourceHash == picture.hash else {
        throw HTTPResponse(409, "\(picture.sheet) has changed; a new edition is on its way.")
      }
      verified.withLock { $0[key] = (file, FileStatus(file)?.stamp ?? 0) }
      return file
    }
  }
}

extension Binder {
  /// A picture is drawn into Renders, so that a sync shares it; but not over one that someone drew at another size,
  /// nor where the binder is read-only.
  fileprivate func picture(at path: String, sheet: String, page: Int, isTile: Bool) throws -> String {
    let own = rendersFolder / path
    let style = RenderStyle(dpi: settings.dpi)
    let file = try listing.sheet(sheet)
    let hash = try hashes(of: [file])[0].get()
    let key = PNG.key(ofWhole: own).flatMap(RenderKey.init).flatMap {
      $0.sourceHash == hash && $0.page == page && !$0.isPartial ? $0 : nil
    }
    if let key, key.style.hasPrefix(style.name) { return own }
    let isShared = key == nil && !isLoneFile && Files.isWritable(Files.exists(rendersFolder) ? rendersFolder : root)
    let folder = isShared ? rendersFolder : spareFolder / Listing.rendersFolder
    if isTile,
      PNG.key(ofWhole: folder / path).flatMap(RenderKey.init)?.isCurrent(sourceHash: hash, style: style, page: page)
        == true
    {
      return folder / path
    }
    let results = isTile ? try drawTiles(of: [file], in: folder, style: style) : try render(to: folder, sheets: [sheet])
    if let problem = results.first(where: { $0.page == page })?.problem { throw problem }
    return folder / path
  }
}

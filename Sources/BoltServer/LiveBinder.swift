import BoltBase
import BoltKit
import BoltMarks
import BoltSearch
import BoltStore
import BoltSync
import BoltSystem
import BoltTables
import BoltViewModel
import Synchronization

/// The binder as the server's threads share it. It notices a new edition by itself.
final class LiveBinder: Sendable {
  /// An answer, with the stamp of what it was made from.
  struct Stamped: Sendable {
    let stamp: String
    let bytes: [UInt8]
  }

  /// The open binder with its last answers. Used under one lock, since a binder is for one thread at a time.
  private final class OpenBinder: @unchecked Sendable {
    let binder: Binder
    let stamp: Stamp
    var warnings: [String] = []
    var index: [UInt8]?
    var marks: Stamped?
    var packedMarks: PackedMarks?

    init(_ binder: Binder, stamp: Stamp) {
      self.binder = binder
      self.stamp = stamp
    }

    /// What is wrong with its files takes the place of the last warnings.
    func marksWithWarnings(telling watch: MarksWatch) throws -> MarkReader {
      let damaged = try binder.markLog.problems().map(\.subject)
      watch.damaged.withLock { $0 = damaged }
      warnings = []
      binder.loader.reporter.onWarning = { [unowned self] in warnings = (warnings + [$0]).distinct }
      return try binder.marks()
    }
  }

  private struct Latest {
    var edition: ViewerEdition
    /// When the folder is to be looked at again, and whether a thread is looking now.
    var nextLook = Clock.uptime + secondsBetweenLooks
    var isLooking = false
    /// Why a newer edition could not be read.
    var problem: String?
  }

  let root: String
  let spareFolder: String
  let pictures: Pictures
  let positions: LivePositions
  /// Gives a binder that no other thread has.
  let open: @Sendable () throws -> Binder
  private let addresses: AddressFile?
  private let served: ServedFolder
  private let watch: MarksWatch
  private let callRate = Mutex(RateLimit())
  private let opened: Mutex<OpenBinder>
  private let latest: Mutex<Latest>

  private static let secondsBetweenLooks = 1.0, secondsBetweenGlances = 0.1, longestWait = 2.0

  init(_ binder: Binder, options: Binder.Options, addresses: AddressFile?) throws {
    let location = binder.folder.location
    let stamp = binder.folder.editionStamp(addresses: addresses)
    root = binder.folder.root
    spareFolder = binder.loader.spareFolder
    positions = LivePositions(PositionFolder(binder.loader))
    watch = MarksWatch(root: root)
    self.addresses = addresses
    let served = try ServedFolder(binder)
    self.served = served
    open = {
      let binder = try Binder(path: location, options: options)
      try binder.folder.requireSheets()
      if !served.isInPlace { try served.follow(binder) }
      return binder
    }
    pictures = Pictures(drawingAtOnce: options.workerCount, open: open)
    latest = Mutex(Latest(edition: try ViewerEdition(binder, addresses: addresses)))
    binder.loader.reporter.onProgress = { _ in }
    opened = Mutex(OpenBinder(binder, stamp: stamp))
  }

  /// Looks at the folder if that is due. While one thread reads a new edition, the others go on with the last.
  func currentEdition() -> ViewerEdition {
    let isDue = latest.withLock { latest in
      guard !latest.isLooking, Clock.uptime >= latest.nextLook else { return false }
      latest.isLooking = true
      return true
    }
    if isDue {
      var problem: String?
      do { try refresh() } catch {
        problem = "The maps shown are the last that could be read. \(BoltError(wrapping: error))"
      }
      latest.withLock { latest in
        latest.isLooking = false
        latest.nextLook = Clock.uptime + Self.secondsBetweenLooks
        latest.problem = problem
      }
    }
    return latest.withLock(\.edition)
  }

  private func refresh() throws {
    let binder = try open()
    let stamp = binder.folder.editionStamp(addresses: addresses)
    guard opened.withLock({ $0.stamp != stamp }) else { return }
    // The slow part, before the lock is taken.
    let series = try binder.load(.sheets).series
    try binder.loader.recognizeScans(
      of: series.sheets.indices.filter { series.kind(of: $0).isDetailedMap }.map { series.sheets[$0] })
    try served.follow(binder)
    let next = OpenBinder(binder, stamp: stamp)
    try opened.withLock { opened in
      let edition = try ViewerEdition(next.binder, addresses: addresses)
      opened = next
      latest.withLock { $0.edition = edition }
    }
  }

  var warnings: [String] {
    [latest.withLock(\.problem)].compactMap { $0 } + (opened.withLockIfAvailable(\.warnings) ?? [])
  }

  func sync() throws -> Transfers {
    // The next request looks at the folder at once.
    defer { latest.withLock { $0.nextLook = Clock.uptime } }
    return try Syncer(open().loader).sync(with: nil)
  }

  // MARK: Searching

  func search(_ query: String, options: SearchOptions) throws -> SearchResult {
    try opened.withLock { try $0.binder.lookup(addresses: addresses).search(query, options: options) }
  }

  /// The whole index. Nil if the edition asked for is no longer the current one.
  func index(edition wanted: String?) throws -> [UInt8]? {
    try opened.withLock { opened in
      guard wanted == nil || wanted == latest.withLock(\.edition.id) else { return nil }
      if opened.index == nil {
        opened.index = try JSON.answer(
          PackedData(opened.binder.load([.wholeIndex, .search], addresses: addresses).lists()))
      }
      return opened.index
    }
  }

  // MARK: Marks

  /// A mark's spots depend on the edition too.
  var marksStamp: String { watch.stamp + "-" + latest.withLock(\.edition.id) }

  /// Returns as soon as the marks are not those of `stamp`, and otherwise after a while.
  func waitForMarks(after stamp: String) {
    let deadline = Clock.uptime + Self.longestWait
    while marksStamp == stamp, Clock.uptime < deadline { Clock.sleep(seconds: Self.secondsBetweenGlances) }
  }

  func marks() throws -> Stamped {
    try requireBinder()
    return try opened.withLock { opened in
      let stamp = marksStamp
      let withPositions = stamp + (positions.stamp ?? "")
      if let known = opened.marks, known.stamp == withPositions { return known }
      let answer = Stamped(
        stamp: withPositions,
        bytes: try JSON.answer(MarksOutput(opened.marksWithWarnings(telling: watch), stamp: stamp))
      )
      opened.marks = answer
      return answer
    }
  }

  func packedMarks() throws -> PackedMarks {
    try requireBinder()
    return try opened.withLock { opened in
      let stamp = marksStamp
      if let known = opened.packedMarks, known.stamp == stamp { return known }
      let log = try opened.marksWithWarnings(telling: watch).log
      let answer = try PackedMarks(log.currentMarks(), in: log, stamp: stamp)
      opened.packedMarks = answer
      return answer
    }
  }

  func notices() throws -> [Pusher.Notice] {
    try opened.withLock { opened in
      try opened.binder.marks().withMap { map in
        NewsItem.pressing(on: map).map { Pusher.Notice($0, isPrivate: map.legend[$0.mark.kind].isPrivate) }
      }
    }
  }

  func record(_ request: ChangeRequest) throws -> PlacedMark {
    try writing { try request.record(in: $0) }
  }

  /// Returns its name, or nil for anything but a photo.
  func store(photo: [UInt8]) throws -> String? { try writing { _ in try Photos.store(photo, in: root) } }

  /// A device that is refused keeps its change.
  private func writing<Result: Sendable>(_ body: (Binder) throws -> Result) throws -> Result {
    try opened.withLock { opened in
      try requireBinder()
      return try body(opened.binder)
    }
  }

  /// Without it, marks would go where nobody syncs them, and a device would be told that there are none.
  private func requireBinder() throws {
    guard served.isInPlace || (try? open()) != nil else { throw HTTPResponse(.unavailable, ServedFolder.gone) }
  }

  // MARK: Dispatch

  func take(_ call: PostedCall) throws -> PlacedMark {
    let limit = latest.withLock(\.edition.limits.callsPerMinute)
    try callRate.withLock { try $0.admit(perMinute: limit, setting: "calls_per_minute") }
    return try writing { binder in
      let lookup = try binder.lookup(addresses: addresses)
      let id = try binder.dispatch().take(call: call.id, text: call.text, status: call.status, at: call.place) {
        try lookup.searchMaps($0)
      }
      return try binder.marks().mark(named: id)
    }
  }

  func take(_ report: VehiclePosition) throws -> VehiclePosition {
    try positions.take(report, limits: latest.withLock(\.edition.limits), marksStamp: watch.stamp) {
      try writing { try $0.dispatch().requireVehicle(report.unit) }
    }
  }
}

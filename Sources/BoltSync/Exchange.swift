import BoltBase
import BoltStore
import BoltSystem

/// A sync or a publish under way: the two sides, and what has passed between them.
struct Exchange {
  /// The binder here.
  let root: String
  let remote: any Remote
  /// The remote's files when the exchange began, by path, without the settled marks.
  let listing: [String: RemoteFile]
  /// The remote's.
  var manifest: Manifest?
  /// The marks and photos here, likewise.
  private(set) var ownMarks: [String] = []
  private(set) var isRemoteThere = true
  let isDryRun: Bool
  var state: SyncState
  var transfers: Transfers

  init(root: String, remote: any Remote, listing: [String: RemoteFile], state: SyncState, isDryRun: Bool) {
    self.root = root
    self.remote = remote
    self.listing = listing
    self.state = state
    self.isDryRun = isDryRun
    transfers = Transfers(remote: remote.name)
  }

  /// Lists both sides. A mark stays settled only if both still have it.
  init(_ folder: BinderFolder, remote: any Remote, state: SyncState, isDryRun: Bool) throws {
    let root = folder.root
    var state = state
    var own = try Self.markFiles(in: root, but: &state.settled)
    let countHere = state.settled.keys.count
    let names = Set(folder.listing.sheets.map(\.path) + folder.listing.otherFiles)
    let listing = try remote.list(but: &state.settled, spelledAs: names)
    if state.settled.keys.count < countHere { own = try Self.markFiles(in: root, but: &state.settled) }
    self.init(root: root, remote: remote, listing: listing ?? [:], state: state, isDryRun: isDryRun)
    ownMarks = own
    isRemoteThere = listing != nil
    manifest = try self.state.currentManifest(on: remote, listing: self.listing)
    self.state.recognizeOwnAttempt(in: manifest)
  }

  func listAgain() throws -> [String: RemoteFile] {
    var settled = state.settled
    return try remote.list(but: &settled) ?? [:]
  }

  /// Or was cut short.
  var isPublishUnderWay: Bool { listing[Manifest.underWay] != nil }

  /// Each file arrives under the spelling that it is asked for by.
  func download(_ paths: [String], into folder: String) throws {
    let stored = paths.map { listing[$0]?.storedPath ?? $0 }
    try remote.download(stored, into: folder)
    for (path, stored) in zip(paths, stored) where !path.isSpelled(as: stored) && Files.exists(folder / stored) {
      try Files.move(folder / stored, to: folder / path)
    }
  }

  /// Downloads into a hidden folder of the binder, from where a rename puts a file in place.
  func withDownloads<Result>(_ paths: [String], _ body: (_ staging: String) throws -> Result) throws -> Result {
    try Scratch.withFolder(in: isDryRun ? Scratch.systemFolder : root / SyncState.folder) { staging in
      try download(paths, into: staging)
      return try body(staging)
    }
  }

  /// For a look at files that are not to be kept.
  func withCopies<Result>(of paths: [String], _ body: (_ folder: String) throws -> Result) throws -> Result {
    try Scratch.withFolder { folder in
      try download(paths, into: folder)
      return try body(folder)
    }
  }

  /// In all their spellings.
  func delete(_ paths: [String]) throws { try remote.delete(paths.flatMap { spellings(of: $0) }) }

  private func spellings(of path: String) -> [String] { listing[path].map { [$0.storedPath] + $0.twins } ?? [path] }

  mutating func upload(_ paths: [String], from folder: String? = nil) throws {
    if !isDryRun {
      try remote.delete(paths.flatMap { path in spellings(of: path).filter { !$0.isSpelled(as: path) } })
      try remote.upload(paths, from: folder ?? root)
    }
    transfers.uploaded += paths
  }

  /// Remembers a remote file as the listing shows it.
  mutating func noteListed(_ path: String, hash: String = "") {
    state.files[path] = SyncState.Seen(token: listing[path]?.token ?? "", hash: hash)
  }

  /// Remembers a file that went up since the listing, so that its token is not yet known.
  mutating func noteSent(_ path: String, hash: String = "") {
    state.files[path] = SyncState.Seen(token: "", hash: hash)
  }
}

extension Exchange {
  static func markFiles(in root: String, but settled: inout SettledMarks) throws -> [String] {
    try settled.others(in: root).filter {
      $0.isMarkFile && isSafe(remotePath: $0) && FileStatus(root / $0)?.isFile != false
    }
  }
}

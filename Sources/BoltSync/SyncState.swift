import BoltBase
import BoltStore
import BoltSystem

/// What a device remembers of its remote, in `.bolt/sync.json`. Losing it loses no sheet or mark.
package struct SyncState {
  /// A remote file as last seen: its token, and the hash of the sheet that it is or was drawn from.
  struct Seen: Codable {
    var token: String
    var hash: String
  }

  static let folder = Listing.privateFolder
  private static let path = folder / "sync.json"
  private static let version = 1
  private static let mostAncestors = 1000, mostFormerRemotes = 10

  /// The remote that was named last, and those before it, the latest first.
  private var lastRemote: String?
  private(set) var formerRemotes: [String] = []
  /// It has just turned from one remote to another. This is not stored.
  private(set) var hasTurned = false
  /// Tells one remote from another, even one that cannot be remembered.
  private var identity = ""
  package var lastSync: Timestamp?
  /// The latest published edition that this copy has taken or sent, on whichever remote.
  private(set) var held: Lineage?
  /// The hash of the last that it took whole.
  private(set) var edition: String?
  /// The hash of the edition that this copy last began to publish.
  var attempted: String?
  /// The hash of the edition from which `link` or `update` made this one, until this one is published.
  private(set) var parent: String?
  /// Editions that this copy descends from and that `held` does not name, the oldest first.
  private(set) var ancestors: [String] = []
  /// A hash of what was drawn in each edition that `update` has replaced.
  package var replacedDrawings: [String] = []
  /// The text of bolt.ini as it was last published, which tells what this device has changed in its own.
  var publishedSettings: String?
  /// When this device first saw the remote's manifest as it is now.
  var manifestSeen = Timestamp.now
  var files: [String: Seen] = [:]
  /// They are not among `files`.
  var settled = SettledMarks()
  /// The remote's, as last seen.
  var manifest: Manifest?

  /// As it is stored. What earlier releases did not write may be missing.
  private struct Stored: Codable {
    var version: Int
    var remote: String?
    var formerRemotes: [String]?
    var identity: String?
    var lastSync: Timestamp?
    var edition: String?
    var attempted: String?
    var manifest: Manifest?
    var manifestSeen: Timestamp?
    var files: [String: Seen]?
    var parent: String?
    var ancestors: [String]?
    var settledMarks: String?
    var unsettledMarks: [SettledMarks.Rest]?
    var held: Lineage?
    var replacedDrawings: [String]?
    var publishedSettings: String?
  }

  /// That of a device that has never synced.
  init() {}

  package init(root: String) {
    guard let stored = try? JSON.decode(Stored.self, from: Files.read(root / Self.path)), stored.version == Self.version
    else { return }
    func usable(_ name: String?) -> String? {
      name.flatMap { $0.hasPrefix("/") || isRcloneName($0) ? $0 : nil }
    }
    (lastRemote, formerRemotes) = (usable(stored.remote), (stored.formerRemotes ?? []).compactMap(usable))
    identity = stored.identity ?? ""
    lastSync = stored.lastSync
    edition = stored.edition
    attempted = stored.attempted
    manifest = stored.manifest
    manifestSeen = stored.manifestSeen ?? .now
    files = (stored.files ?? [:]).filter { isSafe(remotePath: $0.key) }
    parent = stored.parent
    ancestors = stored.ancestors ?? []
    settled = SettledMarks(keys: stored.settledMarks, rests: stored.unsettledMarks)
    replacedDrawings = stored.replacedDrawings ?? []
    publishedSettings = stored.publishedSettings
    held = stored.held
    guard held == nil, let edition else { return }
    // An earlier release wrote this, and left out whatever it did not know of the manifest.
    let published = manifest?.edition == edition ? manifest?.lineage.published : lastSync
    held = Lineage(id: edition, published: published ?? Timestamp(), follows: nil)
    files[PublishingFile.manifest] = nil
  }

  /// Where to sync when no remote is named. A stick that has been unplugged gives way to the remote before it.
  package var remote: String? {
    // A stick may leave its mount point behind.
    func isThere(_ remote: String) -> Bool {
      !remote.hasPrefix("/") || (try? Files.names(in: remote))?.isEmpty == false
    }
    guard let lastRemote, !formerRemotes.isEmpty else { return lastRemote }
    return ([lastRemote] + formerRemotes).first(where: isThere) ?? lastRemote
  }

  func hasSeen(_ remote: any Remote) -> Bool { identity == remote.memorable ?? remote.name }

  /// What was seen on one remote says nothing of another. Returns what the user should know of a change of remote.
  mutating func turn(to other: any Remote, isNamed: Bool) -> String? {
    if !hasSeen(other) {
      hasTurned = hasHistory
      remember([attempted])
      files = [:]
      settled = SettledMarks()
      manifest = nil
      attempted = nil
      lastSync = nil
    }
    identity = other.memorable ?? other.name
    guard other.memorable != lastRemote else { return nil }
    guard let last = lastRemote else {
      lastRemote = other.memorable
      return nil
    }
    guard isNamed else { return "\(last) is not there, so this went to the remote before it." }
    formerRemotes = Array(([last] + formerRemotes).filter { $0 != other.memorable }.prefix(Self.mostFormerRemotes))
    lastRemote = other.memorable
    return lastRemote.map { "From now on the remote is \($0), while it is there. Name \(last) to go back." }
  }

  /// Those of the editions that this copy has replaced, holds or follows.
  package var knownDrawings: [String] { (held?.drawings ?? []) + replacedDrawings }

  /// Whether an edition had a file of this hash, and a later one did without it.
  package func hasSuperseded(_ hash: String) -> Bool { manifest?.hasSuperseded(hash) == true }

  /// Whether it has ever synced or published.
  package var hasHistory: Bool { !identity.isEmpty }

  /// Makes this the state of a binder made from one that held `edition`.
  mutating func descend(from edition: String?) {
    remember([parent, edition])
    parent = edition
  }

  /// Notes that this copy now holds a published edition, or all of it that could be taken.
  mutating func hold(_ lineage: Lineage?, isWhole: Bool = true) {
    let known = Set(lineage?.history ?? [])
    remember((held?.history ?? []).filter { !known.contains($0) })
    held = lineage
    parent = nil
    edition = isWhole ? lineage?.edition : nil
  }

  /// A publish that was cut short after its manifest went up has succeeded all the same.
  mutating func recognizeOwnAttempt(in manifest: Manifest?) {
    guard let manifest, manifest.edition == attempted, succession(of: manifest.lineage) != .older else { return }
    let laterParent = parent
    hold(manifest.lineage)
    (parent, attempted) = (laterParent, nil)
  }

  private mutating func remember(_ editions: [String?]) {
    let latest = editions.compactMap { $0 }.distinct
    ancestors = (ancestors.filter { !latest.contains($0) } + latest).suffix(Self.mostAncestors)
  }

  /// Whether a file is surely as it was last seen.
  func isUnchanged(_ file: RemoteFile) -> Bool { !file.token.isEmpty && files[file.path]?.token == file.token }

  /// The hash noted for a file, if the file is unchanged since.
  func hash(of file: RemoteFile) -> String? { isUnchanged(file) ? files[file.path]?.hash : nil }

  /// The files of the remote's edition, as last seen or as its manifest names them.
  var editionPaths: [String] {
    guard parent == nil else { return [] }
    let isOlder = manifest.map { succession(of: $0.lineage) == .older } ?? false
    let seen = files.filter { $1.hash != manifest?.withdrawn[$0] }.keys
    return (Array(seen) + (isOlder ? [:] : manifest?.files ?? [:]).keys).distinct.filter(\.belongsToEdition)
  }

  /// The remote's manifest, fetched only if it changed.
  mutating func currentManifest(on remote: any Remote, listing: [String: RemoteFile]) throws -> Manifest? {
    guard let file = listing[PublishingFile.manifest] else {
      manifest = nil
      files[PublishingFile.manifest] = nil
      return nil
    }
    guard hash(of: file) == nil else { return manifest }
    let latest = try remote.manifest()
    if latest != manifest { manifestSeen = .now }
    manifest = latest
    files[file.path] = Seen(token: file.token, hash: "")
    return manifest
  }

  package func save(root: String) throws {
    let stored = Stored(
      version: Self.version, remote: lastRemote, formerRemotes: formerRemotes, identity: identity, lastSync: lastSync,
      edition: edition, attempted: attempted, manifest: manifest, manifestSeen: manifestSeen, files: files,
      parent: parent,
      ancestors: ancestors, settledMarks: settled.keysAsText,
      unsettledMarks: settled.rests.isEmpty ? nil : settled.rests, held: held, replacedDrawings: replacedDrawings,
      publishedSettings: publishedSettings)
    try Files.write(JSON.encode(stored), to: root / Self.path)
  }

  /// Held through a sync, a publish or the swap of an update, so that two never interleave.
  package static func lock(root: String) throws -> Descriptor { try .locking(root / folder / "sync.lock") }
}

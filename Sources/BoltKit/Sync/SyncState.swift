import BoltCore
import BoltModel
import BoltSystem

/// What a device remembers of its remote, in `.bolt/sync.json`. Losing it costs transfers, never data.
package struct SyncState {
  /// A remote file as last seen: its token, and the hash of the sheet that it is or was drawn from.
  struct Seen { var token: String, hash: String }

  static let folder = ".bolt"
  private static let path = folder / "sync.json", version = 1, mostAncestors = 100

  package var remote: String?, lastSync: Timestamp?
  /// The published edition that this copy last took whole.
  package var edition: String?
  /// The edition that this copy last began to publish.
  var attempted: String?
  /// What the binder held from which `link` made this one, until this one is published.
  var parent: String?
  /// Editions that this copy held on other remotes, or descends from, the oldest first.
  private var ancestors: [String] = []
  /// When this device first saw the remote's manifest as it is now.
  var manifestSeen = Timestamp.now
  var files: [String: Seen] = [:]
  var manifest = JSON.null

  package init(root: String) {
    guard let json = (try? Files.read(root / Self.path)).flatMap({ try? JSON(parsing: $0, file: "") }),
      json["version"].int == Self.version
    else { return }
    remote = json["remote"].string.flatMap { $0.hasPrefix("/") || RcloneRemote.isNamed($0) ? $0 : nil }
    (lastSync, edition, manifest) = (
      json["last_sync"].string.flatMap(Timestamp.init), json["edition"].string, json["manifest"]
    )
    (identity, attempted, manifestSeen) = (
      json["identity"].plainText, json["attempted"].string, json["manifest_seen"].string.flatMap(Timestamp.init) ?? .now
    )
    parent = json["parent"].string
    ancestors = json["ancestors"].items.compactMap(\.string)
    for member in json["files"].members where isSafe(remotePath: member.key) {
      files[member.key] = Seen(token: member.value["token"].plainText, hash: member.value["hash"].plainText)
    }
  }

  private var identity = ""

  /// What was seen on one remote says nothing of another.
  mutating func turn(to other: any Remote) {
    let name = other.memorable ?? other.name
    if identity != name {
      remember([edition, attempted])
      files = [:]
      manifest = .null
      edition = nil
      attempted = nil
      lastSync = nil
    }
    identity = name
    remote = other.memorable
  }

  /// Whether it has ever synced or published.
  var hasHistory: Bool { !identity.isEmpty }

  /// Makes this the state of a binder made from one that held `edition`.
  mutating func descend(from edition: String?) {
    remember([parent, edition])
    parent = edition
  }

  /// Whether this copy comes after the remote's edition, so that publishing it rolls nobody back.
  /// Once it has seen this remote, an older edition there was put back on purpose.
  func follows(_ theirs: String) -> Bool {
    [edition, attempted, parent].contains(theirs) || (edition == nil && ancestors.contains(theirs))
  }

  private mutating func remember(_ editions: [String?]) {
    let latest = editions.compactMap { $0 }.distinct
    ancestors = (ancestors.filter { !latest.contains($0) } + latest).suffix(Self.mostAncestors)
  }

  /// The hash noted for a file, if the file is unchanged since.
  func hash(of file: RemoteFile) -> String? {
    files[file.path].flatMap { !file.token.isEmpty && $0.token == file.token ? $0.hash : nil }
  }

  /// The remote's manifest, fetched only if it changed.
  mutating func currentManifest(on remote: any Remote, listing: [String: RemoteFile]) throws -> Manifest? {
    guard let file = listing[Manifest.fileName] else {
      manifest = .null
      files[Manifest.fileName] = nil
      return nil
    }
    if hash(of: file) == nil {
      let latest = try remote.contents(of: file.path).flatMap { try? JSON(parsing: $0, file: "") } ?? .null
      if latest != manifest { (manifest, manifestSeen) = (latest, .now) }
      files[file.path] = Seen(token: file.token, hash: "")
    }
    return try Manifest(manifest, remote: remote.name)
  }

  func save(root: String) throws {
    let seen = files.sorted { $0.key < $1.key }.map {
      JSON.Member($0.key, JSON(["token": $0.value.token, "hash": $0.value.hash]))
    }
    let json = JSON([
      "version": Self.version, "remote": remote, "identity": identity, "last_sync": lastSync, "edition": edition,
      "attempted": attempted, "manifest": manifest, "manifest_seen": manifestSeen, "files": JSON.object(seen),
      "parent": parent, "ancestors": ancestors,
    ])
    try Files.write(json.bytes, to: root / Self.path)
  }

  /// Held through a sync or a publish, so that two never interleave.
  static func lock(root: String) throws -> Descriptor { try .locking(root / folder / "sync.lock") }
}

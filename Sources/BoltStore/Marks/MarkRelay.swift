import BoltBase
import BoltSystem

/// Passes marks on from a binder to the editions that `link` has made from it. Crews go on using the old folder until
/// the new one takes its place, and what they write meanwhile would otherwise be archived with it.
package struct MarkRelay: Codable {
  /// Both folders know the token, so another binder that has since taken either path gets and gives nothing.
  private struct Partner: Codable { let folder: String, token: String }

  private var version = 1
  private var source: Partner?
  private var successors: [Partner] = []

  private static let path = Listing.privateFolder / "relay.json"

  private init() {}

  private init(in root: String) {
    if let stored = try? JSON.decode(Self.self, from: Files.read(root / Self.path)), stored.version == version {
      self = stored
    }
  }

  /// `staging` holds the new edition until it takes the name `successor`.
  package static func connect(_ root: String, to successor: String, stagedIn staging: String) throws {
    let token = String.randomID()
    var (old, new) = (MarkRelay(in: root), MarkRelay())
    old.successors = old.liveSuccessors(of: root) + [Partner(folder: Files.resolved(successor), token: token)]
    new.source = Partner(folder: Files.resolved(root), token: token)
    // A binder that cannot be written gets no marks to pass on.
    guard (try? Files.write(JSON.encode(old), to: root / path)) != nil else { return }
    try Files.write(JSON.encode(new), to: staging / path)
  }

  private func liveSuccessors(of root: String) -> [Partner] {
    successors.filter { $0.folder != Files.resolved(root) && MarkRelay(in: $0.folder).source?.token == $0.token }
  }

  /// For files that were just written. If this fails, `catchUp` still finds them.
  static func passOn(_ paths: [String], from root: String) {
    for successor in MarkRelay(in: root).liveSuccessors(of: root) { try? copy(paths, from: root, to: successor.folder) }
  }

  /// Takes whatever the folder that this one was made from has gained since.
  package static func catchUp(_ root: String) throws {
    guard let source = MarkRelay(in: root).source, Files.isFolder(source.folder / Listing.marksFolder),
      MarkRelay(in: source.folder).successors.contains(where: { $0.token == source.token })
    else { return }
    let paths = try Files.walk(source.folder / Listing.marksFolder).map { Listing.marksFolder / $0.path }
    try copy(paths, from: source.folder, to: root)
  }

  private static func copy(_ paths: [String], from root: String, to other: String) throws {
    for path in paths where !Files.exists(other / path) { try Files.copy(root / path, to: other / path) }
  }
}

@testable import BoltBase
@testable import BoltSync

/// A remote whose files are all known by their tokens, so that nothing has to travel.
struct KnownRemote: Remote {
  var name = "cloud"
  /// By path. A file's hash is its token too.
  var hashes: [String: String] = [:]
  var memorable: String? { name }

  func listAll(but: inout SettledMarks) -> [RemoteFile]? {
    hashes.map { RemoteFile(path: $0.key, size: 1, token: $0.value) }
  }
  func download(_ paths: [String], into folder: String) throws { try refuse(paths) }
  func upload(_ paths: [String], from folder: String) throws { try refuse(paths) }
  func delete(_ paths: [String]) throws { try refuse(paths) }

  private func refuse(_ paths: [String]) throws {
    guard paths.isEmpty else { throw BoltError(paths.listed(), "it should not have had to travel") }
  }

  /// With a device that has seen every file as it is now.
  func exchange() throws -> Exchange {
    var state = SyncState()
    state.files = hashes.mapValues { SyncState.Seen(token: $0, hash: $0) }
    return Exchange(
      root: "/nonexistent", remote: self, listing: try list(but: &state.settled) ?? [:], state: state, isDryRun: true)
  }
}

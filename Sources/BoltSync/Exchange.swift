import BoltCore
import BoltSystem

/// What a sync or a publish did, or in a dry run would do.
package struct Transfers: Encodable, Sendable {
  package var remote = ""
  package var downloaded: [String] = [], uploaded: [String] = []
  /// Moved to the trash here, or deleted from the remote.
  package var removed: [String] = []
  /// What did not go as it should, and what is only worth knowing.
  package var problems: [String] = [], notes: [String] = []
}

/// A sync or a publish under way: the two sides, and what has passed between them.
struct Exchange {
  let root: String, remote: any Remote, listing: [String: RemoteFile], isDryRun: Bool
  var state: SyncState, transfers = Transfers()

  init(root: String, remote: any Remote, listing: [String: RemoteFile], state: SyncState, isDryRun: Bool) {
    (self.root, self.remote, self.listing, self.state, self.isDryRun) = (root, remote, listing, state, isDryRun)
    transfers.remote = remote.name
  }

  /// Downloads into a hidden folder of the binder, from where a rename puts a file in place.
  func withDownloads<Result>(_ paths: [String], _ body: (String) throws -> Result) throws -> Result {
    try Scratch.withFolder(in: root / SyncState.folder) { staging in
      try remote.download(paths, into: staging)
      return try body(staging)
    }
  }

  mutating func upload(_ paths: [String], from folder: String? = nil) throws {
    if !isDryRun { try remote.upload(paths, from: folder ?? root) }
    transfers.uploaded += paths
  }
}

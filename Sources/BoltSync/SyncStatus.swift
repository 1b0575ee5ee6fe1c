import BoltBase
import BoltStore
import BoltSystem

/// Whether a copy is whole and current.
package struct SyncStatus {
  package let remote: String?
  package let lastSync: Timestamp?
  /// The latest published edition that this copy has held.
  package let edition: (id: String, published: Timestamp)?
  /// False if it has since been made into another, or has never had one.
  package let isPublished: Bool
  package let damaged: [String]
  /// The remote's files, as last seen, that are not here.
  package let missing: [String]
  package let changedHere: [String]
  /// Marks and photos that the remote is not known to have.
  package let waiting: [String]
  /// What a sync would bring or remove. Nil if the remote was not asked or did not answer.
  package private(set) var incoming: [String]?
  package private(set) var problems: [String] = []

  package var isWhole: Bool { damaged.isEmpty && missing.isEmpty }
  package var isCurrent: Bool? { incoming.map { $0.isEmpty && problems.isEmpty } }

  package init(_ loader: EditionLoader, askingRemote: Bool) throws {
    let root = loader.folder.root
    let state = SyncState(root: root)
    let others = try loader.publishedHashes(ofPaths: state.editionPaths.filter { !$0.isPDF && state.files[$0] != nil })
    let changed = try loader.sheetsChanged(since: state) + others.filter { $1 != state.files[$0]?.hash }.keys.sorted()
    remote = state.remote
    lastSync = state.lastSync
    missing = state.editionPaths.filter { !Files.exists(root / $0) }.naturallySorted
    edition = state.held.map { ($0.id, $0.published) }
    isPublished = state.held != nil && (state.parent == nil || state.held?.edition == loader.editionAsPublished)
    changedHere = state.files.isEmpty ? [] : changed
    damaged = try loader.read(loader.folder.listing.sheets).filter { !$0.info.isWhole }.map(\.file)
    var settled = state.settled
    waiting = try Exchange.markFiles(in: root, but: &settled).filter { state.files[$0] == nil }
    guard askingRemote, state.remote != nil else { return }
    do {
      let plan = try Syncer(loader).sync(with: nil, dryRun: true)
      incoming = plan.downloaded + plan.removed
      problems = plan.problems
    } catch {
      problems = [BoltError(wrapping: error).description]
    }
  }
}

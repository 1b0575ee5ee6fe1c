import BoltAuthoring
import BoltStore
import BoltSync
import BoltSystem

/// Handing an edition on: to its successor, or to the engines.
extension Binder {

  /// The new binder takes over the remote of the last edition, or else of this one if it has any.
  package func write(_ plan: LinkPlan, to out: String, lastEdition: Binder?) throws {
    try plan.write(to: out) { newFolder in
      let hasRemote = Publisher(loader).publishingState.hasHistory
      if let source = lastEdition ?? (hasRemote || Files.exists(folder.marksFolder) ? self : nil),
        !source.folder.isLoneFile
      {
        try MarkRelay.connect(source.folder.root, to: out, stagedIn: newFolder)
      }
      guard let parent = lastEdition ?? (hasRemote ? self : nil), !parent.folder.isLoneFile else { return }
      try Publisher(parent.loader).stateOfSuccessor.save(root: newFolder)
    }
  }

  /// The caller has validated.
  package func publish(to remote: String?, options: PublishOptions = .init()) throws -> Transfers {
    try Publisher(loader).publish(to: remote, options: options) {
      try render(to: $0).compactMap(\.problem)
    }
  }
}

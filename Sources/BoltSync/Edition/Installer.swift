import BoltCore
import BoltSystem

/// Swaps a checked set of files into a binder, all or none.
///
/// The files and a list of them are gathered in a hidden folder, which one rename then marks as decided. Whoever
/// next opens the binder finishes the swap before reading, so even a kill in the middle leaves no mixed edition in sight.
package struct Installer {
  private struct Plan: Codable {
    let install: [String]
    let remove: [String]
    /// The name of its folder in the trash.
    let trash: String
  }

  let root: String

  package init(root: String) { self.root = root }

  static let trash = SyncState.folder / "Trash"
  private var incoming: String { root / SyncState.folder / "incoming" }
  private static let planFile = ".plan.json"

  /// A new folder in the trash, by its path within the binder.
  static func newTrashFolder() -> String { trash / "\(Timestamp.now.compact)-\(String.randomID().prefix(4))" }

  /// `staging` holds the files to install, and is used up. Whatever is replaced or removed goes to the trash.
  func install(_ paths: [String], from staging: String, removing: [String]) throws {
    guard !(paths + removing).isEmpty else { return }
    for path in paths + removing { try requireRoom(for: path) }
    for path in paths { try Descriptor(reading: staging / path).flush() }
    let plan = Plan(install: paths, remove: removing, trash: Self.newTrashFolder().fileName)
    try Files.write(JSON.encode(plan), to: staging / Self.planFile)
    try finishInterrupted()
    try Files.move(staging, to: incoming)
    try finishInterrupted()
  }

  package func finishInterrupted() throws {
    guard Files.exists(incoming) else { return }
    let lock = try Descriptor.locking(root / SyncState.folder / "install.lock")
    defer { withExtendedLifetime(lock) {} }
    if let plan = try? JSON.decode(Plan.self, from: Files.read(incoming / Self.planFile)) {
      try carryOut(plan)
    }
    Files.remove(incoming)
  }

  private func requireRoom(for path: String) throws {
    try Files.requireInside((root / path).folder, of: root)
    let hasFileForFolder = path.enclosingFolders.contains { FileStatus(root / $0)?.isFile == true }
    guard !Files.isFolder(root / path), !hasFileForFolder else {
      throw BoltError(root / path, "a folder or file of the same name is in its way", "Rename that, and sync again.")
    }
  }

  /// Passes over the steps that an earlier run has done.
  private func carryOut(_ plan: Plan) throws {
    let trash = root / Self.trash / (isSafe(remotePath: plan.trash) ? plan.trash : "unnamed")
    func awaitsTrash(_ path: String) -> Bool { Files.exists(root / path) && !Files.exists(trash / path) }
    // Removals come first: where case is ignored, a1.pdf and its successor A1.pdf are one name.
    for path in plan.remove.filter(isSafe) where awaitsTrash(path) {
      try Files.move(root / path, to: trash / path)
    }
    for path in plan.install.filter(isSafe) where Files.exists(incoming / path) {
      try Files.requireInside((root / path).folder, of: root)
      if awaitsTrash(path) { try Files.preserve(root / path, as: trash / path) }
      try Files.move(incoming / path, to: root / path)
    }
  }
}

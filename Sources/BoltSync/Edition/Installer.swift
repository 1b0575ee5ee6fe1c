import BoltBase
import BoltGraphics
import BoltStore
import BoltSystem

/// Swaps a checked set of files into a binder, all or none.
///
/// The files and a list of them are gathered in a hidden folder, which one rename then marks as decided. Whoever
/// next opens the binder finishes the swap before reading, so even a kill in the middle leaves no mixed edition in sight.
package struct Installer {
  private struct Plan: Codable {
    let install: [String]
    let remove: [String]
    /// The name of its folder in the trash. Nil if what it replaces is kept elsewhere.
    let trash: String?
  }

  let root: String

  package init(root: String) { self.root = root }

  static let trash = SyncState.folder / "Trash"
  private var incoming: String { root / SyncState.folder / "incoming" }
  private var lockFile: String { root / SyncState.folder / "install.lock" }
  private static let planFile = ".plan.json"

  /// A new folder in the trash, by its path within the binder.
  static func newTrashFolder() -> String { trash / "\(Timestamp.now.compact)-\(String.randomID().prefix(4))" }

  /// `staging` holds the files to install, and is used up. Whatever is replaced or removed goes to the trash,
  /// unless it `isArchived`.
  package func install(_ paths: [String], from staging: String, removing: [String], isArchived: Bool = false) throws {
    guard !(paths + removing).isEmpty else { return }
    for path in paths + removing { try requireRoom(for: path) }
    for path in paths { try Descriptor(reading: staging / path).flush() }
    let plan = Plan(install: paths, remove: removing, trash: isArchived ? nil : Self.newTrashFolder().fileName)
    try Files.write(JSON.encode(plan), to: staging / Self.planFile)
    try finishInterrupted()
    try Files.move(staging, to: incoming)
    try finishInterrupted()
  }

  /// Runs `list` while the binder is wholly of one edition.
  package func whileSettled<Result>(_ list: () throws -> Result) throws -> Result {
    while true {
      try finishInterrupted()
      let lock = Descriptor.sharing(lockFile)
      let listed = try withExtendedLifetime(lock) { Files.exists(incoming) ? nil : try list() }
      // A binder's first swap makes the lock file.
      if let listed, lock != nil || !Files.exists(lockFile) || Descriptor.sharing(lockFile) == nil { return listed }
    }
  }

  private func finishInterrupted() throws {
    guard Files.exists(incoming) else { return }
    let lock = try Descriptor.locking(lockFile)
    defer { withExtendedLifetime(lock) {} }
    if let plan = try? JSON.decode(Plan.self, from: Files.read(incoming / Self.planFile)) {
      try carryOut(plan)
    }
    // The plan goes first: without the files that show which steps are done, it must not be carried out again.
    Files.remove(incoming / Self.planFile)
    Files.remove(incoming)
    if Files.exists(incoming) { throw BoltError(incoming, "it cannot be removed", "Check its permissions.") }
  }

  private func requireRoom(for path: String) throws {
    try Files.requireInside((root / path).folder, of: root)
    let hasFileForFolder = path.enclosingFolders.contains { FileStatus(root / $0)?.isFile == true }
    guard !Files.isFolder(root / path), !hasFileForFolder else {
      throw BoltError(
        root / path, "a folder or file of the same name is in its way", "Rename that, and run this again.")
    }
    let folder =
      ([root] + path.enclosingFolders.map { root / $0 }).filter(Files.isFolder).max { $0.count < $1.count } ?? root
    guard Files.isWritable(folder) else {
      throw BoltError(folder, "it cannot be written, so nothing was changed", "Check its permissions.")
    }
  }

  /// Passes over the steps that an earlier run has done.
  private func carryOut(_ plan: Plan) throws {
    let trash =
      plan.trash.map { root / Self.trash / (isSafe(remotePath: $0) ? $0 : "unnamed") } ?? incoming / ".replaced"
    func awaitsTrash(_ path: String) -> Bool { Files.exists(root / path) && !Files.exists(trash / path) }
    // Removals come first: where case is ignored, a1.pdf and its successor A1.pdf are one name.
    for path in plan.remove.filter(isSafe) where awaitsTrash(path) {
      try Files.move(root / path, to: trash / path)
    }
    let stemsInstalled = Set(plan.install.map { Array($0.withoutExtension.utf8) })
    for path in plan.remove.filter(isSafe)
    where path.isPDF && !stemsInstalled.contains(Array(path.withoutExtension.utf8)) {
      removePictures(of: path)
    }
    for path in plan.install.filter(isSafe) where Files.exists(incoming / path) {
      try Files.requireInside((root / path).folder, of: root)
      if awaitsTrash(path) { try Files.preserve(root / path, as: trash / path) }
      try Files.move(incoming / path, to: root / path)
    }
  }

  /// Another program that shows the binder goes by these, and must not show a sheet that is gone.
  private func removePictures(of sheet: String) {
    for page in 1... {
      let picture = root / Listing.rendersFolder / Listing.picture(ofPage: page, stem: sheet.withoutExtension)
      guard PNG.claimedKey(of: picture) != nil, Files.isInside(picture, root) else { return }
      Files.remove(picture)
    }
  }
}

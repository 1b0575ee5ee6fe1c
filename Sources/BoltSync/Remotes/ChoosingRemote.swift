import BoltBase
import BoltStore
import BoltSystem

/// The remote that was named, or else the one this device remembers, or else Dropbox's customary folder.
func chooseRemote(named given: String?, state: SyncState, for loader: EditionLoader) throws -> any Remote {
  let folder = loader.folder
  guard !folder.isLoneFile else {
    throw BoltError(folder.location, "one PDF cannot be synced", "Name the binder's folder.")
  }
  let location = try remoteLocation(given, state: state, binder: folder.root)
  return try openRemote(location, binder: folder.root, onProgress: loader.reporter.onProgress)
}

func remoteLocation(_ given: String?, state: SyncState, binder: String) throws -> String {
  guard let location = given ?? state.remote ?? Rclone.customaryLocationIfSignedIn else {
    throw BoltError(
      binder, "it has no remote yet", "Name a folder or an rclone remote, or run `bolt login` for Dropbox.")
  }
  // Made again, it would be a folder that no engine reads.
  guard given != nil || !location.hasPrefix("/") || Files.exists(location) else {
    throw BoltError(location, "there is no such folder", "Plug it in or mount it, or name the remote.")
  }
  return location
}

/// A folder, or rclone's `name:path`. `binder` is the local copy, which a folder must lie apart from.
func openRemote(_ given: String, binder: String, onProgress: @escaping (Progress) -> Void) throws -> any Remote {
  if let name = given.cut(at: ":")?.before, !name.has("/"), !Files.isFolder(given) {
    let isDriveLetter = name.count == 1
    guard !isDriveLetter else {
      throw BoltError(given, "it is a Windows path", "Under WSL, write /mnt/\(name.lowercased())/… instead.")
    }
    return try RcloneRemote(given, onProgress: onProgress)
  }
  let there = Files.resolved(given) + "/"
  let here = Files.resolved(binder) + "/"
  guard !given.isEmpty, !there.hasPrefix(here), !here.hasPrefix(there) else {
    throw BoltError(
      given, "the remote and the binder \(binder) lie one inside the other",
      "Write the remote first and the binder last, as two separate folders.")
  }
  return FolderRemote(name: given, onProgress: onProgress)
}

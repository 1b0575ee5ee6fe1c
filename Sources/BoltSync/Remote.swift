import BoltCore
import BoltModel
import BoltSurvey
import BoltSystem

/// A file as a remote's listing shows it.
struct RemoteFile {
  let path: String, size: Int
  /// Changes when the file does. Empty while the file is too new for that to be sure.
  let token: String
  var hash: (kind: RemoteHash, hex: String)?

  /// Whether a local file has the same content, as far as the listing can tell; nil if it cannot.
  func matches(_ local: String) -> Bool? {
    guard FileStatus(local)?.size == size else { return false }
    return hash.map { (try? $0.kind.hex(ofFile: local)) == $0.hex }
  }
}

/// A copy of a binder elsewhere. Paths are relative to it.
protocol Remote {
  /// Safe to print.
  var name: String { get }
  /// What to remember of it; nil if that would store a secret.
  var memorable: String? { get }
  /// Nil if the folder does not exist.
  func listAll() throws -> [RemoteFile]?
  /// A file that has vanished meanwhile is no error; it is just not in `folder` afterward.
  func download(_ paths: [String], into folder: String) throws
  func upload(_ paths: [String], from folder: String) throws
  func delete(_ paths: [String]) throws
}

extension Remote {
  /// By path. A name that could reach outside the binder or into Bolt's own state is left out.
  func list() throws -> [String: RemoteFile]? {
    try listAll().map {
      Dictionary($0.filter { isSafe(remotePath: $0.path) }.map { ($0.path, $0) }) { first, _ in first }
    }
  }

  func upload(_ bytes: [UInt8], as path: String) throws {
    try Scratch.withFolder { folder in
      try Files.write(bytes, to: folder / path, durably: false)
      try upload([path], from: folder)
    }
  }

  func contents(of path: String) throws -> [UInt8]? {
    try Scratch.withFolder { folder in
      try download([path], into: folder)
      return try? Files.read(folder / path)
    }
  }
}

func isSafe(remotePath path: String) -> Bool {
  let names = path.parts("/")
  return !names.isEmpty && names.joined(separator: "/") == path && !path.has("\\")
    && !path.unicodeScalars.contains(where: \.isControl)
    && names.allSatisfy { $0.utf8.first != "." && $0.utf8.count <= 255 }
}

/// A folder, or rclone's `name:path`. `binder` is the local copy, which a folder must lie apart from.
func openRemote(_ given: String, binder: String, onProgress: @escaping (Progress) -> Void) throws -> any Remote {
  if let head = given.cut(at: ":")?.before, !head.has("/"), !Files.isFolder(given) {
    guard head.count != 1 else {
      throw BoltError(given, "it is a Windows path", "Under WSL, write /mnt/\(head.lowercased())/… instead.")
    }
    return try RcloneRemote(given, onProgress: onProgress)
  }
  let (there, here) = (Files.resolved(given) + "/", Files.resolved(binder) + "/")
  guard !given.isEmpty, !there.hasPrefix(here), !here.hasPrefix(there) else {
    throw BoltError(
      given, "the remote and the binder \(binder) lie one inside the other",
      "Write the remote first and the binder last, as two separate folders.")
  }
  return FolderRemote(name: given, onProgress: onProgress)
}

/// A network share, or a folder that a desktop client syncs.
struct FolderRemote: Remote {
  let name: String, onProgress: (Progress) -> Void
  var memorable: String? { Files.resolved(name) }

  func listAll() throws -> [RemoteFile]? {
    guard Files.exists(name) else { return nil }
    // A symbolic link could fetch any file of this machine, so only plain files count.
    return try Files.walk(name).map(\.path).compactMap { path in
      FileStatus(name / path, followingLinks: false).flatMap {
        $0.isFile ? RemoteFile(path: path, size: $0.size, token: $0.hasSettled ? String($0.stamp) : "") : nil
      }
    }
  }

  func download(_ paths: [String], into folder: String) throws {
    for (done, path) in paths.enumerated() where Files.exists(name / path) {
      try Files.copy(name / path, to: folder / path, durably: false)
      onProgress(Progress("Downloading", done: done + 1, total: paths.count))
    }
  }

  func upload(_ paths: [String], from folder: String) throws {
    for place in paths.map({ (name / $0).folder }).distinct {
      try Files.requireInside(place, of: name)
      Scratch.sweep(place)
    }
    for (done, path) in paths.enumerated() {
      try Files.copy(folder / path, to: name / path, durably: !path.hasPrefix(Listing.rendersFolder + "/"))
      onProgress(Progress("Uploading", done: done + 1, total: paths.count))
    }
  }

  func delete(_ paths: [String]) throws {
    for path in paths {
      Files.remove(name / path)
      guard !Files.exists(name / path) else {
        throw BoltError(name / path, "it cannot be deleted", "Check its permissions.")
      }
    }
  }
}

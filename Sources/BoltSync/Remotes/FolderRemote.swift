import BoltBase
import BoltStore
import BoltSystem

/// A network share, or a folder that a desktop client syncs.
struct FolderRemote: Remote {
  let name: String
  let onProgress: (Progress) -> Void

  var memorable: String? { Files.resolved(name) }

  func listAll(but settled: inout SettledMarks) throws -> [RemoteFile]? {
    guard Files.exists(name) else { return nil }
    let arePlain = SettledMarks.folders.allSatisfy { FileStatus(name / $0, followingLinks: false)?.isFolder != false }
    if !arePlain { settled = SettledMarks() }
    let others = try Files.walk(name) { arePlain && $0 == Listing.marksFolder }.map(\.path)
    return try (others + (arePlain ? settled.others(in: name) : [])).compactMap { path in
      // A symbolic link could fetch any file of this machine, so only plain files count.
      guard let status = FileStatus(name / path, followingLinks: false), status.isFile else { return nil }
      return RemoteFile(path: path, size: status.size, token: status.hasSettled ? String(status.stamp) : "")
    }
  }

  func download(_ paths: [String], into folder: String) throws {
    for (done, path) in paths.enumerated() where Files.exists(name / path) {
      try Files.copyWithDate(name / path, to: folder / path, durably: false)
      onProgress(Progress("Downloading", done: done + 1, total: paths.count))
    }
  }

  func upload(_ paths: [String], from folder: String) throws {
    for place in paths.map({ (name / $0).folder }).distinct {
      try Files.requireInside(place, of: name)
      Scratch.sweep(place)
    }
    for (done, path) in paths.enumerated() {
      let canBeDrawnAgain = path.hasPrefix(Listing.rendersFolder + "/")
      try Files.copyWithDate(folder / path, to: name / path, durably: !canBeDrawnAgain)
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

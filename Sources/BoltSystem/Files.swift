import BoltBase
import CLinux
import Glibc

package enum Files {
  package static func exists(_ path: String) -> Bool { FileStatus(path, followingLinks: false) != nil }
  package static func isFolder(_ path: String) -> Bool { FileStatus(path)?.isFolder == true }

  /// The absolute path with symbolic links followed, as far as it exists.
  package static func resolved(_ path: String) -> String {
    guard let real = realpath(path.isEmpty ? "." : path, nil) else {
      return path.isEmpty || path == "/" || path == "." ? path : resolved(path.folder) / path.fileName
    }
    defer { free(real) }
    return String(cString: real)
  }

  /// The same place after the working folder has moved. Symbolic links stay, so that they can be pointed elsewhere.
  package static func absolute(_ path: String) -> String { path == "." ? resolved(path) : resolved(".") / path }

  /// Whether a path is `folder` or lies within it, once symbolic links are followed.
  package static func isInside(_ path: String, _ folder: String) -> Bool {
    (resolved(path) + "/").hasPrefix(resolved(folder) + "/")
  }

  /// Refuses a folder that a symbolic link leads out of `root`.
  package static func requireInside(_ folder: String, of root: String) throws {
    guard isInside(folder, root) else {
      throw BoltError(folder, "it is a link to a place outside \(root)", "Replace it with a plain folder.")
    }
  }

  /// Room for any list, log or picture. A file that is read whole needs a limit, since it may be a wrong one.
  static let usualMegabytes = 256

  package static func move(_ source: String, to path: String) throws {
    try makeFolder(path.folder)
    guard rename(source, path) == 0 else { throw BoltError.system(path, "put it in place") }
  }

  package static func isWritable(_ path: String) -> Bool { access(path, W_OK) == 0 }

  package static func makeFolder(_ path: String) throws {
    guard !path.isEmpty, !isFolder(path) else { return }
    try makeFolder(path.folder)
    guard mkdir(path, 0o777) == 0 || (errno == EEXIST && isFolder(path)) else {
      throw BoltError.system(path, "create the folder")
    }
  }

  /// Removes a file, or a folder with all it holds. Symbolic links are removed, not followed.
  package static func remove(_ path: String) {
    guard FileStatus(path, followingLinks: false)?.isFolder == true else {
      unlink(path)
      return
    }
    for name in (try? names(in: path)) ?? [] { remove(path / name) }
    rmdir(path)
  }

  /// In order. `skips` is asked before anything is spent on a name.
  package static func names(in folder: String, skips: (FolderEntry) -> Bool = { _ in false }) throws -> [String] {
    guard let stream = opendir(folder.isEmpty ? "." : folder) else { throw BoltError.system(folder, "open the folder") }
    defer { closedir(stream) }
    var names: [String] = []
    while let found = readdir(stream) {
      let start = (UnsafeRawPointer(found) + nameOffset).assumingMemoryBound(to: CChar.self)
      guard !skips(FolderEntry(bytes: UnsafeRawBufferPointer(start: start, count: strlen(start)))) else { continue }
      let name = String(cString: start)
      if name != ".", name != ".." { names.append(name) }
    }
    return names.sorted { $0.precedesByBytes($1) }
  }

  private static let nameOffset = MemoryLayout<dirent>.offset(of: \.d_name) ?? 0

  /// Every file below `root` by relative path, leaving out hidden names and the folders that `skips` picks.
  /// Links to folders are not followed. A file that cannot be examined is listed without a status.
  package static func walk(_ root: String, skips: (String) -> Bool = { _ in false }) throws -> [FoundFile] {
    var found: [FoundFile] = []
    var folders = [""]
    while let folder = folders.popLast() {
      for name in try names(in: root / folder) where name.utf8.first != "." {
        let path = folder / name
        let own = FileStatus(root / path, followingLinks: false)
        if own?.isFolder == true {
          if !skips(path) { folders.append(path) }
          continue
        }
        let status = own?.isFile == true ? own : FileStatus(root / path)
        if status == nil || status?.isFile == true { found.append(FoundFile(path, status: status)) }
      }
    }
    return found
  }
}

extension Files {
  /// Changes whenever a name in the folder does. Nil where that is not sure: on a share, or just after a change.
  package static func stamp(ofNamesIn folder: String) -> Int? {
    guard bolt_keeps_folder_dates(folder), let status = FileStatus(folder), status.hasSettled else { return nil }
    return status.stamp
  }
}

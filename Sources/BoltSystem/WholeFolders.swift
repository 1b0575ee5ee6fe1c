import BoltBase
import Glibc

/// Folders that appear whole or not at all.
extension Files {
  /// Refuses a place where `createFolder` would have to replace anything.
  package static func requireVacant(_ path: String) throws {
    let isEmptyFolder = (try? names(in: path))?.isEmpty == true
    guard exists(path), !isEmptyFolder else { return }
    throw BoltError(path, "it exists and is not empty", "Name a new folder; Bolt overwrites nothing here.")
  }

  /// `fill` writes into a hidden folder, which then takes the name of `path`. That must be absent or empty.
  package static func createFolder<Result>(_ path: String, fill: (String) throws -> Result) throws -> Result {
    try requireVacant(path)
    let target = resolved(path)
    return try Scratch.withFolder(in: target.folder) { staging in
      let result = try fill(staging)
      try move(staging, to: target)
      return result
    }
  }

  /// Renews Bolt's output in a folder where the user may keep files too. The two tests get a file's path within the
  /// folder, and say whether it is Bolt's own. The files of `entries`, which lead to the others, take their places
  /// last and in that order, and nothing is removed before then.
  package static func refreshFolder(
    _ path: String, entries: [String], mayReplace: (String) -> Bool, mayRemove: (String) -> Bool,
    fill: (String) throws -> Void
  ) throws {
    guard exists(path) else { return try createFolder(path, fill: fill) }
    try Scratch.withFolder(in: path) { staging in
      try fill(staging)
      func turn(_ file: String) -> Int { entries.firstIndex { ("/" + file).hasSuffix("/" + $0) } ?? -1 }
      let fresh = try walk(staging).map(\.path).sorted { turn($0) < turn($1) }
      for folder in fresh.map(\.folder).distinct { try requireInside(path / folder, of: path) }
      if let taken = fresh.first(where: { exists(path / $0) && !mayReplace($0) }) {
        throw BoltError.notBolts(path / taken)
      }
      for file in fresh { try move(staging / file, to: path / file) }
      let written = Set(fresh)
      try removeFiles(in: path) { !written.contains($0) && mayRemove($0) }
    }
  }

  /// Removes the files that `isDue` picks by their paths within `root`, and the folders in it that this leaves empty.
  package static func removeFiles(in root: String, where isDue: (String) -> Bool) throws {
    let unreadable = { (folder: String) in access(root / folder, R_OK | X_OK) != 0 }
    for file in try walk(root, skips: unreadable).map(\.path).filter(isDue) {
      remove(root / file)
      var folder = file.folder
      while !folder.isEmpty, rmdir(root / folder) == 0 { folder = folder.folder }
    }
  }

  /// Leaves a folder that holds anything.
  package static func removeIfEmpty(_ folder: String) { rmdir(folder) }
}

extension BoltError {
  package static func notBolts(_ path: String) -> BoltError {
    BoltError(path, "Bolt did not write it, and so does not replace it", "Move it away, or name another folder.")
  }
}

import BoltBase
import BoltSystem

/// A copy of a binder elsewhere. Paths are relative to it.
protocol Remote {
  /// Safe to print.
  var name: String { get }
  /// What to remember of it; nil if that would store a secret.
  var memorable: String? { get }
  /// Nil if the folder does not exist. Those of `settled` that it lacks are taken out of that.
  func listAll(but settled: inout SettledMarks) throws -> [RemoteFile]?
  /// A file that has vanished meanwhile is no error; it is just not in `folder` afterward.
  func download(_ paths: [String], into folder: String) throws
  func upload(_ paths: [String], from folder: String) throws
  func delete(_ paths: [String]) throws
}

extension Remote {
  /// By path. A name that could reach outside the binder or into Bolt's own state is left out.
  /// `own` are this binder's paths.
  func list(but settled: inout SettledMarks, spelledAs own: Set<String> = []) throws -> [String: RemoteFile]? {
    guard let files = try listAll(but: &settled)?.filter({ isSafe(remotePath: $0.path) }) else {
      settled = SettledMarks()
      return nil
    }
    let respelled = files.map { file in
      var file = file
      file.path = own.firstIndex(of: file.path).map { own[$0] } ?? file.path.composed
      return (file.path, file)
    }
    return Dictionary(respelled) { first, second in
      var (kept, other) = second.storedPath.isSpelled(as: second.path) ? (second, first) : (first, second)
      kept.twins += other.twins + [other.storedPath]
      return kept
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
      return Files.exists(folder / path) ? try Files.read(folder / path) : nil
    }
  }
}

extension Remote {
  /// Nil if there is none, or none that is whole.
  func manifest() throws -> Manifest? {
    try contents(of: PublishingFile.manifest).flatMap { try Manifest(bytes: $0, remote: name) }
  }
}

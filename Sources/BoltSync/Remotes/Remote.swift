import BoltBase
import BoltSystem

/// A file as a remote's listing shows it.
struct RemoteFile {
  /// As this binder spells it, where that differs only in how accents are encoded.
  var path: String
  let size: Int
  /// Changes when the file does. Empty while the file is too new for that to be sure.
  let token: String
  var hash: (kind: RemoteHash, hex: String)?
  /// As the remote spells it.
  let storedPath: String
  /// Further spellings under which the remote holds a file.
  var twins: [String] = []

  init(path: String, size: Int, token: String, hash: (kind: RemoteHash, hex: String)? = nil) {
    self.path = path
    self.size = size
    self.token = token
    self.hash = hash
    storedPath = path
  }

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

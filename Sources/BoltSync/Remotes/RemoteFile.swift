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

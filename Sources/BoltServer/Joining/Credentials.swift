import BoltBase
import BoltSystem
import Glibc
import Synchronization

/// One binder's token and certificates, in a folder that only this user can read. They outlive a restart, so that
/// tablets stay signed in.
final class Credentials: Sendable {
  /// Nil where nothing can be stored. The token then lasts as long as the server.
  let folder: String?
  private let known: Mutex<(token: String, stamp: Int?)>

  private static let tokenFile = "viewer-token", certificateFolder = "https"
  private static let tokenDigits = 32

  /// `cacheFolder` is the binder's, where releases before 1.2 kept these.
  init(cacheFolder: String, renewingToken: Bool) throws {
    let folder = Environment.stateFolder / cacheFolder.fileName
    let isPrivate = (try? Files.makeFolder(folder)) != nil && chmod(folder, S_IRWXU) == 0
    var token = String.randomID() + String.randomID()
    if isPrivate {
      try Self.move(from: cacheFolder, to: folder)
      if !renewingToken, let kept = Self.token(in: folder) {
        token = kept
      } else {
        try Files.write(token, to: folder / Self.tokenFile)
      }
    } else if renewingToken, Self.token(in: folder) != nil {
      throw BoltError(folder, "the old token cannot be replaced", "Check its permissions.")
    }
    self.folder = isPrivate ? folder : nil
    known = Mutex((token, nil))
  }

  /// As it is now: another server of this binder may have renewed it.
  var token: String {
    known.withLock { known in
      guard let folder, case let stamp = FileStatus(folder / Self.tokenFile)?.stamp, stamp != known.stamp else {
        return known.token
      }
      known = (Self.token(in: folder) ?? known.token, stamp)
      return known.token
    }
  }

  func certificates(for hosts: [String]) throws -> Certificates {
    guard let folder else {
      throw BoltError(
        Environment.stateFolder, "the certificate cannot be kept there", "Set XDG_STATE_HOME to another folder.")
    }
    try Files.makeFolder(folder / Self.certificateFolder)
    return try Certificates(for: hosts, in: folder / Self.certificateFolder)
  }

  private static func token(in folder: String) -> String? {
    (try? Files.readUTF8(folder / tokenFile)).flatMap { $0.count == tokenDigits && $0.isHexDigits ? $0 : nil }
  }

  private static func move(from cacheFolder: String, to folder: String) throws {
    let certificates = ((try? Files.names(in: cacheFolder / certificateFolder)) ?? []).map { certificateFolder / $0 }
    for path in certificates + [tokenFile] where Files.exists(cacheFolder / path) {
      if !Files.exists(folder / path) { try Files.copy(cacheFolder / path, to: folder / path) }
      Files.remove(cacheFolder / path)
    }
    Files.removeIfEmpty(cacheFolder / certificateFolder)
  }
}

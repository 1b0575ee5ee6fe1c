import BoltBase
import Glibc

/// What the file system says of a path.
package struct FileStatus: Sendable, Equatable {
  package let size: Int
  package let isFolder: Bool
  package let isFile: Bool
  /// Nanoseconds since 1970. Unlike `modified`, `changed` cannot be set back.
  package let modified: Int, changed: Int
  private let inode: UInt64

  /// File systems keep time in ticks: a few milliseconds, or up to two seconds where fractions are missing.
  private static let fineTick = Clock.second / 50, coarseTick = Clock.second * 5 / 2

  package init?(_ path: String, followingLinks: Bool = true) {
    var info = stat()
    guard (followingLinks ? stat(path, &info) : lstat(path, &info)) == 0 else { return nil }
    let type = info.st_mode & S_IFMT
    size = info.st_size
    isFolder = type == S_IFDIR
    isFile = type == S_IFREG
    modified = info.st_mtim.nanoseconds
    changed = info.st_ctim.nanoseconds
    inode = UInt64(info.st_ino)
  }

  /// Changes whenever the file may have.
  package var stamp: Int {
    var print = Fingerprint()
    for part in [size, modified, changed, Int(truncatingIfNeeded: inode)] { print.mix(part) }
    return Int(truncatingIfNeeded: print.value)
  }

  /// Whether the file is old enough that another write would give it another stamp.
  package var hasSettled: Bool {
    let lacksFractions = changed.isMultiple(of: Clock.second / 100)
    return abs(Clock.nanoseconds &- changed) > (lacksFractions ? Self.coarseTick : Self.fineTick)
  }
}

/// A path as it was found at one moment.
package struct FoundFile: Sendable {
  package let path: String
  /// Nil if it is missing or cannot be examined.
  package let status: FileStatus?

  package init(_ path: String, status: FileStatus?) {
    self.path = path
    self.status = status
  }

  /// As it is now. `path` may be relative to `root`.
  package init(_ path: String, in root: String = "") { self.init(path, status: FileStatus(root / path)) }
}

import BoltBase
import BoltSystem

/// A PDF as it was when its hash was taken.
package struct SourceFile: Packable, Equatable {
  package private(set) var path = ""
  private var stamp = 0

  package init() {}

  package init(_ path: String, status: FileStatus?) {
    self.path = path
    stamp = status?.stamp ?? 0
  }

  /// As it is now.
  package init(_ path: String) { self.init(path, status: FileStatus(path)) }

  package var isUnchanged: Bool { FileStatus(path)?.stamp == stamp }

  package mutating func exchange(with wire: inout Wire) { wire.pass(&path, &stamp) }
}

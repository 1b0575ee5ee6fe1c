import BoltCore
import BoltSystem
import Glibc

/// Where one binder's index is kept. No file name is used twice: SQLite finds a journal by name alone, so a process
/// that still had the last file open would take the new one's journal for a leftover, and delete it.
struct IndexFolder {
  private static let prefix = "index-", fileExtension = "sqlite"
  private let path: String

  init(_ path: String) { self.path = path }

  func prepare() throws {
    // The index holds the text of marks, which may be key-box codes.
    for folder in [path.folder, path] where !folder.isEmpty && !Files.isFolder(folder) {
      try writing { try Files.makeFolder(folder) }
      chmod(folder, 0o700)
    }
  }

  private var files: [String] {
    ((try? Files.names(in: path)) ?? []).filter { $0.hasPrefix(Self.prefix) }.map { path / $0 }
  }

  var currentFile: String? { files.first { $0.fileExtension == Self.fileExtension } }

  func lock() throws -> Descriptor { try writing { try .locking(path / "index.lock") } }

  /// An empty file in place of all earlier ones. The caller holds the lock.
  func replaceFile() throws -> String {
    for file in files { Files.remove(file) }
    let file = path / "\(Self.prefix)\(String(UInt64.random(in: 0 ... .max), radix: 16)).\(Self.fileExtension)"
    try writing { try Files.write([], to: file, durably: false) }
    chmod(file, 0o600)
    return file
  }

  private func writing<Result>(_ body: () throws -> Result) throws -> Result {
    do { return try body() } catch { throw UnusableCache(cause: BoltError(wrapping: error).cause) }
  }
}

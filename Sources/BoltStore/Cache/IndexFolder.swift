import BoltBase
import BoltSystem
import Glibc

/// Where one binder's index is kept. No file name is used twice: SQLite finds a journal by name alone, so a process
/// that still had the last file open would take the new one's journal for a leftover, and delete it.
struct IndexFolder {
  private static let prefix = "index-", fileExtension = "sqlite"
  private let path: String

  init(_ path: String) { self.path = path }

  /// `stale` is given up for a new index, unless another process has made one since.
  func open(replacing stale: Database? = nil, onDamage: () -> Void = {}) throws -> Database {
    try prepare()
    var isDamaged = false
    func current() throws -> Database? {
      guard let file = currentFile, file != stale?.path else { return nil }
      do {
        return try Schema.open(file)
      } catch let error as StaleCache {
        isDamaged = error.isDamaged
        return nil
      }
    }
    let database = try current() ?? withExtendedLifetime(lock()) { try current() ?? Schema.create(at: replaceFile()) }
    if isDamaged { onDamage() }
    return database
  }

  /// An index in memory, which starts as the one here if that can be read.
  func copyInMemory() throws -> Database {
    let database = try Schema.create(at: Database.memory)
    if let file = currentFile, let stored = try? Schema.open(file) { database.copy(from: stored) }
    return database
  }

  private func prepare() throws {
    // The index holds the text of marks, which may be key-box codes.
    for folder in [path.folder, path] where !folder.isEmpty && !Files.isFolder(folder) {
      try writing { try Files.makeFolder(folder) }
      chmod(folder, S_IRWXU)
    }
  }

  private var files: [String] {
    ((try? Files.names(in: path)) ?? []).filter { $0.hasPrefix(Self.prefix) }.map { path / $0 }
  }

  private var currentFile: String? { files.first { $0.fileExtension == Self.fileExtension } }

  func lock() throws -> Descriptor { try writing { try .locking(path / "index.lock") } }

  /// An empty file in place of all earlier ones. The caller holds the lock.
  private func replaceFile() throws -> String {
    for file in files { Files.remove(file) }
    let file = path / "\(Self.prefix)\(String.randomID()).\(Self.fileExtension)"
    try writing { try Files.write([], to: file, durably: false) }
    chmod(file, S_IRUSR | S_IWUSR)
    return file
  }

  private func writing<Result>(_ body: () throws -> Result) throws -> Result {
    do { return try body() } catch { throw UnusableCache(cause: BoltError(wrapping: error).cause) }
  }
}

import BoltBase
import Glibc

/// A file written under a hidden name, which takes its real name only when it is whole.
package final class PendingFile {
  package let path: String
  /// A worker may fill it under this name.
  package let temporary: String
  private let file: Descriptor
  private var isCommitted = false

  package init(_ path: String) throws {
    // Renaming over a device or a pipe would replace it rather than write to it.
    if let status = FileStatus(path), !status.isFile {
      throw BoltError(path, status.isFolder ? "it is a folder" : "it is not a plain file", "Name a file instead.")
    }
    try Files.makeFolder(path.folder)
    self.path = path
    temporary = Scratch.name(in: path.folder)
    file = try Descriptor(temporary, flags: O_WRONLY | O_CREAT | O_EXCL, name: path)
  }

  deinit { if !isCommitted { unlink(temporary) } }

  package func write(_ bytes: [UInt8]) throws { try file.write(bytes) }
  package func write(_ bytes: UnsafeRawBufferPointer) throws { try file.write(bytes) }

  /// `durably` waits for the disk, which is worth it for anything that cannot be made again.
  package func commit(durably: Bool) throws {
    if durably, fsync(file.number) != 0, errno != EINVAL { throw BoltError.system(path, "write it") }
    try Files.move(temporary, to: path)
    isCommitted = true
    if durably, let folder = try? Descriptor(reading: path.folder.isEmpty ? "." : path.folder) { fsync(folder.number) }
  }
}

/// Hidden names for unfinished work. Each says which process made it, so that a killed run's leftovers can be told
/// from the work of a live one.
package enum Scratch {
  private static let prefix = ".bolt-partial-"

  /// Names this process among those of all machines, in two words with a hyphen between.
  package static var owner: String { "\(machine)-\(getpid())" }
  private static let machine = String(SHA256.hex(of: Environment.hostName).prefix(8))

  package static func name(in folder: String) -> String {
    folder / "\(prefix)\(owner)-\(String(UInt32.random(in: 0 ... .max), radix: 16))"
  }

  /// Whether a name that starts with an `owner` is that of a process of this machine which has ended.
  package static func isOrphan(_ name: String) -> Bool {
    let parts = name.parts("-")
    guard parts.count > 1, parts[0] == machine, let process = pid_t(parts[1]), process > 0 else { return false }
    guard kill(process, 0) == 0 else { return errno == ESRCH }
    // A killed run's workers stay as zombies until init collects them, which in a container may be never.
    return (try? Files.readUTF8("/proc/\(process)/status"))?.has("\nState:\tZ") == true
  }

  /// Removes what dead processes of this machine left in `folder`, and anything left there for a day.
  package static func sweep(_ folder: String) {
    for name in (try? Files.names(in: folder)) ?? [] where name.hasPrefix(prefix) {
      guard let status = FileStatus(folder / name) else { continue }
      let isForgotten = Clock.nanoseconds - status.changed > 24 * 60 * 60 * Clock.second
      if isForgotten || isOrphan(String(name.dropFirst(prefix.count))) { Files.remove(folder / name) }
    }
  }

  package static var systemFolder: String { Environment["TMPDIR"] ?? "/tmp" }

  /// Runs `body` with an empty folder inside `parent`, which is gone afterward.
  package static func withFolder<Result>(
    in parent: String = systemFolder, _ body: (String) throws -> Result
  ) throws -> Result {
    try Files.makeFolder(parent)
    sweep(parent)
    let folder = name(in: parent)
    guard mkdir(folder, parent == systemFolder ? S_IRWXU : 0o777) == 0 else {
      throw BoltError.system(parent.isEmpty ? "." : parent, "write in the folder")
    }
    defer { Files.remove(folder) }
    return try body(folder)
  }
}

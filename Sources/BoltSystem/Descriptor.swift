import BoltBase
import CLinux
import Glibc

/// An open file, pipe or socket, closed with its last reference.
package final class Descriptor: Sendable {
  package let number: Int32
  private let name: String

  package static let input = Descriptor(0, name: "standard input")
  package static let output = Descriptor(1, name: "standard output")
  package static let errors = Descriptor(2, name: "standard error")

  /// What a pipe holds.
  static let chunkSize = 64 * 1024

  package init(_ number: Int32, name: String) {
    self.number = number
    self.name = name
  }

  package convenience init(_ path: String, flags: Int32, name: String? = nil) throws {
    let number = retrying { open(path, flags | O_CLOEXEC, 0o666) }
    let creates = flags & O_CREAT != 0
    guard number >= 0 else { throw BoltError.system(name ?? path, creates ? "write it" : "read it") }
    self.init(number, name: name ?? path)
  }

  package convenience init(reading path: String) throws { try self.init(path, flags: O_RDONLY) }

  deinit { close(number) }

  /// Leads to the open file, whatever has become of its name.
  package var pathForChildren: String { "/proc/\(getpid())/fd/\(number)" }

  static func pipe() throws -> (reader: Descriptor, writer: Descriptor) {
    var ends: [Int32] = [0, 0]
    guard bolt_pipe(&ends) == 0 else { throw BoltError.system("", "open a pipe") }
    return (Descriptor(ends[0], name: "a pipe"), Descriptor(ends[1], name: "a pipe"))
  }

  package var isTerminal: Bool { isatty(number) == 1 }
  package var columns: Int? { bolt_terminal_columns(number) > 0 ? Int(bolt_terminal_columns(number)) : nil }

  /// Up to `most` bytes; none at the end.
  package func read(most: Int) throws -> [UInt8] {
    try [UInt8](unsafeUninitializedCapacity: most) { buffer, count in
      let got = retrying { Glibc.read(number, buffer.baseAddress, most) }
      guard got >= 0 else { throw BoltError.system(name, "read it") }
      count = got
    }
  }

  /// Exactly `count` bytes, or nil if the end comes first.
  package func read(exactly count: Int) -> [UInt8]? {
    var bytes: [UInt8] = []
    while bytes.count < count {
      guard let more = try? read(most: min(count - bytes.count, Int.megabyte)), !more.isEmpty else { return nil }
      bytes += more
    }
    return bytes
  }

  package func read(at offset: Int, count: Int) throws -> [UInt8] {
    guard lseek(number, offset, SEEK_SET) >= 0 else { throw BoltError.system(name, "read it") }
    return try read(most: count)
  }

  package func forEachChunk(_ body: ([UInt8]) throws -> Void) throws {
    while case let chunk = try read(most: Self.chunkSize), !chunk.isEmpty { try body(chunk) }
  }

  package func readAll(expecting size: Int = 0, mostMegabytes: Int = Files.usualMegabytes) throws -> [UInt8] {
    func admit(_ count: Int) throws {
      guard count / .megabyte < mostMegabytes else {
        throw BoltError(name, "it is larger than the limit of \(mostMegabytes) MB", "Check that it is the right file.")
      }
    }
    try admit(size)
    var bytes = try read(most: max(size, 1))
    try forEachChunk { chunk in
      try admit(bytes.count + chunk.count)
      bytes += chunk
    }
    return bytes
  }

  package func write(_ bytes: [UInt8]) throws { try bytes.withUnsafeBytes(write) }

  package func write(_ bytes: UnsafeRawBufferPointer) throws {
    var done = 0
    while let start = bytes.baseAddress, done < bytes.count {
      let wrote = retrying { Glibc.write(number, start + done, bytes.count - done) }
      guard wrote >= 0 else { throw BoltError.system(name, "write it") }
      done += wrote
    }
  }

  /// Waits for sole use of the file among processes that lock it too. The lock ends when the file is closed.
  private func lock() { _ = retrying { flock(number, LOCK_EX) } }

  /// Opens a lock file, and waits for sole use of it.
  package static func locking(_ path: String) throws -> Descriptor {
    try Files.makeFolder(path.folder)
    let file = try Descriptor(path, flags: O_RDWR | O_CREAT)
    file.lock()
    return file
  }

  /// Waits until nobody has sole use of a lock file, and keeps it so. Nil if there is no such file.
  package static func sharing(_ path: String) -> Descriptor? {
    guard let file = try? Descriptor(reading: path) else { return nil }
    _ = retrying { flock(file.number, LOCK_SH) }
    return file
  }

  /// Whether a path leads to this very file. While it is open, no other can get its inode.
  package func isOpen(on path: String) -> Bool {
    var (own, other) = (stat(), stat())
    return fstat(number, &own) == 0 && stat(path, &other) == 0
      && (own.st_dev, own.st_ino) == (other.st_dev, other.st_ino)
  }

  /// Waits until the file's content is on the disk.
  package func flush() { fsync(number) }
}

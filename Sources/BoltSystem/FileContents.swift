import BoltBase
import Glibc

extension Files {
  package static func read(_ path: String, mostMegabytes: Int = usualMegabytes) throws -> [UInt8] {
    try Descriptor(reading: path).readAll(expecting: FileStatus(path)?.size ?? 0, mostMegabytes: mostMegabytes)
  }

  /// The most that a text may have, unless it is a table.
  static let textMegabytes = 64

  /// For one of Bolt's own files, which are UTF-8 and nothing else.
  package static func readUTF8(_ path: String) throws -> String {
    guard let text = String(validating: try read(path, mostMegabytes: textMegabytes), as: UTF8.self) else {
      throw BoltError(path, "it is not UTF-8", "Save it again as plain text.")
    }
    return text
  }

  /// Puts `bytes` at `path` whole or not at all.
  package static func write(_ bytes: [UInt8], to path: String, durably: Bool = true) throws {
    let file = try PendingFile(path)
    try file.write(bytes)
    try file.commit(durably: durably)
  }

  package static func write(_ text: String, to path: String) throws { try write(Array(text.utf8), to: path) }

  package static func copy(_ source: String, to path: String, durably: Bool = true) throws {
    let file = try PendingFile(path)
    try Descriptor(reading: source).forEachChunk { try file.write($0) }
    try file.commit(durably: durably)
  }

  /// Where the file system allows it.
  package static func copyDate(of source: String, to path: String) {
    var info = stat()
    if stat(source, &info) == 0 { utimensat(AT_FDCWD, path, [info.st_atim, info.st_mtim], 0) }
  }

  package static func copyWithDate(_ source: String, to path: String, durably: Bool = true) throws {
    try copy(source, to: path, durably: durably)
    copyDate(of: source, to: path)
  }

  /// Gives a file a second name, or where the file system cannot, a copy.
  package static func preserve(_ source: String, as path: String) throws {
    try makeFolder(path.folder)
    if link(source, path) != 0 { try copy(source, to: path) }
  }
}

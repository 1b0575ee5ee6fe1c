import BoltBase
import BoltMarks
import BoltSystem

/// A file of the log: a header line that gives the format and the count, then an entry a line. Never changed once written.
package struct MarkFile {
  /// From the worst to the best copy of a file.
  package enum Condition: Comparable {
    /// Lines are missing or cannot be read.
    case broken
    /// Every line can be read, but they are not the bytes that the name vouches for.
    case altered
    case intact
  }

  private struct Header: Codable {
    var format = "bolt-marks"
    var version = MarkFile.version
    /// A later format may have none.
    var entries: Int?
  }

  package static let version = 1, fileExtension = "jsonl"
  /// An import of the most rows that are allowed is one file.
  package static let mostMegabytes = 1024
  private static let hashDigits = 16

  /// Whatever could be read, each with its line.
  private(set) var contents: [(entry: MarkEntry, line: [UInt8])] = []
  package private(set) var condition = Condition.broken
  /// Why the entries may not be all, or not as they were written.
  private(set) var trouble: FileError?

  package var entries: [MarkEntry] { contents.map(\.entry) }

  package init(_ bytes: [UInt8], named name: String) {
    let lines = bytes.split(separator: "\n").filter { line in line.contains { $0 > " " } }.map(Array.init)
    let header = lines.first.flatMap { try? JSON.decode(Header.self, from: $0) }.flatMap {
      $0.format == Header().format ? $0 : nil
    }
    let fitsName = Self.hash(in: name).map { $0 == Self.hash(of: bytes) } ?? true
    if let header, header.version > Self.version {
      // It is passed along as it is, provided that it ends as a whole one does.
      if bytes.last == "\n" { condition = fitsName ? .intact : .altered }
      trouble = FileError(
        "its marks are not shown: it is in format \(header.version), which this Bolt cannot read",
        "Upgrade Bolt; the file is kept as it is.")
      return
    }
    try? lines.inBatches {
      $0.compactMap { line in MarkEntry(line: line).map { (entry: $0, line: line) } }
    } take: {
      contents += $0
    }
    let isWhole = contents.count == header?.entries && contents.count == lines.count - 1
    let remedy = "Sync, or copy it again from the device that wrote it."
    if !isWhole {
      let loss =
        contents.isEmpty ? "its marks are not shown" : "only \(contents.count.counted("change")) in it can be read"
      trouble = FileError("\(loss): it is half written or damaged", remedy)
    } else if fitsName {
      condition = .intact
    } else {
      condition = .altered
      trouble = FileError(
        "it was changed after it was written, so its marks are shown but may be wrong",
        remedy + " To change a mark, use `bolt mark edit`.")
    }
  }

  /// A file that cannot be opened is broken, and says why.
  init(at path: String) {
    // Reading a pipe of that name would wait forever.
    let isPlainFile = FileStatus(path)?.isFile == true
    do {
      self = MarkFile(isPlainFile ? try Files.read(path, mostMegabytes: Self.mostMegabytes) : [], named: path.fileName)
    } catch {
      let failure = FileError(wrapping: error)
      self = MarkFile([], named: path.fileName)
      trouble = FileError("its marks are not shown: \(failure.cause)", failure.remedy)
    }
  }

  package static func bytes(of entries: [MarkEntry]) throws -> [UInt8] {
    try bytes(joining: [entries.reduce(into: Lines()) { $0.append($1.json.bytes) }])
  }

  static func bytes(joining parts: [Lines]) throws -> [UInt8] {
    var file = try JSON.encode(Header(entries: parts.reduce(0) { $0 + $1.count })) + ["\n"]
    file.reserveCapacity(parts.reduce(file.count) { $0 + $1.bytes.count })
    for part in parts { file += part.bytes }
    return file
  }

  /// Some of those of a file that is yet to be written.
  struct Lines {
    fileprivate var count = 0
    fileprivate var bytes: [UInt8] = []

    mutating func append(_ line: [UInt8]) {
      bytes += line
      bytes.append("\n")
      count += 1
    }
  }

  /// Holds part of the content's hash, so that two devices never write different files under one name.
  package static func name(for bytes: [UInt8], at time: Timestamp = .now) -> String {
    "\(time.compact)-\(hash(of: bytes)).\(fileExtension)"
  }

  private static func hash(of bytes: [UInt8]) -> String { String(SHA256.hex(of: bytes).prefix(hashDigits)) }

  /// Found in a sync tool's copy of the file too. Nil for a name that Bolt did not give.
  private static func hash(in name: String) -> String? {
    let parts = name.parts("-")
    guard parts.count >= 3, parts[0].isDigits, parts[1].isDigits else { return nil }
    let digits = parts[2].prefix(while: \.isHexDigit)
    return digits.count == hashDigits ? digits.lowercased() : nil
  }
}

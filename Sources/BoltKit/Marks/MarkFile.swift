import BoltCore
import BoltModel
import BoltSystem

/// A file of the log: a header line that gives the format and the count, then an entry a line. Never changed once written.
package struct MarkFile {
  /// From the worst to the best copy of a file.
  enum Condition: Comparable {
    /// Lines are missing or cannot be read.
    case broken
    /// Every line can be read, but they are not the bytes that the name vouches for.
    case altered
    case intact
  }

  package static let version = 1, fileExtension = "jsonl"
  private static let hashDigits = 16

  /// Whatever could be read.
  package private(set) var entries: [MarkEntry] = []
  private(set) var condition = Condition.broken
  /// Why the entries may not be all, or not as they were written.
  private(set) var trouble: Trouble?

  package init(_ bytes: [UInt8], named name: String) {
    let lines = bytes.asUTF8.split(separator: 10).filter { $0.contains { $0 > " " } }.map {
      (try? JSON(parsing: Array($0), file: "")) ?? .null
    }
    let header = lines.first ?? .null
    let written = header["format"].string == "bolt-marks" ? header["version"].int : nil
    let fitsName = Self.hash(in: name).map { $0 == Self.hash(of: bytes) } ?? true
    if let written, written > Self.version {
      // It is passed along as it is, provided that it ends as a whole one does.
      if bytes.last == 10 { condition = fitsName ? .intact : .altered }
      trouble = Trouble(
        "its marks are not shown: it is in format \(written), which this Bolt cannot read",
        "Upgrade Bolt; the file is kept as it is.")
      return
    }
    entries = lines.compactMap(MarkEntry.init)
    let remedy = "Sync, or copy it again from the device that wrote it."
    if written == nil || entries.count != header["entries"].int || entries.count != lines.count - 1 {
      let loss =
        entries.isEmpty ? "its marks are not shown" : "only \(entries.count.counted("change")) in it can be read"
      trouble = Trouble("\(loss): it is half written or damaged", remedy)
    } else if fitsName {
      condition = .intact
    } else {
      condition = .altered
      trouble = Trouble(
        "it was changed after it was written, so its marks are shown but may be wrong",
        remedy + " To change a mark, use `bolt mark edit`.")
    }
  }

  /// A file that cannot be opened is broken, and says why.
  init(at path: String) {
    // Reading a pipe of that name would wait forever.
    let isPlainFile = FileStatus(path)?.isFile == true
    do { self = MarkFile(isPlainFile ? try Files.read(path) : [], named: path.fileName) } catch {
      let failure = Trouble(wrapping: error)
      self = MarkFile([], named: path.fileName)
      trouble = Trouble("its marks are not shown: \(failure.cause)", failure.remedy)
    }
  }

  package static func bytes(of entries: [MarkEntry]) -> [UInt8] {
    ([JSON(["format": "bolt-marks", "version": version, "entries": entries.count])] + entries.lazy.map(\.json)).flatMap
    { $0.bytes + [10] }
  }

  /// Holds part of the content's hash, so that two devices never write different files under one name.
  static func name(for bytes: [UInt8], at time: Timestamp) -> String {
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

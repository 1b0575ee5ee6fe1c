import BoltCore
import BoltModel
import BoltSystem

/// What a file's two ends tell. PDF libraries quietly show the last whole revision of a file that was cut short.
enum FileCheck {
  static let copyAgain = "Copy or export it again."
  static let exportAgain = "Export the sheet again."
  private static let span = 1 << 16

  static func requireWhole(_ path: String) throws {
    let file = try Descriptor(reading: path)
    let size = FileStatus(path)?.size ?? 0
    guard size > 0 else { throw Trouble("the file is empty", "Let the sync finish, or copy it again.") }
    let head = try file.read(at: 0, count: span)
    guard head.offset(of: "%PDF-") != nil else {
      let isWebPage = String(utf8: head.prefix(512)).lowercased().has("<html")
      throw Trouble(
        isWebPage ? "it is a web page, not a PDF" : "it is not a PDF",
        isWebPage ? "Download the file itself." : copyAgain)
    }
    guard endsWhole(try file.read(at: max(0, size - span), count: span)) else {
      throw Trouble("the file is cut short", "Let the sync finish, or copy it again.")
    }
  }

  static func endsWhole(_ tail: [UInt8]) -> Bool {
    let marker = Array("%%EOF".utf8)
    let end = tail.indices.reversed().first { tail[$0] == "%" && tail[$0...].starts(with: marker) }
    let rest = (end.map { $0 + marker.count } ?? 0)..<tail.count
    // Up to a disk block of zeros is padding; more is a transfer that never arrived.
    guard rest.count <= 4096 || !tail.suffix(4097).allSatisfy({ $0 == 0 }) else { return false }
    let startsRevision = tail[rest].first { $0 > " " }?.isDigit == true
    if end != nil, !startsRevision, tail.offset(of: " obj", in: rest) == nil, tail.offset(of: "xref", in: rest) == nil {
      return true
    }
    // A last revision that lacks only its closing lines still has all its objects.
    let last = max(rest.lowerBound, tail.count - 2048)..<tail.count
    if tail.offset(of: "startxref", in: last) != nil { return true }
    return tail.offset(of: "trailer", in: last).flatMap { tail.offset(of: ">>", in: $0..<tail.count) } != nil
  }
}

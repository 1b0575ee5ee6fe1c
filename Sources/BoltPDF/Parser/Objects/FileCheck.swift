import BoltSystem

/// What a file's two ends tell. PDF libraries quietly show the last whole revision of a file that was cut short.
enum FileCheck {
  static let copyAgain = "Copy or export it again."
  private static let letSyncFinish = "Let the sync finish, or copy it again."

  /// How many bytes are read at each end.
  private static let span = 64 * 1024
  /// How far into a web page its `<html` is looked for.
  private static let webPageSpan = 512
  /// How near the end the trailer of a revision without `%%EOF` must be.
  private static let trailerSpan = 2048
  /// Up to a disk block of zeros is padding; more is a transfer that never arrived.
  private static let mostPadding = 4096

  static func requireWhole(_ path: String) throws {
    let file = try Descriptor(reading: path)
    let size = FileStatus(path)?.size ?? 0
    guard size > 0 else { throw FileError("the file is empty", letSyncFinish) }
    try requirePDF(head: file.read(at: 0, count: span))
    let tail = try file.read(at: max(0, size - span), count: span)
    guard endsWhole(tail) else { throw FileError("the file is cut short", letSyncFinish) }
  }

  private static func requirePDF(head: [UInt8]) throws {
    guard head.offset(of: "%PDF-") == nil else { return }
    let isWebPage = String(utf8: head.prefix(webPageSpan)).lowercased().has("<html")
    if isWebPage { throw FileError("it is a web page, not a PDF", "Download the file itself.") }
    throw FileError("it is not a PDF", copyAgain)
  }

  static func endsWhole(_ tail: [UInt8]) -> Bool {
    let marker = Array("%%EOF".utf8)
    let markerStart = tail.indices.reversed().first { tail[$0] == "%" && tail[$0...].starts(with: marker) }
    let rest = (markerStart.map { $0 + marker.count } ?? 0)..<tail.count
    let endsInTooManyZeros = rest.count > mostPadding && tail.suffix(mostPadding + 1).allSatisfy { $0 == 0 }
    if endsInTooManyZeros { return false }
    if markerStart != nil, !startsRevision(tail, in: rest) { return true }
    // A last revision that lacks only its closing lines still has all its objects.
    return hasTrailer(tail, in: max(rest.lowerBound, tail.count - trailerSpan)..<tail.count)
  }

  private static func startsRevision(_ bytes: [UInt8], in range: Range<Int>) -> Bool {
    let startsWithObjectNumber = bytes[range].first { $0 > " " }?.isDigit == true
    return startsWithObjectNumber || [" obj", "xref"].contains { bytes.offset(of: $0, in: range) != nil }
  }

  private static func hasTrailer(_ bytes: [UInt8], in range: Range<Int>) -> Bool {
    if bytes.offset(of: "startxref", in: range) != nil { return true }
    guard let trailer = bytes.offset(of: "trailer", in: range) else { return false }
    return bytes.offset(of: ">>", in: trailer..<range.upperBound) != nil
  }
}

import BoltBase
import CGLib

extension [UInt8] {
  package init(base64 text: String) {
    var count: gsize = 0
    let bytes = g_base64_decode(text, &count)
    defer { g_free(bytes) }
    self.init(UnsafeBufferPointer(start: bytes, count: Int(count)))
  }

  package var base64: String {
    guard let text = g_base64_encode(self, gsize(count)) else { return "" }
    defer { g_free(text) }
    return String(cString: text)
  }

  /// Text as people's programs save it (UTF-8 or UTF-16, marked or not, or Windows-1252), as plain UTF-8.
  /// Only for users' files: Bolt's own are strict UTF-8.
  package var asUTF8: [UInt8] {
    let utf8Mark: [UInt8] = [0xEF, 0xBB, 0xBF]
    if starts(with: utf8Mark) { return Array(dropFirst(utf8Mark.count)).asUTF8 }
    let wideMarks: [(mark: [UInt8], encoding: String)] = [
      ([0xFF, 0xFE, 0, 0], "UTF-32LE"), ([0xFF, 0xFE], "UTF-16LE"), ([0xFE, 0xFF], "UTF-16BE"),
    ]
    if let (mark, encoding) = wideMarks.first(where: { starts(with: $0.mark) }) {
      return Array(dropFirst(mark.count)).converted(from: encoding)
    }
    // Without a mark, UTF-16 shows in the zero that each Latin letter has.
    let zeros = prefix(4).map { $0 == 0 }
    if zeros == [false, true, false, true] { return converted(from: "UTF-16LE") }
    if zeros == [true, false, true, false] { return converted(from: "UTF-16BE") }
    let isUTF8 = (try? UTF8Span(validating: span)) != nil
    return isUTF8 ? self : converted(from: "WINDOWS-1252")
  }

  /// Bytes that the encoding does not have make it all Latin-1, which has every byte.
  private func converted(from encoding: String) -> [UInt8] {
    var written: gsize = 0
    var read: gsize = 0
    let result = withUnsafeBytes {
      g_convert($0.baseAddress?.assumingMemoryBound(to: CChar.self), count, "UTF-8", encoding, &read, &written, nil)
    }
    guard let result else { return flatMap { Unicode.Scalar($0).utf8 } }
    defer { g_free(result) }
    return Array(UnsafeRawBufferPointer(start: result, count: Int(written)))
  }
}

extension Files {
  /// A user's text file as UTF-8, whatever it was saved as. `-` is standard input.
  package static func readText(_ path: String, mostMegabytes: Int = textMegabytes) throws -> [UInt8] {
    try (path == "-" ? Descriptor.input : Descriptor(reading: path))
      .readAll(expecting: FileStatus(path)?.size ?? 0, mostMegabytes: mostMegabytes).asUTF8
  }

  /// For a list that a user wrote. Empty lines count, except after the last line's end.
  package static func readLines(_ path: String) throws -> [String] {
    let bytes = try readText(path)
    guard max(bytes.count(of: "\n"), bytes.count(of: "\r")) <= mostLines else {
      throw BoltError(
        path, "it has more than the limit of \(mostLines) lines", "Check that it is the right file, or split it.")
    }
    let lines = String(utf8: bytes).lines
    return lines.last == "" ? lines.dropLast() : lines
  }

  private static let mostLines = 1_000_000
}

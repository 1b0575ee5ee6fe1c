import BoltBase

/// Reads rows of separated values one at a time.
struct CSVReader {
  struct Line {
    /// Where it starts.
    let number: Int
    var cells: [String] = []
    /// A quotation mark opens in it and never closes, so it was taken to end with its line.
    var hasStrayQuote = false
  }

  private let bytes: [UInt8]
  private let separator: UInt8
  /// An old Mac ends lines with a carriage return. In any other file, one alone is part of a cell.
  private let lineEnd: UInt8
  private var position = 0
  private var lineNumber = 1
  /// Of the last line.
  private var width = 0

  init(_ bytes: [UInt8], separator: UInt8) {
    self.bytes = bytes
    self.separator = separator
    let afterFirstLine = bytes.drop { $0 != "\r" && $0 != "\n" }.prefix { $0 == "\r" || $0 == "\n" }
    lineEnd = afterFirstLine.contains("\n") ? "\n" : "\r"
  }

  /// The next row that is not empty.
  mutating func next() -> Line? {
    while position < bytes.count {
      var line = Line(number: lineNumber)
      line.cells.reserveCapacity(width)
      repeat { readCell(into: &line) } while skip(separator)
      width = line.cells.count
      skip(lineEnd)
      lineNumber += 1
      if line.cells.contains(where: { !$0.isEmpty }) { return line }
    }
    return nil
  }

  private var current: UInt8? { position < bytes.count ? bytes[position] : nil }

  @discardableResult private mutating func skip(_ byte: UInt8) -> Bool {
    guard current == byte else { return false }
    position += 1
    return true
  }

  private mutating func readCell(into line: inout Line) {
    while skip(" ") {}
    var quoted = ""
    if skip("\"") {
      if let text = restOfQuotation() { quoted = text } else { line.hasStrayQuote = true }
    }
    let start = position
    while let byte = current, byte != separator, byte != lineEnd { position += 1 }
    let rest =
      start == position ? "" : bytes.withUnsafeBufferPointer { [position] in String(utf8: $0[start..<position]) }
    line.cells.append((quoted.isEmpty ? rest : quoted + rest).asCell)
  }

  /// Nil, having read nothing, if it never closes or would swallow rows up to some other cell's opening mark.
  private mutating func restOfQuotation() -> String? {
    let start = position
    var text: [UInt8] = []
    var lineCount = 0
    while let byte = current {
      position += 1
      // Two quotation marks stand for one.
      if byte == "\"", !skip("\"") {
        let next = bytes[position...].first { $0 != " " }
        guard lineCount == 0 || [nil, separator, "\r", "\n"].contains(next) else { break }
        lineNumber += lineCount
        return String(utf8: text)
      }
      if byte == lineEnd { lineCount += 1 }
      let startsWindowsLineEnd = byte == "\r" && current == "\n"
      if !startsWindowsLineEnd { text.append(byte) }
    }
    position = start
    return nil
  }
}

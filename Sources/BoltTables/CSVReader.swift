import BoltCore

/// Reads rows of separated values one at a time, with the line each starts on.
struct CSVReader {
  private let bytes: [UInt8]
  private let file: String
  private let separator: UInt8
  private var position = 0
  private var line = 1

  init(_ bytes: [UInt8], file: String, separator: UInt8) {
    self.bytes = bytes
    self.file = file
    self.separator = separator
  }

  /// The next row that is not empty.
  mutating func next() throws -> (line: Int, cells: [String])? {
    while position < bytes.count {
      let start = line
      var cells = [try cell()]
      while skip(separator) { cells.append(try cell()) }
      skip("\r")
      skip("\n")
      line += 1
      if cells.contains(where: { !$0.isEmpty }) { return (start, cells) }
    }
    return nil
  }

  private var current: UInt8? { position < bytes.count ? bytes[position] : nil }

  @discardableResult private mutating func skip(_ byte: UInt8) -> Bool {
    guard current == byte else { return false }
    position += 1
    return true
  }

  private mutating func cell() throws -> String {
    while skip(" ") {}
    let quoted = skip("\"") ? try restOfQuotation() : ""
    let start = position
    while let byte = current, byte != separator, byte != "\n", byte != "\r" { position += 1 }
    return (quoted + String(utf8: bytes[start..<position])).trimmed
  }

  private mutating func restOfQuotation() throws -> String {
    var text: [UInt8] = []
    let opened = line
    while let byte = current {
      position += 1
      // Two quotation marks stand for one.
      if byte == "\"", !skip("\"") { return String(utf8: text) }
      if byte == "\n" { line += 1 }
      let startsWindowsLineEnd = byte == "\r" && current == "\n"
      if !startsWindowsLineEnd { text.append(byte) }
    }
    throw BoltError("\(file):\(opened)", "a quotation mark opens here and never closes", "Close or remove it.")
  }
}

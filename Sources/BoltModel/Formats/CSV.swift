import BoltCore

/// Comma-separated values, as spreadsheets read and write them.
package enum CSV {
  /// One line. Text that a spreadsheet would run as a formula gets a leading apostrophe; numbers stay numbers.
  package static func line(_ cells: [JSON]) -> String {
    cells.map { cell in
      var text = cell.plainText.printable(keeping: "\n\t")
      if case .string = cell, let first = text.trimmed.unicodeScalars.first, "=+-@".unicodeScalars.contains(first) {
        text = "'" + text
      }
      return text.utf8.contains { "\",;\n\t".utf8.contains($0) } ? "\"" + text.substituting("\"", "\"\"") + "\"" : text
    }.joined(separator: ",")
  }

  /// A header and a line for each object. A `rect` column becomes four, and a list becomes words with spaces between.
  package static func lines(_ rows: [JSON], columns: [String]) -> [String] {
    [line(columns.flatMap { $0 == "rect" ? ["x0", "y0", "x1", "y1"] : [$0] }.map(\.json))]
      + rows.map { row in
        line(
          columns.flatMap { column -> [JSON] in
            if column == "rect" { return Array((row[column].items + [.null, .null, .null, .null]).prefix(4)) }
            if case .array(let items) = row[column] { return [items.map(\.plainText).joined(separator: " ").json] }
            return [row[column]]
          })
      }
  }

  /// Reads rows one at a time, with the line each starts on.
  package struct Reader {
    private let bytes: [UInt8], file: String
    package let separator: UInt8
    private var position = 0, line = 1

    package init(_ bytes: [UInt8], file: String, separator: UInt8) {
      (self.bytes, self.file, self.separator) = (bytes, file, separator)
    }

    /// The next row that is not empty.
    package mutating func next() throws -> (line: Int, cells: [String])? {
      while position < bytes.count {
        let start = line
        var cells = [try cell()]
        while position < bytes.count, bytes[position] == separator {
          position += 1
          cells.append(try cell())
        }
        if position + 1 < bytes.count, bytes[position] == "\r", bytes[position + 1] == "\n" { position += 1 }
        position += 1
        line += 1
        if cells.contains(where: { !$0.isEmpty }) { return (start, cells) }
      }
      return nil
    }

    private mutating func cell() throws -> String {
      while position < bytes.count, bytes[position] == " " { position += 1 }
      let quoted = position < bytes.count && bytes[position] == "\"" ? try quotedText() : ""
      let start = position
      while position < bytes.count, bytes[position] != separator, bytes[position] != "\n", bytes[position] != "\r" {
        position += 1
      }
      return (quoted + String(utf8: bytes[start..<position])).trimmed
    }

    private mutating func quotedText() throws -> String {
      var text: [UInt8] = []
      let opened = line
      position += 1
      while position < bytes.count {
        let byte = bytes[position]
        position += 1
        let following = position < bytes.count ? bytes[position] : 0
        if byte == "\"" {
          guard following == "\"" else { return String(utf8: text) }
          position += 1
        }
        if byte == "\n" { line += 1 }
        if byte != "\r" || following != "\n" { text.append(byte) }
      }
      throw BoltError("\(file):\(opened)", "a quotation mark opens here and never closes", "Close or remove it.")
    }
  }
}

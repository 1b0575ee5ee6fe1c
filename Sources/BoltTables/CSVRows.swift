import BoltCore

/// The rows of a CSV file, whatever its separator and whatever stands above its header.
struct CSVRows {
  let file: String
  /// Simplified names, one of which the header row has.
  let telltales: [String]

  private static let separators = ",;\t|"
  private static let mostTitleRows = 20

  func read(_ bytes: [UInt8], _ each: (Table.Row) throws -> Void) throws {
    guard var (names, reader) = findHeader(in: bytes) else {
      throw BoltError(file, "it has no rows", "Save it as CSV, with a row of column names.")
    }
    while names.last == "" { names.removeLast() }
    let header = Table.Header(names, file: file)
    while let line = reader.next() {
      let cells = line.cells
      let repeatsHeader = cells.prefix(names.count).elementsEqual(names)
      let isComment = cells[0].hasPrefix("#") && cells.count < names.count
      guard !repeatsHeader, !isComment else { continue }
      var row = Table.Row(origin: "\(file):\(line.number)", header: header, cells: cells)
      // A stray separator moves every later cell, so that a number could pass for a coordinate.
      if cells.dropFirst(names.count).contains(where: { !$0.isEmpty }) {
        row.fault = "it has more cells than the header"
      }
      if line.hasStrayQuote { row.fault = "a quotation mark opens here and never closes" }
      try each(row)
    }
  }

  /// Whether one of the early rows names a known column.
  func hasHeader(_ bytes: [UInt8]) -> Bool {
    findHeader(in: bytes)?.names.contains { telltales.contains(Table.Header.simplify($0)) } == true
  }

  /// The early row that looks most like the header under any separator, with a reader of what follows it.
  private func findHeader(in bytes: [UInt8]) -> (names: [String], rest: CSVReader)? {
    var best: (names: [String], rest: CSVReader)?
    var bestScore = (knownNames: 0, filledCells: 0)
    for separator in Self.separators.utf8 {
      var reader = CSVReader(bytes, separator: separator)
      for _ in 0..<Self.mostTitleRows {
        guard let cells = reader.next()?.cells else { break }
        let score = (
          knownNames: cells.count { telltales.contains(Table.Header.simplify($0)) },
          filledCells: cells.count { !$0.isEmpty }
        )
        guard score > bestScore else { continue }
        best = (cells, reader)
        bestScore = score
      }
    }
    return best
  }
}

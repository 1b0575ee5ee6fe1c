import BoltBase

/// The rows of a CSV file, whatever its separator and whatever stands above its header.
struct CSVRows {
  /// Simplified names, which make a row likelier to be the header.
  let telltales: Set<String>

  private struct Start {
    /// Empty if the file has no header.
    var names: [String] = []
    var rest: CSVReader
    var width = 0
    var score = (holdsPlace: 0, knownNames: 0, filledCells: 0)
  }

  private static let separators = ",;\t|"
  private static let mostTitleRows = 20

  func read(_ bytes: [UInt8], into table: Table) throws {
    guard var start = findStart(in: bytes) else {
      throw BoltError(table.file, "it has no rows", "Save it as CSV, with a row of column names.")
    }
    let names = (0..<start.width).map { start.names.dropFirst($0).first?.nonEmpty ?? "column \($0 + 1)" }
    let positions = names.map(table.addColumn)
    while let line = start.rest.next() {
      let cells = line.cells
      let repeatsHeader = cells.prefix(names.count).elementsEqual(names)
      let isComment = cells[0].hasPrefix("#") && cells.count < names.count
      guard !repeatsHeader, !isComment else { continue }
      for (cell, position) in zip(cells, positions) { table.add(cell, at: position) }
      table.endRow(
        number: line.number, width: cells.count < names.count ? cells.count : nil,
        fault: Self.fault(of: line, width: names.count))
    }
    table.endsAbruptly = bytes.last != "\n" && bytes.last != "\r"
  }

  private static func fault(of line: CSVReader.Line, width: Int) -> String? {
    if line.hasStrayQuote { return "a quotation mark opens here and never closes" }
    // A stray separator moves every later cell, so that a number could pass for a coordinate.
    return line.cells.dropFirst(width).contains { !$0.isEmpty } ? "it has more cells than the header" : nil
  }

  /// Whether its early rows hold a place, or name a known column.
  func looksLikeTable(_ bytes: [UInt8]) -> Bool {
    findStart(in: bytes).map { $0.score.holdsPlace + $0.score.knownNames > 0 } ?? false
  }

  private func findStart(in bytes: [UInt8]) -> Start? {
    Self.separators.utf8.compactMap { start(of: CSVReader(bytes, separator: $0)) }.reduce(nil) { best, start in
      best.map { start.score > $0.score ? start : $0 } ?? start
    }
  }

  /// The header is the likeliest of the rows above the first that holds a place.
  private func start(of first: CSVReader) -> Start? {
    var best: Start?
    var reader = first
    for _ in 0..<Self.mostTitleRows {
      let before = reader
      guard let cells = reader.next()?.cells else { break }
      let width = (cells.lastIndex { !$0.isEmpty } ?? 0) + 1
      guard !Self.holdPlace(cells) else {
        let isOnlyTitle = best.map { $0.score.knownNames == 0 && $0.names.count <= width / 2 } ?? true
        if isOnlyTitle { best = Start(rest: before, width: cells.count, score: (0, 0, width)) }
        // A header may leave its last columns unnamed.
        if let header = best, header.names.count >= width { best?.width = max(width, header.width) }
        best?.score.holdsPlace = isOnlyTitle ? 1 : 2
        break
      }
      let score = (0, cells.count { telltales.contains(ColumnName.key(of: $0)) }, cells.count { !$0.isEmpty })
      if best.map({ score > $0.score }) ?? true { best = Start(names: cells, rest: reader, width: width, score: score) }
    }
    return best
  }

  private static func holdPlace(_ cells: [String]) -> Bool {
    let coordinateCount = cells.count { Content.coordinate.fits($0) }
    return coordinateCount >= 2 || cells.contains { Content.shape.fits($0) || Content.coordinatePair.fits($0) }
  }
}

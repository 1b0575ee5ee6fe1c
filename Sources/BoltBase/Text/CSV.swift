/// Comma-separated values, as spreadsheets read them.
package enum CSV {
  package enum Cell: Equatable {
    case text(String)
    /// A number or a flag, which is written as it is.
    case plain(String)
    case empty
  }

  /// One column of a table of `Row`s, or the four of a rectangle.
  package struct Column<Row> {
    package let names: [String]
    fileprivate let addCells: (Row, inout [Cell]) -> Void

    package init(_ name: String, _ value: @escaping (Row) -> some CSVValue) {
      names = [name]
      addCells = { $1.append(value($0).cell) }
    }

    package init(rect: @escaping (Row) -> Rect?) {
      names = ["x0", "y0", "x1", "y1"]
      addCells = { $1 += rect($0)?.roundedNumbers.map { $0.cell } ?? Array(repeating: .empty, count: 4) }
    }

    private init(names: [String], addCells: @escaping (Row, inout [Cell]) -> Void) {
      self.names = names
      self.addCells = addCells
    }

    /// The same column for rows that hold a `Row`, or may not.
    package func of<Outer>(_ part: @escaping (Outer) -> Row?) -> Column<Outer> {
      Column<Outer>(names: names) { [names, addCells] outer, cells in
        if let row = part(outer) { addCells(row, &cells) } else { cells += names.map { _ in .empty } }
      }
    }
  }

  package static func header<Row>(_ columns: [Column<Row>]) -> String {
    line(columns.flatMap { $0.names }.map { $0.cell })
  }

  package static func line<Row>(_ row: Row, _ columns: [Column<Row>]) -> String {
    line(cells(of: row, columns))
  }

  package static func cells<Row>(of row: Row, _ columns: [Column<Row>]) -> [Cell] {
    var cells: [Cell] = []
    cells.reserveCapacity(columns.count)
    for column in columns { column.addCells(row, &cells) }
    return cells
  }

  /// A whole file. The byte order mark makes Excel read UTF-8.
  package static func file<Row>(_ rows: [Row], _ columns: [Column<Row>]) -> String {
    "\u{FEFF}" + header(columns) + "\r\n" + lines(rows, columns)
  }

  /// More of a file.
  package static func lines<Row>(_ rows: some Sequence<Row>, _ columns: [Column<Row>]) -> String {
    rows.map { line($0, columns) + "\r\n" }.joined()
  }

  package static func looksLikeFormula(_ text: String) -> Bool { text.utf8.first.map("=+-@".utf8.contains) ?? false }

  /// Text that a spreadsheet would run as a formula gets a leading apostrophe; numbers stay numbers.
  package static func line(_ cells: [Cell]) -> String {
    cells.map { cell in
      switch cell {
      case .empty: return ""
      case .plain(let text): return text
      case .text(let raw):
        let text = raw.printable(keeping: "\n\t")
        return quoted(looksLikeFormula(text.trimmed) ? "'" + text : text)
      }
    }.joined(separator: ",")
  }

  private static func quoted(_ text: String) -> String {
    let needsQuotes = text.containsByte { $0 == "\"" || $0 == "," || $0 == ";" || $0 == "\n" || $0 == "\t" }
    return needsQuotes ? "\"" + text.substituting("\"", "\"\"") + "\"" : text
  }
}

package protocol CSVValue { var cell: CSV.Cell { get } }

extension CSV.Cell: CSVValue { package var cell: CSV.Cell { self } }
extension String: CSVValue { package var cell: CSV.Cell { .text(self) } }
extension Int: CSVValue { package var cell: CSV.Cell { .plain(String(self)) } }
extension Bool: CSVValue { package var cell: CSV.Cell { .plain(String(self)) } }
extension Double: CSVValue { package var cell: CSV.Cell { isFinite ? .plain(plain) : .empty } }
extension [String]: CSVValue { package var cell: CSV.Cell { .text(joined(separator: " ")) } }
extension Optional: CSVValue where Wrapped: CSVValue { package var cell: CSV.Cell { self?.cell ?? .empty } }

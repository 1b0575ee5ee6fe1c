import BoltBase
import BoltMarks

/// What a report says. The terminal, a PDF and the tablet each lay it out.
package struct Report {
  package struct Table {
    package struct Row {
      /// The id of its mark.
      package let mark: String?
      package let cells: [String]
    }

    package let columns: [String]
    package let rows: [Row]

    package var headings: [String] { columns.map { $0.substituting("_", " ").capitalizingFirst } }

    /// With each row's mark, by which a script can change it.
    package var csvColumns: [CSV.Column<Row>] {
      columns.enumerated().map { position, name in CSV.Column<Row>(name) { $0.cells[position] } }
        + [CSV.Column<Row>("id") { $0.mark }]
    }
  }

  package struct Picture {
    /// A file name in Marks/Photos.
    package let photo: String
    package let caption: String
    /// Each at shares of the width and the height.
    package var pins: [(point: Point, placed: PlacedMark)] = []
  }

  package enum Block {
    case heading(String)
    case paragraph(String)
    case fact(label: String, value: String, isUrgent: Bool = false)
    case table(Table)
  }

  package let title: String
  package var blocks: [Block] = []
  /// They come last.
  package var pictures: [Picture] = []
  /// The form that its rows are due for.
  package var form: Form?

  package var table: Table? {
    for case .table(let table) in blocks { return table }
    return nil
  }

  /// Its table, or else its facts.
  package var asTable: Table {
    var facts: [Table.Row] = []
    for case .fact(let label, let value, _) in blocks { facts.append(Table.Row(mark: nil, cells: [label, value])) }
    return table ?? Table(columns: ["label", "value"], rows: facts)
  }

  package var csv: String { CSV.file(asTable.rows, asTable.csvColumns) }

  /// As plain text. Each line is a list of cells, and only a table's have several.
  package var lines: [[String]] {
    func oneLine(_ text: String) -> String { text.lines.joined(separator: "; ") }
    let body = blocks.flatMap { block -> [[String]] in
      switch block {
      case .heading(let text): [[""], [text]]
      case .paragraph(let text): text.lines.map { [$0] }
      case .fact(let label, let value, _): [["\(label): \(oneLine(value))"]]
      case .table(let table):
        table.rows.isEmpty ? [] : [[""], table.headings] + table.rows.map { $0.cells.map(oneLine) }
      }
    }
    return [[title]] + body + pictures.map { ["\($0.caption): \(Mark.photoFolder / $0.photo)"] }
  }
}

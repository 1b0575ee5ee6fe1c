import BoltBase
import BoltJobs
import BoltMarks
import BoltTables

/// A pre-plan or a piece of equipment as a table's row or a document gives it.
package struct RecordRow {
  let origin: String
  /// Each may name its place, and no two may name different ones.
  var addresses: [String] = []
  var unit: String?, ref: String?, status: String?
  var ground: LonLat?
  var cells: [(heading: String, value: String)] = []
  /// Each is a file name in Marks/Photos.
  package var pictures: [(photo: String, caption: String)] = []

  private static let addressNames = [
    "address", "fulladdress", "siteaddress", "streetaddress", "propertyaddress", "addr", "location",
  ]
  private static let numberNames = ["housenumber", "addressnumber", "streetnumber", "number", "no"]

  static func all(in table: Table, _ request: ImportRequest, area: Rect?) throws -> [RecordRow] {
    let (options, isPlan) = (request.table, request.kind.id == MarkKind.prePlan)
    let split =
      try [table.column(named: options.number) ?? table.column(numberNames)].compactMap { $0 }
      + (options.street == nil
        ? [["street", "streetname"], ["streettype", "suffix"]].compactMap(table.column)
        : table.columns(named: options.street))
    let whole = options.street == nil ? table.column(addressNames.filter { isPlan || $0 != "location" }) : nil
    let address = whole.map { [$0] } ?? (isPlan && (split.count > 1 || options.street != nil) ? split : [])
    let places =
      try options.lon == nil
      ? try? PlaceReader(table, options: options, area: area) : PlaceReader(table, options: options, area: area)
    guard !isPlan || !address.isEmpty || places != nil else {
      throw BoltError(
        table.file, "it has no column of addresses, and no coordinates", "Name the column with --street-column.")
    }
    let unit = isPlan ? table.column(["unit", "suite", "apt", "apartment"]) : nil
    let ref =
      try isPlan
      ? nil
      : table.column(named: options.id)
        ?? table.column(["ref", "id", "asset", "assetid", "tag", "assettag", "number", "serial", "serialnumber"])
    guard isPlan || ref != nil else {
      throw BoltError(table.file, "no column tells its rows apart", "Name one with --id-column.")
    }
    let status = try table.column(named: options.status) ?? table.column(["status"])
    let used = address + [unit, ref, status].compactMap { $0 } + (places?.usedColumns ?? [])
    let others = table.columns.filter { !used.contains($0) }
    return table.rows.map { row in
      RecordRow(
        origin: row.origin, addresses: [address.compactMap(row.text).joined(separator: " ").nonEmpty].compactMap { $0 },
        unit: row.text(unit), ref: row.text(ref), status: status.map { row.text($0) ?? "" },
        ground: places?.place(of: row),
        cells: others.map { ($0.name.text, row.text($0) ?? "") })
    }
  }
}

extension RecordRow {
  /// Of a pre-plan that is a document. Its name or an "Address:" line gives its place, and lines such as "Hazards: propane"
  /// its fields.
  package init(file: String, pages: [[Label]], legend: Legend) {
    self.init(origin: file, addresses: [file.fileName.withoutExtension.substituting("_", " ")])
    let headings = Headings(of: legend[MarkKind.prePlan], in: legend)
    var open: Int?
    for line in pages.flatMap(Self.lines) {
      let (heading, value) = line.cut(at: ":").map { ($0.before.trimmed, $0.after.trimmed) } ?? (line, "")
      let isHeading = line.has(":") || heading.words.count <= 2
      if Self.addressNames.contains(heading.squashed), addresses.count == 1, !value.isEmpty {
        addresses.append(value)
        open = nil
      } else if isHeading, heading.words.count <= 4, let field = headings.field(for: heading),
        line.has(":") || field.input == .lines
      {
        cells.append((heading, value))
        open = field.input == .lines || field.input == .contacts ? cells.count - 1 : nil
      } else if let index = open, !line.has(":"),
        headings.field(for: cells[index].heading)?.input == .contacts
          ? line.contains(where: \.isNumber) : !Headings.maySpeakOfSecret(line)
      {
        cells[index].value = (cells[index].value + "\n" + line).trimmed
      } else {
        open = nil
      }
    }
  }

  /// From the top. A heading is joined to what stands beside it, and a bare colon marks a gap.
  private static func lines(of labels: [Label]) -> [String] {
    var rows: [[Label]] = []
    for label in labels.sorted(by: { $0.rect.y0 < $1.rect.y0 }) {
      if let first = rows.last?.first, label.rect.y0 - first.rect.y0 < first.size / 2 {
        rows[rows.count - 1].append(label)
      } else {
        rows.append([label])
      }
    }
    return rows.indices.flatMap { index -> [String] in
      let isApart = index > 0 && rows[index][0].rect.y0 - rows[index - 1][0].rect.y1 > rows[index][0].size * 1.2
      var lines = isApart ? [":"] : []
      for text in rows[index].sorted(by: { $0.rect.x0 < $1.rect.x0 }).map(\.text) {
        if lines.count > (isApart ? 1 : 0), !text.has(":") {
          lines[lines.count - 1] += " " + text
        } else {
          lines.append(text)
        }
      }
      return lines
    }
  }
}

import BoltBase
import BoltTables

/// One name a line, as a spreadsheet or an editor saves a list.
enum NameList {
  private struct Row {
    let line: Int
    let name: String
  }

  private static let headings = [
    "name", "names", "sheet", "sheets", "sheetname", "page", "pagename", "pagenumber", "title", "cell",
  ]

  /// `path` names the list in errors.
  static func names(in text: String, path: String, pageCount: Int) throws -> [String] {
    var rows = zip(1..., text.lines).map { Row(line: $0, name: name(in: $1)) }.filter { !$0.name.isEmpty }
    // Lines in excess are dropped only if the last of them is a column's heading.
    if let last = rows.dropLast(pageCount).last, headings.contains(ColumnName.key(of: last.name)) {
      rows = rows.suffix(pageCount)
    }
    guard rows.count == pageCount else {
      throw BoltError(
        path, "it has \(rows.count.counted("name")) for \(pageCount.counted("page"))",
        "Give one name a line, in page order, and nothing else.")
    }
    var seen = Set<String>()
    for row in rows {
      let origin = "\(path):\(row.line)"
      guard SheetNaming.isUsable(row.name) else {
        throw BoltError(
          origin, "\"\(row.name)\" cannot be a file name", "Leave out / \\ : * ? \" < > | and any dot at either end.")
      }
      guard seen.insert(row.name.caseless).inserted else {
        throw BoltError(origin, "\(row.name) is given twice", "Give each page its own name.")
      }
    }
    return rows.map(\.name)
  }

  /// Without the empty columns and the quotes that a spreadsheet adds, and without ".pdf".
  private static func name(in line: String) -> String {
    var name = line.trimmed
    while let last = name.last, ",;\t".contains(last) { name.removeLast() }
    name = name.trimmed
    let isQuoted = name.count > 1 && name.hasPrefix("\"") && name.hasSuffix("\"")
    if isQuoted { name = String(name.dropFirst().dropLast()).trimmed }
    return name.fileExtension == "pdf" ? name.withoutExtension : name
  }
}

import BoltBase

/// Several columns in one cell: OpenStreetMap's tags as GDAL packs them into `other_tags`, or the attributes that a GIS
/// writes into a KML description as an HTML table.
struct PackedCells {
  private(set) var cells: [(name: String, value: String)] = []
  private(set) var areTags = false
  /// A shapefile cuts a text at 254 bytes.
  private(set) var isCutShort = false

  /// Nil for an ordinary cell.
  init?(_ cell: String) {
    if cell.utf8.first == "\"", cell.has("\"=>\"") {
      areTags = true
      readTags(in: cell)
    } else if cell.utf8.count > "<td></td>".utf8.count, cell.has("</"), cell.lowercased().has("</td>") {
      readTableRows(in: cell)
    } else {
      return nil
    }
  }

  /// `"oneway"=>"yes","name"=>"The \"Loop\""`.
  private mutating func readTags(in cell: String) {
    var quotations: [String] = []
    var open: [UInt8]?
    var isEscaped = false
    for byte in cell.utf8 {
      if byte == "\"", !isEscaped {
        if let open { quotations.append(String(utf8: open)) }
        open = open == nil ? [] : nil
      } else if byte != "\\" || isEscaped {
        open?.append(byte)
      }
      isEscaped = byte == "\\" && !isEscaped
    }
    cells = stride(from: 1, to: quotations.count, by: 2).map { (quotations[$0 - 1], quotations[$0]) }
    isCutShort = open != nil || !quotations.count.isMultiple(of: 2) || cell.utf8.last != "\""
  }

  /// A row of two cells is a name and a value. All other text is a remark.
  private mutating func readTableRows(in html: String) {
    var rows: [[String]] = [[""]]
    for (position, piece) in html.split(separator: "<", omittingEmptySubsequences: false).enumerated() {
      let (tag, text) = position == 0 ? ("", String(piece)) : String(piece).cut(at: ">") ?? ("", String(piece))
      switch tag.lowercased().words.first {
      case "tr", "/tr": rows.append([""])
      case "td", "th": rows[rows.count - 1].append("")
      case "script", "style": continue
      default: break
      }
      rows[rows.count - 1][rows[rows.count - 1].count - 1] += " " + text
    }
    var remarks: [String] = []
    for row in rows.map({ $0.map(Self.plainText) }) {
      if row.count == 3, !row[1].isEmpty { cells.append((row[1], row[2])) } else { remarks += row }
    }
    cells.append(("description", remarks.filter { !$0.isEmpty }.joined(separator: "; ")))
  }

  private static func plainText(_ html: String) -> String {
    let entities: KeyValuePairs = ["&lt;": "<", "&gt;": ">", "&quot;": "\"", "&#39;": "'", "&nbsp;": " ", "&amp;": "&"]
    return entities.reduce(html) { $0.replacing($1.key, with: $1.value) }.words.joined(separator: " ")
  }
}

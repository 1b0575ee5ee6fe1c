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
      readTags(in: cell.utf8)
    } else if cell.utf8.count > "<td></td>".utf8.count, cell.has("</"), cell.lowercased().has("</td>") {
      readTableRows(in: cell)
    } else {
      return nil
    }
  }

  init(tags: some Collection<UInt8>) {
    areTags = true
    readTags(in: tags)
  }

  /// `"oneway"=>"yes","name"=>"The \"Loop\""`.
  private mutating func readTags(in bytes: some Collection<UInt8>) {
    var name: String?
    var quotation: [UInt8] = []
    var (isQuoted, isEscaped, isClosed) = (false, false, false)
    for byte in bytes {
      isClosed = byte == "\"" && isQuoted && !isEscaped
      if isClosed {
        if let name { cells.append((name, String(utf8: quotation))) }
        name = name == nil ? String(utf8: quotation) : nil
        quotation.removeAll(keepingCapacity: true)
      }
      if byte == "\"", !isEscaped {
        isQuoted.toggle()
      } else if isQuoted, byte != "\\" || isEscaped {
        quotation.append(byte)
      }
      isEscaped = byte == "\\" && !isEscaped
    }
    isCutShort = name != nil || !isClosed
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

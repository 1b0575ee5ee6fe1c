import BoltCore
import BoltModel

extension CenterlineFile {
  /// Titles, the header and empty rows.
  private static let spareLines = 100
  private static let layerNames = ["centerline", "centreline", "road", "street", "strasse", "edges"]

  /// `area` is what the binder covers.
  package func read(near area: Rect?, limit: Int) throws -> CenterlineList {
    let tooMany = BoltError(path, "it holds more than the limit of \(limit) centerlines", Limits.remedy("centerlines"))
    var reader = CenterlineReader(file: self, places: try PlaceReader(file: path, options: columns, area: area))
    let table = Table(path: path, options: columns, telltales: CenterlineColumns.telltales, subjects: Self.layerNames)
    let notes = try table.read { estimate in
      if estimate > limit + Self.spareLines { throw tooMany }
    } each: { row in
      try reader.take(row)
      guard reader.count <= limit else { throw tooMany }
    }
    var list = try reader.finish()
    list.warnings = notes + list.warnings
    return list
  }
}

/// Turns a table's rows into centerlines, and says what it left out or did not understand.
struct CenterlineReader {
  private let file: CenterlineFile
  private let places: PlaceReader
  private var found: [(line: Centerline, oneWay: String?)] = []
  private var columnsByHeader: [[String]: CenterlineColumns] = [:]
  private var columnNames: [String] = []
  private var tellsOneWays = false
  private var leftOut: [String: Int] = [:]

  var count: Int { found.count }

  init(file: CenterlineFile, places: PlaceReader) {
    self.file = file
    self.places = places
  }

  mutating func take(_ row: Table.Row) throws {
    let columns = columns(of: row.header)
    if let other = columns.otherThanRoad(in: row) {
      leftOut[other, default: 0] += 1
      return
    }
    guard let parts = try places.lines(of: row) else { return }
    if columns.tellsOneWays(in: row) { tellsOneWays = true }
    for part in parts {
      var line = columns.line(in: row)
      line.places = part
      // The numbers and levels of a line in several parts belong to none of them.
      if parts.count > 1 {
        line.left = nil
        line.right = nil
        line.startLevel = nil
        line.endLevel = nil
      }
      found.append((line, columns.oneWayValue(in: row)))
    }
  }

  private mutating func columns(of header: Table.Header) -> CenterlineColumns {
    if let known = columnsByHeader[header.names] { return known }
    let columns = CenterlineColumns(header, of: file)
    columnsByHeader[header.names] = columns
    columnNames = (columnNames + header.names).distinct
    return columns
  }

  mutating func finish() throws -> CenterlineList {
    let allColumns = Table.Header(columnNames, file: file.path)
    for name in (file.columns.street?.parts(",") ?? []) + [file.oneWayColumn].compactMap({ $0 }) {
      _ = try allColumns.column(named: name, or: [])
    }
    guard !found.isEmpty else {
      throw BoltError(
        file.path, "it holds no lines of roads", "Name the streets' centerlines, as lines or with a column of WKT.")
    }
    var list = CenterlineList()
    list.warnings = try places.finish()
    let words = OneWayWords(found.compactMap(\.oneWay).distinct)
    var unknown: [String: Int] = [:]
    for case (var line, let oneWay) in found {
      let traffic = oneWay.map(words.traffic) ?? .bothWays
      if traffic == nil { unknown[oneWay ?? "", default: 0] += 1 }
      line.traffic = traffic ?? .bothWays
      if line.traffic.isEmpty { leftOut["closed both ways", default: 0] += 1 } else { list.lines.append(line) }
    }
    list.oneWayDoubt = tellsOneWays ? nil : "The centerlines say nothing of one-way streets."
    if !unknown.isEmpty {
      list.oneWayDoubt = "Some of the centerlines' one-way values are not understood, and count as two-way."
      list.warnings.append(
        "\(file.path): these one-way values are not understood, and count as two-way: \(Self.counted(unknown)). Write FT (as drawn), TF (against) or B (both ways)."
      )
    }
    if !leftOut.isEmpty { list.warnings.append("\(file.path): left out as no roads: \(Self.counted(leftOut)).") }
    if found.allSatisfy({ $0.line.name == nil }) {
      list.warnings.append(
        "\(file.path): no column of street names was found among \(columnNames.listed(most: 12)). Set street_column under [roads] in bolt.ini."
      )
    }
    return list
  }

  private static func counted(_ counts: [String: Int]) -> String {
    counts.sorted { $0.key < $1.key }.map { "\"\($0.key)\" (\($0.value))" }.listed()
  }
}

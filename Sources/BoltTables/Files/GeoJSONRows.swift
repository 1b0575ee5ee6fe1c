import BoltBase
import BoltSystem

/// The features of a GeoJSON file as rows. They may also follow one another, a line each.
struct GeoJSONRows {
  /// The name of the column that each feature's own id makes. Nil leaves it out.
  var idColumn: String? = "id"
  /// Cells that every row gets, such as the name of its layer.
  var commonCells: [JSON.Member] = []
  /// Columns to leave out.
  var noise: Set<String> = []
  /// By column, the words for its codes.
  var domains: [String: [String: String]] = [:]

  /// GDAL puts the words for a column's codes in a second column, named with this ending.
  private static let resolvedEnding = "_resolved"

  /// WGS 84, and NAD 83 and ETRS 89, which lie within a meter or two of it.
  private static let plainSystems = ["CRS84", "4326", "4269", "4258"]

  /// Older GeoJSON may name its coordinate system near its start.
  static func namesAnotherSystem(_ bytes: [UInt8]) -> Bool {
    let head = Array(bytes.prefix(2 * .kilobyte))
    guard let start = head.offset(of: "\"crs\"") else { return false }
    let declaration = String(utf8: head[start...].prefix(200))
    return declaration.has("EPSG") && !plainSystems.contains(where: declaration.has)
  }

  static func isEsris(_ bytes: [UInt8]) -> Bool {
    let head = 0..<64 * Int.kilobyte
    let looksLikeIt = ["\"esriGeometry", "\"attributes\""].contains { bytes.offset(of: $0, in: head) != nil }
    return looksLikeIt && bytes.offset(of: "\"Feature\"", in: head) == nil
  }

  static func domains(inEsris bytes: [UInt8], file: String) throws -> [String: [String: String]] {
    let fields = try JSONReader(bytes, file: file).value(streaming: "features") { _ in }["fields"].items
    let pairs = fields.map { field in
      let words = field["domain"]["codedValues"].items.map { ($0["code"].plainText, $0["name"].plainText) }
      return (field["name"].plainText, Dictionary(words) { first, _ in first })
    }
    return Dictionary(pairs) { first, _ in first }
  }

  /// An ArcGIS server says so at either end.
  static func isCutOffByItsServer(_ bytes: [UInt8]) -> Bool {
    let ends = bytes.prefix(64 * .kilobyte) + bytes.suffix(.kilobyte)
    return Array(ends.filter { $0 > " " }).offset(of: "\"exceededTransferLimit\":true") != nil
  }

  func read(_ bytes: [UInt8], into table: Table) throws {
    let file = table.file
    var count = 0
    func take(_ feature: JSON) {
      for column in columns(of: feature) + commonCells where !noise.contains(column.key) {
        table.add(column.value.plainText.asCell, at: table.position(of: column.key))
      }
      count += 1
      table.endRow(number: table.rowCount + 1, shape: FeatureShape(feature["geometry"]))
    }
    let reader = JSONReader(bytes, file: file)
    var isCollection = false
    while !reader.isAtEnd {
      let outer = try reader.value(streaming: "features", to: take)
      if outer["type"].string == "Feature" { take(outer) }
      if outer["type"].string == "FeatureCollection" { isCollection = true }
    }
    guard count > 0 || isCollection else {
      throw BoltError(file, "it is JSON, but holds no GeoJSON features", "Export it as GeoJSON or CSV.")
    }
  }

  private func columns(of feature: JSON) -> [JSON.Member] {
    var columns = feature["properties"].members
    for resolved in columns where resolved.key.hasSuffix(Self.resolvedEnding) {
      let name = String(resolved.key.dropLast(Self.resolvedEnding.count))
      guard let coded = columns.firstIndex(where: { $0.key == name }) else { continue }
      if !resolved.value.plainText.isEmpty { columns[coded].value = resolved.value }
      columns.removeAll { $0.key == resolved.key }
    }
    for index in columns.indices {
      if let words = domains[columns[index].key]?[columns[index].value.plainText] {
        columns[index].value = .string(words)
      }
    }
    let id = feature["id"]
    guard let idColumn, !id.isNull, !columns.contains(where: { $0.key.lowercased() == idColumn.lowercased() }) else {
      return columns
    }
    // ArcGIS repeats a row's number there.
    let isRowNumber = columns.contains { ["objectid", "fid"].contains($0.key.lowercased()) && $0.value == id }
    return isRowNumber ? columns : columns + [JSON.Member(idColumn, id)]
  }
}

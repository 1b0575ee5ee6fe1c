import BoltCore
import BoltModel
import BoltTables

/// A GIS layer with a named shape for each sheet.
enum IndexLayer {
  private static let cornersOfTriangle = 3

  /// By sheet. Without a named column, the one whose values name the most sheets is taken.
  static func outlines(in path: String, nameColumn: String?, atlas: Atlas) throws -> [Int: [LonLat]] {
    let sheets = Dictionary(atlas.sheets.enumerated().map { ($1.name.lowercased(), $0) }) { first, _ in first }
    var byColumn: [String: [Int: [LonLat]]] = [:]
    try Table(path: path).read { row in
      let outline = row.outline ?? []
      guard outline.allSatisfy(\.isPossible) else {
        throw BoltError(
          path, "its coordinates are projected, not longitude and latitude", "Export it in WGS 84, or as a GeoPackage.")
      }
      let named = try row.header.column(named: nameColumn, or: [])
      guard outline.count >= cornersOfTriangle else { return }
      for column in named.map({ [$0] }) ?? Array(row.header.names.indices) {
        guard let name = row[column], let sheet = sheets[name.lowercased()] else { continue }
        byColumn[row.header.names[column], default: [:]][sheet] = outline
      }
    }
    guard let best = byColumn.sorted(by: { $0.key < $1.key }).least(by: { -$0.value.count }) else {
      throw BoltError(
        path, "it has no polygon that carries a sheet's name",
        "Export the index layer with its name field, and give that with --name-column.")
    }
    return best.value
  }
}

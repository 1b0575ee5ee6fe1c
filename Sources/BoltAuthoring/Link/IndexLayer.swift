import BoltBase
import BoltLayout
import BoltTables

/// A GIS layer with a named shape for each sheet.
enum IndexLayer {
  private static let cornersOfTriangle = 3

  /// By sheet. Without a named column, the one whose values name the most sheets is taken.
  static func outlines(in path: String, options: TableOptions, series: MapSeries) throws -> [Int: [LonLat]] {
    let sheets = Dictionary(series.sheets.enumerated().map { ($1.name.lowercased(), $0) }) { first, _ in first }
    var byColumn: [String: [Int: [LonLat]]] = [:]
    let subject = TableSubject(layerWords: ["index", "grid", "sheet", "page", "atlas"])
    let table = try TableFile(path: path, options: options, subject: subject).read()
    let places = try PlaceReader(table, options: options, area: nil)
    let columns = try table.column(named: options.id).map { [$0] } ?? table.columns
    for row in table.rows {
      let outline = places.outline(of: row)
      guard outline.allSatisfy(\.isPossible) else {
        throw BoltError(
          path, "its coordinates are projected, not longitude and latitude",
          "Name their system with --crs, or export it in WGS 84.")
      }
      for column in columns where outline.count >= cornersOfTriangle {
        guard let name = row[column], let sheet = sheets[name.lowercased()] else { continue }
        byColumn[column.name.text, default: [:]][sheet] = outline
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

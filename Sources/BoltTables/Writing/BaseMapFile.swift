import BoltBase
import BoltJobs

/// A table of buildings, water and landmarks. A made binder keeps one, so that its next edition needs only the data that
/// has changed.
package struct BaseMapFile {
  package private(set) var features: [MapFeature] = []
  package private(set) var warnings: [String] = []

  package static let name = "basemap.csv"
  package static let layerWords = ["basemap"]
  private static let limit = TableLimit(rows: 2_000_000, noun: "shapes", remedy: TableLimit.lessOfIt)

  /// An area is stored as its rings.
  package static func text(of features: [MapFeature]) -> String {
    CSV.file(features, [.init("kind", \.kind.rawValue), .init("name", \.name), .init("WKT", \.parts.wktCell)])
  }

  package init(path: String) throws {
    let subject = TableSubject(layerWords: Self.layerWords, telltales: ["kind", "wkt"])
    let table = try TableFile(path: path, options: TableOptions(), subject: subject, limit: Self.limit).read()
    let remedy =
      "Give each shape one of the kinds \(MapFeature.Kind.allCases.map(\.rawValue).listed(or: true, most: .max))."
    guard let kinds = table.column(["kind"]) else { throw BoltError(path, "it has no column named kind", remedy) }
    let (names, places) = (table.column(["name"]), try PlaceReader(table, options: TableOptions(), area: nil))
    for row in table.rows {
      guard let kind = MapFeature.Kind(rawValue: (row[kinds] ?? "").lowercased().substituting(" ", "_")) else {
        throw BoltError(row.origin, "\"\((row[kinds] ?? "").prefix(40))\" is no kind of shape", remedy)
      }
      guard let parts = kind.isPoint ? places.place(of: row).map({ [[$0]] }) : places.parts(of: row, areRings: nil)
      else { continue }
      features.append(MapFeature(kind, name: names.flatMap { row[$0] }, parts: parts.map { $0.map(\.asPoint) }))
    }
    try places.requireSoundPlaces()
    warnings = places.warnings
  }
}

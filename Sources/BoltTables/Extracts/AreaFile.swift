import BoltBase
import BoltJobs
import BoltSystem

/// A table of outlines: buildings, or the area that a book covers.
package struct AreaFile {
  /// In longitude (x) and latitude (y).
  package private(set) var outlines: [[[Point]]] = []
  package private(set) var warnings: [String] = []

  package static let buildingWords = ["building", "footprint", "structure", "gebaude", "batiment", "edific"]
  private static let limit = TableLimit(rows: 2_000_000, noun: "outlines", remedy: TableLimit.lessOfIt)

  /// `layerWords` are those that the name of its layer may hold.
  package init(path: String, layerWords: [String], options: TableOptions) throws {
    let subject = TableSubject(layerWords: layerWords, geometry: .areas)
    let table = try TableFile(path: path, options: options, subject: subject, limit: Self.limit).read()
    let places = try PlaceReader(table, options: options, area: nil)
    outlines = table.rows.compactMap { places.parts(of: $0, areRings: true)?.map { $0.map(\.asPoint) } }
    guard !outlines.isEmpty || places.skipped.contains(where: { !$0.hasSuffix(PlaceReader.noOutline) }) else {
      throw BoltError(path, "it holds no polygons", "Name a layer of outlines, or a table with a column of WKT.")
    }
    try places.requireSoundPlaces()
    warnings = places.warnings
  }
}

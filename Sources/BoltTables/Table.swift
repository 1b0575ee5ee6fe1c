import BoltCore
import BoltSystem

/// Rows with named columns, from a CSV as spreadsheets save it, from GeoJSON, or from whatever ogr2ogr reads.
package struct Table {
  package struct Row {
    /// The file with the line or feature, for messages.
    package let origin: String
    package let header: Header
    let cells: [String]
    /// The vertices of a feature's geometry; nil for a row of a CSV.
    package var outline: [LonLat]?

    /// Nil for a missing column or an empty cell.
    package subscript(column: Int?) -> String? {
      guard let column, cells.indices.contains(column), let cell = cells[column].nonEmpty else { return nil }
      return ["<null>", "null"].contains(cell.lowercased()) ? nil : cell
    }
  }

  /// Rows share one for as long as their columns stay the same, which in GeoJSON they need not.
  package final class Header {
    package let names: [String]
    private let simplified: [String]
    private let file: String

    init(_ names: [String], file: String) {
      self.names = names
      self.file = file
      simplified = names.map(Self.simplify)
    }

    /// Letters and digits alone, without a unit in brackets.
    package static func simplify(_ name: String) -> String {
      String(utf8: (name.cut(at: "(")?.before ?? name).folded.utf8.filter { $0.isLetter || $0.isDigit })
    }

    /// The first of `candidates` that is a column, whatever its case, spacing and punctuation.
    package func column(_ candidates: [String]) -> Int? { candidates.lazy.compactMap(simplified.firstIndex).first }

    /// The column that the user named, or else the first of `candidates`.
    package func column(named chosen: String?, or candidates: [String]) throws -> Int? {
      guard let chosen else { return column(candidates) }
      guard let found = names.firstIndex(of: chosen) ?? column([Self.simplify(chosen)]) else {
        throw BoltError(file, "it has no column \"\(chosen)\"", chosen.suggestion(among: names))
      }
      return found
    }
  }

  package let path: String
  /// Simplified names, one of which the header row has. Rows above it are titles.
  private let telltales: [String]

  /// The endings of the files that belong to a shapefile or a GeoPackage.
  package static let companionExtensions = ["shx", "dbf", "prj", "cpg", "sbn", "sbx", "qix", "gpkg-wal", "gpkg-shm"]

  package init(path: String, telltales: [String] = []) {
    self.path = path
    self.telltales = telltales.map(Header.simplify)
  }

  /// The files whose content its rows depend on: a shapefile has several, and a geodatabase is a folder.
  package func files() -> [FoundFile] {
    guard !Files.isFolder(path) else {
      return ((try? Files.walk(path)) ?? []).map { FoundFile(path / $0.path, status: $0.status) }
    }
    // Merely reading a GeoPackage touches its shared memory.
    let endings = Self.companionExtensions.filter { $0 != "gpkg-shm" }.flatMap { [$0, $0.uppercased()] }
    let companions = endings.map { FoundFile(path.withoutExtension + "." + $0) }
    return [FoundFile(path)] + companions.filter { $0.status != nil }
  }

  /// `admit` is told beforehand about how many rows there are, so that far too many can be refused at once.
  package func read(admit: (Int) throws -> Void = { _ in }, each: (Row) throws -> Void) throws {
    func convert() throws { try GeoJSONRows(file: path).read(Ogr2ogr.geoJSON(from: path), each) }
    guard !Ogr2ogr.isNeeded(for: path) else { return try convert() }
    let bytes = try Files.readText(path)
    guard let first = bytes.first(where: { $0 > " " }) else {
      throw BoltError(path, "the file is empty", "Export it again.")
    }
    let isBinary = bytes.prefix(.kilobyte).contains(0)
    guard !isBinary else { return try convert() }
    let isJSON = first == "{"
    try admit(bytes.count(of: isJSON ? "\"geometry\"" : "\n"))
    guard isJSON else { return try CSVRows(file: path, telltales: telltales).read(bytes, each) }
    if GeoJSONRows.namesAnotherSystem(bytes) { try convert() } else { try GeoJSONRows(file: path).read(bytes, each) }
  }
}

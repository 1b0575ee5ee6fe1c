import BoltCore
import BoltIndex
import BoltModel
import BoltSystem

/// Rows with named columns, from a CSV as spreadsheets save it, from GeoJSON, or from whatever ogr2ogr reads.
package struct Table {
  package struct Row {
    /// The file with the line or feature, for messages.
    package let origin: String
    package let header: Header
    package let cells: [String]
    /// The vertices of a feature's geometry; none for a CSV.
    package var outline: [LonLat] = []

    /// Nil for a missing column or an empty cell.
    package subscript(column: Int?) -> String? {
      column.flatMap {
        cells.indices.contains($0) && !cells[$0].isEmpty && !["<null>", "null"].contains(cells[$0].lowercased())
          ? cells[$0] : nil
      }
    }
  }

  package final class Header {
    package let names: [String]
    private let simplified: [String], file: String

    init(_ names: [String], file: String) {
      (self.names, simplified, self.file) = (names, names.map(Self.simplify), file)
    }

    static func simplify(_ name: String) -> String {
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

  package init(path: String, telltales: [String]) {
    (self.path, self.telltales) = (path, telltales.map(Header.simplify))
  }

  /// `admit` is told beforehand about how many rows there are, so that far too many can be refused at once.
  package func read(admit: (Int) throws -> Void = { _ in }, each: @escaping (Row) throws -> Void) throws {
    let kind = path.fileExtension
    guard
      !["shp", "gpkg", "gdb", "zip", "kml", "kmz", "gml", "fgb", "sqlite", "tab", "mif", "xlsx", "ods", "gpx"].contains(
        kind), !Files.isFolder(path)
    else { return try readConverted(each) }
    let bytes = try Files.readText(path)
    guard let first = bytes.first(where: { $0 > " " }) else {
      throw BoltError(path, "the file is empty", "Export it again.")
    }
    guard !bytes.prefix(1024).contains(0) else { return try readConverted(each) }
    try admit(bytes.count(of: first == "{" ? "\"geometry\"" : "\n"))
    guard first == "{" else { return try readCSV(bytes, each) }
    // Older GeoJSON may name another coordinate system.
    let head = Array(bytes.prefix(2048))
    let system = head.offset(of: "\"crs\"").map { String(utf8: head[$0...].prefix(200)) }
    if let system, system.has("EPSG"), !["CRS84", "4326", "4269", "4258"].contains(where: system.has) {
      try readConverted(each)
    } else {
      try readGeoJSON(bytes, each)
    }
  }

  private func readCSV(_ bytes: [UInt8], _ each: (Row) throws -> Void) throws {
    // The separator is whichever makes an early row look most like the header.
    var best: (reader: CSV.Reader, names: [String], score: Int)?
    for separator in ",;\t|".utf8 {
      var reader = CSV.Reader(bytes, file: path, separator: separator)
      for _ in 0..<20 {
        guard let (_, cells) = try? reader.next() else { break }
        let score = 100 * cells.count { telltales.contains(Header.simplify($0)) } + min(99, cells.count { !$0.isEmpty })
        if score > best?.score ?? 0 { best = (reader, cells, score) }
      }
    }
    guard var (reader, names, _) = best else {
      throw BoltError(path, "it has no rows", "Save it as CSV, with a row of column names.")
    }
    while names.last == "" { names.removeLast() }
    let header = Header(names, file: path)
    while let (line, cells) = try reader.next() {
      if cells.prefix(names.count).elementsEqual(names) || (cells[0].hasPrefix("#") && cells.count < names.count) {
        continue
      }
      try each(Row(origin: "\(path):\(line)", header: header, cells: cells))
    }
  }

  private func readGeoJSON(_ bytes: [UInt8], _ each: @escaping (Row) throws -> Void) throws {
    var header = Header([], file: path)
    var count = 0
    let outer = try JSON.stream(bytes, file: path) { feature in
      var members = feature["properties"].members
      if feature["id"] != .null, !members.contains(where: { $0.key.lowercased() == "id" }) {
        members.append(.init("id", feature["id"]))
      }
      if !members.lazy.map(\.key).elementsEqual(header.names) { header = Header(members.map(\.key), file: path) }
      count += 1
      try each(
        Row(
          origin: "\(path), feature \(count)", header: header, cells: members.map(\.value.plainText.trimmed),
          outline: Self.vertices(feature["geometry"]["coordinates"])))
    }
    guard count > 0 || outer.contains(where: { $0["type"].string == "FeatureCollection" }) else {
      throw BoltError(path, "it is JSON, but holds no GeoJSON features", "Export it as GeoJSON or CSV.")
    }
  }

  private static func vertices(_ coordinates: JSON) -> [LonLat] {
    let items = coordinates.items
    let pair = items.prefix(2).compactMap { $0.double ?? $0.string.flatMap(Double.init(decimal:)) }
    return pair.count == 2 ? [LonLat(lon: pair[0], lat: pair[1])] : items.flatMap(vertices)
  }

  private func readConverted(_ each: @escaping (Row) throws -> Void) throws {
    guard Files.exists(path) else { throw BoltError(path, "there is no such file", "Check the name.") }
    guard Environment.hasProgram("ogr2ogr") else {
      throw BoltError(
        path, "reading this format or projection takes ogr2ogr, which is not installed",
        "Install Debian's gdal-bin, or export CSV or GeoJSON in longitude and latitude.")
    }
    // An absolute path can be taken neither for an option nor for a connection string.
    let source = (path.fileExtension == "zip" ? "/vsizip/" : "") + Files.resolved(path)
    let isSpreadsheet = ["xlsx", "ods"].contains(path.fileExtension)
    let outcome = try ChildProcess.run(
      "ogr2ogr",
      ["-f", "GeoJSONSeq"] + (isSpreadsheet ? ["-oo", "HEADERS=FORCE"] : ["-t_srs", "EPSG:4326"]) + [
        "/vsistdout/", source,
      ], seconds: 1800)
    guard outcome.succeeded else {
      let said =
        outcome.errors.lines.first { $0.has("ERROR") || $0.has("Unable") || $0.has("Can't") } ?? "it gave no reason"
      throw BoltError(
        path, "ogr2ogr cannot read it (\(said.trimmed))",
        "Check that it is whole and names its projection, or export CSV or GeoJSON.")
    }
    try readGeoJSON(outcome.output, each)
  }
}

import BoltCore
import BoltModel
import BoltSystem

/// Rows with named columns, from a CSV as spreadsheets save it, from GeoJSON, or from whatever ogr2ogr reads.
package struct Table {
  package struct Row {
    /// The file with the line or feature, for messages.
    package let origin: String
    package let header: Header
    let cells: [String]
    /// The vertices of each line or ring of a feature's geometry; nil for a row of a CSV.
    var parts: [[Point]]?
    var isArea = false
    /// The outline has been converted already, whatever system the file is in.
    var isOutlineInDegrees = false
    /// Why its cells cannot be trusted.
    var fault: String?

    var outline: [Point]? { parts.map { Array($0.joined()) } }

    /// It has fewer cells than the header, and ends before this column.
    package func endsBefore(_ column: Int) -> Bool { column >= cells.count }

    /// Nil for a missing column or an empty cell.
    package subscript(column: Int?) -> String? {
      guard let column, cells.indices.contains(column), let cell = cells[column].nonEmpty else { return nil }
      let isNull = cell.utf8.count <= "<null>".count && ["<null>", "null"].contains(cell.lowercased())
      return isNull ? nil : cell
    }
  }

  /// Rows share one for as long as their columns stay the same, which in GeoJSON they need not.
  package final class Header {
    package let names: [String]
    package let simplified: [String]
    private let file: String

    init(_ names: [String], file: String) {
      self.names = names
      self.file = file
      simplified = names.map(Self.simplify)
    }

    /// Letters and digits alone, without a unit in brackets.
    package static func simplify(_ name: String) -> String {
      (name.cut(at: "(")?.before ?? name).squashed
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
  private let options: TableOptions
  /// Words that the name of its layer may hold.
  private let subjects: [String]

  private var mostMegabytes = 512

  private static let largeBytes = 32 * Int.megabyte, mostRowsKept = 500_000, mostMegabytesKept = 100

  /// The endings of the files that belong to a shapefile or a GeoPackage.
  package static let companionExtensions = ["shx", "dbf", "prj", "cpg", "sbn", "sbx", "qix", "gpkg-wal", "gpkg-shm"]

  package init(path: String, options: TableOptions = TableOptions(), telltales: [String] = [], subjects: [String] = [])
  {
    self.path = path
    self.options = options
    self.telltales = (telltales + PlaceReader.telltales + options.namedColumns).map(Header.simplify)
    self.subjects = subjects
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

  /// Returns what the user should know of the file as a whole.
  /// `admit` is told beforehand about how many rows there are, so that far too many can be refused at once.
  package func read(admit: (Int) throws -> Void, each: (Row) throws -> Void) throws -> [String] {
    func convert(domains: [String: [String: String]] = [:]) throws -> [String] {
      try Ogr2ogr(path: path, options: options, domains: domains).read(
        subjects: subjects, telltales: telltales, admit: admit, each: each)
    }
    guard !Ogr2ogr.isNeeded(for: path) else { return try convert() }
    if let size = FileStatus(path)?.size, size > Self.largeBytes, try !admitsLargeText(admit) { return try convert() }
    let bytes = try Files.readText(path, mostMegabytes: mostMegabytes)
    guard let first = bytes.first(where: { $0 > " " }) else {
      throw BoltError(path, "the file is empty", "Export it again.")
    }
    guard !Self.isBinary(bytes) else { return try convert() }
    guard first == "{" else {
      try admit(bytes.count(of: "\n"))
      try CSVRows(file: path, telltales: telltales).read(bytes, each)
      return []
    }
    let isPartial = GeoJSONRows.isCutOffByItsServer(bytes)
    let notes =
      isPartial ? ["\(path): its server sent only the first rows (exceededTransferLimit). Download all of it."] : []
    if GeoJSONRows.isEsris(bytes) {
      return try notes + convert(domains: GeoJSONRows.domains(inEsris: bytes, file: path))
    }
    if options.crs == nil, GeoJSONRows.namesAnotherSystem(bytes) { return try notes + convert() }
    try admit(bytes.count(of: "\"geometry\""))
    try GeoJSONRows(file: path).read(bytes, each)
    return notes
  }

  /// For a table whose rows are all kept, and that has no limit of its own.
  package func read(each: (Row) throws -> Void) throws -> [String] {
    var limited = self
    limited.mostMegabytes = Self.mostMegabytesKept
    return try limited.read(
      admit: { count in
        guard count > Self.mostRowsKept else { return }
        throw BoltError(
          path, "it has more than the limit of \(Self.mostRowsKept) rows", "Export only the binder's area from the GIS."
        )
      }, each: each)
  }

  /// One stray control code in a cell does not make a file binary.
  private static func isBinary(_ bytes: [UInt8]) -> Bool {
    bytes.prefix(.kilobyte).count { $0 == 0 } > 8 || bytes.prefix(16).prefix { $0 != "\n" }.contains(0)
  }

  /// Refuses a large file by its start, its size or its count of rows, before it takes any memory. False if it is binary.
  private func admitsLargeText(_ admit: (Int) throws -> Void) throws -> Bool {
    let file = try Descriptor(reading: path)
    let start = try file.read(most: .megabyte).asUTF8
    guard !Self.isBinary(start) else { return false }
    let isJSON = start.first { $0 > " " } == "{"
    guard isJSON ? start.offset(of: "\"geometry") != nil : CSVRows(file: path, telltales: telltales).hasHeader(start)
    else {
      throw BoltError(path, "its start names no column that is known", "Check that it is the right file.")
    }
    guard FileStatus(path)?.size ?? 0 < mostMegabytes * .megabyte else {
      throw BoltError(
        path, "it is larger than the limit of \(mostMegabytes) MB", "Export only the binder's area from the GIS.")
    }
    var rowCount = 0
    try file.forEachChunk { chunk in
      rowCount += chunk.count(of: isJSON ? "\"geometry\"" : "\n")
      try admit(rowCount)
    }
    return true
  }
}

extension String {
  /// As a cell: trimmed, and with a space for each control code, at which other programs would cut it short.
  var asCell: String {
    func isStray(_ byte: UInt8) -> Bool { byte < " " && byte != "\n" && byte != "\t" }
    return (utf8.contains(where: isStray) ? String(utf8: utf8.map { isStray($0) ? " " : $0 }) : self).trimmed
  }
}

extension Table.Row {
  /// The same rows with all the columns that any of them has. A GeoJSON feature may leave out its empty ones.
  package static func underOneHeader(_ rows: [Table.Row], file: String) -> [Table.Row] {
    guard rows.contains(where: { $0.header !== rows[0].header }) else { return rows }
    let header = Table.Header(rows.flatMap(\.header.names).distinct, file: file)
    let positions = Dictionary(uniqueKeysWithValues: zip(header.names, 0...))
    return rows.map { row in
      var cells = header.names.map { _ in "" }
      for (name, cell) in zip(row.header.names, row.cells) { cells[positions[name] ?? 0] = cell }
      return Table.Row(
        origin: row.origin, header: header, cells: cells, parts: row.parts, isArea: row.isArea,
        isOutlineInDegrees: row.isOutlineInDegrees)
    }
  }
}

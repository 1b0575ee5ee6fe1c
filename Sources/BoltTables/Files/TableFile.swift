import BoltBase
import BoltSystem

/// A CSV as spreadsheets save it, GeoJSON, or whatever ogr2ogr reads.
package struct TableFile {
  let path: String
  let options: TableOptions
  let subject: TableSubject
  let limit: TableLimit

  private static let largeBytes = 32 * Int.megabyte

  /// The endings of the files that belong to a shapefile or a GeoPackage.
  package static let companionExtensions = ["shx", "dbf", "prj", "cpg", "sbn", "sbx", "qix", "gpkg-wal", "gpkg-shm"]

  package init(
    path: String, options: TableOptions = TableOptions(), subject: TableSubject = TableSubject(),
    limit: TableLimit = .usual
  ) {
    self.path = path
    self.options = options
    self.subject = subject
    self.limit = limit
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

  package func read() throws -> Table {
    let table = Table(file: path)
    let ogr = Ogr2ogr(file: self)
    if Ogr2ogr.isNeeded(for: path) {
      try ogr.read(into: table)
    } else if path.fileExtension == "gz" {
      let source = "/vsigzip/" + Files.resolved(path)
      if Ogr2ogr.isNeeded(for: path.withoutExtension) {
        try ogr.read(sources: [source], into: table)
      } else {
        // A browser may have unpacked it already, and then -f passes it through.
        try read(text: unpacked(by: "gzip", ["-dcf", Files.resolved(path)]).asUTF8, source: source, into: table)
      }
    } else if let size = FileStatus(path)?.size, size > Self.largeBytes, try !admitsLargeText() {
      try ogr.read(into: table)
    } else {
      try read(text: Files.readText(path, mostMegabytes: limit.megabytes), source: Files.resolved(path), into: table)
    }
    try limit.admit(table.rowCount, of: path, isExact: true)
    return table
  }

  var csv: CSVRows {
    CSVRows(telltales: Set((subject.telltales + PlaceColumns.telltales + options.namedColumns).map(ColumnName.key)))
  }

  /// `source` is how GDAL opens the same, should that turn out to be needed.
  func read(text bytes: [UInt8], source: String, into table: Table) throws {
    func convert(domains: [String: [String: String]] = [:]) throws {
      try Ogr2ogr(file: self, domains: domains).read(sources: [source], into: table)
    }
    guard let first = bytes.first(where: { $0 > " " }) else {
      throw BoltError(path, "the file is empty", "Export it again.")
    }
    guard !Self.isBinary(bytes) else { return try convert() }
    guard first == "{" else {
      try limit.admit(bytes.count(of: "\n"), of: path)
      return try csv.read(bytes, into: table)
    }
    if GeoJSONRows.isCutOffByItsServer(bytes) {
      table.isPartial = true
      table.notes.append("\(path): its server sent only the first rows (exceededTransferLimit). Download all of it.")
    }
    if GeoJSONRows.isEsris(bytes) { return try convert(domains: GeoJSONRows.domains(inEsris: bytes, file: path)) }
    if options.crs == nil, GeoJSONRows.namesAnotherSystem(bytes) { return try convert() }
    try limit.admit(bytes.count(of: "\"geometry\""), of: path)
    try GeoJSONRows().read(bytes, into: table)
  }

  /// The names of the files in a ZIP.
  func members() throws -> [String] {
    String(utf8: try unpacked(by: "unzip", ["-Z1", Files.resolved(path)]).asUTF8).lines.filter {
      !$0.isEmpty && !$0.hasSuffix("/")
    }
  }

  /// What a program unpacks. GDAL's own reader of CSV would hide a row that is cut short, or has a cell too many.
  func unpacked(by program: String, _ arguments: [String]) throws -> [UInt8] {
    guard Files.exists(path) else { throw BoltError(path, "there is no such file", "Check the name.") }
    guard Environment.hasProgram(program) else {
      throw BoltError(path, "unpacking it takes \(program), which is not installed", "Install it, or unpack the file.")
    }
    let mostBytes = limit.megabytes * .megabyte
    let outcome = try ChildProcess.run(program, arguments, seconds: Ogr2ogr.patienceSeconds, mostBytes: mostBytes)
    guard outcome.output.count <= mostBytes else { throw limit.tooLarge(path) }
    guard outcome.succeeded else {
      throw BoltError(
        path, "it is damaged, locked, or no archive", "Download it again, or unpack it and name the table.")
    }
    return outcome.output
  }

  /// One stray control code in a cell does not make a file binary.
  private static func isBinary(_ bytes: [UInt8]) -> Bool {
    bytes.prefix(.kilobyte).count { $0 == 0 } > 8 || bytes.prefix(16).prefix { $0 != "\n" }.contains(0)
  }

  /// Refuses a large file by its start, its size or its count of rows, before it takes any memory. False if it is binary.
  private func admitsLargeText() throws -> Bool {
    let file = try Descriptor(reading: path)
    let start = try file.read(most: .megabyte).asUTF8
    guard !Self.isBinary(start) else { return false }
    let isJSON = start.first { $0 > " " } == "{"
    guard isJSON ? start.offset(of: "\"geometry") != nil : csv.looksLikeTable(start) else {
      throw BoltError(
        path, "its start has no coordinates, and no column that is known", "Check that it is the right file.")
    }
    guard FileStatus(path)?.size ?? 0 < limit.megabytes * .megabyte else { throw limit.tooLarge(path) }
    var rowCount = 0
    try file.forEachChunk { chunk in
      rowCount += chunk.count(of: isJSON ? "\"geometry\"" : "\n")
      try limit.admit(rowCount, of: path)
    }
    return true
  }
}

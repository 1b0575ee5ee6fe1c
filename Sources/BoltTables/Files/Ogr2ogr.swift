import BoltBase
import BoltSystem

/// GDAL's programs, for the formats that Bolt does not read itself.
struct Ogr2ogr {
  let file: TableFile
  /// By column, the words for its codes, where GDAL does not read them.
  var domains: [String: [String: String]] = [:]
  private var path: String { file.path }

  static let patienceSeconds = 30.0 * 60
  private static let workbooks = ["xlsx", "xls", "ods"], texts = ["csv", "tsv", "psv", "txt"]
  private static let kml = ["kml", "kmz"], osm = ["osm", "pbf"]
  private static let formats = ["shp", "dbf", "gpkg", "gdb", "gml", "fgb", "sqlite", "tab", "mif", "gpx"] + kml + osm
  /// Every cell of a workbook as text, and its first row as any other: Bolt finds the header itself. And an extract's ids
  /// may be in any order.
  private static let settings =
    ["XLSX", "XLS", "ODS"].flatMap {
      ["--config", "OGR_\($0)_HEADERS", "DISABLE", "--config", "OGR_\($0)_FIELD_TYPES", "STRING"]
    } + ["--config", "OSM_USE_CUSTOM_INDEXING", "NO"]
  /// GDAL adds these, which say how to draw a feature.
  private static let drawingColumns: Set = [
    "tessellate", "extrude", "visibility", "drawOrder", "altitudeMode", "icon", "z_order",
  ]

  static func isNeeded(for path: String) -> Bool {
    (formats + workbooks + ["zip"]).contains(path.fileExtension) || Files.isFolder(path)
  }

  /// Without `sources`, it reads the file itself, or what a ZIP holds.
  func read(sources given: [String]? = nil, into table: Table) throws {
    try requireFileAndProgram()
    let all = try given ?? sources()
    let workbooks = all.filter { $0.hasPrefix("/vsizip/") && Self.workbooks.contains($0.fileExtension) }
    guard !workbooks.isEmpty else { return try read(among: all, into: table) }
    // A workbook is a ZIP itself, and GDAL does not open one within another.
    try Scratch.withFolder { folder in
      let copies = try workbooks.enumerated().map { position, source in
        let copy = folder / "\(position).\(source.fileExtension)"
        try Files.write(member(source), to: copy, durably: false)
        return copy
      }
      try read(among: all.filter { !workbooks.contains($0) } + copies, into: table)
    }
  }

  func requireFileAndProgram() throws {
    guard Files.exists(path) else { throw BoltError(path, "there is no such file", "Check the name.") }
    guard Environment.hasProgram("ogr2ogr") else {
      throw BoltError(
        path, "reading this format or projection takes ogr2ogr, which is not installed",
        "Install Debian's gdal-bin, or export CSV or GeoJSON in longitude and latitude.")
    }
  }

  private func read(among sources: [String], into table: Table) throws {
    let layers = try sources.flatMap { source -> [Layer] in
      guard !isPackedText(source) else { return [Layer(source: source, name: source.fileName.withoutExtension)] }
      return Layer.all(in: String(utf8: try run("ogrinfo", ["-ro", "-so", "-al", source])), of: source)
    }
    let parts = file.options.layer == nil ? partsOfOneList(among: layers) : []
    for (layer, folder) in try parts.nonEmpty ?? [(layers.choice(for: file), nil)] {
      try file.limit.admit(table.rowCount + (layer.featureCount ?? 0), of: path)
      try read(layer, in: folder, into: table)
      guard parts.isEmpty, layers.count > 1, file.options.layer == nil else { continue }
      table.notes.append("\(path): read the layer \(layer.name), of \(layers.count). --layer picks another.")
    }
  }

  private func isPackedText(_ source: String) -> Bool {
    source.hasPrefix("/vsizip/") && Self.texts.contains(source.fileExtension)
  }

  private func member(_ source: String) throws -> [UInt8] {
    let archive = Files.resolved(path)
    // unzip takes a pattern, and may spell a letter beyond ASCII in other bytes than GDAL does.
    let pattern = source.dropFirst("/vsizip/\(archive)/".count).map {
      $0.isASCII ? ("[]*?-\\".contains($0) ? "?" : String($0)) : "*"
    }
    return try file.unpacked(by: "unzip", ["-p", archive, pattern.joined()])
  }

  /// Empty for a format whose layers are tables of their own.
  private func partsOfOneList(among layers: [Layer]) -> [(layer: Layer, folder: String?)] {
    if layers.allSatisfy({ Self.kml.contains($0.source.fileExtension) }) {
      return layers.folders.map { ($0.layer, layers.count > 1 ? $0.path : nil) }
    }
    guard layers.allSatisfy({ Self.isOpenStreetMap($0.source) }), file.subject.osmFilter != nil else { return [] }
    // An address or a cistern may be on a point or on an outline, which GDAL takes for a line unless it knows better.
    let wanted = file.subject.geometry == .lines ? ["lines"] : ["points", "multipolygons", "lines"]
    return layers.filter { wanted.contains($0.name) }.map { ($0, nil) }
  }

  static func isOpenStreetMap(_ source: String) -> Bool {
    osm.contains(source.fileExtension) || source.hasSuffix(".osm.gz")
  }

  private func read(_ layer: Layer, in folder: String?, into table: Table) throws {
    if isPackedText(layer.source) {
      return try file.read(text: member(layer.source).asUTF8, source: layer.source, into: table)
    }
    guard !Self.workbooks.contains(layer.source.fileExtension) else {
      let text = try run("ogr2ogr", ["-f", "CSV", "/vsistdout/", layer.source, layer.name])
      let belowGDALsHeader = text.drop { $0 != "\n" }.dropFirst()
      return try file.csv.read(Array(belowGDALsHeader), into: table)
    }
    var rows = GeoJSONRows(idColumn: layer.idColumn, noise: Self.drawingColumns, domains: domains)
    // A folder may be all that says "Out of service".
    rows.commonCells = folder.map { [JSON.Member("folder", .string($0))] } ?? []
    try readFeatures(of: layer, as: rows, into: table)
  }

  private func readFeatures(of layer: Layer, as rows: GeoJSONRows, into table: Table) throws {
    var arguments = ["-f", "GeoJSONSeq", "-resolveDomains", "-preserve_fid", "-skipfailures"]
    table.areShapesInDegrees = layer.geometry != nil && (layer.namesItsSystem || file.options.crs != nil)
    if table.areShapesInDegrees {
      arguments += ["-t_srs", "EPSG:4326"] + (try file.options.system().map { ["-s_srs", $0] } ?? [])
    }
    if Self.isOpenStreetMap(layer.source), let filter = file.subject.osmFilter {
      arguments += ["-where", filter]
    }
    let features = try run("ogr2ogr", arguments + ["/vsistdout/", layer.source, layer.name])
    let countBefore = table.rowCount
    if !features.isEmpty { try rows.read(features, into: table) }
    let count = table.rowCount - countBefore
    guard count < layer.featureCount ?? 0, layer.source.fileExtension != "shp" else { return }
    throw BoltError(
      path, "only \(count) of its \(layer.featureCount ?? 0) features can be read", "Copy or export it again.")
  }

  /// What GDAL can open: the file itself, or what a ZIP holds in any of its folders.
  private func sources() throws -> [String] {
    // An absolute path can be taken neither for an option nor for a connection string.
    guard path.fileExtension == "zip" else { return [Files.resolved(path)] }
    let archive = "/vsizip/" + Files.resolved(path)
    let listing = try ChildProcess.run("gdalmanage", ["identify", "-r", archive], seconds: Self.patienceSeconds)
    let lines = String(utf8: listing.output).lines
    // GDAL takes an archive of one file for that file, and does not know a workbook within another archive.
    let members = Environment.hasProgram("unzip") ? try file.members().map { archive / $0 } : []
    let identified = lines.compactMap { line -> String? in
      guard let colon = line.lastIndex(of: ":"), line.hasPrefix(archive) else { return nil }
      let source = line[..<colon] == archive && members.count == 1 ? members[0] : String(line[..<colon])
      // Other formats, such as VRT, can name a file or an address outside the archive.
      let isFolder = ["ESRI Shapefile", "OpenFileGDB", "MapInfo File"].contains(where: line.hasSuffix)
      let isTable = (Self.formats + Self.workbooks + Self.texts + ["geojson", "json"]).contains(source.fileExtension)
      return (isFolder || isTable) && !line.hasSuffix("VRT") ? source : nil
    }
    let unidentified = members.filter { member in
      (Self.workbooks + Self.texts).contains(member.fileExtension)
        && !lines.contains { $0.hasPrefix(member + ":") || $0.hasSuffix("VRT") }
    }
    // A .txt is the table only where nothing else is.
    let tables = (identified + unidentified).filter { $0.fileExtension != "txt" }.nonEmpty ?? unidentified
    guard let found = tables.distinct.filter({ !$0.has("__MACOSX") }).nonEmpty else {
      throw BoltError(path, "it holds no table that GDAL reads", "Unpack it, and name the table.")
    }
    return found
  }

  func run(_ program: String, _ arguments: [String]) throws -> [UInt8] {
    let outcome = try ChildProcess.run(
      program, Self.settings + arguments, seconds: Self.patienceSeconds, mostBytes: Table.mostText)
    guard outcome.output.count <= Table.mostText else {
      throw BoltError(path, "its rows take more than \(Table.mostText / .megabyte) MB", TableLimit.lessOfIt)
    }
    let complaints = outcome.errors.lines.filter { line in ["ERROR", "Unable", "Can't"].contains(where: line.has) }
    // A feature that cannot be projected loses its place, and is reported as a row without one.
    let isSpoiled = complaints.contains { line in
      ["read", "seek", "corrupt", "malformed", "parsing"].contains(where: line.has)
    }
    guard outcome.succeeded, !isSpoiled else {
      throw BoltError(
        path, "GDAL cannot read it (\(complaints.first?.trimmed ?? "it gave no reason"))",
        "Check that it is whole, unpack it if it is a ZIP, or export CSV or GeoJSON.")
    }
    return outcome.output
  }
}

extension TableOptions {
  /// `crs` as an authority's code. Anything else might have GDAL fetch a file or an address.
  func system() throws -> String? {
    guard let crs = crs?.trimmed.uppercased().nonEmpty else { return nil }
    let (authority, code) = crs.cut(at: ":") ?? ("EPSG", crs)
    guard ["EPSG", "ESRI"].contains(authority.trimmed), code.trimmed.isDigits else {
      throw BoltError(crs, "it is no code of a coordinate system", "Write it as EPSG:2263.")
    }
    return "\(authority.trimmed):\(code.trimmed)"
  }
}

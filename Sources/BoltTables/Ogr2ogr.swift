import BoltCore
import BoltModel
import BoltSystem

/// GDAL's programs, for the formats that Bolt does not read itself.
struct Ogr2ogr {
  struct Layer: Equatable {
    /// As GDAL opens it.
    var source = ""
    var name = ""
    var hasGeometry = false
    var namesItsSystem = false
    var featureCount: Int?
    /// The column that GDAL turns into each feature's id, and leaves out of the others.
    var idColumn: String?
  }

  let path: String
  let options: TableOptions
  /// By column, the words for its codes, where GDAL does not read them.
  var domains: [String: [String: String]] = [:]

  private static let workbooks = ["xlsx", "ods"]
  private static let formats = ["shp", "dbf", "gpkg", "gdb", "kml", "kmz", "gml", "fgb", "sqlite", "tab", "mif", "gpx"]
  private static let patienceSeconds = 30.0 * 60
  /// Every cell as text, and the first row as any other: Bolt finds the header itself.
  private static let workbookSettings = ["XLSX", "ODS"].flatMap {
    ["--config", "OGR_\($0)_HEADERS", "DISABLE", "--config", "OGR_\($0)_FIELD_TYPES", "STRING"]
  }
  /// A layer named so lies beside the one that is wanted, as wHydrantValve does beside wHydrant.
  private static let sideLayers = [
    "valve", "lateral", "insp", "test", "anno", "attach", "range", "line", "maint", "abandon", "retire", "propos",
  ]

  static func isNeeded(for path: String) -> Bool {
    (formats + workbooks + ["zip"]).contains(path.fileExtension) || Files.isFolder(path)
  }

  /// Passes on the rows of one layer, and returns what the user should know. `subjects` may be in that layer's name.
  func read(subjects: [String], telltales: [String], admit: (Int) throws -> Void, each: (Table.Row) throws -> Void)
    throws
    -> [String]
  {
    guard Files.exists(path) else { throw BoltError(path, "there is no such file", "Check the name.") }
    guard Environment.hasProgram("ogr2ogr") else {
      throw BoltError(
        path, "reading this format or projection takes ogr2ogr, which is not installed",
        "Install Debian's gdal-bin, or export CSV or GeoJSON in longitude and latitude.")
    }
    let layers = try sources().flatMap { source in
      try Self.layers(in: String(utf8: run("ogrinfo", ["-ro", "-so", "-al", source])), of: source)
    }
    let layer = try choose(among: layers, subjects: subjects)
    try admit(layer.featureCount ?? 0)
    if Self.workbooks.contains(layer.source.fileExtension) {
      let text = try run("ogr2ogr", ["-f", "CSV", "/vsistdout/", layer.source, layer.name])
      let belowGDALsHeader = text.drop { $0 != "\n" }.dropFirst()
      try CSVRows(file: path, telltales: telltales).read(Array(belowGDALsHeader), each)
    } else {
      try readFeatures(of: layer, each)
    }
    guard layers.count > 1, options.layer == nil else { return [] }
    return ["\(path): read the layer \(layer.name), of \(layers.count). --layer picks another."]
  }

  private func readFeatures(of layer: Layer, _ each: (Table.Row) throws -> Void) throws {
    var arguments = ["-f", "GeoJSONSeq", "-resolveDomains", "-preserve_fid", "-skipfailures"]
    let isConverted = layer.hasGeometry && (layer.namesItsSystem || options.crs != nil)
    if isConverted { arguments += ["-t_srs", "EPSG:4326"] + (try options.system().map { ["-s_srs", $0] } ?? []) }
    let features = try run("ogr2ogr", arguments + ["/vsistdout/", layer.source, layer.name])
    var rows = GeoJSONRows(file: path)
    rows.idColumn = layer.idColumn
    rows.domains = domains
    rows.isInDegrees = isConverted
    var count = 0
    if !features.isEmpty {
      try rows.read(features) { row in
        count += 1
        try each(row)
      }
    }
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
    let found = String(utf8: listing.output).lines.compactMap { line -> String? in
      guard let colon = line.lastIndex(of: ":"), line.hasPrefix(archive), !line.has("__MACOSX") else { return nil }
      let source = String(line[..<colon])
      // Other formats, such as VRT, can name a file or an address outside the archive.
      let isFolder = ["ESRI Shapefile", "OpenFileGDB", "MapInfo File"].contains(where: line.hasSuffix)
      let isTable = (Self.formats + Self.workbooks + ["csv", "geojson", "json"]).contains(source.fileExtension)
      return (isFolder || isTable) && !line.hasSuffix("VRT") ? source : nil
    }
    guard !found.isEmpty else {
      throw BoltError(path, "it holds no table that GDAL reads", "Unpack it, and name the table.")
    }
    return found
  }

  /// From what ogrinfo says.
  static func layers(in summary: String, of source: String) -> [Layer] {
    var layers: [Layer] = []
    var lineBefore = ""
    for line in summary.lines {
      defer { lineBefore = line }
      func value(_ start: String) -> String? { line.hasPrefix(start) ? String(line.dropFirst(start.count)) : nil }
      if let name = value("Layer name: ") { layers.append(Layer(source: source, name: name)) }
      guard let last = layers.indices.last else { continue }
      if let shape = value("Geometry: ") { layers[last].hasGeometry = shape != "None" }
      if let count = value("Feature Count: ") { layers[last].featureCount = Int(count) }
      if let column = value("FID Column = ") { layers[last].idColumn = column }
      if lineBefore == "Layer SRS WKT:" { layers[last].namesItsSystem = line != "(unknown)" && !line.has("Undefined") }
    }
    return layers
  }

  func choose(among layers: [Layer], subjects: [String]) throws -> Layer {
    let names = layers.map(\.name)
    if let wanted = options.layer {
      let exact = layers.filter { $0.name == wanted }
      let found = exact.isEmpty ? layers.filter { $0.name.squashed == wanted.squashed } : exact
      guard let layer = found.first(where: \.hasGeometry) ?? found.first else {
        throw BoltError(path, "it has no layer \"\(wanted)\"", "Give --layer \(names.listed(or: true, most: 20)).")
      }
      return layer
    }
    if layers.count == 1 { return layers[0] }
    let named = layers.filter { layer in
      let name = layer.name.squashed
      // The "line" of a centerline is what was asked for.
      let sideLayers = Self.sideLayers.filter { side in !subjects.contains { $0.has(side) } }
      return subjects.contains(where: name.has) && !sideLayers.contains(where: name.has)
    }
    let drawn = named.filter(\.hasGeometry)
    let fitting = drawn.isEmpty ? named : drawn
    if fitting.count == 1 { return fitting[0] }
    guard !layers.isEmpty else { throw BoltError(path, "it holds no table", "Export it again.") }
    throw BoltError(
      path, "it has \(layers.count) layers, and none is clearly the one",
      "Give --layer \(names.listed(or: true, most: 20)).")
  }

  private func run(_ program: String, _ arguments: [String]) throws -> [UInt8] {
    let outcome = try ChildProcess.run(program, Self.workbookSettings + arguments, seconds: Self.patienceSeconds)
    let complaints = outcome.errors.lines.filter { line in ["ERROR", "Unable", "Can't"].contains(where: line.has) }
    // A feature that cannot be projected loses its place, and is reported as a row without one.
    let isSpoiled = complaints.contains { line in ["read", "seek", "corrupt", "malformed"].contains(where: line.has) }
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

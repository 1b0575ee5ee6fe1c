import BoltBase
import BoltJobs
import BoltLayout
import BoltPlaces
import BoltSystem

/// All that a map book needs of an OpenStreetMap file, read in one pass.
package struct Extract {
  typealias Tags = [(name: String, value: String)]

  /// In longitude (x) and latitude (y).
  package private(set) var features: [MapFeature] = []
  /// Nil if it has none.
  package var hydrants: Table? { hydrantRows.rowCount > 0 ? hydrantRows : nil }
  private let addressRows: Table, roadRows: Table, hydrantRows: Table
  private var interpolations: [Interpolation] = []

  package static let credit = "© OpenStreetMap contributors, ODbL"
  /// The values of `emergency` that mark one.
  package static let waterSupplies = ["fire_hydrant", "suction_point", "water_tank", "fire_water_pond"]
  /// What a file or a layer of hydrants is named with.
  package static let hydrantWords = ["hydrant", "hidrante", "idrant", "brandkra", "incendi"]
  /// At this size GDAL takes minutes, and the rows gigabytes.
  private static let mostMegabytes = (packed: 150, xml: 2000)
  /// Every tag in one cell, less those that are large and of no use here.
  private static let configuration =
    "closed_ways_are_polygons=amenity,building,landuse,leisure,natural,man_made,place,addr:housenumber\n"
    + ["points", "lines", "multipolygons", "multilinestrings", "other_relations"].map {
      "[\($0)]\nosm_id=no\nall_tags=yes\nignore=created_by,source,source:,tiger:,gnis:,nycdoitt:,wikidata,wikipedia,height\n"
    }.joined()

  package static func isOne(_ path: String) -> Bool { Ogr2ogr.isOpenStreetMap(path) || path.hasSuffix(".osm.bz2") }

  package init(path: String) throws {
    (addressRows, roadRows, hydrantRows) = (Table(file: path), Table(file: path), Table(file: path))
    try FeatureDump(Self.dump(path)).readFeatures { shape, tags in take(shape, tags) }
  }

  /// PostGIS's format is the only one that GDAL writes for several layers at once, and without spelling out each number.
  private static func dump(_ path: String) throws -> [UInt8] {
    let ogr = Ogr2ogr(file: TableFile(path: path))
    try ogr.requireFileAndProgram()
    guard Ogr2ogr.isOpenStreetMap(path), let size = FileStatus(path)?.size, size > 0 else {
      throw BoltError(
        path, isOne(path) ? "it is empty, or packed with bzip2" : "it is no OpenStreetMap extract",
        "Name an .osm or .osm.pbf file, or give tables with --addresses and --centerlines.")
    }
    let limit = path.fileExtension == "osm" ? mostMegabytes.xml : mostMegabytes.packed
    guard size <= limit * .megabyte else {
      throw BoltError(
        path, "it is larger than the limit of \(limit) MB", "Cut the town out of it with `osmium extract`.")
    }
    return try Scratch.withFolder { folder in
      try Files.write(Array(configuration.utf8), to: folder / "osmconf.ini", durably: false)
      let source = (path.fileExtension == "gz" ? "/vsigzip/" : "") + Files.resolved(path)
      let options = [
        "--config", "PG_USE_COPY", "YES", "--config", "CPL_TMPDIR", folder, "-oo", "CONFIG_FILE=\(folder)/osmconf.ini",
      ]
      return try ogr.run(
        "ogr2ogr", options + ["-f", "PGDump", "/vsistdout/", source, "points", "lines", "multipolygons"])
    }
  }

  private mutating func take(_ shape: FeatureShape, _ tags: Tags) {
    let isLine = !shape.isArea && shape.parts[0].count > 1
    if tags["addr:housenumber"] != nil, tags["addr:interpolation"] == nil || !isLine {
      addressRows.add(tags: tags.lazy.filter { $0.name.utf8.starts(with: "addr:".utf8) }, shape: shape)
    }
    if isLine, let line = Interpolation(shape.parts[0], rule: tags["addr:interpolation"]) {
      interpolations.append(line)
    }
    if isLine, tags["highway"] != nil { roadRows.add(tags: tags, shape: shape) }
    if tags.contains(where: { $0.name.hasSuffix("emergency") && Self.waterSupplies.contains($0.value) }) {
      hydrantRows.add(tags: tags, shape: shape)
    }
    features += MapFeature.all(of: shape, tagged: tags)
  }

  package func addresses() throws -> AddressList {
    let haveStreets = ["addrstreet", "addrplace", "addrhamlet"].contains { addressRows.column([$0]) != nil }
    guard haveStreets else { return AddressList() }
    var list = try AddressReader(addressRows, options: TableOptions(), map: MapEvidence()).list
    list.points += interpolations.estimates(between: list.points)
    return list
  }

  package func centerlines() throws -> CenterlineList {
    let classes = roadRows.column(["highway"])?.values.map(\.text) ?? []
    guard classes.contains(where: { ![nil, .noRoad].contains(RoadVocabulary.meaning(ofClass: $0)) }) else {
      return CenterlineList()
    }
    var list = try CenterlineReader(roadRows, file: CenterlineFile(), map: MapEvidence()).list
    // Those are its paths, which the base map has.
    list.warnings.removeAll { $0.has(CenterlineReader.leftOut) }
    return list
  }
}

extension Extract.Tags {
  subscript(name: String) -> String? { first { $0.name == name }?.value }
}

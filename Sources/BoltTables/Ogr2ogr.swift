import BoltCore
import BoltSystem

/// GDAL's converter, for the formats and projections that Bolt does not read itself.
enum Ogr2ogr {
  private static let spreadsheets = ["xlsx", "ods"]
  private static let formats = ["shp", "gpkg", "gdb", "zip", "kml", "kmz", "gml", "fgb", "sqlite", "tab", "mif", "gpx"]
  private static let patienceSeconds = 30.0 * 60

  static func isNeeded(for path: String) -> Bool {
    (formats + spreadsheets).contains(path.fileExtension) || Files.isFolder(path)
  }

  /// A feature a line, in longitude and latitude.
  static func geoJSON(from path: String) throws -> [UInt8] {
    guard Files.exists(path) else { throw BoltError(path, "there is no such file", "Check the name.") }
    guard Environment.hasProgram("ogr2ogr") else {
      throw BoltError(
        path, "reading this format or projection takes ogr2ogr, which is not installed",
        "Install Debian's gdal-bin, or export CSV or GeoJSON in longitude and latitude.")
    }
    // An absolute path can be taken neither for an option nor for a connection string.
    let source = (path.fileExtension == "zip" ? "/vsizip/" : "") + Files.resolved(path)
    let options = spreadsheets.contains(path.fileExtension) ? ["-oo", "HEADERS=FORCE"] : ["-t_srs", "EPSG:4326"]
    let outcome = try ChildProcess.run(
      "ogr2ogr", ["-f", "GeoJSONSeq"] + options + ["/vsistdout/", source], seconds: patienceSeconds)
    guard outcome.succeeded else {
      let complaint = outcome.errors.lines.first { ["ERROR", "Unable", "Can't"].contains(where: $0.has) }
      throw BoltError(
        path, "ogr2ogr cannot read it (\(complaint?.trimmed ?? "it gave no reason"))",
        "Check that it is whole and names its projection, or export CSV or GeoJSON.")
    }
    return outcome.output
  }
}

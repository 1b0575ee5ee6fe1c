import BoltCore
import BoltModel

/// Reads each row's place on the ground, and tells a bad row from a file that is wrong throughout.
package final class PlaceReader {
  private struct Columns { var lon: Int?, lat: Int?, wkt: Int? }

  /// How many rows had each kind of place.
  private struct Tally {
    var read = 0
    var nearBinder = 0
    var projected = 0
    var swapped = 0
    var wronglySigned = 0
  }

  private static let lonNames = [
    "lon", "longitude", "long", "lng", "pointx", "x", "xcoord", "xcoordinate", "laengengrad", "langengrad", "easting",
  ]
  private static let latNames = ["lat", "latitude", "pointy", "y", "ycoord", "ycoordinate", "breitengrad", "northing"]
  private static let wktNames = ["wkt", "geometry", "geom", "thegeom"]
  package static let telltales = lonNames + latNames + ["wkt"]
  /// In degrees: a place this far outside the binder still counts as near it.
  private static let nearby = 0.2
  private static let mostRowsNamed = 10

  private let file: String
  private let names: ColumnNames
  private let area: Rect?
  private var header: Table.Header?
  private var columns = Columns()
  private var tally = Tally()
  package private(set) var skipped: [String] = []

  /// `area` is the longitudes and latitudes that the binder covers.
  package init(file: String, names: ColumnNames, area: Rect?) {
    self.file = file
    self.names = names
    self.area = area?.grown(by: Self.nearby)
  }

  /// The columns that held the last row's place.
  package var usedColumns: [Int] { [columns.lon, columns.lat, columns.wkt].compactMap { $0 } }

  /// Nil for a row without a usable place, which is noted.
  package func place(of row: Table.Row) throws -> LonLat? {
    if header !== row.header { try findColumns(in: row.header) }
    guard let place = try rawPlace(of: row) else { return nil }
    guard place.isPossible else {
      if LonLat(lon: place.lat, lat: place.lon).isPossible { tally.swapped += 1 } else { tally.projected += 1 }
      return skipping(row, "\(place.lon.plain), \(place.lat.plain) is no longitude and latitude")
    }
    guard place != LonLat() else { return skipping(row, "its place is 0, 0") }
    count(place)
    return place
  }

  package func skip(_ row: Table.Row, _ cause: String) { skipped.append("\(row.origin): skipped: \(cause)") }

  /// The warnings about skipped rows. Throws if the file as a whole cannot be right.
  package func finish() throws -> [String] {
    if tally.projected > tally.read {
      throw BoltError(
        file, "its coordinates are projected (feet or meters), not longitude and latitude",
        "Export it in WGS 84, or as a GeoPackage or shapefile, which name their projection.")
    }
    if tally.swapped > tally.nearBinder {
      throw BoltError(
        file, "its longitudes and latitudes are swapped",
        "Swap the two columns, or name them with --lon-column and --lat-column.")
    }
    if tally.wronglySigned > tally.nearBinder {
      throw BoltError(file, "its longitudes have the wrong sign", "West of Greenwich they are negative.")
    }
    if tally.read == 0, let first = skipped.first { throw BoltError(file, "none of its rows can be used", first) }
    var warnings: [String] = []
    if tally.read > 0, tally.nearBinder == 0 { warnings.append("\(file): none of its places lies near this binder") }
    warnings += skipped.prefix(Self.mostRowsNamed)
    let unnamed = skipped.count - Self.mostRowsNamed
    if unnamed > 0 { warnings.append("\(file): \(unnamed.counted("more row")) skipped") }
    return warnings
  }

  private func skipping(_ row: Table.Row, _ cause: String) -> LonLat? {
    skip(row, cause)
    return nil
  }

  private func findColumns(in header: Table.Header) throws {
    self.header = header
    columns = Columns(
      lon: try header.column(named: names.lon, or: Self.lonNames),
      lat: try header.column(named: names.lat, or: Self.latNames), wkt: header.column(Self.wktNames))
  }

  private func count(_ place: LonLat) {
    tally.read += 1
    guard let area, !area.contains(place.asPoint) else {
      tally.nearBinder += 1
      return
    }
    if area.contains(Point(place.lat, place.lon)) {
      tally.swapped += 1
    } else if area.contains(Point(-place.lon, place.lat)) {
      tally.wronglySigned += 1
    }
  }

  private func rawPlace(of row: Table.Row) throws -> LonLat? {
    if let outline = row.outline, !outline.isEmpty {
      let center = Rect(enclosing: outline.map(\.asPoint)).center
      return LonLat(lon: center.x, lat: center.y)
    }
    let hasOwnColumns = columns.lon != nil && columns.lat != nil
    let isFeature = row.outline != nil
    guard hasOwnColumns || columns.wkt != nil || isFeature else {
      throw BoltError(
        file, "no columns of longitude and latitude were found among \(row.header.names.listed(most: 12))",
        "Name them with --lon-column and --lat-column.")
    }
    // A stray separator moves every later cell, so that a number could pass for a coordinate.
    guard row.cells.dropFirst(row.header.names.count).allSatisfy(\.isEmpty) else {
      return skipping(row, "it has more cells than the header")
    }
    let texts =
      hasOwnColumns ? [row[columns.lon], row[columns.lat]].compactMap { $0 } : Self.numbers(wkt: row[columns.wkt])
    guard texts.count >= 2 else { return skipping(row, "it has no coordinates") }
    guard let lon = Self.degrees(texts[0]), let lat = Self.degrees(texts[1]) else {
      return skipping(row, "\"\(texts[0])\", \"\(texts[1])\" are not decimal degrees")
    }
    return LonLat(lon: lon, lat: lat)
  }

  private static func numbers(wkt: String?) -> [String] {
    wkt?.cut(at: "(")?.after.substituting(")", " ").substituting("(", " ").substituting(",", " ").words ?? []
  }

  /// With a decimal point or comma, a typographic minus, a degree sign or a hemisphere.
  static func degrees(_ text: String) -> Double? {
    if let plain = Double(decimal: text) { return plain }
    var bare = text.folded.substituting(",", ".").substituting("°", "").substituting(" ", "")
    if bare.hasPrefix("'") { bare.removeFirst() }
    guard let hemisphere = bare.last, "nsew".contains(hemisphere) else { return Double(decimal: bare) }
    return Double(decimal: String(bare.dropLast())).map { "sw".contains(hemisphere) ? -abs($0) : $0 }
  }
}

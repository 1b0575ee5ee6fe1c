import BoltCore
import BoltIndex

/// Columns that the user named, where their names are none of the usual ones.
package struct ColumnNames: Sendable, Equatable {
  package var number: String?, street: String?, lon: String?, lat: String?, id: String?

  package init() {}

  package static var keys: [(key: String, value: WritableKeyPath<ColumnNames, String?>)] {
    [("number_column", \.number), ("street_column", \.street), ("lon_column", \.lon), ("lat_column", \.lat)]
  }

  var summary: String { [number, street, lon, lat].json.text }
  var given: [String] { [number, street, lon, lat, id].compactMap { $0 } }
}

/// Reads each row's place on the ground, and tells a bad row from a file that is wrong throughout.
final class PlaceReader {
  static let lonNames = [
    "lon", "longitude", "long", "lng", "pointx", "x", "xcoord", "xcoordinate", "laengengrad", "langengrad", "easting",
  ]
  static let latNames = ["lat", "latitude", "pointy", "y", "ycoord", "ycoordinate", "breitengrad", "northing"]
  static let telltales = lonNames + latNames + ["wkt"]

  private let file: String, names: ColumnNames
  /// The longitudes and latitudes that the binder covers.
  private let area: Rect?
  private var header: Table.Header?
  /// The columns that hold the place.
  private(set) var lon: Int?, lat: Int?, wkt: Int?
  private var counts = (read: 0, projected: 0, inside: 0, swapped: 0, unsigned: 0)
  private(set) var skipped: [String] = []

  init(file: String, names: ColumnNames, area: Rect?) {
    (self.file, self.names, self.area) = (file, names, area?.grown(by: 0.2))
  }

  /// Nil for a row without a usable place, which is noted.
  func place(of row: Table.Row) throws -> LonLat? {
    if header !== row.header {
      header = row.header
      (lon, lat) = (
        try row.header.column(named: names.lon, or: Self.lonNames),
        try row.header.column(named: names.lat, or: Self.latNames)
      )
      wkt = row.header.column(["wkt", "geometry", "geom", "thegeom"])
    }
    guard let place = try rawPlace(of: row) else { return nil }
    guard place.isPossible else {
      if abs(place.lon) <= 90, abs(place.lat) <= 180 { counts.swapped += 1 } else { counts.projected += 1 }
      return skip(row, "\(place.lon.plain), \(place.lat.plain) is no longitude and latitude")
    }
    guard place != LonLat() else { return skip(row, "its place is 0, 0") }
    counts.read += 1
    if area?.contains(Point(place.lon, place.lat)) != false {
      counts.inside += 1
    } else if area?.contains(Point(place.lat, place.lon)) == true {
      counts.swapped += 1
    } else if area?.contains(Point(-place.lon, place.lat)) == true {
      counts.unsigned += 1
    }
    return place
  }

  @discardableResult func skip(_ row: Table.Row, _ cause: String) -> LonLat? {
    skipped.append("\(row.origin): skipped: \(cause)")
    return nil
  }

  /// The warnings about skipped rows. Throws if the file as a whole cannot be right.
  func finish() throws -> [String] {
    if counts.projected > counts.read {
      throw BoltError(
        file, "its coordinates are projected (feet or meters), not longitude and latitude",
        "Export it in WGS 84, or as a GeoPackage or shapefile, which name their projection.")
    }
    if counts.swapped > counts.inside {
      throw BoltError(
        file, "its longitudes and latitudes are swapped",
        "Swap the two columns, or name them with --lon-column and --lat-column.")
    }
    if counts.unsigned > counts.inside {
      throw BoltError(file, "its longitudes have the wrong sign", "West of Greenwich they are negative.")
    }
    if counts.read == 0, let first = skipped.first { throw BoltError(file, "none of its rows can be used", first) }
    let far = counts.read > 0 && counts.inside == 0 ? ["\(file): none of its places lies near this binder"] : []
    return far + skipped.prefix(10)
      + (skipped.count > 10 ? ["\(file): \((skipped.count - 10).counted("more row")) skipped"] : [])
  }

  private func rawPlace(of row: Table.Row) throws -> LonLat? {
    if !row.outline.isEmpty {
      let center = Rect(enclosing: row.outline.map { Point($0.lon, $0.lat) }).center
      return LonLat(lon: center.x, lat: center.y)
    }
    var texts = [row[lon], row[lat]]
    if lon == nil || lat == nil {
      guard wkt != nil || !row.origin.hasPrefix(file + ":") else {
        throw BoltError(
          file, "no columns of longitude and latitude were found among \(row.header.names.listed(most: 12))",
          "Name them with --lon-column and --lat-column.")
      }
      let parts =
        row[wkt]?.cut(at: "(")?.after.substituting(")", " ").substituting("(", " ").substituting(",", " ").words ?? []
      texts = [parts.first, parts.dropFirst().first]
    }
    // A stray separator moves every later cell, so that a number could pass for a coordinate.
    guard row.cells.dropFirst(row.header.names.count).allSatisfy(\.isEmpty) else {
      return skip(row, "it has more cells than the header")
    }
    guard let x = texts[0], let y = texts[1] else { return skip(row, "it has no coordinates") }
    guard let east = Self.degrees(x), let north = Self.degrees(y) else {
      return skip(row, "\"\(x)\", \"\(y)\" are not decimal degrees")
    }
    return LonLat(lon: east, lat: north)
  }

  /// With a decimal point or comma, a typographic minus, a degree sign or a hemisphere.
  static func degrees(_ text: String) -> Double? {
    if let plain = Double(decimal: text) { return plain }
    var bare = text.folded.substituting(",", ".").substituting("°", "").substituting(" ", "")
    if bare.hasPrefix("'") { bare.removeFirst() }
    guard let last = bare.last, "nsew".contains(last) else { return Double(decimal: bare) }
    return Double(decimal: String(bare.dropLast())).map { "sw".contains(last) ? -abs($0) : $0 }
  }
}

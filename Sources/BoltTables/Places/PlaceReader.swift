import BoltBase

/// Reads each row's place on the ground, and tells a bad row from a file that is wrong throughout.
package final class PlaceReader {
  /// How many rows had each kind of place.
  private struct Tally {
    var read = 0
    var nearBinder = 0
    var projected = 0
    var swapped = 0
    var wronglySigned = 0
  }

  /// In degrees: a place this far outside the binder still counts as near it.
  private static let nearby = 0.2
  /// In degrees or a projection's units. Programs put a row without a place at, or a hair from, the origin.
  private static let nearOrigin = 0.01
  private static let mostRowsNamed = 10
  static let noLine = "it is no line", noOutline = "it is no polygon"

  private let table: Table
  private let options: TableOptions
  private let area: Rect?
  /// From the system that the options name.
  private let projection: Projection?
  private let columns: PlaceColumns?
  private var tally = Tally()
  /// Whether the last row was skipped for lying at 0, 0.
  private(set) var isLastAtOrigin = false
  package private(set) var skipped: [String] = []

  /// `area` is the longitudes and latitudes that the binder covers.
  package init(_ table: Table, options: TableOptions, area covered: Rect?) throws {
    let projection = try options.system().map(Projection.init)
    let area = covered?.grown(by: Self.nearby)
    columns = try PlaceColumns.find(
      in: table, options: options, preparing: { try projection?.convert($0) },
      isOnMap: area.map { area in { area.contains(projection?.place(of: $0)?.asPoint ?? $0) } })
    self.table = table
    self.options = options
    self.area = area
    self.projection = projection
    guard columns != nil || table.isOfFeatures || table.rowCount == 0 else {
      throw BoltError(
        table.file, "no columns of longitude and latitude were found among \(table.columnNames)",
        "Name them with --lon-column and --lat-column, and projected ones also with --crs.")
    }
    try projection?.convert(table.rows.flatMap(points))
  }

  package var usedColumns: [Column] { columns?.columns ?? [] }
  package var inWords: String { table.hasShapes ? "each feature's geometry" : columns?.inWords ?? "no column" }

  /// Nil for a row without a usable place, which is noted.
  package func place(of row: Table.Row) -> LonLat? {
    isLastAtOrigin = false
    if let fault = row.fault { return skipping(row, fault) }
    let own = row.shape?.center
    guard let point = own ?? columns?.point(in: row) else {
      let texts = usedColumns.compactMap { row[$0].map { "\"\($0.prefix(40))\"" } }
      let isBlank = texts.isEmpty || texts.count < usedColumns.count
      return skipping(
        row, isBlank ? "it has no coordinates" : "\(texts.joined(separator: ", ")) are not decimal coordinates")
    }
    isLastAtOrigin = max(abs(point.x), abs(point.y)) < Self.nearOrigin
    guard !isLastAtOrigin else { return skipping(row, "its place is 0, 0") }
    guard let place = place(of: point, isFeatures: own != nil) else {
      return skipping(row, "\(point.x.plain), \(point.y.plain) is no place in \(options.crs ?? "")")
    }
    guard place.isPossible else {
      if LonLat(lon: place.lat, lat: place.lon).isPossible { tally.swapped += 1 } else { tally.projected += 1 }
      return skipping(row, "\(place.lon.plain), \(place.lat.plain) is no longitude and latitude")
    }
    count(place)
    return place
  }

  /// The vertices of a feature. They may still be no longitudes and latitudes, if its system was not named.
  package func outline(of row: Table.Row) -> [LonLat] {
    (row.shape?.parts ?? []).joined().map { place(of: $0, isFeatures: true) ?? LonLat(lon: $0.x, lat: $0.y) }
  }

  /// The lines or rings of a feature, or of a row's WKT; either, if `areRings` is nil. Nil for a row without any that can be used, which is noted.
  func parts(of row: Table.Row, areRings: Bool?) -> [[LonLat]]? {
    if let fault = row.fault { return skipping(row, fault) }
    let own = row.shape
    let shape = own ?? shapeInCell(of: row)
    let parts = (shape?.parts ?? []).filter { $0.count > 1 }
    guard !parts.isEmpty, areRings == nil || shape?.isArea == areRings else {
      return skipping(row, areRings == true ? Self.noOutline : Self.noLine)
    }
    let lines = parts.map { $0.map { place(of: $0, isFeatures: own != nil) ?? LonLat(lon: $0.x, lat: $0.y) } }
    guard lines[0][0].isPossible else {
      tally.projected += 1
      return skipping(row, "its points are no longitudes and latitudes")
    }
    let isSound = lines.joined().allSatisfy { $0.isPossible && max(abs($0.lon), abs($0.lat)) >= Self.nearOrigin }
    guard isSound else { return skipping(row, "one of its points is no place") }
    count(lines[0][0])
    return lines
  }

  private func shapeInCell(of row: Table.Row) -> FeatureShape? {
    table.columns.lazy.filter { $0.share(of: .shape) >= 0.5 }.compactMap { row[$0] }.first.flatMap(
      FeatureShape.init(cell:))
  }

  /// All that may be asked for of a row.
  private func points(in row: Table.Row) -> [Point] {
    let shape = row.shape == nil ? shapeInCell(of: row) : table.areShapesInDegrees ? nil : row.shape
    return [shape?.center, columns?.point(in: row)].compactMap { $0 } + (shape?.parts ?? []).joined()
  }

  private func place(of point: Point, isFeatures: Bool) -> LonLat? {
    guard let projection, !(isFeatures && table.areShapesInDegrees) else { return LonLat(lon: point.x, lat: point.y) }
    return projection.place(of: point)
  }

  package func skip(_ row: Table.Row, _ cause: String) { skipped.append("\(row.origin): skipped: \(cause)") }

  /// Throws if the file as a whole cannot be right.
  package func requireSoundPlaces() throws {
    let file = table.file
    if tally.projected > tally.read {
      throw BoltError(
        file, "its coordinates are projected (feet or meters), not longitude and latitude",
        "Name their system with --crs, such as --crs EPSG:2263, or export it in WGS 84.")
    }
    if tally.swapped > tally.nearBinder {
      throw BoltError(
        file, "its longitudes and latitudes are swapped",
        "Swap the two, or name their columns with --lon-column and --lat-column.")
    }
    if tally.wronglySigned > tally.nearBinder {
      throw BoltError(
        file, "its coordinates have the wrong sign", "West of Greenwich and south of the equator they are negative.")
    }
    if let crs = options.crs, tally.read > 0, tally.nearBinder == 0 {
      throw BoltError(
        file, "in \(crs), none of its places lies near this binder", "Check the code, and its feet or meters.")
    }
    if tally.read == 0, let first = skipped.first { throw BoltError(file, "none of its rows can be used", first) }
  }

  /// Of the file as a whole, and of the rows that were skipped.
  package var warnings: [String] {
    var warnings = table.notes
    if tally.read > 0, tally.nearBinder == 0 {
      warnings.append("\(table.file): none of its places lies near this binder")
    }
    if tally.wronglySigned > 0 {
      warnings.append(
        "\(table.file): \(tally.wronglySigned.counted("row")) would lie near this binder with another sign")
    }
    warnings += skipped.prefix(Self.mostRowsNamed)
    let unnamed = skipped.count - Self.mostRowsNamed
    if unnamed > 0 { warnings.append("\(table.file): \(unnamed.counted("more row")) skipped") }
    return warnings
  }

  private func skipping<Value>(_ row: Table.Row, _ cause: String) -> Value? {
    skip(row, cause)
    return nil
  }

  private func count(_ place: LonLat) {
    tally.read += 1
    guard let area, !area.contains(place.asPoint) else {
      tally.nearBinder += 1
      return
    }
    if area.contains(Point(place.lat, place.lon)) {
      tally.swapped += 1
    } else if place.withOtherSigns.contains(where: { area.contains($0.asPoint) }) {
      tally.wronglySigned += 1
    }
  }
}

extension LonLat {
  /// Where it would lie if one or both coordinates had lost or gained a minus sign.
  package var withOtherSigns: [LonLat] {
    [LonLat(lon: -lon, lat: lat), LonLat(lon: lon, lat: -lat), LonLat(lon: -lon, lat: -lat)]
  }
}

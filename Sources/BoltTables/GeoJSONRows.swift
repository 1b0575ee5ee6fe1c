import BoltCore
import BoltSystem

/// The features of a GeoJSON file as rows, without holding them all. They may also follow one another, a line each.
struct GeoJSONRows {
  let file: String

  /// WGS 84, and NAD 83 and ETRS 89, which lie within a meter or two of it.
  private static let plainSystems = ["CRS84", "4326", "4269", "4258"]

  /// Older GeoJSON may name its coordinate system near its start.
  static func namesAnotherSystem(_ bytes: [UInt8]) -> Bool {
    let head = Array(bytes.prefix(2 * .kilobyte))
    guard let start = head.offset(of: "\"crs\"") else { return false }
    let declaration = String(utf8: head[start...].prefix(200))
    return declaration.has("EPSG") && !plainSystems.contains(where: declaration.has)
  }

  func read(_ bytes: [UInt8], _ each: (Table.Row) throws -> Void) throws {
    var header = Table.Header([], file: file)
    var count = 0
    func take(_ feature: JSON) throws {
      let columns = Self.columns(of: feature)
      if !columns.lazy.map(\.key).elementsEqual(header.names) { header = Table.Header(columns.map(\.key), file: file) }
      count += 1
      try each(
        Table.Row(
          origin: "\(file), feature \(count)", header: header, cells: columns.map(\.value.plainText.trimmed),
          outline: Self.vertices(feature["geometry"]["coordinates"])))
    }
    let reader = JSONReader(bytes, file: file)
    var isCollection = false
    while !reader.isAtEnd {
      let outer = try reader.value(streaming: "features", to: take)
      if outer["type"].string == "Feature" { try take(outer) }
      if outer["type"].string == "FeatureCollection" { isCollection = true }
    }
    guard count > 0 || isCollection else {
      throw BoltError(file, "it is JSON, but holds no GeoJSON features", "Export it as GeoJSON or CSV.")
    }
  }

  private static func columns(of feature: JSON) -> [JSON.Member] {
    let properties = feature["properties"].members
    let needsOwnID = feature["id"] != .null && !properties.contains { $0.key.lowercased() == "id" }
    return needsOwnID ? properties + [JSON.Member("id", feature["id"])] : properties
  }

  private static func vertices(_ coordinates: JSON) -> [LonLat] {
    let items = coordinates.items
    let pair = items.prefix(2).compactMap { $0.double ?? $0.string.flatMap(Double.init(decimal:)) }
    return pair.count == 2 ? [LonLat(lon: pair[0], lat: pair[1])] : items.flatMap(vertices)
  }
}

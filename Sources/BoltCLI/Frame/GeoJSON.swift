import BoltBase
import BoltSystem

/// Tables as GeoJSON, with their columns as properties.
enum GeoJSON {
  static let head = Array(#"{"type":"FeatureCollection","features":["#.utf8), tail = Array("]}\n".utf8)

  static func bytes(_ features: [JSON]) -> [UInt8] { head + list(features) + tail }

  /// With commas between them.
  static func list(_ features: [JSON]) -> [UInt8] { Array(JSON.array(features).bytes.dropFirst().dropLast()) }

  /// Each row is a point at its `lon` and `lat` columns.
  static func points<Row>(_ rows: some Sequence<Row>, _ columns: [CSV.Column<Row>]) -> [JSON] {
    let names = columns.flatMap(\.names)
    let placeColumns = ["lon", "lat"].compactMap(names.firstIndex)
    let others = names.indices.filter { !placeColumns.contains($0) }
    return rows.map { row in
      let cells = CSV.cells(of: row, columns)
      let coordinates = placeColumns.map { cells[$0].json }
      let point =
        coordinates.count < 2 || coordinates.contains(where: \.isNull) ? .null : geometry("Point", coordinates)
      return feature(point, others.map { JSON.Member(names[$0], cells[$0].json) })
    }
  }

  /// A row without places has no geometry.
  static func lines<Row>(_ rows: [Row], _ columns: [CSV.Column<Row>], places: (Row) -> [LonLat]) -> [JSON] {
    rows.map { row in
      let coordinates = places(row).map { JSON.array([.number($0.rounded.lon.plain), .number($0.rounded.lat.plain)]) }
      return feature(coordinates.isEmpty ? .null : geometry("LineString", coordinates), members(of: row, columns))
    }
  }

  private static func members<Row>(of row: Row, _ columns: [CSV.Column<Row>]) -> [JSON.Member] {
    zip(columns.flatMap(\.names), CSV.cells(of: row, columns)).map { JSON.Member($0, $1.json) }
  }

  private static func geometry(_ type: String, _ coordinates: [JSON]) -> JSON {
    JSON(withoutNulls: ["type": .string(type), "coordinates": .array(coordinates)])
  }

  private static func feature(_ geometry: JSON, _ properties: [JSON.Member]) -> JSON {
    .object([
      JSON.Member("type", .string("Feature")), JSON.Member("geometry", geometry),
      JSON.Member("properties", .object(properties)),
    ])
  }
}

extension CSV.Cell {
  fileprivate var json: JSON {
    switch self {
    case .text(let text): .string(text)
    case .plain(let number): .number(number)
    case .empty: .null
    }
  }
}

import BoltBase
import BoltSystem

/// Tables as GeoJSON, with their columns as properties.
enum GeoJSON {
  static func bytes<Row>(_ rows: [Row], _ columns: [CSV.Column<Row>]) -> [UInt8] { bytes(points(rows, columns)) }

  static func bytes(_ features: [JSON]) -> [UInt8] {
    JSON(withoutNulls: ["type": .string("FeatureCollection"), "features": .array(features)]).bytes + ["\n"]
  }

  /// Each row is a point at its `lon` and `lat` columns.
  static func points<Row>(_ rows: [Row], _ columns: [CSV.Column<Row>]) -> [JSON] {
    let placeColumns = ["lon", "lat"]
    return rows.map { row in
      let members = members(of: row, columns)
      let coordinates = placeColumns.map { JSON.object(members)[$0] }
      let point = coordinates.contains(.null) ? .null : geometry("Point", coordinates)
      return feature(point, members.filter { !placeColumns.contains($0.key) })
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
    zip(columns.flatMap(\.names), columns.flatMap { $0.cells(row) }).map { JSON.Member($0, $1.json) }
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

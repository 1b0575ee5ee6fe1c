import BoltCore
import BoltModel
import BoltSystem

/// A table as GeoJSON: each row is a point at its `lon` and `lat` columns, and the other columns are its properties.
enum GeoJSON {
  static func bytes<Row>(_ rows: [Row], _ columns: [CSV.Column<Row>]) -> [UInt8] {
    let names = columns.flatMap(\.names)
    let features = rows.map { row in
      feature(zip(names, columns.flatMap { $0.cells(row) }).map { JSON.Member($0, $1.json) })
    }
    return JSON(withoutNulls: ["type": .string("FeatureCollection"), "features": .array(features)]).bytes + ["\n"]
  }

  private static func feature(_ columns: [JSON.Member]) -> JSON {
    let placeColumns = ["lon", "lat"]
    let coordinates = placeColumns.map { JSON.object(columns)[$0] }
    let point = JSON(withoutNulls: ["type": .string("Point"), "coordinates": .array(coordinates)])
    return .object([
      JSON.Member("type", .string("Feature")), JSON.Member("geometry", coordinates.contains(.null) ? .null : point),
      JSON.Member("properties", .object(columns.filter { !placeColumns.contains($0.key) })),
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

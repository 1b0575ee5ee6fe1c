import BoltBase

/// Marks as the rows of a table, for CSV and GeoJSON.
extension PlacedMark {
  private static var ownColumns: [CSV.Column<PlacedMark>] {
    func text(_ name: String, _ value: @escaping (Mark) -> String?) -> CSV.Column<PlacedMark> {
      .init(name) { value($0.mark) }
    }
    func number(_ name: String, _ value: @escaping (PlacedMark) -> Double?) -> CSV.Column<PlacedMark> {
      .init(name, value)
    }
    return [
      text("id") { $0.id }, text("ref") { $0.ref }, text("kind") { $0.kind }, .init("sheet") { $0.spots.first?.sheet },
      number("x") { $0.spots.first?.point?.x.rounded(places: 2) },
      number("y") { $0.spots.first?.point?.y.rounded(places: 2) },
      number("lon") { $0.ground?.lon }, number("lat") { $0.ground?.lat }, text("text") { $0.text },
      text("status") { $0.status },
      number("heading") { $0.mark.heading }, text("address") { $0.place.address }, text("photo") { $0.photoPath },
      text("author") { $0.author }, text("time") { $0.time.text }, text("updated") { $0.updated.text },
      number("moved_meters") { $0.mark.metersMoved.rounded(places: 1) },
      .init("band") { $0.readings.first?.band?.name },
    ]
  }

  /// With each field that any of the marks has as a column of its own.
  package static func columns(for marks: [PlacedMark]) -> [CSV.Column<PlacedMark>] {
    columns(with: fieldNames(of: marks))
  }

  package static func fieldNames(of marks: [PlacedMark]) -> [String] {
    marks.flatMap { $0.mark.fields.map { $0.name } }.distinct.sorted(by: <)
  }

  package static func columns(with fields: [String]) -> [CSV.Column<PlacedMark>] {
    let taken = ownColumns.flatMap { $0.names } + ["rect"]
    return ownColumns
      + fields.map { field in
        CSV.Column(taken.contains(field) ? MarkValue.fieldPrefix + field : field) { $0.mark[field: field].map(cell) }
      }
  }

  /// A number stays one, so that a spreadsheet can add it up.
  private static func cell(_ value: String) -> CSV.Cell {
    Double(decimal: value)?.plain == value ? .plain(value) : .text(value)
  }
}

extension Mark {
  package static let photoFolder = "Marks/Photos"

  /// Within the binder.
  package var photoPath: String? { photo.map { Self.photoFolder / $0 } }
}

import BoltBase
import BoltLayout
import BoltPlaces

// The tables that a made binder carries. They hold only what Bolt understood of their sources, so no owner's name or
// remark travels with them, and they are read without GDAL.

extension [AddressPoint] {
  package var csv: String {
    var columns: [CSV.Column<AddressPoint>] = [
      .init("LON") { CSV.Cell.plain($0.place.lon.asDegrees) }, .init("LAT") { CSV.Cell.plain($0.place.lat.asDegrees) },
      .init("NUMBER", \.number), .init("STREET", \.street),
    ]
    if contains(where: { $0.unit != nil }) { columns.append(.init("UNIT", \.unit)) }
    for (position, name) in ["CITY", "COMMUNITY", "LOCALITY"].enumerated()
    where contains(where: { $0.towns.count > position }) {
      columns.append(.init(name) { $0.towns.dropFirst(position).first })
    }
    let statuses: [AddressPoint.Doubt?: String] = [
      .planned: "planned", .estimated: "estimated", .notUnderstood: "not understood",
    ]
    if contains(where: { statuses[$0.doubt] != nil }) {
      columns.append(.init("STATUS") { statuses[$0.doubt] ?? "current" })
    }
    return CSV.file(self, columns)
  }
}

extension CenterlineList {
  /// With OpenStreetMap's names for columns and values, where it has any.
  package var csv: String {
    typealias Row = (line: Centerline, isDriven: Bool)
    let rows: [Row] = lines.map { ($0, true) } + doubtful.map { ($0, false) }
    var columns: [CSV.Column<Row>] = [
      .init("name", \.line.name), .init("highway", \.line.highway),
      .init("access") { $0.isDriven ? $0.line.accessTag : "unknown" }, .init("level", \.line.level),
    ]
    if tellsOneWays {
      columns.append(
        .init("oneway") { $0.line.traffic == .bothWays ? "no" : $0.line.traffic == .forward ? "yes" : "reverse" })
    }
    if lines.contains(where: { $0.speedLimit != nil }) { columns.append(.init("maxspeed", \.line.speedLimit)) }
    let numbers: KeyValuePairs<String, (Centerline) -> Int?> = [
      "from_level": \.startLevel, "to_level": \.endLevel, "left_from": \.left?.first, "left_to": \.left?.last,
      "right_from": \.right?.first, "right_to": \.right?.last,
    ]
    for (name, value) in numbers where lines.contains(where: { value($0) != nil }) {
      columns.append(.init(name) { value($0.line) })
    }
    return CSV.file(rows, columns + [.init("WKT") { [$0.line.places.map(\.asPoint)].wktCell }])
  }
}

extension Centerline {
  fileprivate var highway: String {
    if access == .track { return "track" }
    if access == .pedestrian { return "pedestrian" }
    switch roadClass {
    case .service: return "service"
    case .local: return "residential"
    case .ramp: return "primary_link"
    case .collector: return "secondary"
    case .arterial: return "primary"
    // A motorway is one-way unless it says otherwise.
    case .freeway: return "freeway"
    }
  }

  fileprivate var accessTag: String {
    switch access {
    case .open, .track, .pedestrian: "yes"
    case .restricted: "restricted"
    case .privateRoad: "private"
    case .emergency: "emergency"
    }
  }
}

extension [[Point]] {
  /// Longitudes (x) and latitudes (y) as a point or as lines.
  var wktCell: CSV.Cell {
    var text = count == 1 && self[0].count == 1 ? "\"POINT (" : count == 1 ? "\"LINESTRING (" : "\"MULTILINESTRING (("
    for (index, part) in enumerated() {
      if index > 0 { text += "),(" }
      for (position, point) in part.enumerated() {
        if position > 0 { text += "," }
        text += point.x.asDegrees
        text += " "
        text += point.y.asDegrees
      }
    }
    return .plain(text + (count == 1 ? ")\"" : "))\""))
  }
}

extension Double {
  /// With the seven decimals that Bolt keeps. Whole numbers are written several times as fast as `fixed` writes these.
  fileprivate var asDegrees: String {
    var digits = (abs(self) * 1e7).whole
    return String(unsafeUninitializedCapacity: 15) { buffer in
      var count = 0
      while count < 9 || (digits > 0 && count < 14) {
        buffer[count] = count == 7 ? "." : "0" + UInt8(digits % 10)
        if count != 7 { digits /= 10 }
        count += 1
      }
      if self < 0 {
        buffer[count] = "-"
        count += 1
      }
      var written = buffer[..<count]
      written.reverse()
      return count
    }
  }
}

import BoltBase
import BoltLayout

/// A table of `sheet,x,y,lon,lat`.
package struct ControlPointFile {
  package private(set) var points: [ControlPoint] = []
  /// The rows that were left out, and why.
  package private(set) var problems: [String] = []

  private static let columnNames = [
    ["sheet", "sheetname", "name", "file", "page"], ["x"], ["y"], PlaceColumns.lonNames, PlaceColumns.latNames,
  ]

  /// `sheet` finds the one that a name means.
  package init(path: String, sheet: (String) throws -> Sheet) throws {
    let table = try TableFile(path: path, subject: TableSubject(telltales: ["sheet"])).read()
    let columns = Self.columnNames.compactMap(table.column)
    guard columns.count == Self.columnNames.count else {
      throw BoltError(path, "its columns are \(table.columnNames)", "Name them sheet, x, y, lon and lat.")
    }
    for row in table.rows where columns.contains(where: { row[$0] != nil }) {
      do {
        points.append(try Self.point(in: row, columns: columns, sheet: sheet))
      } catch let error as BoltError {
        problems.append("\(row.origin): left out. \(error)")
      }
    }
    problems += table.notes
    guard !points.isEmpty || !problems.isEmpty else {
      throw BoltError(path, "it holds no control point", "Give a row of sheet, x, y, lon and lat for each.")
    }
  }

  private static func point(in row: Table.Row, columns: [Column], sheet find: (String) throws -> Sheet) throws
    -> ControlPoint
  {
    if let fault = row.fault { throw BoltError("", fault, "Mend the row.") }
    let numbers = try columns.dropFirst().map { column in
      guard let number = row[column].flatMap({ Double(decimal: $0.substituting(",", ".")) }) else {
        throw BoltError(column.name.text, "\"\(row[column] ?? "")\" is no number", "Write it in decimals.")
      }
      return number
    }
    let sheet = try find(row[columns[0]] ?? "")
    let (point, place) = (Point(numbers[0], numbers[1]), LonLat(lon: numbers[2], lat: numbers[3]))
    guard place.isPossible, abs(place.lat) < 89 else {
      throw BoltError(
        "", "\(place.lon.plain), \(place.lat.plain) is no longitude and latitude", "Give degrees in WGS 84.")
    }
    guard let page = sheet.firstPage, page.bounds.contains(point) else {
      throw BoltError(
        sheet.name, "\(point.x.plain), \(point.y.plain) is off its page",
        "Give x and y in points from the top left: pixels × 72 / dpi.")
    }
    return ControlPoint(sheet: sheet.name, point: point, place: place, origin: row.origin)
  }
}

import BoltCore
import BoltModel

extension AddressFile {
  /// Titles, the header and empty rows.
  private static let spareLines = 100

  /// Passes each point on, and returns warnings about the rows it skipped. `area` is what the binder covers.
  package func read(near area: Rect?, limit: Int, each: (AddressPoint) throws -> Void) throws -> [String] {
    let places = PlaceReader(file: path, names: columns, area: area)
    let table = Table(path: path, telltales: AddressColumns.telltales + PlaceReader.telltales + columns.given)
    let tooMany = BoltError(
      path, "it holds more than the limit of \(limit) address points", Limits.remedy("address_points"))
    var current: (header: Table.Header, columns: AddressColumns)?
    var hasAddresses = false
    var count = 0
    try table.read { estimate in
      if estimate > limit + Self.spareLines { throw tooMany }
    } each: { row in
      if current?.header !== row.header { current = (row.header, try AddressColumns(row.header, names: columns)) }
      guard let found = current?.columns, found.holdAnAddress else {
        return places.skip(row, "it has no house number and street")
      }
      hasAddresses = true
      guard let place = try places.place(of: row) else { return }
      guard let point = found.point(in: row, at: place) else { return places.skip(row, "it has no house number") }
      count += 1
      guard count <= limit else { throw tooMany }
      try each(point)
    }
    guard hasAddresses else {
      let names = current?.header.names.listed(most: 12)
      let cause = names.map { "no columns of house number and street were found among \($0)" }
      throw BoltError(
        path, cause ?? "it has no rows below its header", "Name them with --number-column and --street-column.")
    }
    return try places.finish()
  }
}

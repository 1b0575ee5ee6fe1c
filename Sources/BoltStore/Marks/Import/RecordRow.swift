import BoltBase
import BoltJobs
import BoltMarks
import BoltTables

/// A pre-plan or a piece of equipment as a table's row or a document gives it.
package struct RecordRow {
  let origin: String
  /// Each may name its place, and no two may name different ones.
  var addresses: [String] = []
  var unit: String?, ref: String?, status: String?
  var ground: LonLat?
  var cells: [(heading: String, value: String)] = []
  /// Each is a file name in Marks/Photos.
  package var pictures: [(photo: String, caption: String)] = []

  static let addressNames = [
    "address", "fulladdress", "siteaddress", "streetaddress", "propertyaddress", "addr", "location",
  ]
  private static let numberNames = ["housenumber", "addressnumber", "streetnumber", "number", "no"]

  static func all(in table: Table, _ request: ImportRequest, area: Rect?) throws -> [RecordRow] {
    let (options, isPlan) = (request.table, request.kind.id == MarkKind.prePlan)
    let split =
      try [table.column(named: options.number) ?? table.column(numberNames)].compactMap { $0 }
      + (options.street == nil
        ? [["street", "streetname"], ["streettype", "suffix"]].compactMap(table.column)
        : table.columns(named: options.street))
    let whole = options.street == nil ? table.column(addressNames.filter { isPlan || $0 != "location" }) : nil
    let address = whole.map { [$0] } ?? (isPlan && (split.count > 1 || options.street != nil) ? split : [])
    let places =
      try options.lon == nil
      ? try? PlaceReader(table, options: options, area: area) : PlaceReader(table, options: options, area: area)
    guard !isPlan || !address.isEmpty || places != nil else {
      throw BoltError(
        table.file, "it has no column of addresses, and no coordinates", "Name the column with --street-column.")
    }
    let unit = isPlan ? table.column(["unit", "suite", "apt", "apartment"]) : nil
    let ref =
      try isPlan
      ? nil
      : table.column(named: options.id)
        ?? table.column(["ref", "id", "asset", "assetid", "tag", "assettag", "number", "serial", "serialnumber"])
    guard isPlan || ref != nil else {
      throw BoltError(table.file, "no column tells its rows apart", "Name one with --id-column.")
    }
    let status = try table.column(named: options.status) ?? table.column(["status"])
    let used = address + [unit, ref, status].compactMap { $0 } + (places?.usedColumns ?? [])
    let others = table.columns.filter { !used.contains($0) }
    return table.rows.map { row in
      RecordRow(
        origin: row.origin, addresses: [address.compactMap(row.text).joined(separator: " ").nonEmpty].compactMap { $0 },
        unit: row.text(unit), ref: row.text(ref), status: status.map { row.text($0) ?? "" },
        ground: places?.place(of: row),
        cells: others.map { ($0.name.text, row.text($0) ?? "") })
    }
  }
}

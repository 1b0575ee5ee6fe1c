import BoltCore
import BoltModel
import TestSupport
import Testing

@testable import BoltTables

/// The rows of a table's text.
func rows(_ text: String) throws -> [Table.Row] {
  var rows: [Table.Row] = []
  if text.hasPrefix("{") {
    try GeoJSONRows(file: "table").read(Array(text.utf8)) { rows.append($0) }
  } else {
    try CSVRows(file: "table", telltales: PlaceReader.telltales).read(Array(text.utf8)) { rows.append($0) }
  }
  return rows
}

struct RowTests {
  @Test func whatIsWrittenIsReadBack() throws {
    var random = Seeded(4)
    let pieces = ["a", "1", " ", ",", ";", "\"", "\\", "\n", "é", "\u{1F692}", "'"]
    for _ in 0..<300 {
      let cells = (0..<3).map { _ in "x" + random.text(from: pieces, most: 8) + "x" }
      var reader = CSVReader(Array(CSV.line(cells.map(\.cell)).utf8), separator: ",")
      #expect(reader.next()?.cells == cells)
    }
  }

  @Test(arguments: [
    "lon,lat\n1.5,2.5", "Hydrants, 2026\r\n\r\nLongitude;Latitude\r\n1,5;2,5\r\n", "y\tx\n2.5° N\t1.5° E\ny\tx",
    "WKT,id\n\"POINT (1.5 2.5)\",7", #"{"type": "Feature", "geometry": {"coordinates": [[1, 2], [2, 3]]}}"#,
  ])
  func aPlaceAsTablesGiveIt(text: String) throws {
    let places = try PlaceReader(file: "table", options: TableOptions(), area: nil)
    #expect(try rows(text).map(places.place) == [LonLat(lon: 1.5, lat: 2.5)])
  }

  @Test(arguments: [
    ("3/14/2026 2:30 PM", ["2026-03-14 14:30"]), ("14.03.2026", ["2026-03-14 00:00"]),
    ("2026/03/14 09:30:00", ["2026-03-14 09:30"]),
    ("14 Mar 2026", ["2026-03-14 00:00"]), ("March 14, 2026", ["2026-03-14 00:00"]), ("46095.5", ["2026-03-14 12:00"]),
    ("20260314", ["2026-03-14 00:00"]), ("3/4/26", ["2026-03-04 00:00", "2026-04-03 00:00"]), ("soon", []), ("12", []),
  ])
  func aTimeAsTablesGiveIt(text: String, readings: [String]) {
    #expect(TableTime.readings(of: text).map(\.local) == readings)
  }

  @Test(arguments: [("45.3,-123.4", "swapped"), ("123.4,45.3", "wrong sign"), ("7640000,680000", "projected")])
  func aFileThatIsWrongThroughoutIsRefused(row: String, cause: String) throws {
    let places = try PlaceReader(file: "table", options: TableOptions(), area: Rect(-124, 45, -123, 46))
    _ = try rows("lon,lat\n" + row).map(places.place)
    #expect(#expect(throws: BoltError.self) { try places.finish() }?.cause.has(cause) == true)
  }

  @Test(arguments: [
    ("number,street\n12.0,Ash St", "12|Ash St"), ("Add_Number,St_PreDir,St_Name,St_PosTyp\n12,N,Ash,St", "12|N Ash St"),
    ("AddNum_Pre,Add_Number,street\n112-,1,Ash St", "112-01|Ash St"), ("address,id\n12 Ash St Apt 3,1", "12|Ash St"),
    ("number,street,type\n12,Ash,House", "12|Ash"), ("number,street,type\n12,Ash,Ave", "12|Ash Ave"),
  ])
  func anAddressFromItsColumns(text: String, expected: String) throws {
    let row = try #require(try rows(text).first)
    let point = try #require(try AddressColumns(row.header, options: TableOptions()).point(in: row, at: LonLat()))
    #expect("\(point.number)|\(point.street)" == expected)
  }
}

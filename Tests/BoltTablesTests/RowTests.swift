import TestSupport
import Testing

@testable import BoltBase
@testable import BoltTables

/// A CSV or GeoJSON file's text.
func table(_ text: String) throws -> Table {
  let table = Table(file: "table")
  try TableFile(path: "table").read(text: Array((text + "\n").utf8), source: "", into: table)
  return table
}

/// Each row's place.
func places(in text: String, area: Rect? = nil, options: TableOptions = TableOptions()) throws -> [LonLat?] {
  let table = try table(text)
  let reader = try PlaceReader(table, options: options, area: area)
  let places = table.rows.map(reader.place)
  try reader.requireSoundPlaces()
  return places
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
    #expect(try places(in: text) == [LonLat(lon: 1.5, lat: 2.5)])
  }

  @Test(arguments: [
    ("3/14/2026 2:30 PM", ["2026-03-14 14:30"]), ("14.03.2026", ["2026-03-14 00:00"]),
    ("2026/03/14 09:30:00", ["2026-03-14 09:30"]),
    ("14 Mar 2026", ["2026-03-14 00:00"]), ("March 14, 2026", ["2026-03-14 00:00"]), ("46095.5", ["2026-03-14 12:00"]),
    ("6/30/98", ["1998-06-30 00:00"]), ("20260314", ["2026-03-14 00:00"]),
    ("3/4/26", ["2026-03-04 00:00", "2026-04-03 00:00"]), ("soon", []), ("12", []),
  ])
  func aTimeAsTablesGiveIt(text: String, readings: [String]) {
    #expect(TableTime.readings(of: text).map(\.local) == readings)
  }

  private static let town = Rect(-123.5, 45.2, -123.3, 45.4)

  @Test(arguments: [
    ("lon,lat\n123.4,45.3", "wrong sign"), ("lon,lat\n7640000,680000", "projected"),
    (#"{"type": "Feature", "geometry": {"coordinates": [45.3, -123.4]}}"#, "swapped"),
    ("a,b,c,d\n-123.401,45.301,-123.409,45.309", "could be a and b, or a and d"),
  ])
  func aFileThatIsWrongThroughoutIsRefused(text: String, cause: String) throws {
    #expect(#expect(throws: BoltError.self) { try places(in: text, area: Self.town) }?.cause.has(cause) == true)
  }

  @Test(arguments: [
    "X,Y\n45.301,-123.401", "K1,K2,K3\n7,45.301,-123.401", "-123.401,45.301,H1", ",,\n-123.401,45.301,H1",
    "x,y,WGS_N,WGS_E\n7640000.125,680000.125,45.301,-123.401", "Location,id\n\"9 Oak St (45.301, -123.401)\",7",
    "id;geom\n7;\"{\"\"coordinates\"\": [-123.401, 45.301]}\"", "id,F2\n7,SRID=4326;POINT(-123.401 45.301)",
    "F1,F2,F3,F4\nY,N,-123.401,45.301",
  ])
  func thePlaceIsTheReadingThatLiesOnTheMap(text: String) throws {
    #expect(try places(in: text, area: Self.town) == [LonLat(lon: -123.401, lat: 45.301)])
  }

  @Test(arguments: [
    (#""oneway"=>"yes","name"=>"The \"Loop\", A=>B""#, ["oneway=yes", #"name=The "Loop", A=>B"#], false),
    (#""surface"=>"asphalt","onew"#, ["surface=asphalt"], true),
    (
      "<html><table><tr><td>H1</td></tr><tr><td><table><tr><td>STATUS</td><td>R&amp;D <b>only</b></td></tr></table></td></tr></table>",
      ["STATUS=R&D only", "description=H1"], false
    ),
  ])
  func severalColumnsInOneCell(cell: String, expected: [String], isCutShort: Bool) throws {
    let packed = try #require(PackedCells(cell))
    #expect(packed.cells.map { "\($0)=\($1)" } == expected)
    #expect(packed.isCutShort == isCutShort)
  }

  @Test func aStemIsFoundOnlyWithinItsOwnWords() {
    let list: PhraseList = "fechad*, needs repair*, out of service"
    #expect(list.isIn(["fechado"]))
    #expect(list.isIn(["needs", "repairing"]))
    #expect(list.isIn(["outofservice"]))
    #expect(!list.isIn(["fecha", "de"]))
  }
}

struct WellKnownTextTests {
  @Test func anyShapeIsReadBackAsItWasWritten() {
    var random = Seeded(1)
    for _ in 0..<200 {
      let parts = (0..<random.pick([1, 2, 3])).map { _ in
        (0..<random.pick([2, 3, 9])).map { _ in
          LonLat(lon: random.number(-180...180), lat: random.number(-1...1)).rounded.asPoint
        }
      }
      var reader = CSVReader(Array(CSV.file([parts], [.init("WKT", \.wktCell)]).utf8), separator: ",")
      _ = reader.next()
      #expect(reader.next().flatMap { FeatureShape(cell: $0.cells[0]) }?.parts == parts)
    }
  }

  @Test(arguments: ["LINESTRING (1 2,,3 4)", "LINESTRING (1 2, 3)", "LINESTRING (1 2, 3 x)", "LINESTRING (1 2, 3 4"])
  func aShapeWithABadVertexHasNoParts(text: String) { #expect(FeatureShape(cell: text)?.parts == []) }
}

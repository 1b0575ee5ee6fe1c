import BoltCore
import BoltModel
import Testing

@testable import BoltTables

struct AddressTests {
  private func read(_ header: String, _ lines: String...) throws -> AddressList {
    let options = TableOptions()
    var reader = AddressReader(
      file: "t", options: options, places: try PlaceReader(file: "t", options: options, area: nil))
    let placed = header.has("lon") ? [header] + lines : ["lon,lat," + header] + lines.map { "1.234567,2.345678," + $0 }
    for row in try rows(placed.joined(separator: "\n")) { try reader.take(row) }
    return try reader.finish()
  }

  @Test(arguments: [
    ("Add_Number,LSt_PreDir,LSt_Name,LSt_Typ", "71,N,State,St", "71|N State St"),
    ("Add_Number,St_Name,St_PosTyp,LSt_Name,LSt_Typ", "71,,,Old,Rd", "71|Old Rd"),
    ("HOUSENUM,STR_DIR,STR_NAME,STR_SUFFIX", "100,N,Main,St", "100|N Main St"),
    ("HOUSENUM,ST_NAME,ST_TYPE,ST_SUFFIX", "775,Niles,Rd,SE", "775|Niles Rd SE"),
    ("HOUSENUM,ST_NAME,ST_TYPE,DIR", "775,Ash,St,W", "775|Ash St W"),
    ("NUMBER,PREDIR,STREET,STREET_TYPE", "5,N,N Main St,St", "5|N Main St"),
    ("HSE_NBR,HSE_FRAC_NBR,HSE_DIR_CD,STR_NM,STR_SFX_CD", "900,1/2,N,Oak,St", "900 1/2|N Oak St"),
    ("HOUSE_NUM,HOUSE_NUM_SUF,STREET", "214,1/2,Cedar St", "214 1/2|Cedar St"),
    ("ADDR_NUM,ADDR_SUFFIX,STREET", "214,A,Cedar St", "214A|Cedar St"),
    ("No.,House,Street", "1,900,Oak St", "900|Oak St"), ("No.,Address", "1,900 Oak St", "900|Oak St"),
    ("ADDRESS,STREET", "900,Oak St", "900|Oak St"), ("NUMBER,STREET", "\"1,206\",Oak St", "1206|Oak St"),
    ("NUMBER,STREET,STATUS,Expire", "9,Oak\0St,Vacant,9999-12-31", "9|Oak St"),
    ("NUMBER,STREET,Expire", "9,Oak St,1899-12-30", "9|Oak St"),
  ])
  func anAddressFromItsColumns(header: String, row: String, expected: String) throws {
    #expect(try read(header, row).points.map { "\($0.number)|\($0.street)" } == [expected])
  }

  @Test(arguments: [
    ("NUMBER,STREET,STATUS", "9,Oak St,Retired", DoubtfulPoint.Reason.retired),
    ("NUMBER,STREET,Active", "9,Oak St,N", .retired),
    ("NUMBER,STREET,ADDR_STAT", "9,Oak St,Retired", .retired), ("NUMBER,STREET,Expire", "9,Oak St,43466", .expired),
    ("NUMBER,STREET,Expire", "9,Oak St,2019-01-01", .expired),
    ("NUMBER,STREET,Expire", "9,Oak St,1/13/2019 0:00", .expired),
    ("NUMBER,STREET,Expire", "9,Oak St,1546300800000", .expired), ("NUMBER,STREET", "0,Oak St", .placeholder),
    ("NUMBER,STREET", "12-Jan,Oak St", .date), ("NUMBER,STREET", "1/12/2026,Oak St", .date),
    ("lon,lat,NUMBER,STREET", "0.000004,0.000414,9,Oak St\n1.234567,2.345678,11,Oak St", .atOrigin),
    ("lon,lat,NUMBER,STREET", "-90.01,40.02,9,Oak St", .rounded),
  ])
  func aPointThatConfirmsNothing(header: String, row: String, reason: DoubtfulPoint.Reason) throws {
    let list = try read(header, row)
    #expect(list.doubtful.map(\.reason) == [reason])
    #expect(!list.points.contains { !$0.isRough && $0.number != "11" })
  }

  @Test(arguments: [
    ("NUMBER,STREET,CITY", "9,Oak St,Gaston", ["Gaston"]), ("NUMBER,STREET,CITY", "9,Oak St,0412", []),
    ("NUMBER,STREET,Inc_Muni,Post_Comm", "9,Oak St,Unincorporated,Gaston", ["Gaston"]),
    ("ADDRESS", "\"9 Oak St, Apt B, Gaston, OR 97119\"", ["Gaston"]),
  ])
  func aPointsTowns(header: String, row: String, towns: [String]) throws {
    #expect(try read(header, row).points.map(\.towns) == [towns])
  }

  @Test func aStrayQuotationMarkCostsOneRow() throws {
    let list = try read("NUMBER,STREET", "1,\"Oak St", "3,Oak St", "5,\"Oak St\"", "7,Oak\rSt")
    #expect(list.points.map(\.number) == ["3", "5", "7"])
    #expect(list.warnings == ["table:2: skipped: a quotation mark opens here and never closes"])
  }

  @Test func projectedCoordinatesAreConverted() throws {
    var options = TableOptions()
    options.crs = "epsg:32631"
    let place = try rows("lon,lat,x,y\n9,9,500000,110530").map(
      PlaceReader(file: "t", options: options, area: nil).place)
    #expect(try #require(place[0]).meters(to: LonLat(lon: 3, lat: 1)) < 1)
  }

  @Test(arguments: [
    (["wValve", "wHydrant", "wHydrantValve"], "wHydrant"), (["Sheet1"], "Sheet1"), (["points", "more"], nil),
    (["Hydrants", "PrivateHydrants"], nil), (["wAbandonedHydrant", "wValve"], nil),
  ])
  func aLayerIsChosenOnlyIfItIsClearlyTheOne(names: [String], expected: String?) {
    let layers = Ogr2ogr.layers(in: names.map { "Layer name: \($0)\nGeometry: Point\n" }.joined(), of: "t")
    #expect(
      (try? Ogr2ogr(path: "t", options: TableOptions()).choose(among: layers, subjects: ["hydrant"]))?.name == expected)
  }
}

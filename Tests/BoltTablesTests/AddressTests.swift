import Testing

@testable import BoltBase
@testable import BoltPlaces
@testable import BoltTables

struct AddressTests {
  private func read(_ header: String, _ lines: String...) throws -> AddressList {
    let placed = header.has("lon") ? [header] + lines : ["lon,lat," + header] + lines.map { "1.234567,2.345678," + $0 }
    return try AddressReader(table(placed.joined(separator: "\n")), options: TableOptions(), map: MapEvidence()).list
  }

  @Test(
    arguments: [
      ("NUMBER,STREET,UNIT", "9,Oak St,3B", "3B"),
      ("Add_Number,St_Name,Building,Unit", "9,Oak St,2,5", "Bldg 2 Unit 5"),
      ("NUMBER,STREET,UNIT_TYPE,UNIT_ID", "9,Oak St,APT,5", "5"), ("NUMBER,STREET", "9 REAR,Oak St", "REAR"),
      ("ADDRESS", "9 Oak St Apt 3", "Apt 3"), ("NUMBER,STREET,NUM_UNITS", "9,Oak St,12", nil),
    ] as [(String, String, String?)])
  func aUnitIsKept(header: String, row: String, unit: String?) throws {
    let point = try #require(try read(header, row).points.first)
    #expect(point.number == "9")
    #expect(point.unit == unit)
  }

  @Test(arguments: [
    ("98,100", ["98", "100"]), ("1,206", ["1206"]), ("121,135", ["121", "135"]), ("12;1-k103", ["12", "1-k103"]),
  ])
  func aListOfNumbersIsNoThousand(cell: String, numbers: [String]) throws {
    #expect(try read("NUMBER,STREET", "\"\(cell)\",Oak St", "7,Oak St").points.dropLast().map(\.number) == numbers)
  }

  @Test func aStreetMayHaveTwoNames() throws {
    #expect(try read("NUMBER,STREET", "7,Via Roma;Via di Roma").points.map(\.street) == ["Via Roma", "Via di Roma"])
  }

  @Test func streetsMayBeNamedByCodes() throws {
    let list = try read("NUMBER,STREET", "149,CR2200W", "151,CR2200W", "44301,KP644N", "44303,KP644N")
    #expect(list.points.map(\.street) == ["CR2200W", "CR2200W", "KP644N", "KP644N"])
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
    ("NUMBER,STREET,Expire", "9,Oak St,1899-12-30", "9|Oak St"), ("number,street", "12.0,Ash St", "12|Ash St"),
    ("AddNum_Pre,Add_Number,street", "112-,1,Ash St", "112-01|Ash St"),
    ("AddNum_Pre,Add_Number,AddNum_Cmp,street", "194,3,194-03,Ash St", "194-03|Ash St"),
    ("number,street,type", "12,Ash,House", "12|Ash"), ("number,street,type", "12,Ash,Ave", "12|Ash Ave"),
    ("StreetNum,StreetName,StreetSufx", "12,OAK,WAY", "12|OAK WAY"),
    ("ADDR_NUM,ADDR_N_SFX,STREET", "57,E,Oak St", "57E|Oak St"),
    ("STPFX,STNAME,STTYPE,STNUM,STALPHA", "S,OAK,ST,314,1/2", "314 1/2|S OAK ST"),
    ("TIPO,NOME_LOGRADOURO,NUMERO", "Rua,Sete Flores,45", "45|Rua Sete Flores"),
    ("openbareruimte,huisnummer,huisletter", "Kerkstraat,12,a", "12a|Kerkstraat"),
    ("numero,rep,nom_voie", "8,bis,Place Haute", "8bis|Place Haute"), ("number,street", "12 REAR,Ash St", "12|Ash St"),
    ("addr:housenumber,addr:street,addr:place", "7,,Oberau", "7|Oberau"),
    ("number,street", "10/244-246,Ash St", "10/244-246|Ash St"),
    ("address,id", "12 Ash St Apt 3,1", "12|Ash St"), ("K1", "12 Ash St REAR", "12|Ash St"),
    ("K1", "12 N Ash St W 8C", "12|N Ash St W"),
    ("K1", "2248 US RTE 6", "2248|US RTE 6"), ("K1", "9 County Road 12", "9|County Road 12"),
    ("K1", "\"Via Roma, 12\"", "12|Via Roma"),
    ("K1", "12 Ash St Gaston OR 97119", "12|Ash St"), ("Name,OWNER_ADDR", "12 Ash St,9 Elm St", "12|Ash St"),
    ("Add_Number,St_Name,St_PosTyp,St_PosMod", "7,Mill,Road,Extension", "7|Mill Road Extension"),
    ("NUMBER,STREET,ZONE", "9,Oak St,A", "9|Oak St"),
    ("TAXPAYER_ADDRESS,PROP_ADD", "3 Lake Dr,41 Oak St", "41|Oak St"),
    ("NUMBER,PARCELNUM,STREET", "9,153020100-,Oak St", "9|Oak St"),
    ("ADDRESS,OWNER,START_DATE,QC_STATUS", "41 Oak St,Retired Teachers Assn,2001-01-01,Pending", "41|Oak St"),
    ("CIVIC_ADDR,STREET_NM", "255 LAKE DR 27,LAKE DR", "255|LAKE DR"),
    ("number,street", "5,10 Mile Rd", "5|10 Mile Rd"),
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
    ("NUMBER,STREET,Expire", "9,Oak St,6/30/98", .expired),
    ("NUMBER,STREET,Effective", "9,Oak St,2150-01-01", .planned),
    ("NUMBER,STREET,Lifecycle", "9,Oak St,Proposed", .planned),
    ("NUMBER,STREET,STATUS", "9,Oak St,zzq", .notUnderstood),
    ("NUMBER,STREET,Expire", "9,Oak St,last May", .notUnderstood),
    ("NUMBER,STREET,F7", "9,Oak St,Naamgeving ingetrokken", .retired),
    ("NUMBER,STREET,DEMOLISHED", "9,Oak St,2019", .expired),
    ("NUMBER,STREET,DATE_RETIR", "9,Oak St,20190303", .expired),
    ("lon,lat,NUMBER,STREET", "-90.01,40.02,9,Oak St", .rounded),
  ])
  func aPointThatConfirmsNothing(header: String, row: String, reason: DoubtfulPoint.Reason) throws {
    let list = try read(header, row)
    #expect(list.doubtful.map(\.reason) == [reason])
    #expect(!list.points.contains { $0.doubt == nil && $0.number != "11" })
  }

  @Test(arguments: [
    ("NUMBER,STREET,CITY", "9,Oak St,Gaston", ["Gaston"]), ("NUMBER,STREET,CITY", "9,Oak St,0412", []),
    ("NUMBER,STREET,Inc_Muni,Post_Comm", "9,Oak St,Unincorporated,Gaston", ["Gaston"]),
    ("NUMBER,STREET,Inc_Muni,Post_City", "9,Oak St,Unincorporated,Gaston", ["Gaston"]),
    ("NUMBER,STREET,A1,A2,A3", "9,Oak St,OR,Polk County,Gaston", ["Gaston"]),
    ("ADDRESS,CityStateZip", "9 Oak St,Gaston OR 97119", ["Gaston"]),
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
    let place = try places(in: "lon,lat,x,y\n9,9,500000,110530", options: options)
    #expect(try #require(place[0]).meters(to: LonLat(lon: 3, lat: 1)) < 1)
  }

  @Test(arguments: [
    (["wValve", "wHydrant", "wHydrantValve"], "wHydrant"), (["Sheet1"], "Sheet1"), (["points", "more"], nil),
    (["Hydrants", "PrivateHydrants"], nil), (["wAbandonedHydrant", "wValve"], nil),
  ])
  func aLayerIsChosenOnlyIfItIsClearlyTheOne(names: [String], expected: String?) {
    let layers = Layer.all(in: names.map { "Layer name: \($0)\nGeometry: Point\n" }.joined(), of: "t")
    let file = TableFile(path: "t", subject: TableSubject(layerWords: ["hydrant"], geometry: .points))
    #expect((try? layers.choice(for: file))?.name == expected)
  }

  @Test func ofNENAsLayersTheOneWithTheRightShapesAndRowsIsChosen() throws {
    let summary = [
      ("RoadCenterLine", "Multi Line String", 9), ("RailroadCenterLine", "Multi Line String", 2),
      ("StreetNameAliasTable", "None", 4),
      ("SiteStructureAddressPoint", "3D Point", 9), ("SiteStructureAddressPolygon", "Multi Polygon", 9),
      ("OldAddresses", "Point", 0),
    ].map { "Layer name: \($0)\nGeometry: \($1)\nFeature Count: \($2)\n" }.joined()
    func choice(_ words: [String], _ geometry: TableSubject.Geometry) throws -> String {
      try Layer.all(in: summary, of: "t").choice(
        for: TableFile(path: "t", subject: TableSubject(layerWords: words, geometry: geometry))
      ).name
    }
    #expect(try choice(["addr"], .points) == "SiteStructureAddressPoint")
    #expect(try choice(["centerline", "road", "street"], .lines) == "RoadCenterLine")
  }

  @Test(arguments: [
    ("NUMBER,STREET", "206;222,Oak St"), ("NUMBER,STREET", "\"206,222\",Oak St"), ("ADDRESS", "206;222 Oak St"),
  ])
  func aListIsEachOfItsNumbers(header: String, row: String) throws {
    #expect(try read(header, row).points.map { "\($0.number)|\($0.street)" } == ["206|Oak St", "222|Oak St"])
  }

  @Test func aPointToComeIsReadAgainWhenItStarts() throws {
    #expect(try read("NUMBER,STREET,Effective", "9,Oak St,2150-01-01").validUntil?.localDay == "2150-01-01")
  }

  /// Twelve houses along one street, with two columns of numbers that both run along it.
  private static func twoNumberings(_ header: String) -> String {
    ([header] + (0..<12).map { "\(100 + 2 * $0),\(701 + 2 * $0),Oak St,\(1.234567 + Double($0) * 2e-4),2.345678" })
      .joined(separator: "\n")
  }

  @Test func whereTwoReadingsFitBothAreNamed() throws {
    let error = #expect(throws: BoltError.self) {
      try AddressReader(table(Self.twoNumberings("K1,K2,K3,lon,lat")), options: TableOptions(), map: MapEvidence())
    }
    #expect(error?.cause == "its house numbers could be in K1 (100, 102, 104), or in K2 (701, 703, 705)")
    #expect(error?.remedy == "Choose with --number-column.")
  }

  @Test(arguments: ["K1,K2,K3,lon,lat", "number,id,street,lon,lat"])
  func theNumbersThatTheMapPrintsDecide(header: String) throws {
    var map = MapEvidence(area: Rect(1, 2, 2, 3))
    map.numbersNear = { [String(701 + 2 * (($0.lon - 1.234567) / 2e-4).whole)] }
    let list = try AddressReader(table(Self.twoNumberings(header)), options: TableOptions(), map: map).list
    #expect(list.points.first?.number == "701")
    #expect(list.reading.examples.first == "701 Oak St at 2.345678, 1.234567")
  }
}

import BoltBase
import BoltKit
import BoltPlaces
import BoltSamples
import BoltSearch
import BoltSystem
import BoltTables
import Testing

struct AddressPointTests {
  private static let feature =
    #"{"type":"Feature","properties":{"HouseNumber":12.0,"Street":"N Bühl St"},"geometry":{"type":"Point","coordinates":[-123.41234,45.31234]}}"#

  private func points(_ bytes: [UInt8], near area: Rect? = Rect(-124, 45, -123, 46)) throws -> (
    points: [AddressPoint], warnings: [String]
  ) {
    let space = try Workspace()
    try space.write(bytes, "points")
    let list = try AddressFile(path: space.root / "points").read(by: MapEvidence(area: area), limit: 99)
    return withExtendedLifetime(space) { (list.points, list.warnings) }
  }

  @Test(arguments: [
    "LON,LAT,NUMBER,STREET,UNIT\n-123.41234,45.31234,12,N Bühl St,",
    "Town addresses;;;\r\n;;;\r\nlat;LON;Number;Street\r\n\r\n45,31234;-123,41234;12;\"N Bühl St\"\r\n",
    "sep=\t\nX\tY\tFull Address\n-123.41234\t45.31234\t12 N Bühl St Apt 4, Town",
    "Longitude,Latitude,Address\n123.41234° W,45.31234° N,N Bühl St 12",
    "HOUSE_NUM,HALF,PREFIX,STREET,TYPE,X,Y\n12,,N,Bühl,St,-123.41234,45.31234",
    "NUMBER,STREET,TYPE,X,Y\n12,N Bühl St,Residence,-123.41234,45.31234",
    "AddNum_Pre,Add_Number,AddNum_Suf,St_PreDir,St_Name,St_PosTyp,St_PosDir,Longitude,Latitude\n,12,,N,Bühl,St,,-123.41234,45.31234",
    "lon,lat,number,street\n45.31234,-123.41234,12,N Bühl St", feature,
    #"{"features":[\#(feature)],"type":"FeatureCollection"}"#,
  ])
  func filesAsPeopleSaveThem(text: String) throws {
    let wide: [UInt8] = text.utf16.flatMap { [UInt8($0 & 255), UInt8($0 >> 8)] }
    let windows: [UInt8] = text.unicodeScalars.map { UInt8($0.value) }
    let encodings: [[UInt8]] = [Array(text.utf8), Array(("\u{FEFF}" + text).utf8), [255, 254] + wide, windows]
    var expected = AddressPoint(number: "12", street: "N Bühl St", place: LonLat(lon: -123.41234, lat: 45.31234))
    if text.hasSuffix(", Town") { (expected.unit, expected.towns) = ("Apt 4", ["Town"]) }
    for bytes in encodings { #expect(try points(bytes).points == [expected]) }
  }

  @Test(arguments: [
    ("x,y,number,street\n7600000,680000,1,A St", "projected"),
    ("lon,lat,number,street\n123.41234,45.31234,1,A St", "wrong sign"),
    ("a,b,number,street\n1,2,1,A St", "--lon-column"), ("lon,lat,a,b\n1,2,1,A St", "--number-column"),
    ("lon,lat,number,street\n1,2,3,\"A St", "never closes"), ("", "empty"),
  ])
  func aWrongFileNamesTheCause(text: String, cause: String) {
    #expect("\(String(describing: #expect(throws: BoltError.self) { try points(Array(text.utf8)) }))".has(cause))
  }

  @Test func aBadRowIsReportedWithItsLine() throws {
    let (points, warnings) = try points(
      Array("lon,lat,number,street\n-123.41234,45.31234,1,A St\n,45.31234,2,A St\n\n-123,41234,45,3,3,A St\n".utf8))
    #expect(points.count == 1)
    #expect(
      warnings.map { $0.fileName } == [
        "points:3: skipped: it has no coordinates", "points:5: skipped: it has more cells than the header",
      ])
  }

  @Test func pointsConfirmAndTheAuditFindsWhatIsLeftOut() throws {
    let book = SampleBook()
    let space = try Workspace(book)
    let dropped = book.houses.filter { !$0.isLabeled }
    try space.write(
      book.addressTable.lines.filter { !$0.hasSuffix(",214,Cedar Street") }.joined(separator: "\n")
        + "-123.51234,45.31234,1,Far Road\n", "Maps/points.csv")
    try space.write("[addresses]\nfile = points.csv", "Maps/bolt.ini")
    let audit = try space.bolt("audit", "--json", "Maps")
    let query = "\(dropped[0].number) \(dropped[0].street)"
    #expect(audit["unlabeled"]["number"].sorted() == dropped.map { String($0.number) }.sorted())
    #expect(audit.status == 1)
    #expect(audit["unmatched"]["text"] == ["214"])
    #expect(audit["outside"]["street"] == ["Far Road"])
    #expect(try space.bolt("audit", "--geojson", "Maps")["features"].count == dropped.count + 2)
    #expect(try space.binder().search(query).hits.first?.certainty == .confirmed)

    try space.run(
      "ogr2ogr",
      "-s_srs EPSG:4326 -t_srs EPSG:32610 -oo X_POSSIBLE_NAMES=LON -oo Y_POSSIBLE_NAMES=LAT -oo KEEP_GEOM_COLUMNS=NO points.shp Maps/points.csv"
        .words)
    #expect(
      try space.bolt("search", query, "--addresses", "points.shp", "--json", "Maps")["hits"]["certainty"].first
        == "confirmed")
    space.environment = ["PATH=/nowhere"]
    #expect(
      try space.bolt("search", query, "--addresses", "points.dbf", "Maps").errors.has("Install Debian's gdal-bin"))
  }

  @Test func aCellThatPointsCannotReachIsNamed() throws {
    let space = try Workspace(.small)
    try space.write(SampleBook.small.with { $0.isGeoreferenced = false }.page("B3"), "Maps/B3.pdf")
    try space.write(SampleBook.small.addressTable, "Maps/points.csv")
    try space.write("[addresses]\nfile = points.csv", "Maps/bolt.ini")
    #expect(try space.binder().faults() == ["no-georeferencing B3"])
    #expect(try ["110 Alder St", "9999 Alder St"].map { try space.binder().search($0).unread } == [[], ["B3"]])
  }

  @Test(arguments: [
    "ogr2ogr -t_srs EPSG:2913 $GIS 'In here' points.csv && python3 -m zipfile -c made.zip 'In here' && echo made.zip",
    "ogr2ogr made.xlsx points.csv && echo made.xlsx",
    "ogr2ogr made.xlsx points.csv && python3 -m zipfile -c made.zip made.xlsx && echo made.zip",
    "(echo Title; iconv -t WINDOWS-1252 points.csv) > 'Höfe [1].csv' && python3 -m zipfile -c made.zip Höfe* && echo made.zip",
    "cp points.csv NAD.txt && echo Read me > README.txt && python3 -m zipfile -c made.zip NAD.txt README.txt && echo made.zip",
    "ogr2ogr -t_srs EPSG:4326 $GIS -f GeoJSONSeq /vsistdout/ points.csv | gzip > made.geojson.gz && echo made.geojson.gz",
    "ogr2ogr -t_srs EPSG:2913 $GIS -lco GEOMETRY=AS_XY made.csv points.csv && echo made.csv --crs EPSG:2913",
    "ogr2ogr -t_srs EPSG:4326 $GIS -nln Parks made.gpkg points.csv -limit 1 && ogr2ogr -t_srs EPSG:4326 $GIS -update -nln SiteAddress made.gpkg points.csv && echo made.gpkg",
  ])
  func formatsAsTownsPublishThem(recipe: String) throws {
    let space = try Workspace(.small)
    try space.write(SampleBook.small.addressTable, "points.csv")
    space.environment = [
      "GIS=-s_srs EPSG:4326 -oo X_POSSIBLE_NAMES=LON -oo Y_POSSIBLE_NAMES=LAT -oo KEEP_GEOM_COLUMNS=NO"
    ]
    let run = try space.shell("bolt search 110 Alder St --json --addresses $(\(recipe)) Maps")
    #expect(run["hits"]["certainty"].first == "confirmed", "\(run.errors)")
  }

  @Test func pointsMakeAScanSearchable() throws {
    let space = try Workspace(.small)
    var scan = SampleBook.small.page("A1")
    scan.content = Array("q 792 0 0 612 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q".utf8)
    try space.write(scan, "Maps/A1.pdf")
    try space.write(SampleBook.small.addressTable, "points.csv")
    #expect(
      try space.bolt("search", "110 Alder St", "Maps").errors.has(
        "Not searched: A1 (its labels are pixels, of which some will have been missed)"))
    let found = try space.binder().search("110 Alder St", addresses: space.root / "points.csv")
    #expect(found.unread == [])
    #expect(found.hits.map { "\($0.sheet) \($0.certainty)" } == ["A1 confirmed"])
  }

  @Test func theStreetIndex() throws {
    let space = try Workspace(.small)
    let alder = try space.bolt("streets", "--json", "--out", "index.pdf", "Maps")["streets"].first {
      $0["name"].string == "ALDER ST"
    }
    #expect(alder?["sheets"].items.map(\.plainText) == ["A1", "A2", "A3"])
    #expect(alder?["ranges"].items[0]["from"] == .string("102"))
    #expect(try space.bolt("labels", "index.pdf").output.has("ALDER ST"))
  }
}

import TestSupport
import Testing

@testable import BoltBase
@testable import BoltLayout
@testable import BoltRouting
@testable import BoltTables

struct CenterlineTests {
  private func read(
    _ header: String, _ lines: [String], shape: String = "LINESTRING (1.1 2.1, 1.2 2.11)",
    file: CenterlineFile = CenterlineFile()
  ) throws
    -> CenterlineList
  {
    let text = (["WKT," + header] + lines.map { "\"\(shape)\"," + $0 }).joined(separator: "\n")
    return try CenterlineReader(table(text), file: file, map: MapEvidence()).list
  }

  @Test(arguments: [
    ("name", "N Oak St"), ("FULLNAME", "N Oak St"), ("St_PreDir,St_Name,St_PosTyp", "N,Oak,St"),
    ("DIRECTION,ST_NAME,ST_TYPE", "N,Oak,St"), ("K4", "N Oak St"), ("K1,K2,K3,K4", "Local Road,N Oak,St,Heron Lake"),
  ])
  func aNameFromItsColumns(header: String, row: String) throws {
    let list = try read(header, [row])
    #expect(list.lines.map(\.name) == ["N Oak St"])
    #expect(list.oneWayDoubt == "The centerlines say nothing of one-way streets.")
  }

  @Test(
    arguments: [
      ("oneway", ["yes", "no", "-1", ""], [.forward, .bothWays, .backward, .bothWays]),
      ("OneWay", ["FT", "TF", "B", "N"], [.forward, .backward, .bothWays]),
      ("ONEWAY", ["Y", "N"], [.forward, .bothWays]),
      ("Direction", ["1", "0", "-1.0"], [.forward, .bothWays, .backward]),
      ("K7", ["FT", "TF", "B"], [.forward, .backward, .bothWays]), ("ONE_WAY_DI", ["1", "0"], [.forward, .bothWays]),
      ("oneway", ["EB", "W", "B"], [.forward, .backward, .bothWays]),
      ("RIJRICHTNG", ["H", "T", "B"], [.forward, .backward, .bothWays]),
      ("K7", ["Sens direct", "Sens inverse", "Double sens"], [.forward, .backward, .bothWays]),
      (
        "OneWay",
        [
          "One-way traveling from FROM node to TO node", "One-way traveling from TO node to FROM node",
          "Travel in both directions allowed",
        ],
        [.forward, .backward, .bothWays]
      ),
      (
        "OneWay", ["One-way - FROM node to TO node", "One-way - TO node to FROM node", "Both"],
        [.forward, .backward, .bothWays]
      ),
      ("ONEWAY,ONEWAY_DIR", ["Y,TF", "N,", "Y,"], [.backward, .bothWays, .forward]),
      (
        "highway,junction,oneway", ["primary,roundabout,", "motorway,,", "motorway,,no", "motorway_link,,"],
        [.forward, .forward, .bothWays, .bothWays]
      ),
      ("OPERATION", ["One-way", "Two-way"], [.forward, .bothWays]),
      ("TrafDir", ["W", "A", "T"], [.forward, .backward, .bothWays]),
      ("TWO_WAY", ["N", "Y"], [.forward, .bothWays]),
      ("cost,reverse_cost", ["1.2,-1", "1.2,1.2"], [.forward, .bothWays]),
      ("DIR_TRAVEL", ["F", "T", "B"], [.forward, .backward, .bothWays]),
    ] as [(String, [String], [Traffic])])
  func oneWaysInTheUsualSchemes(column: String, values: [String], expected: [Traffic]) throws {
    let list = try read("name," + column, values.map { "Oak St," + $0 })
    #expect(list.lines.map(\.traffic) == expected)
    #expect(list.oneWayDoubt == nil)
  }

  @Test(arguments: [
    ("oneway", "no", "T"), ("oneway", "no", "NB"), ("oneway", "no", "(1)"), ("oneway", "no", "1-"),
    ("oneway", "no", "reversible"),
    ("RoadClass", "Local", "Other"), ("access", "yes", "zzq"), ("STATUS", "Built", "zzq"), ("MTFCC", "S1400", "S1999"),
    ("K7", "residential", "zzq"),
  ])
  func aValueThatIsNotUnderstoodIsNamedAndNotDriven(column: String, usual: String, value: String) throws {
    let list = try read("name," + column, ["Elm St," + usual, "Ash St," + usual, "Oak St," + value])
    #expect(list.lines.map(\.name) == ["Elm St", "Ash St"])
    #expect(list.warnings.map { $0.has("not driven: \"\(column) = \(value)\" (1)") } == [true])
    #expect(list.oneWayDoubt?.has("not driven") == true)
  }

  @Test func aFileOfUnknownCodesIsRefusedUntilTheyAreTaught() throws {
    let rows = ["Elm St,1", "Ash St,2", "Oak St,3"]
    #expect(#expect(throws: BoltError.self) { try read("name,oneway", rows) }?.remedy.has("two_way") == true)
    var file = CenterlineFile()
    (file.twoWay, file.forward, file.backward) = ("1", "2", "3")
    #expect(try read("name,oneway", rows, file: file).lines.map(\.traffic) == [.bothWays, .forward, .backward])
  }

  @Test func aTownsOwnClassesAreRoadsWhereTheirLinesAreNamedAsStreets() throws {
    let list = try read("name,CLASS", ["Elm St,3", "Ash Ave,4", "Mill Creek Trail,9", ",12"])
    #expect(list.lines.map(\.name) == ["Elm St", "Ash Ave"])
  }

  /// Nil for what is no road.
  @Test(
    arguments: [
      ("highway,access", "residential,", "service,no", nil),
      ("highway,access", "residential,", "service,private", .privateRoad),
      ("highway,access,emergency", "residential,,", "service,no,yes", .emergency),
      ("highway,access,emergency", "residential,,", "footway,,designated", .emergency),
      ("highway,service", "residential,", "service,emergency_access", .emergency),
      ("highway,motor_vehicle", "residential,", "pedestrian,no", .pedestrian),
      ("highway,motor_vehicle", "residential,", "primary,no", nil),
      ("highway,access,motorcar", "residential,,", "primary,no,destination", .open),
      ("highway,waterway", "residential,", ",stream", nil),
      ("highway,railway", "residential,", "primary,tram", .open),
      ("highway,area", "residential,", "pedestrian,yes", nil),
      ("highway", "residential", "\"['residential', 'steps']\"", nil), ("highway", "residential", "track", .track),
      ("MTFCC", "S1400", "H3010", nil), ("MTFCC", "S1400", "S1710", nil), ("MTFCC", "S1400", "S1740", .privateRoad),
      ("RoadClass", "Local", "Walkway/Pedestrian Trail", nil), ("RoadClass", "Local", "Bike Path or Trail", nil),
      ("RoadClass", "Local", "Parking Lot is the main travel route for vehicles through a paved parking area", .open),
      ("Expire", "", "2020-01-01T00:00:00Z", nil), ("Effective", "2001-01-01", "2150-01-01", nil),
      ("STATUS", "BUILT", "PENDING", nil),
      ("K7", "Existing", "Proposed", nil), ("CLOSED", "N", "Y", nil), ("PRIVATE", "N", "Y", .privateRoad),
      ("highway,motor_vehi", "residential,", "residential,no", nil), ("St_PosTyp", "Avenue", "Trail", .open),
      ("FIRE_DIST", "Bear Creek", "Trail", .open),
      ("BIKE_STATUS", "Existing", "Proposed", .open), ("SURFACE", "Paved", "Unbuilt", nil),
      ("SIDEWALK", "Both", "No", .open), ("acces_vehicule_leger", "Libre", "Physiquement impossible", nil),
    ] as [(String, String, String, RoadAccess?)])
  func whatAnEngineMayUse(header: String, usual: String, row: String, expected: RoadAccess?) throws {
    let list = try read("name," + header, ["Elm St," + usual, "Oak St," + row])
    #expect(list.lines.first?.name == "Elm St")
    #expect(list.lines.first { $0.name == "Oak St" }?.access == expected)
  }

  @Test(arguments: [
    "FromAddr_L,ToAddr_L,FromAddr_R,ToAddr_R", "L_From,L_To,R_From,R_To", "LFROMHN,LTOHN,RFROMHN,RTOHN",
    "L_F_ADD,L_T_ADD,R_F_ADD,R_T_ADD",
  ])
  func rangesFromTheirColumns(header: String) throws {
    let line = try read("name," + header, ["Oak St,101,199,0,0"]).lines[0]
    #expect(line.left == Centerline.Numbers(first: 101, last: 199))
    #expect(line.right == nil)
  }

  @Test func pathsAndRoadsThatAreNotBuiltAreLeftOutAndCounted() throws {
    let list = try read("name,highway", ["Oak St,residential", "Oak Walk,footway", "New Rd,proposed"])
    #expect(list.lines.map(\.name) == ["Oak St"])
    #expect(list.warnings.map { $0.has("\"highway = footway\" (1) and \"highway = proposed\" (1)") } == [true])
  }

  @Test(arguments: [
    ("MULTILINESTRING ((1.1 2.1, 1.2 2.2), (1.3 2.3, 1.4 2.4, 1.5 2.5))", [2, 3]),
    ("LineString Z (1.1 2.1 9, 1.2 2.2 9)", [2]),
  ])
  func shapesInWellKnownText(shape: String, counts: [Int]) throws {
    #expect(try read("name", ["Oak St"], shape: shape).lines.map(\.places.count) == counts)
  }

  @Test func pointsAreNoCenterlines() {
    #expect(throws: BoltError.self) { try read("name", ["Oak St"], shape: "POINT (1.1 2.1)") }
  }

  @Test func noShapeGivesALineOfOnePoint() {
    var random = Seeded(21)
    let pieces = ["(", ")", ",", " ", "1.5 2.5", "3.5 4.5, 1.25 2.25", "EMPTY", "nan", "-"]
    let shapes = (0..<500).map { _ in "LINESTRING (" + random.text(from: pieces, most: 6) + ")" }
    let lines = shapes.flatMap { (try? read("name", ["Oak St"], shape: $0))?.lines ?? [] }
    #expect(!lines.isEmpty)
    #expect(lines.allSatisfy { $0.places.count > 1 && $0.places.allSatisfy(\.isPossible) })
  }
}

import BoltCore
import BoltModel
import TestSupport
import Testing

@testable import BoltTables

struct CenterlineTests {
  private func read(_ header: String, _ lines: [String], shape: String = "LINESTRING (1.1 2.1, 1.2 2.2)") throws
    -> CenterlineList
  {
    var reader = CenterlineReader(
      file: CenterlineFile(), places: try PlaceReader(file: "t", options: TableOptions(), area: nil))
    let table = ["WKT," + header] + lines.map { "\"\(shape)\"," + $0 }
    for row in try rows(table.joined(separator: "\n")) { try reader.take(row) }
    return try reader.finish()
  }

  @Test(arguments: [
    ("name", "N Oak St"), ("FULLNAME", "N Oak St"), ("St_PreDir,St_Name,St_PosTyp", "N,Oak,St"),
    ("DIRECTION,ST_NAME,ST_TYPE", "N,Oak,St"),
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
      ("DIR_TRAVEL", ["F", "T", "B"], [.forward, .backward, .bothWays]),
    ] as [(String, [String], [Traffic])])
  func oneWaysInTheUsualSchemes(column: String, values: [String], expected: [Traffic]) throws {
    let list = try read("name," + column, values.map { "Oak St," + $0 })
    #expect(list.lines.map(\.traffic) == expected && list.oneWayDoubt == nil)
  }

  @Test(arguments: ["T", "NB", "(1)", "1-"]) func aOneWayValueThatIsNotUnderstoodIsNamed(value: String) throws {
    let list = try read("name,oneway", ["Oak St," + value])
    #expect(list.warnings.map { $0.has("\"\(value)\" (1)") } == [true] && list.oneWayDoubt != nil)
  }

  @Test(arguments: [
    "FromAddr_L,ToAddr_L,FromAddr_R,ToAddr_R", "L_From,L_To,R_From,R_To", "LFROMHN,LTOHN,RFROMHN,RTOHN",
    "L_F_ADD,L_T_ADD,R_F_ADD,R_T_ADD",
  ])
  func rangesFromTheirColumns(header: String) throws {
    let line = try read("name," + header, ["Oak St,101,199,0,0"]).lines[0]
    #expect(line.left == Centerline.Numbers(first: 101, last: 199) && line.right == nil)
  }

  @Test func pathsAndRoadsThatAreNotBuiltAreLeftOutAndCounted() throws {
    let list = try read("name,highway", ["Oak St,residential", "Oak Walk,footway", "New Rd,proposed"])
    #expect(list.lines.map(\.name) == ["Oak St"])
    #expect(list.warnings.map { $0.has("\"footway\" (1) and \"proposed\" (1)") } == [true])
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
    #expect(!lines.isEmpty && lines.allSatisfy { $0.places.count > 1 && $0.places.allSatisfy(\.isPossible) })
  }
}

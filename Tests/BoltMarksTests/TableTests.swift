import BoltCore
import BoltModel
import BoltSystem
import TestSupport
import Testing

@testable import BoltMarks
@testable import BoltTables

/// `@N` in a row stands for a place N meters east of the first.
struct TableTests {
  private func read(_ text: String, kind: String = "hydrant", usesGallons: Bool = true) throws -> MarkTable {
    let lines = text.parts(";").map { line in
      line.split(separator: ",", omittingEmptySubsequences: false).map { cell in
        guard cell.hasPrefix("@") else { return String(cell) }
        return Double(cell.dropFirst()).map { "\((10.1234567 + $0 / 111_320).rounded(places: 7)),0.1234567" }
          ?? "lon,lat"
      }.joined(separator: ",")
    }
    var rows: [Table.Row] = []
    try CSVRows(file: "t", telltales: ["lon"]).read(Array(lines.joined(separator: "\n").utf8)) { rows.append($0) }
    var table = try MarkTable(
      file: "t", kind: Legend()[kind], options: TableOptions(), area: nil, usesGallons: usesGallons)
    try table.take(rows)
    return table
  }

  private func plan(_ text: String, over known: [Mark] = [], kind: String = "hydrant") throws -> TablePlan {
    TablePlan(rows: try read(text, kind: kind).rows, known: known, kind: Legend()[kind], trustsNumbers: false)
  }

  private func marks(_ text: String, kind: String = "hydrant") throws -> [Mark] {
    let plan = try plan(text, kind: kind)
    return plan.marks.map { imported in
      var entry = MarkEntry(of: imported.id, imported.change.values(in: Legend()))
      entry.isImport = true
      entry.list = plan.list
      return Mark(history: [entry], legend: Legend())
    }
  }

  /// The last is, for each row of the second table, the row of the first that it is.
  @Test(arguments: [
    ("OBJECTID,HYD_NUM,@;1,H1,@0;2,H2,@90", "OBJECTID,HYD_NUM,@;1,H2,@90;2,H1,@0", [1, 0]),
    ("id,@;1,@0;2,@90;3,@180", "id,@;1,@90;2,@180;3,@400", [1, 2, nil]),
    ("id,@;0123,@0", "id,@;123,@30", [0]),
    ("@;@0;@40", "lon,lat;10.1238,0.1235;10.1235,0.1235", [1, 0]),
    ("@;@0", "@;@6", [0]),
    ("id,@;1,@0;2,@90", "id,@;1,@900;2,@990", [nil, nil]),
    ("id,@;1,@0;2,@90;3,@180", "id,@;1,@32;2,@990;3,@1200", [nil, nil, nil]),
    ("id,@;H1,@0;H2,@90;H3,@180", "id,@;H1,@900;H2,@990;H3,@1200", [nil, nil, nil]),
    ("id,@;H1,@0;H2,@90;H3,@180", "id,@;H1,@0;H2,@90;H3,@900", [0, 1, 2]),
    ("id,@;0-0,@0;0-0,@90;7,@200;7,@300", "id,@;7,@300;0-0,@90;7,@200;0-0,@0", [3, 1, 2, 0]),
  ])
  func aHydrantIsKnownAgain(first: String, second: String, expected: [Int?]) throws {
    let known = try marks(first)
    #expect(try plan(second, over: known).marks.map { row in known.firstIndex { $0.id == row.id } } == expected)
  }

  @Test func shuffledRenumberedAndRoundedRowsAreAllKnownAgain() throws {
    var random = Seeded(23)
    let places = (0..<200).map {
      LonLat(lon: 10 + Double($0 % 15) * 4e-4 + random.number(0...1e-4), lat: 50 + Double($0 / 15) * 4e-4)
    }
    func table(_ order: [Int], decimals: Int) -> String {
      let rows = zip(1..., order).map { "\($0),\(places[$1].lon.fixed(decimals)),\(places[$1].lat.fixed(decimals))" }
      return (["id,lon,lat"] + rows).joined(separator: ";")
    }
    let known = try marks(table(Array(places.indices), decimals: 7))
    for decimals in 4...7 {
      let order = places.indices.shuffled(using: &random)
      let again = try plan(table(order, decimals: decimals), over: known)
      #expect(again.marks.map(\.id) == order.map { known[$0].id })
      #expect(again.marks.compactMap(\.change.place) == [])
    }
  }

  @Test func onlyItsOwnListsHydrantsHaveLeftTheFile() throws {
    let known = try marks("id,@;A1,@0;A2,@90") + marks("id,@;B1,@900")
    #expect(try plan("id,@;A1,@0", over: known).missing.map(\.ref) == ["A2"])
  }

  @Test func twoRowsForOneHydrantKeepTheWorseStatus() throws {
    #expect(try marks("id,@,status;H1,@0,Active;H1,@0,ABN").map(\.status) == ["abn"])
  }

  @Test func twoHazardsInOneBuildingAreBothKept() throws {
    let known = try marks("text,@;Chlorine,@0;Propane,@0", kind: "hazard")
    #expect(
      try plan("text,@;Propane,@0;Chlorine,@0", over: known, kind: "hazard").marks.map(\.id)
        == known.reversed().map(\.id))
  }

  @Test func anotherListsHazardReplacesNone() throws {
    let known = try marks("id,text,@;101,Chlorine,@0", kind: "hazard")
    #expect(try plan("id,text,@;101,Trusses,@400", over: known, kind: "hazard").marks[0].id != known[0].id)
  }

  @Test func aSpoiledRowRevivesNothingAndMayStillPutOut() throws {
    let known = try marks("id,@,status;H1,@0,ABN;H2,@90,Active")
    let table = try read("id,@,status;H1,@0;H2,,,ABN")
    var plan = TablePlan(rows: table.rows, known: known, kind: Legend()["hydrant"], trustsNumbers: false)
    plan.heed(skipped: table.statusesWithoutPlace, kind: Legend()["hydrant"], file: "t")
    #expect(plan.marks.map(\.change.status) == [nil, "abn"] && plan.missing == [])
  }

  @Test func theAccountSaysWhatWasUnderstood() throws {
    let account = try read(
      "OBJECTID,HYDRANT_ID,@,Type,Flow (L/s),Drain;1,7,@0,Active,50,OOS;2,8,@50,Inactive,61503,;3,9,@99,zzq,,"
    ).account
    #expect(
      account.idColumn == "HYDRANT_ID" && account.statusColumns == ["Type"]
        && account.flowUnits == [.litersPerSecond: 1])
    #expect(account.statuses.map(\.condition) == [.working, .notWorking, .notUnderstood])
    #expect(account.warnings.map { $0.has("Drain says OOS") || $0.has("(61503)") } == [true, true])
  }

  @Test(arguments: [("flow", false), ("Durchfluss", true), ("Flow (cfs)", true), ("FLOW_M3D", true)])
  func aFlowWhoseUnitIsNotKnownGetsNoClass(column: String, usesGallons: Bool) throws {
    let table = try read("@,\(column);@0,1600", usesGallons: usesGallons)
    #expect(table.rows[0].change.fields.last?.value == "unclear (1600)")
    #expect(table.account.warnings.map { $0.has("--flow-unit") } == [true])
  }
}

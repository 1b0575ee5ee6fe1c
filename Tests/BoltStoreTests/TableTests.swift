import TestSupport
import Testing

@testable import BoltBase
@testable import BoltMarks
@testable import BoltStore
@testable import BoltSystem
@testable import BoltTables

/// `@N` in a row stands for a place N meters east of the first.
struct TableTests {
  private func read(
    _ text: String, kind: String = "hydrant", usesGallons: Bool = true, from start: String = "-90,40",
    end: String = "\n",
    options: TableOptions = TableOptions()
  ) throws -> MarkTable {
    let origin = start.parts(",").compactMap(Double.init(decimal:))
    let lines = text.parts(";").map { line in
      line.split(separator: ",", omittingEmptySubsequences: false).map { cell in
        guard cell.hasPrefix("@") else { return String(cell) }
        return Double(cell.dropFirst()).map {
          "\((origin[0] + 0.1234567 + $0 / 85_250).rounded(places: 7)),\(origin[1] + 0.1234567)"
        }
          ?? "lon,lat"
      }.joined(separator: ",")
    }
    let table = Table(file: "t")
    try TableFile(path: "t").read(text: Array((lines.joined(separator: "\n") + end).utf8), source: "", into: table)
    return try MarkTable(table, kind: Legend()[kind], options: options, area: nil, usesGallons: usesGallons)
  }

  /// The marks that each table in turn leaves, by their refs.
  private func imported(_ texts: String...) throws -> [String: Mark] {
    var histories: [String: [MarkEntry]] = [:]
    var known: [Mark] { histories.values.map { Mark(history: $0, legend: Legend()) } }
    for (sequence, text) in zip(1..., texts) {
      let plan = try plan(text, over: known)
      let leavers = plan.leavers(among: plan.missing, of: Legend()["hydrant"]).map {
        TablePlan.retirement(of: $0, by: "t")
      }
      for mark in plan.marks + leavers {
        var entry = MarkEntry(
          id: "entry-\(sequence)", mark: mark.id, time: Timestamp(), author: "",
          values: mark.change.values(in: Legend()))
        (entry.isImport, entry.list, entry.sequence) = (true, plan.list, sequence)
        histories[mark.id, default: []].append(entry)
      }
    }
    return Dictionary(uniqueKeysWithValues: known.map { ($0.ref ?? $0.id, $0) })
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
    ("@;@0;@40", "lon,lat;-89.8761,40.1235;-89.8765,40.1235", [1, 0]),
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
    #expect(plan.marks.map(\.change.status) == [nil, "abn"])
    #expect(plan.missing == [])
  }

  @Test func theAccountSaysWhatWasUnderstood() throws {
    let account = try read(
      "OBJECTID,HYDRANT_ID,@,Type,Flow (L/s),Drain;1,7,@0,Active,50,OOS;2,8,@50,Inactive,61503,;3,9,@99,zzq,,;4,10,@150,Active,,"
    ).account
    #expect(account.idColumn == "HYDRANT_ID")
    #expect(account.statusColumns == ["Type", "Drain"])
    #expect(account.flowUnits == [.litersPerSecond: 1])
    #expect(account.statuses.map(\.words) == ["active", "inactive", "out of service (drain: oos)", "zzq"])
    #expect(account.examples.map(\.condition) == [.notWorking, .notUnderstood, .working, .notWorking])
    #expect(account.warnings.map { $0.has("(61503)") } == [true])
  }

  /// The first value is of a hydrant that is passed over, and the second of one that is offered.
  @Test(arguments: [
    ("status,remarks", "in service,DO NOT USE", "in service,painted 2024"),
    ("Broken,location", "Y,Mill Rd", "N,12 Broken Arrow Rd"),
    ("funcioname", "não funciona", "funcionando"), ("F7", "Out of Service", "In Service"), ("F7", "zzq", "In Service"),
    ("type", "washout", "hydrant"), ("type", "zzq", "Fire Hydrant"),
    ("emergency,disused:emergency", ",fire_hydrant", "fire_hydrant,"),
    ("statut,disponible", "public,0", "prive,1"), ("status,RETIRE_DATE", "Active,1621900800000", "Active,1899-12-30"),
    ("NEEDS_REPAIR,CAP_MISSING,DEAD_END", "Y,N,N", "N,Y,Y"), ("Kaputt", "ja", "nein"), ("DAMAGED", "unknown", "none"),
    ("CONDITION,MARKER", "Broken,Good", "Fair,Missing"), ("status,city", "Abandoned,Tulsa", "Active,Broken Arrow"),
    ("ATIVO", "N", "S"), ("FUERA_SERV", "S", "N"), ("DATE_ABAND,ADDED_DATE", "2019-05-02,2001-01-01", ",2001-01-01"),
    ("YR_RETIRED", "2018", "0"),
    ("FEATURE", "Valve", "Hydrant"), ("was:emergency", "fire_hydrant", ""), ("FLOW", "no water", "800"),
    ("OPSTATE,QC_STATUS", "Down,Pending", "Up,Pending"),
    ("BARREL,notes", "Wet,dry", "Dry,"), ("status,MAKE", "Not Available,Clow", "Available,Not Available"),
  ])
  func anyColumnMaySayThatOneIsDead(header: String, dead: String, working: String) throws {
    let marks = try imported("id,@,\(header);H1,@0,\(dead);H2,@90,\(working)")
    #expect(marks["H1"]?.condition != .working)
    #expect(marks["H2"]?.condition == .working)
  }

  @Test func remarksAreShown() throws {
    let marks = try imported("id,@,Bemerkung,Standort;H1,@0,im Gehweg,Kirchweg 12")
    #expect(marks["H1"]?.text == "im Gehweg; Kirchweg 12")
  }

  @Test func aFlagThatCouldMeanEitherIsRefusedUntilItIsNamed() throws {
    let text = "id,@,F7;H1,@0,Y;H2,@90,N"
    let error = #expect(throws: BoltError.self) { try read(text) }
    #expect(error?.cause == "its column F7 (N, Y) could say which hydrants work, or which do not, or neither")
    let choices: [(WritableKeyPath<TableOptions, String?>, [String])] = [
      (\.status, ["in service", "out of service"]), (\.outOfService, ["out of service", "in service"]),
      (\.ignored, ["", ""]),
    ]
    for (option, statuses) in choices {
      var options = TableOptions()
      options[keyPath: option] = "F7"
      #expect(try read(text, options: options).rows.map(\.change.status) == statuses)
    }
  }

  @Test(arguments: [
    ("fire_hydrant:pressure", "suction", "4"), ("water_source", "pond", "main"), ("type_pei", "PA", "PI"),
    ("notes", "dry hydrant", "by the pond"),
    ("DRY_HYDRANT", "Y", "N"), ("Art", "Löschbrunnen", "Unterflurhydrant"),
  ])
  func aSuctionPointIsAWaterSource(column: String, suction: String, pressurized: String) throws {
    let text = "id,@,\(column);H1,@0,\(suction);H2,@90,\(pressurized)"
    // It stays one when a later list says less.
    for marks in [try imported(text), try imported(text, text), try imported(text, "id,@;H1,@0;H2,@90")] {
      #expect(marks.mapValues(\.kind) == ["H1": "water-source", "H2": "hydrant"])
      #expect(marks.values.allSatisfy { $0.condition == .working })
    }
  }

  @Test(arguments: [
    ("status;ABN", "status;", false), ("status;ABN", "make;Clow", false), ("status;ABN", "status;Active", true),
    ("status;zzq", "status;", false),
    ("Broken;Y", "Broken;", false), ("Broken;Y", "Broken;N", true),
    ("status,notes;Active,frozen", "status;Active", false),
    ("status,notes;Active,frozen", "status,notes;Active,", false), ("notes;do not use", "notes;do", false),
    ("status;ABN", "status;-", false), ("notes;frozen", "notes;", false),
    ("notes;frozen", "notes;thawed", true),
    ("status,notes;Active,frozen", "status,notes;Active", false),
  ])
  func onlyEvidenceRevivesAHydrant(first: String, second: String, isRevived: Bool) throws {
    let texts = [first, second].map { $0.cut(at: ";").map { "id,@,\($0);H1,@0,\($1)" } ?? "" }
    #expect((try imported(texts[0], texts[1])["H1"]?.condition == .working) == isRevived)
  }

  @Test func aDeadHydrantThatLeavesAndComesBackIsStillDead() throws {
    let others = "H3,@180,Active;H4,@270,Active"
    let marks = try imported(
      "id,@,status;H1,@0,ABN;H2,@90,Active;\(others)", "id,@,status;\(others)", "id,@,status;H1,@0,;H2,@90,;\(others)")
    #expect(marks["H1"]?.condition == .notWorking)
    #expect(marks["H2"]?.condition == .working)
  }

  @Test func aNewRowThatIsCutShortIsNotOffered() throws {
    #expect(
      try read("id,@,notes;H1,@0,painted;H2,@90,;H3,@180", end: "").rows.map(\.isCutShort) == [false, false, true])
    // Some programs leave out empty cells at a line's end.
    #expect(try read("id,@,notes;H1,@0,painted;H2,@90,;H3,@180").rows.map(\.isCutShort) == [false, false, false])
    #expect(try imported("id,@,status;H1,@0,Active;H2,@90")["H2"]?.condition == .notUnderstood)
  }

  @Test(arguments: [
    "89.8765433,40.1234567", "-89.88,40.12", "-89.877,40.1234567", "40.1234567,-89.8765433", "89.877,40.123",
  ])
  func aLostSignOrRoundingMovesNothing(place: String) throws {
    let others = "H2,@90;H3,@180"
    let marks = try imported("id,@;H1,@0;\(others)", "id,lon,lat;H1,\(place);\(others)")
    #expect(marks.count == 3)
    #expect(marks["H1"]?.place.ground == LonLat(lon: -89.8765433, lat: 40.1234567))
    #expect(marks["H1"]?.condition == .working)
  }

  @Test(arguments: [
    ("FLOW_GPM,FLOW_20PSI;1060,720", "-90,40", "720"), ("FLOW_GPM,Q20;1060,", "-90,40", "1060"),
    ("FLOW_2019,MAX_FLOW;900,1800", "-90,40", "900"), ("F7;50 l/s", "-90,40", "792.5 gpm (50 l/s)"),
    ("flow,unit;1600,l/min", "-90,40", "422.6 gpm (1600 L/min)"),
    ("flow;1600;800 l/min", "-90,40", "422.6 gpm (1600 L/min)"),
    ("Durchfluss;1600", "8,50", "422.6 gpm (1600 L/min)"), ("debit;60", "2,48", "264.1 gpm (60 m³/h)"),
    ("Durchfluss;96", "8,50", "unclear (96)"), ("flow;1600", "-2,52", "unclear (1600)"),
    ("flow;40", "-90,40", "unclear (40)"),
    ("flow,status;1600,en service", "-90,40", "unclear (1600)"), ("Durchfluss;1600", "-90,40", "unclear (1600)"),
    ("Flow (cfs);1600", "-90,40", "unclear (1600)"), ("FLOW_M3D;1600", "-90,40", "unclear (1600)"),
  ])
  func aFlowHasItsTrueUnitOrNone(columns: String, place: String, stored: String) throws {
    let lines = columns.split(separator: ";").enumerated().map { "@\($0 == 0 ? "" : String($0 * 90)),\($1)" }
    #expect(try read(lines.joined(separator: ";"), from: place).rows[0].change.fields.last?.value == stored)
  }

  @Test func aBareFlowInAMetricBinderGetsNoClass() throws {
    let table = try read("@,flow;@0,1600", usesGallons: false)
    #expect(table.rows[0].change.fields.last?.value == "unclear (1600)")
    #expect(table.account.warnings.map { $0.has("--flow-unit") } == [true])
  }

  @Test(arguments: ["F1,F2,@;1,FH-17,@0;2,FH-9,@90", "OBJECTID,Name,@;1,FH-17,@0;2,FH-9,@90"])
  func theOwnersNumberIsFoundByItsValues(text: String) throws {
    #expect(try read(text).rows.map(\.change.ref) == ["FH-17", "FH-9"])
  }
}

import BoltBase
import BoltGraphics
import BoltSamples
import BoltSystem
import Testing

/// Flow tests, checks and pre-plans, among tables and files.
struct RecordTests {
  private func flow(in space: Workspace) throws -> String {
    try space.mark("show H-1").json["mark"]["fields"]["flow"].plainText
  }

  @Test func onlyATableWithALaterTestReplacesAFlow() throws {
    let space = try Workspace(.small)
    func load(_ flow: Int, tested: String) throws {
      try space.write("id,lat,lon,flow_gpm,test_date\nH-1,45.3071,-123.4181,\(flow),\(tested)\n", "list.csv")
      try space.mark("import list.csv --kind hydrant")
    }
    try load(700, tested: "2019-05-01")
    try space.mark("test H-1 --static 80 --residual 60 --pitot 36 --time 2025-06-01T10:00Z")
    for day in ["2024-12-31", "", "sometime", "2099-01-01"] {
      try load(800 + day.count, tested: day)
      #expect(try flow(in: space) == "1822 gpm", "\(day)")
    }
    try space.mark("edit H-1 --withdraw")
    #expect(try flow(in: space).hasPrefix("810"))
    try space.mark("test H-1 --static 80 --residual 60 --pitot 36 --time 2025-06-01T10:00Z")
    try load(900, tested: "2026-02-01")
    #expect(try flow(in: space).hasPrefix("900"))
  }

  @Test func aFailedCheckOutlivesTheOwnersList() throws {
    let space = try Workspace.withHydrants()
    try space.mark("check H-3-2 --fail water")
    try space.mark("import hydrants.csv --kind hydrant")
    #expect(try space.mark("check H-3-2").json["mark"]["available"] == .bool(false))
    #expect(try space.bolt("report", "repairs", "--json", "Maps")["rows"]["number"] == ["H-3-2"])
    try space.mark("edit H-3-2 --status 'in service'")
    #expect(try space.bolt("report", "repairs", "--json", "Maps")["rows"] == [])
  }

  private let plans = """
    Site Address,Suite,Business Name,Hazmat,Owner,Phone,Knox Box,Alarm PIN,Solar,Last Reviewed
    214 Cedar St,1,Cedar Court,Propane,Dana Ruiz,555-0142,Left of door 4711,9931,Yes,3/14/2026
    214 Cedar St,2,Cedar Court,Oxygen,Lee Park,555-0143,,,,4/2/2026
    212 Cedar St,,Nowhere,Acid,,,,,,
    """

  @Test func theUnitsOfABuildingMakeOnePlanAndACrewsLinesStay() throws {
    let space = try Workspace.withHydrants()
    try space.write(plans, "plans.csv")
    let first = try space.bolt("mark", "import", "plans.csv", "--kind", "pre-plan", "Maps")
    #expect(first.status == 1 && first.errors.has("“212 Cedar St” is no sure place"))
    func fields() throws -> JSON { try space.mark("show '214 Cedar St'").json["mark"]["fields"] }
    #expect(try fields()["hazards"].plainText == "Unit 1: Propane\nUnit 2: Oxygen")
    #expect(try fields()["contacts"].plainText.lines[0] == "Unit 1: Owner: Dana Ruiz 555-0142")
    #expect(try fields()["last_review"].plainText == "2026-03-14")
    try space.mark("edit '214 Cedar St' --field hazards=$'Unit 1: Propane\\nUnit 2: Oxygen\\nDog'")
    try space.write(plans.replacing("Oxygen", with: "Helium"), "plans.csv")
    try space.bolt("mark", "import", "plans.csv", "--kind", "pre-plan", "Maps")
    #expect(try fields()["hazards"].plainText == "Unit 1: Propane\nDog\nUnit 2: Helium")
    #expect(try space.mark("list --kind pre-plan")["marks"].count == 1)
  }

  @Test func contactsAndCodesAreInNoFileUnlessAskedFor() throws {
    let space = try Workspace.withHydrants()
    try space.write(plans, "plans.csv")
    try space.bolt("mark", "import", "plans.csv", "--kind", "pre-plan", "Maps")
    try space.write(PNG.encode(Bitmap(width: 40, height: 30)), "floor.png")
    try space.mark("comment '214 Cedar St' --text 'Gate is 8642' --photo floor.png")
    try space.mark("fill '214 Cedar St' --form review --field remarks='Now 7531'")
    let made = try space.shell(
      """
      set -e; mkdir Out; export BOLT_BINDER=Maps
      bolt mark list --csv >Out/list; bolt report pre-plans --csv >Out/report; bolt mark print '214 Cedar St' --csv >Out/plan
      for type in csv geojson; do bolt mark export --out Out/marks.$type; done
      bolt mark print '214 Cedar St' --out plan.pdf; bolt runsheet 218 Cedar St --out run.pdf
      for name in plan run; do pdftotext $name.pdf Out/$name.txt; done
      bolt export Site; grep -ohE '[A-Za-z0-9+/=]{40,}' Site/*/api/marks.js | while read part; do echo $part | base64 -d; done | tr -d '\\0' >Out/site
      """)
    #expect(made.status == 0, "\(made.errors)")
    for name in try space.contents("Out").keys {
      let text = try space.text("Out" / name)
      #expect(text.has("Propane"), "\(name)")
      #expect(["Ruiz", "555-0142", "door 4711", "9931", "Gate is", "Now 7531"].filter(text.has) == [], "\(name)")
    }
    #expect(try space.contents("Site").keys.filter { $0.has("photos/") } == [])
  }

  /// Each text has its x and its y.
  @Test(arguments: [
    [("Hazards", 60.0, 107.0), ("Propane", 200, 100), ("Paint", 200, 114), ("Water", 60, 140), ("Pond", 200, 140)],
    [("Hazards:", 60, 100), ("FDC:", 300, 100), ("Propane", 60, 114), ("Side A", 300, 114), ("Paint", 60, 128)],
    [
      ("Hazards", 60, 100), ("- Propane", 80, 128), ("- Gate code 4711", 80, 142), ("- Paint", 80, 156),
      ("Tactics:", 60, 180),
    ],
  ]) func hazardsAreFoundInTablesColumnsAndLists(texts: [(String, Double, Double)]) throws {
    let space = try Workspace(.small)
    try space.write(
      page { for (text, x, y) in texts { $0.text(text, from: Point(x, y), size: 12) } }, "214 Cedar St.pdf")
    let added = try space.mark("import '214 Cedar St.pdf' --kind pre-plan").json["added_count"].int
    #expect(added == 1)
    #expect(try space.mark("show '214 Cedar St'").json["mark"]["fields"]["hazards"].plainText == "Propane\nPaint")
  }

  @Test(arguments: [
    (["Special Hazards", "Ammonia", "Electrical hazards", "Utilities", "Gas on side B"], "Ammonia|Electrical hazards"),
    (["Hazards:", "Ammonia", "Roof: bowstring truss", "Construction: Type III"], "Ammonia|Roof: bowstring truss"),
  ]) func hazardsAreFoundInPlainLines(lines: [String], hazards: String) throws {
    let space = try Workspace(.small)
    try space.writePlan(lines, "214 Cedar St.pdf")
    try space.mark("import '214 Cedar St.pdf' --kind pre-plan")
    let found = try space.mark("show '214 Cedar St'").json["mark"]["fields"]["hazards"].plainText
    #expect(found.lines.map { $0.replacing("Special Hazards: ", with: "") } == hazards.parts("|"))
  }

  @Test func aFolderOfPDFsIsReadAndLeftAsItIs() throws {
    let space = try Workspace.withHydrants()
    try space.writePlan(
      ["Address: 214 Cedar St", "Hazards: Propane", "and paint", "Gate code 4711", "Contact: Ruiz 555-0142"],
      "Plans/Court.pdf")
    try space.writePlan(["Address: 214 Cedar St"], "Plans/210 Cedar St.pdf")
    try space.write("%PDF-1.4 cut", "Plans/115 Cedar St.pdf")
    let before = try space.contents("Plans")
    for _ in 1...2 {
      let run = try space.bolt("mark", "import", "Plans", "--kind", "pre-plan", "Maps")
      #expect(run.status == 1 && run.errors.has("it names both") && run.errors.has("115 Cedar St.pdf"), "\(run.errors)")
    }
    let plans = try space.mark("list --kind pre-plan")["marks"]
    #expect(plans.map { $0["fields"]["hazards"].plainText } == ["Propane\nand paint"])
    #expect(plans.map { $0["comment_count"].int } == [1])
    #expect(try space.contents("Plans") == before)
  }
}

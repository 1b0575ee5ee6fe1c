import Testing

@testable import BoltAuthoring
@testable import BoltBase
@testable import BoltKit
@testable import BoltSamples
@testable import BoltSystem

struct MakeTests {
  private static let tables =
    "--addresses addresses.csv --centerlines centerlines.csv --hydrants hydrants.csv --basemap basemap.csv"

  private func made(_ options: String = "") throws -> Workspace {
    let space = try Workspace()
    for (name, text) in SampleBook.small.tables { try space.write(text, name) }
    let run = try space.shell(
      "touch -d 2026-03-14T12:00Z *.csv; bolt make \(Self.tables) --scale 1:2400 --paper letter \(options) --out Maps")
    try #require(run.status == 0, "\(run.errors)")
    return space
  }

  private func changed(_ space: Workspace, _ one: String, _ other: String) throws -> [String] {
    let before = try space.contents(one, "pdf")
    return try space.contents(other, "pdf").filter { before[$0.key] != $0.value }.keys.sorted()
  }

  private func addHouse(_ cells: String, at point: Point, in space: Workspace) throws {
    let place = Town.place(of: point)
    try space.write(
      space.text("addresses.csv") + "\(place.lon.fixed(7)),\(place.lat.fixed(7)),\(cells)\n", "addresses.csv")
  }

  @Test func theBookIsSoundAndConfirmsEveryAddressWithNoOption() throws {
    let space = try made()
    #expect(try space.binder().faults() == [])
    #expect(try space.bolt("audit", "Maps").status == 0)
    let find = try space.binder().finder()
    let printed = Set(try space.shell("for sheet in Maps/?1?.pdf; do mutool draw -F text $sheet; done").output.words)
    for house in SampleBook.small.houses {
      let hit = try #require(find("\(house.number) \(house.street)").hits.first)
      #expect(hit.certainty == .confirmed && hit.place?.meters(to: Town.place(of: house.center)) ?? 9 < 1)
      #expect(printed.contains(String(house.number)))
    }
    #expect(Set(try space.bolt("list", "Maps", "--json")["sheets"]["kind"]) == ["overview", "cell", "document"])
  }

  @Test func theSameDataGivesTheSameBytesAndItsChoicesAreRemembered() throws {
    let options = "--title 'Heron \"Lake\" <1>' --credit 'Heron County GIS'"
    let space = try made(options)
    try space.shell("bolt make \(Self.tables) --scale 1:2400 --paper letter \(options) --jobs 1 --out Again")
    #expect(try space.contents("Again") == space.contents("Maps"))
    try space.bolt("make", "--from", "Maps", "--out", "Next")
    #expect(try space.contents("Next", "pdf") == space.contents("Maps", "pdf"))
    let text = try space.run("pdftotext", ["Next/K11.pdf", "-"]).output
    #expect(["Heron \"Lake\" <1>", "Heron County GIS", "2026-03-14", "1:2400"].allSatisfy(text.has))
  }

  @Test func oneNewHouseChangesOneSheetAndGrowthRenamesNone() throws {
    let space = try made()
    try addHouse("205,Birch Street", at: Point(330, 140), in: space)
    try space.bolt("make", "--addresses", "addresses.csv", "--from", "Maps", "--out", "Next")
    #expect(try changed(space, "Maps", "Next").filter { !$0.hasPrefix("Documents") }.count == 1)
    try addHouse("1,Far Lane", at: Point(-900, -900), in: space)
    #expect(try space.bolt("update", "--addresses", "addresses.csv", "Next").status == 0)
    let (before, after) = (
      try space.bolt("list", "Maps", "--json")["sheets"], try space.bolt("list", "Next", "--json")["sheets"]
    )
    for cell in before where cell["kind"].plainText == "cell" {
      #expect(after.first { $0["name"] == cell["name"] }?["corners"] == cell["corners"])
    }
    #expect(after.count > before.count)
    #expect(try space.binder("Next").finder()("1 Far Lane").hits.first?.certainty == .confirmed)
  }

  @Test func anUpdateKeepsTheCrewsMarksAndPrintsHazardsButNoCode() throws {
    let space = try made()
    let run = try space.shell(
      """
      set -e
      bolt mark add --kind hazard --address '214 Cedar St' --text 'Propane, gate code heron 4471' Maps
      bolt mark add --kind key-box --address '210 Cedar St' --text 'Keypad 9932' Maps
      bolt mark edit H-1-1 --status 'out of service' Maps
      mkdir Data; cp addresses.csv hydrants.csv Data; bolt update Data Maps
      for sheet in Maps/*.pdf; do pdftotext $sheet -; done > text
      """)
    try #require(run.status == 0, "\(run.errors)")
    let text = try space.text("text")
    #expect(text.has("Propane") && !["4471", "9932", "heron", "Keypad"].contains(where: text.has))
    #expect(try !space.binder().marks().mark(named: "H-1-1").mark.isAvailable(at: .now))
  }

  @Test(arguments: [
    ("Dog in yard", "Dog in yard"), ("Propane 500 gal", "Propane … gal"), ("Zahlencode ist Reiher", ""),
    ("Acid. Lock box opens with HERON", "Acid. …"), ("#4471*", ""),
  ]) func aHazardsTextLosesWhatMayBeACode(text: String, printed: String) {
    #expect(PaperMarks.withoutCodes(text) == printed)
  }

  @Test func anAreaLimitsTheBookAndAddressesOrRoadsAloneWillDo() throws {
    let space = try made()
    let (southwest, northeast) = (Town.place(of: Point(0, 200)), Town.place(of: Point(200, 0)))
    let area = [southwest.lon, southwest.lat, northeast.lon, northeast.lat].map(\.plain).joined(separator: ",")
    let small = try space.shell("bolt make \(Self.tables) --area=\(area) --out Small --json")
    #expect(small["cells"].count == 1, "\(small.errors)")
    #expect(
      try space.shell("bolt make \(Self.tables) --area 1,2,3,4 --out None").errors.has("no address or road lies in"))
    for table in ["addresses", "centerlines"] {
      try space.bolt("make", "--" + table, table + ".csv", "--out", table)
      #expect(try space.binder(table).faults() == [])
    }
  }

  @Test func aShapeOfAnUnknownKindIsRefused() throws {
    let space = try Workspace()
    try space.write(SampleBook.small.addressTable, "addresses.csv")
    try space.write("kind,name,WKT\nvolcano,Etna,POINT (-123.42 45.31)\n", "basemap.csv")
    let run = try space.bolt("make", "--addresses", "addresses.csv", "--basemap", "basemap.csv", "--out", "Maps")
    #expect(run.status == 2 && run.errors.has("basemap.csv") && run.errors.has("volcano"))
  }

  @Test func aSheetThatWasEditedIsReadLikeAnyOther() throws {
    let space = try made()
    let sheet = try #require(space.binder().finder()("214 Cedar St").hits.first).sheet
    try space.write(page { $0.text("Quarry Road", from: Point(200, 300), size: 9) }, "stamp.pdf")
    try space.run("qpdf", ["--replace-input", "Maps/\(sheet).pdf", "--overlay", "stamp.pdf", "--"])
    #expect(try space.bolt("labels", "Maps").output.has("Quarry Road"))
    #expect(try space.binder().finder()("214 Cedar St").hits.first?.certainty == .confirmed)
  }

  /// The sample is as release 1.2 wrote it, and must never change.
  @Test func aStoredBookIsSearchedAndMadeAgain() throws {
    let space = try Workspace()
    try space.run("cp", ["-r", Workspace.project / "Tests/EndToEndTests/Formats/Made1", "Maps"])
    #expect(try space.bolt("inspect", "Maps").output.has("Bolt made the maps"))
    try space.bolt("make", "--from", "Maps", "--out", "Next")
    let corners = try ["Maps", "Next"].map {
      try space.bolt("list", $0, "--json")["sheets"].first { $0["name"].plainText == "K11" }?["corners"]
    }
    #expect(corners[0] != nil && corners[0] == corners[1])
    for table in ["addresses.csv", "centerlines.csv", "basemap.csv"] {
      #expect(try space.text("Next" / table) == space.text("Maps" / table))
    }
  }
}

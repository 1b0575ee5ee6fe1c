import BoltBase
import BoltSamples
import BoltSystem
import Testing

/// Exports that were not made for Bolt.
struct UnknownBookTests {
  /// A point is a meter, and `east` is where the sheet starts. Without that, it has no georeferencing.
  private func sheet(_ street: String, _ numbers: [String], east: Double?) -> PageDraft {
    var page = PageDraft.streets([street: numbers])
    if let east { page.georeference { LonLat(lon: (east + $0.x) / 111_195, lat: -$0.y / 111_195) } }
    return page
  }

  private func abilities(of binder: String, in space: Workspace) throws -> [String: JSON] {
    let rows = try space.bolt("inspect", "--json", binder)["abilities"]
    return Dictionary(uniqueKeysWithValues: zip(rows["name"], rows))
  }

  @Test func anOverviewIsDrawnAndFollowsTheEditions() throws {
    let space = try Workspace()
    try space.write(sheet("ASH ST", ["2", "4", "6"], east: 0), "Export/West.pdf")
    try space.write(sheet("ELM ST", ["1", "3", "5"], east: 600), "Export/East.pdf")
    try space.write(sheet("OAK ST", ["7", "9", "11"], east: nil), "Export/Mall.pdf")
    func targets() throws -> [String] { try space.bolt("links", "--json", "Maps")["links"]["target"].sorted() }
    #expect(try space.bolt("update", "Export", "Maps").status == 0)
    #expect(try targets() == ["East", "Mall", "West"])
    #expect(
      try space.bolt("labels", "--json", "--sheet", "grid", "Maps")["labels"]["text"].contains(
        "Sheets without a known place"))
    let listed = try space.bolt("list", "--json", "Maps")["sheets"]
    #expect(listed.filter { $0["corners"].isNull }["name"] == ["Mall"])

    #expect(try space.bolt("update", "--json", "Export", "Maps").json["updated"] == .bool(false))
    try space.write(sheet("FIR ST", ["8", "10", "12"], east: 1200), "Export/Far.pdf")
    #expect(try space.bolt("update", "Export", "Maps").status == 0)
    #expect(try targets() == ["East", "Far", "Mall", "West"])
  }

  @Test func aMapOfTheWholeTownIsListedThoughNoCellHoldsIt() throws {
    let space = try Workspace()
    try space.write(sheet("ASH ST", ["2", "4", "6"], east: 0), "Export/A1.pdf")
    try space.write(sheet("ELM ST", ["1", "3", "5"], east: 600), "Export/A2.pdf")
    var town = PageDraft.streets(["MAIN ST": []])
    town.georeference { LonLat(lon: (3 * $0.x - 500) / 111_195, lat: (180 - 3 * $0.y) / 111_195) }
    try space.write(town, "Export/Town.pdf")
    #expect(try space.bolt("update", "Export", "Maps").status == 0)
    #expect(try space.bolt("links", "--json", "Maps")["links"]["target"].sorted() == ["A1", "A2", "Town"])
  }

  @Test func aLoneSheetStaysASheet() throws {
    let space = try Workspace()
    for last in ["6", "8"] {
      try space.write(sheet("ASH ST", ["2", "4", last], east: 0), "Export/A1.pdf")
      #expect(try space.bolt("update", "Export", "Maps").status == 0)
      #expect(try space.bolt("list", "--json", "Maps")["sheets"]["name"].sorted() == ["A1", "grid"])
    }
  }

  @Test func anOverviewThatAnEditionLosesIsNotReplaced() throws {
    let space = try Workspace(.small)
    for name in ["A1", "A2", "A3", "B1", "B2", "B3"] {
      try space.write(SampleBook.small.page(name), "Export/\(name).pdf")
    }
    #expect(try space.bolt("update", "Export", "Maps").status == 1)
  }

  @Test func inspectSaysWhatIsEarnedAndItsStepUnlocksTheRest() throws {
    let space = try Workspace()
    var lots = sheet("ASH ST", ["100", "200", "300", "400"], east: nil)
    lots.text("Scale 1:2400", from: Point(20, 170), size: 6)
    try space.write(lots, "<b>Maps/Tax map.pdf")
    let before = try abilities(of: "<b>Maps", in: space)
    #expect(before.filter { $1["able"].isTrue }.keys.sorted() == ["labels", "streets"])
    #expect(before.values.allSatisfy { $0["able"].isTrue || !$0["next_step"].isNull })

    let step = try #require(before["routes"]?["next_step"].string).split(separator: ": bolt ")[1]
    #expect(try space.shell("\(Workspace.program) \(step)").status == 0)
    #expect(try abilities(of: "<b>Maps", in: space)["routes"]?["able"].isTrue == true)

    try space.bolt("inspect", "--report", "book.html", "<b>Maps")
    #expect(try space.text("book.html").has("data:image/png"))
    #expect(try !space.text("book.html").has("<b>Maps"))
  }

  @Test func shapesAndPicturesAreSymbolsAndBuildingsAreNot() throws {
    var page = sheet("ASH ST", [], east: 0)
    for index in 0..<20 {
      let corner = Point(20 + 28 * Double(index), 110)
      page.path(Rect(corner.x, corner.y, corner.x + 8 + 0.7 * Double(index / 2), corner.y + 20).corners, "f")
    }
    for index in 0..<5 {
      let center = Point(60 + 100 * Double(index), 30)
      page.color(fill: 0xFF0000)
      page.path((0..<3).map { center + Point(degrees: 120 * Double($0) + 17 * Double(index)) * 4 }, "f")
      let pixels = index < 4 ? "ff0080ff" : "00ff80ff"
      page.draw("q 8 0 0 8 \(center.x) 10 cm BI /W 2 /H 2 /BPC 8 /CS /G /F /AHx ID \(pixels)> EI Q")
    }
    let space = try Workspace()
    try space.write(page, "Maps/A1.pdf")
    let symbols = try space.bolt("symbols", "--json", "Maps")["symbols"]
    #expect(symbols["count"] == ["5", "4"])
    let imported = try space.bolt("mark", "import", "--symbol", symbols["id"][0], "--kind", "hydrant", "--json", "Maps")
    #expect(imported.json["added_count"].int == 5)
  }
}

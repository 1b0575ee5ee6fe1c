import TestSupport
import Testing

@testable import BoltBase
@testable import BoltGraphics
@testable import BoltKit
@testable import BoltLayout
@testable import BoltMarks
@testable import BoltPlaces
@testable import BoltSamples
@testable import BoltSearch
@testable import BoltStore
@testable import BoltSystem
@testable import BoltTables

extension Workspace {
  /// The sample town with its hydrants.
  static func withHydrants(_ book: SampleBook = SampleBook()) throws -> Workspace {
    let space = try Workspace(book)
    try space.write(book.hydrantTable, "hydrants.csv")
    try space.bolt("mark", "import", "hydrants.csv", "--kind", "hydrant", "Maps")
    return space
  }

  @discardableResult func mark(_ line: String, in folder: String = "Maps") throws -> Run {
    let run = try shell("bolt mark \(line) --json \(folder)")
    #expect(run.status == 0, "\(line): \(run.errors)")
    return run
  }

  func addMark(_ line: String, in folder: String = "Maps") throws -> String {
    try mark("add " + line, in: folder).json["mark"]["id"].plainText
  }
}

struct MarkTests {
  @Test func formatOneStillOpensWhole() throws {
    let space = try Workspace(.small)
    try space.run("cp", ["-r", Workspace.project / "Tests/EndToEndTests/Formats/1/.", "Maps"])
    let binder = try space.binder()
    let settings = binder.settings
    let marks = try binder.marks().marks()
    #expect(settings.warnings == [])
    #expect(settings.dpi == 150)
    #expect(settings.grid.skipped == "IO")
    #expect(settings.limits.workerSeconds == 60)
    #expect(settings.legend["standpipe"].isPrivate)
    #expect(settings.addresses?.path.hasSuffix("Maps/data/addresses.csv") == true)
    #expect(marks.map(\.title) == ["Standpipe", "Hydrant H-1"])
    #expect(marks[0].summary(inFeet: nil) == "East stair, ½ up; facing 90°; photo")
    #expect(marks[0].spots[0].point == Point(200, 150.5))
    #expect(marks[1].readings[0].band?.name == "class A")
    #expect(!marks[1].isAvailable)
    #expect(try binder.markLog.history(of: marks[1].mark.id)[1].comment == "Stem is bent")
    #expect(try binder.marks().mark(named: "00000000000000a3").mark.isRemoved)
  }

  @Test func badFilesAreReportedAndNothingElseIsLost() throws {
    let space = try Workspace(.small)
    let id = try space.addMark("--sheet A1 --text kept")
    let whole = try MarkFile.bytes(of: (0..<2).map { MarkEntry(of: id, comment: "\($0)") })
    try space.write(Array(whole.dropLast(9)), "Maps/Marks/half.jsonl")
    try space.write("{\"format\":\"bolt-marks\",\"version\":2}\n", "Maps/Marks/newer.jsonl")
    let list = try space.mark("list")
    #expect(list["marks"]["text"] == ["kept"])
    #expect(list.errors.has("half.jsonl: only 1 change"))
    #expect(list.errors.has("Upgrade Bolt"))
    #expect(try space.binder().faults() == ["unreadable-marks -", "unreadable-marks -"])
    for name in ["half", "half (conflicted copy)"] { try space.write(whole, "Maps/Marks/\(name).jsonl") }
    #expect(try space.mark("list")["marks"]["comment_count"] == ["2"])
    try space.mark("remove \(id.prefix(6))")
    #expect(try space.mark("list")["marks"].isEmpty)
    #expect(try space.mark("edit \(id) --restore").json["mark"]["text"] == .string("kept"))
  }

  @Test func aMarkKeepsItsPlaceOnTheGroundOrIsFlagged() throws {
    let space = try Workspace(SampleBook())
    let id = try space.addMark("--address '115 Cedar St' --text here")
    #expect(try space.mark("list --sheet Plate1")["marks"]["sheets"] == ["[\"Plate1\",\"A1\"]"])
    try space.shell("rm Maps/*.pdf")
    try SampleBook.small.with { $0.paper = Rect(0, 0, 1224, 792) }.write(to: space.root / "Maps")
    #expect(
      try abs(
        (space.mark("show \(id)").json["mark"]["y"].double ?? 0)
          - space.binder().search("115 Cedar St").hits[0].rect.center.y) < 0.5)

    let flat = SampleBook.small.with { $0.isGeoreferenced = false }
    let plain = try Workspace(flat)
    for sheet in ["A1", "A2", "A3"] { try plain.mark("add --sheet \(sheet) --at 100,100 --kind hydrant") }
    #expect(try plain.bolt("nearest", "110 Alder St", "Maps").errors.has("scale = 1:2400"))
    try plain.write("scale = 1:1500", "Maps/bolt.ini")
    let near = try plain.bolt("nearest", "110 Alder St", "--json", "Maps")["marks"]
    let spot = try plain.binder().search("110 Alder St").hits[0].rect.center
    #expect(near["sheet"] == ["A1", "A2", "A3"])
    #expect(abs((near[1]["meters"].double ?? 0) - spot.distance(to: Point(820, 100)) * 0.5292) < 1)
    try plain.write(flat.with { $0.year = 2027 }.page("A1"), "Maps/A1.pdf")
    try plain.write(flat.with { $0.paper.x1 += 9 }.page("A2"), "Maps/A2.pdf")
    plain.remove("Maps/A3.pdf")
    #expect(try plain.binder().faults() == ["broken-link grid", "stale-mark A2", "stale-mark A3"])
  }

  @Test func aCrewsWorkOutlivesTheNextImport() throws {
    let space = try Workspace.withHydrants()
    let count = SampleBook().hydrants.count
    #expect(try space.contents("Maps/Marks").count == 1)
    let before = try space.bolt("nearest", "214 Cedar St", "--json", "Maps")["marks"]["ref"]
    try space.mark("edit \(before[0]) --status Out-of-Service")
    try space.mark("comment \(before[0]) --text '=stem bent'")
    let retested = SampleBook().hydrantTable.replacing(try Regex("\(before[0]),[0-9]+"), with: "\(before[0]),9000")
    try space.write(retested, "hydrants.csv")
    let again = try space.mark("import hydrants.csv --kind hydrant").json
    let after = try space.bolt("nearest", "214 Cedar St", "--json", "Maps")
    #expect([again["added_count"].int, again["updated_count"].int, again["unchanged_count"].int] == [0, 1, count - 1])
    #expect(after["marks"]["ref"].first == before[1])
    #expect(after["passed_over"]["ref"].contains(before[0]))
    #expect(try space.mark("list --text 'STEM BENT'")["marks"]["ref"] == [before[0]])
    #expect(try space.mark("list --field 'flow>=9000'")["marks"]["ref"] == [before[0]])
    for file in ["out.csv", "out.geojson"] {
      try space.mark("export --out \(file)")
      #expect(try space.mark("import \(file) --kind hydrant").json["added_count"].int == 0)
    }
    #expect(try space.bolt("mark", "import", "out.csv", "--kind", "exit", "Maps").errors.has("its kind is hydrant"))
    try space.write(SampleBook().addressTable, "points.csv")
    let far = try space.bolt("audit", "--addresses", "points.csv", "--hydrant-distance", "300ft", "--json", "Maps")[
      "far_from_hydrant"]
    #expect(!far.isEmpty)
    #expect(far.count < 200)
    #expect(far.allSatisfy { $0["meters"].double ?? 0 >= 91.4 })
    for doubtful in ["214", "Cedar St", "212 Cedar St"] {
      #expect(try space.bolt("nearest", doubtful, "Maps").status == 1)
    }
  }

  @Test func anAmbiguousFlowGetsAWarningAndNoClass() throws {
    let space = try Workspace(.small)
    try space.write("id;lon;lat;flow\nH1;-123,418;45,309;1.450\n", "hydrants.csv")
    #expect(
      try space.mark("import hydrants.csv --kind hydrant")["warnings"].map(\.plainText).joined().has(
        "has no unit"))
    #expect(try space.mark("list")["marks"]["readings"] == ["[]"])
  }

  @Test func hydrantsComeStraightOutOfAnEsriMap() throws {
    let space = try Workspace()
    var drawn = SampleBook.small.page("A1")
    drawn.fonts = "/M << /Type /Font /Subtype /Type1 /BaseFont /ESRIDefaultMarker >>"
    for x in [100.0, 300] { for glyph in ["!", "("] { drawn.text(glyph, from: Point(x, 100), size: 9, font: "M") } }
    for name in ["A1", "Overlap"] { try space.write(drawn, "Maps/\(name).pdf") }
    let symbols = try space.bolt("symbols", "--json", "--image", "symbols.png", "Maps")["symbols"].filter {
      $0["name"].plainText.has("ESRI")
    }
    #expect(symbols["count"] == ["4"])
    #expect(space.exists("symbols.png"))
    #expect(
      try (0..<2).map { _ in
        try space.mark("import --symbol \(symbols["id"][0]) --kind hydrant").json["added_count"].int
      }
        == [2, 0])
  }
}

import TestSupport
import Testing

@testable import BoltBase
@testable import BoltJobs
@testable import BoltKit
@testable import BoltLayout
@testable import BoltMarks
@testable import BoltPlaces
@testable import BoltSamples
@testable import BoltSearch
@testable import BoltStore
@testable import BoltSystem

extension PageDraft {
  /// A building's plan without georeferencing. Each seed gives another building.
  static func plate(_ seed: Int, edited: Bool = false) -> PageDraft {
    var random = Seeded(seed)
    return page { plan in
      for room in 0..<12 {
        let center = Point(random.number(60...540), random.number(60...340))
        plan.path(Rect(around: center, width: 40, height: 30).corners, "s")
        plan.text(edited && room == 0 ? "Annex" : "Room \(seed)\(room)", centeredAt: center, size: 5)
      }
    }
  }
}

extension Workspace {
  static let flatBook = SampleBook.small.with { $0.isGeoreferenced = false }

  /// A binder without georeferencing, with these plates numbered from 1.
  func writeEdition(_ folder: String, plates: [PageDraft]) throws {
    remove(folder)
    try Self.flatBook.write(to: root / folder)
    for (plate, number) in zip(plates, 1...) { try write(plate, "\(folder)/Plate\(number).pdf") }
  }
}

/// A mark without a place on the ground follows its drawing, or says that it cannot.
struct FollowingTests {
  private func withHazard() throws -> Workspace {
    let space = try Workspace()
    try space.writeEdition("Maps", plates: [.plate(1), .plate(2)])
    try space.mark("add --kind hazard --sheet Plate1 --at 100,100 --text Chlorine")
    return space
  }

  private func sheets(in space: Workspace, _ folder: String = "Maps") throws -> [String?] {
    try space.mark("list", in: folder)["marks"].map { $0["sheet"].string }
  }

  @Test(
    arguments: [
      ([PageDraft.plate(2), .plate(1)], "Plate2"), ([.plate(2), .plate(1, edited: true)], "Plate2"),
      ([.plate(1, edited: true), .plate(2)], "Plate1"), ([.plate(3), .plate(2)], nil),
      ([.plate(2), .plate(1), .plate(1, edited: true)], nil), ([.plate(1), .plate(1)], "Plate1"),
    ] as [([PageDraft], String?)])
  func whenPlatesAreRenamedOrRedrawn(plates: [PageDraft], sheet: String?) throws {
    let space = try withHazard()
    for (plate, number) in zip(plates, 1...) { try space.write(plate, "Maps/Plate\(number).pdf") }
    #expect(try sheets(in: space) == [sheet])
    #expect(try space.mark("list")["marks"][0]["unplaced_from"].string == (sheet == nil ? "Plate1" : nil))
  }

  private static func twin(_ title: String) -> PageDraft {
    var plan = PageDraft.plate(1)
    plan.text(title, centeredAt: Point(300, 20), size: 12)
    return plan
  }

  private static func scan(_ pixels: String) -> PageDraft {
    page { sheet in
      sheet.draw("q 500 0 0 380 0 0 cm BI /W 2 /H 2 /BPC 8 /CS /G /F /AHx ID \(pixels)> EI Q")
      for row in 0..<8 { sheet.text("Key \(row)", from: Point(520, 40 + Double(row) * 30), size: 8) }
    }
  }

  @Test(arguments: [
    ([twin("210 Cedar"), twin("214 Cedar")], [PageDraft.plate(3), twin("214 Cedar")]),
    ([twin("210 Cedar"), twin("214 Cedar")], [twin("214 Cedar")]), ([scan("ff0080ff")], [scan("00ff80ff")]),
  ])
  func aLookalikeIsNotTheSameBuilding(before: [PageDraft], after: [PageDraft]) throws {
    let space = try Workspace()
    try space.writeEdition("Maps", plates: before)
    try space.mark("add --kind hazard --sheet Plate1 --at 100,100")
    try space.writeEdition("Raw", plates: after)
    let run = try space.bolt("link", "--from", "Maps", "--out", "Next", "Raw")
    #expect(run.errors.has("will show as unplaced"))
    #expect(!run.errors.has("Plate1 is now"))
    #expect(try sheets(in: space, "Next") == [nil])
    #expect(try space.bolt("mark", "list", "--csv", "Next").errors.has("was on Plate1"))
  }

  @Test func aPlateLeftBehindUnderItsOldNameKeepsNoHazardToItself() throws {
    let space = try withHazard()
    let house = try space.binder().search("214 Cedar St").hits[0]
    var cell = Workspace.flatBook.page(house.sheet)
    cell.link(house.rect.grown(by: 20), to: "Plate7.pdf")
    try space.write(cell, "Maps/\(house.sheet).pdf")
    try space.write(.plate(1, edited: true), "Maps/Plate7.pdf")
    #expect(try space.mark("list")["marks"]["sheets"] == [#"["Plate7","Plate1"]"#])
    try space.bolt("runsheet", "214 Cedar St", "--out", "run.pdf", "Maps")
    #expect(try space.run("pdftotext", ["run.pdf", "-"]).output.has("On Plate7: Hazard. Chlorine"))
  }

  @Test func anUnplacedMarkIsNamedWhereItWouldHaveShown() throws {
    let space = try withHazard()
    try space.write("scale = 1:1500", "Maps/bolt.ini")
    try space.mark("add --kind hydrant --sheet A1 --at 100,100")
    try space.write(.plate(3), "Maps/Plate1.pdf")
    try space.write(Workspace.flatBook.page("B3"), "Maps/A1.pdf")
    try space.write(.plate(4), "Maps/B3.pdf")
    #expect(try space.bolt("mark", "list", "Maps").output.has("UNPLACED, was on Plate1"))
    #expect(try space.bolt("mark", "list", "--sheet", "Plate1", "Maps").errors.has("unplaced"))
    let house = try #require(try space.binder().load(.index).withGazetteer { $0.labels(KeyMatch("310")) }.first)
    let query = "310 \(house.item.street ?? "")"
    let nearest = try space.bolt("nearest", query, "--json", "Maps")
    #expect(nearest["marks"] == [])
    #expect(nearest.errors.has("was on A1"))
    try space.bolt("runsheet", query, "--out", "run.pdf", "Maps")
    let printed = try space.run("pdftotext", ["run.pdf", "-"]).output
    #expect(printed.has("UNPLACED, was on Plate1: Hazard. Chlorine"))
    #expect(printed.has("1 hydrant from an earlier A1"))
    #expect(try space.binder().faults().filter { $0.hasPrefix("stale") } == ["stale-mark A1", "stale-mark Plate1"])
  }

  @Test func linkFromCarriesLinksAndEarlierMarksToTheRenamedPlate() throws {
    let space = try Workspace()
    try space.writeEdition("Maps", plates: [.plate(1), .plate(2)])
    var cell = Workspace.flatBook.page("A1")
    cell.link(Rect(100, 100, 200, 200), to: "Plate1.pdf")
    try space.write(cell, "Maps/A1.pdf")
    // As release 1.0 stored them: with hashes, but no sketch.
    let binder = try space.binder()
    for sheet in ["Plate1", "Plate2"] {
      let page = try #require(try binder.load(.index).withGazetteer { $0.sheets.page(1, ofSheet: sheet) })
      var place = DrawingFinder([page]).place(on: page, at: Point(100, 100))
      place.signature = MapSignature(words: Array(place.signature.words.prefix(2)))
      try binder.markLog.append([MarkEntry(of: .randomID(), [.kind("hazard"), .ref(sheet), .place(place)], at: 9)])
    }
    try space.writeEdition("Raw", plates: [.plate(3), .plate(1, edited: true)])
    let run = try space.bolt("link", "--from", "Maps", "--out", "Next", "Raw")
    #expect(run.errors.has("Plate1 is now Plate2"))
    #expect(run.errors.has("Plate2: its map is not in this edition"))
    #expect(try sheets(in: space, "Next") == ["Plate2", nil])
    #expect(try space.boxes("Next")["A1 Plate2.pdf"] == Rect(100, 100, 200, 200))
    #expect(try space.binder("Next").marks().marks().map(\.mark.updated.seconds) == [9, 9])
  }

  /// Marks store this, so it has to come out the same in every release.
  @Test func aSketchIsAStoredFormat() throws {
    let sheet = page {
      $0.path(Rect(100, 100, 200, 150).corners, "s")
      $0.text("Mill", centeredAt: Point(151, 125), size: 9)
    }
    let space = try Workspace()
    try space.write(sheet, "Maps/A1.pdf")
    let text = try space.binder().loader.sheet("A1").info.pages[0].sketch.text
    #expect(text == "s1:d14313:2c75f1")
  }
}

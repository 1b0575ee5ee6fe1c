import Testing

@testable import BoltBase
@testable import BoltKit
@testable import BoltPlaces
@testable import BoltSamples
@testable import BoltSearch
@testable import BoltStore
@testable import BoltSystem
@testable import BoltTables

struct UpdateTests {
  private let book = SampleBook().with { $0.hasLinks = false }

  /// With the first edition in `Maps`, and its export still in `Export`.
  private func town() throws -> Workspace {
    let space = try Workspace()
    try book.write(to: space.root / "Export")
    try space.write(book.addressTable, "Export/addresses.csv")
    try space.write("dpi = 20\n", "Export/bolt.ini")
    let run = try space.bolt("update", "Export", "Maps")
    try #require(run.status == 0, "\(run.errors)")
    return space
  }

  private func redraw(_ sheet: String, in space: Workspace, _ text: String = "NEW SCHOOL") throws {
    var page = book.page(sheet)
    page.text(text, centeredAt: Point(330, 330), size: 9)
    try space.write(page, "Export/\(sheet).pdf")
  }

  @Test func theFirstEditionIsReadyForUse() throws {
    let space = try town()
    #expect(try space.binder().faults() == [])
    #expect(try space.binder().search("214 Cedar St").hits.first?.certainty == .confirmed)
    #expect(try space.bolt("render", "--json", "Maps")["sheets"]["status"].distinct == ["cached"])
    #expect(try space.bolt("update", "--json", "Export", "Maps").json["updated"] == .bool(false))
  }

  @Test func runningItAgainFinishesThePictures() throws {
    let space = try town()
    let pictures = try space.contents("Maps/Renders")
    try space.shell(
      "mv Maps/Renders/A1.png Maps/Renders/$(sh -c 'echo .bolt-partial-\(Scratch.owner.parts("-")[0])-$$-0')")
    #expect(try space.bolt("update", "--json", "Export", "Maps").json["updated"] == .bool(false))
    #expect(try space.contents("Maps/Renders") == pictures)
  }

  @Test func theNextTakesItsPlaceUnderAServer() throws {
    let space = try town()
    try space.mark("add --kind hazard --address '214 Cedar St' --text Propane")
    try space.write(page { $0.text("Guide", centeredAt: Point(99, 99), size: 9) }, "Maps/Documents/Guide.pdf")
    let (server, url) = try space.serve()
    defer { server.stop() }
    try redraw("A1", in: space)
    try space.shell(
      "mv Export/Plate2.pdf Export/Mall.pdf; rm Export/bolt.ini; mv Export/addresses.csv Export/addresses-2027.csv")
    let (export, before) = (try space.contents("Export"), try space.contents("Maps"))
    let planned = try space.bolt("update", "--dry-run", "--json", "Export", "Maps")
    #expect(planned.status == 0)
    #expect(planned["changed"]["sheet"] == ["A1"])
    #expect(try space.contents("Maps") == before)

    let run = try space.bolt("update", "--json", "Export", "Maps")
    #expect(run.status == 0)
    #expect(run.json["updated"].isTrue)
    #expect([run["added"], run["removed"]] == [[.string("Mall")], [.string("Plate2")]])
    #expect(
      try space.contents(run.json["archive"].plainText)
        == before.filter { !$0.key.hasPrefix("Marks") && !$0.key.hasPrefix("Renders") })
    #expect(try space.text(run.json["report"].plainText).has("NEW SCHOOL"))
    #expect(try space.run("qpdf", ["--show-npages", run.json["reprint"].plainText]).output == "2\n")
    #expect(try space.contents("Export") == export)
    #expect(try space.contents("Maps/Marks").count == 1)
    #expect(space.exists("Maps/Documents/Guide.pdf"))
    #expect(!space.exists("Maps/Renders/Plate2.png"))
    #expect(try space.binder().settings.addresses?.path.fileName == "addresses-2027.csv")
    try eventually("it is served") { try !space.http(url + "api/search?q=new+school").json["hits"].items.isEmpty }
  }

  @Test(arguments: [
    ("truncate -s 3000 Export/B2.pdf", "cut short"), ("rm Export/[AB][1-4].pdf", "lacks the maps of 8 of the 14"),
    ("rm Export/*.pdf", "holds no PDFs"), ("cp Export/A2.pdf Export/A3.pdf", "1 error"),
    ("rm Export/grid.pdf", "error"),
    (": > Export/addresses.csv", "the file is empty"),
    ("sed -i 50q Export/addresses.csv", "only 49 usable address points"),
    (#"sed -Ei 's/(\.[0-9]{2})[0-9]+/\1/g' Export/addresses.csv"#, "only 0 usable address points"),
    (#"sed -i 's/-123\./-122./' Export/addresses.csv"#, "only 0 usable address points"),
    ("printf '[kind key-box]\\nprivate = no' >> Export/bolt.ini", "key-box public"),
    (
      "sed -i 2d Maps/addresses.csv; bolt publish R Maps; cp Maps/*.csv Export; sed -i 2d Maps/*.csv; bolt publish Maps",
      "addresses.csv is that of an earlier"
    ),
    ("printf '[kind gate]\\nprivat = yes' >> Export/bolt.ini", "Write private = yes"),
  ])
  func aBadExportChangesNothing(mishap: String, reason: String) throws {
    let space = try town()
    try redraw("A1", in: space)
    try space.shell(mishap)
    let before = try space.contents("Maps")
    let run = try space.bolt("update", "--json", "Export", "Maps")
    #expect(run.status == 1, "\(run.errors)")
    #expect(run.errors.has(reason), "\(run.errors)")
    #expect(run.json["archive"].isNull)
    #expect(space.exists(run.json["report"].plainText))
    #expect(try space.contents("Maps") == before)
  }

  @Test func anEarlierExportNeedsForce() throws {
    let space = try town()
    try space.shell("cp -r Export Earlier")
    try redraw("A1", in: space)
    try space.bolt("update", "Export", "Maps")
    #expect(try space.bolt("update", "Earlier", "Maps").errors.has("an earlier edition"))
    #expect(try space.bolt("update", "--force", "Earlier", "Maps").status == 0)
  }

  @Test func onlyWhatTheExportHasChangedOverrulesTheBindersSettings() throws {
    let space = try town()
    try space.shell("sed -i 's/dpi = 20/dpi = 21/' Maps/bolt.ini")
    for (line, dpi) in [("dpi = 20", 21.0), ("dpi = 20\ntitle = New", 21), ("dpi = 22", 22)] {
      try space.write(line, "Export/bolt.ini")
      #expect(try space.bolt("update", "Export", "Maps").status == 0)
      #expect(try space.binder().settings.dpi == dpi)
    }
  }

  @Test(arguments: ["true", "bolt publish Remote Maps"]) func anExportIsNoRemote(before: String) throws {
    let space = try town()
    try space.mark("add --kind key-box --sheet A1 --field code=4711")
    #expect(try space.shell("\(before); bolt sync Export Maps").status == 2)
    #expect(!space.exists("Export/Marks"))
  }

  @Test(arguments: ["A1.pdf", "Documents/Old.pdf"]) func aSheetOfLongAgoDoesNotComeBack(file: String) throws {
    let space = try town()
    try space.shell(
      "mkdir Maps/Documents; cp Export/Plate1.pdf Maps/Documents/Old.pdf; bolt publish --force Remote Maps")
    try space.shell("cp -r Remote Backup; rm -r Maps/Documents; bolt publish --delete Maps")
    for month in ["FEBRUARY", "MARCH"] {
      try redraw("A1", in: space, month)
      try #require(space.bolt("update", "--publish", "Export", "Maps").status == 0)
    }
    let before = try? space.read("Maps" / file)
    let run = try space.shell("mkdir -p Remote/Documents; cp Backup/\(file) Remote/\(file); bolt sync Maps")
    #expect(run.status == 1)
    #expect((try? space.read("Maps" / file)) == before)
  }

  @Test func anotherMachineKnowsAnEarlierExportToo() throws {
    let space = try town()
    try space.shell("cp -r Export Earlier")
    try redraw("A1", in: space)
    try space.shell("bolt update Export Maps && bolt publish Remote Maps && bolt sync Remote Second")
    #expect(try space.bolt("update", "Earlier", "Second").errors.has("an earlier edition"))
  }

  @Test func theFoldersCannotBeMistakenForEachOther() throws {
    let space = try town()
    let before = try space.contents("Export")
    for words in ["Maps Export", "Export Export", "Export Export/Maps", "--archive Maps/Old Export Maps", "Export"] {
      #expect(try space.shell("bolt update " + words).status == 2, "\(words)")
    }
    #expect(try space.contents("Export") == before)
  }

  @Test func anUnpublishedEditionSurvivesASync() throws {
    let space = try town()
    try space.bolt("publish", "share", "Maps")
    try space.shell("rm Export/Plate2.pdf; bolt update Export Maps")
    let updated = try space.contents("Maps", "pdf")
    #expect(try space.bolt("sync", "Maps").status == 0)
    #expect(try space.bolt("status", "Maps").output.has("not published"))
    #expect(try space.contents("Maps", "pdf") == updated)
  }

  @Test func anAdoptedBookNeedsItsOptionsOnlyOnce() throws {
    let space = try Workspace()
    for (path, bytes) in sampleFiles() where path.hasPrefix("Export/") { try space.write(bytes, path) }
    try space.write("dpi = 20\n", "Export/bolt.ini")
    let first = try space.bolt("update", "--overview", "Book_Front.pdf", "--scale", "1101=1:1700", "Export", "Maps")
    #expect(first.status == 0, "\(first.errors)")
    let scales = try space.bolt("list", "--json", "Maps")["sheets"]["meters_per_point"]
    try space.write("dpi = 21\n", "Export/bolt.ini")
    #expect(try space.bolt("update", "--json", "Export", "Maps").json["updated"].isTrue)
    #expect(try space.bolt("list", "--json", "Maps")["sheets"]["meters_per_point"] == scales)
  }

  @Test func pointsOlderThanTheirSheetConfirmNoRenumberedHouse() throws {
    let space = try town()
    let old = String(utf8: PDFDraft(book.page("A1")).bytes)
    try #require(old.has("(214)"))
    try space.write(old.replacing("(214)", with: "(216)"), "Export/A1.pdf")
    space.remove("Export/addresses.csv")
    #expect(try space.bolt("update", "Export", "Maps").status == 0)
    let found = try space.binder().search("214 Cedar St")
    #expect(found.hits.first?.certainty == .possible)
    #expect(found.message?.has("the map prints 216") == true)
    #expect(try space.binder().search("210 Cedar St").hits.first?.certainty == .confirmed)
    try space.shell("touch -d '1 day ago' Maps/*.pdf")
    #expect(try space.binder().search("214 Cedar St").hits.first?.certainty == .possible)
  }

  @Test func aHouseWithoutALabelIsDoubtedAmongRenumberedNeighbors() throws {
    let space = try town()
    var sheet = String(utf8: PDFDraft(book.page("A1")).bytes).replacing("(214)", with: "(   )")
    try space.write(sheet, "Maps/A1.pdf")
    #expect(try space.binder().search("214 Cedar St").hits.first?.certainty == .confirmed)
    for number in 201...230 { sheet = sheet.replacing("(\(number))", with: "(\(number + 50))") }
    try space.write(sheet, "Maps/A1.pdf")
    #expect(try space.binder().search("214 Cedar St").hits.first?.certainty == .possible)
  }
}

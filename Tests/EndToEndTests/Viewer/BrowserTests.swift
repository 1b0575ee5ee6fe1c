import BoltBase
import BoltGraphics
import BoltKit
import BoltSamples
import BoltSearch
import BoltSystem
import TestSupport
import Testing

@Suite(.serialized) struct BrowserTests {
  let middle = Point(600, 450)

  func town() throws -> Workspace {
    let space = try Workspace.withHydrants()
    try space.write("title = Heron Lake\nunits = feet\n", "Maps/bolt.ini")
    try space.mark(
      "add --kind alert --address 'Birch & 3rd' --text 'Birch St bridge closed to trucks' --field priority=1")
    try space.mark("add --kind key-box --address '214 Cedar St' --text 'Left of the porch' --field code=4711")
    return space
  }

  @Test func anUnplacedHazardIsShownButNotPinned() throws {
    let space = try Workspace()
    try space.writeEdition("Maps", plates: [.plate(1)])
    try space.mark("add --kind hazard --sheet Plate1 --at 100,100 --text Chlorine")
    try space.write(.plate(2), "Maps/Plate1.pdf")
    let (server, url) = try space.serve()
    let browser = try Browser(space)
    defer { server.stop() }
    try browser.open(url)
    try browser.waitForText("UNPLACED, was on Plate1", in: "#banners")
    try browser.value("go(sheetRoute('Plate1'))")
    try browser.waitForSheet("Plate1")
    #expect(try browser.texts("#banners b") == ["Chlorine"])
    #expect(try browser.texts(".pin") == [])
    try browser.snap("unplaced-sheet")
    try browser.type("214 Cedar St\u{E007}", into: "input[type=search]")
    try browser.waitForText("ChlorineUNPLACED, was on Plate1", in: "#call-hazards")
    try browser.snap("unplaced-card")
    #expect(try browser.errors() == [])
  }

  @Test func gettingAround() throws {
    let space = try town()
    space.remove("Maps/B4.pdf")
    let (server, url) = try space.serve()
    let browser = try Browser(space)
    defer { server.stop() }
    try browser.open(url)
    #expect(try browser.texts(".link").sorted() == SampleBook().cells.map(\.name).filter { $0 != "B4" }.sorted())
    try browser.waitForText("bridge closed", in: "#banners")
    try browser.snap("home")
    try browser.tap(".link[aria-label=A2]")
    try browser.waitForSheet("A2")
    #expect(try browser.texts("#compass button") == "AA2 AA3 A3 B3 B2 B1 A1 AA1".words)
    let sides = try browser.value(
      "Array.from(document.querySelectorAll('nav > a, nav > button, #compass button'), e => Math.min(e.offsetWidth, e.offsetHeight))"
    )
    #expect(try #require(sides.items.compactMap(\.int).min()) >= 56)
    try browser.snap("sheet")
    for (pull, sheet) in [(Point(-200, 0), "A3"), (Point(0, -200), "B3"), (Point(200, 0), "B2"), (Point(0, 200), "A2")]
    {
      try browser.touch((middle, middle + pull))
      try browser.waitForSheet(sheet)
    }
    try browser.tap("#compass .sw")
    try browser.waitForSheet("B1")
    try browser.type("\u{E013}", into: "body")
    try browser.waitForSheet("A1")
    try browser.tap(".link.plate")
    try browser.waitForSheet("Plate1")
    try browser.tap("#back")
    try browser.waitForSheet("A1")

    try browser.touch((middle - Point(40, 0), middle - Point(160, 0)), (middle + Point(40, 0), middle + Point(160, 0)))
    try browser.wait("!document.body.classList.contains('whole')")
    let before = try browser.value("mapView.map.getCenter().lng").double ?? 0
    try browser.touch((middle, middle - Point(150, 0)))
    try browser.wait("mapView.map.getCenter().lng > \(before + 9) && location.hash === '#/sheet/A1'")

    try browser.tap("nav a", "Maps")
    try browser.snap("maps")
    try browser.type("pla", into: "[name=filter]")
    #expect(try browser.texts(".sheets a") == ["Plate1", "Plate2"])
    try browser.move(to: Town.place(of: Point(600, 700)), heading: 90)
    try browser.tap("#locate")
    try browser.wait("byId('title').textContent === 'B2' && document.querySelector('.me')")
    try browser.snap("position")
    try browser.tap("#home")
    try browser.waitForSheet("grid")

    try space.write(SampleBook().page("B4"), "Maps/B4.pdf")
    try browser.wait("document.querySelector('.link[aria-label=B4]')")
    #expect(try browser.errors() == [])
    #expect(
      try browser.value(
        "performance.getEntriesByType('resource').every(entry => entry.name.startsWith(location.origin))")
        == .bool(true))
  }

  @Test func findingAHouse() throws {
    let space = try town()
    let (server, url) = try space.serve()
    let browser = try Browser(space)
    defer { server.stop() }
    try browser.open(url + "#/sheet/A1")
    try browser.type("21", into: "#query")
    try browser.wait(
      "document.querySelectorAll('.match').length === \(space.binder().search("21", sheet: "A1", prefix: true).hits.count)"
    )
    try browser.snap("digits")
    try browser.type("4 ce", into: "#query")
    try browser.waitForText("214 CEDAR ST")
    try browser.snap("typing")
    try browser.type("dar st", into: "#query")
    try browser.wait("document.querySelector('#call .likely') && document.querySelector('.target')")
    #expect(try browser.texts("#call a[href*='destination=45.30']") == ["Directions"])

    try browser.open(url + "#/find/FIRE%20%E2%80%9C214%20C%C3%89DAR%20ST%E2%80%9D%20X:%202ND%2F3RD")
    try browser.waitForText("Read as 214 CEDAR ST; near 2ND AVE; near 3RD AVE.", in: "#call")
    try browser.snap("message")
    try browser.open(url + "#/find/212%20Cedar%20St")
    try browser.waitForText("212 is not on CEDAR ST")
    // The last call's route would pass for the way to this one.
    #expect(
      try browser.value("[byId('query').value, byId('call').hidden]") == .array([.string("212 Cedar St"), .bool(true)]))
    try browser.snap("absent")
    try browser.tap("nav a", "Settings")
    try browser.tap("#panel label", "Night mode")
    try browser.snap("settings")
    try browser.resize(820, 1180)
    try browser.open(url + "#/find/523+Elm+St")
    try browser.waitForSheet("B3")
    try browser.wait(
      "document.documentElement.classList.contains('night') && document.querySelector('.target').getBoundingClientRect().bottom < byId('call').getBoundingClientRect().top"
    )
    try browser.snap("night-portrait")
    #expect(try browser.errors() == [])
  }

  @Test func marksOnlineAndOff() throws {
    let space = try town()
    let words = "<img src=x onerror=alert(1)> dog"
    try space.write(PNG.encode(Bitmap(width: 40, height: 30)), "photo.png")
    try space.bolt("publish", "cloud", "Maps")
    var (server, url) = try space.serve()
    let browser = try Browser(space)
    defer { server.stop() }
    try browser.open(url + "#/sheet/A1")
    try browser.touch((middle, middle), holding: 1)
    try browser.tap("[name=hazard]")
    try browser.type(words, into: "[name=text]")
    try browser.type(space.root / "photo.png", into: "[name=photo]")
    try browser.snap("editor")
    try browser.tap("#panel button", "Save")
    try browser.wait("document.querySelector('#panel.mark img')?.naturalWidth === 40")
    #expect(try browser.texts("#panel .text") == [words])
    #expect(try space.mark("list --kind hazard")["marks"]["text"] == [words])
    try browser.type("Seen again\n", into: "[name=comment]")
    try browser.waitForText("Seen again")
    try browser.tap("#panel button", "Edit")
    try browser.type("closed", into: "[name=status]")
    try browser.tap("#panel button", "Save")
    try eventually("the edit arrives") {
      try space.mark("list --kind hazard")["marks"].map { [$0["status"].plainText, $0["comment_count"].plainText] } == [
        ["closed", "1"]
      ]
    }
    try browser.tap("#panel .close")
    try browser.value("mapView.arrange(() => mapView.showWhole())")
    try browser.tap(".pin[title='Hydrant H-3-2']")
    try browser.waitForText("class")
    try browser.snap("mark")
    try browser.tap("nav a", "Marks")
    try browser.tap("#panel label", "Hydrant")
    #expect(try browser.texts(".pin .badge").sorted() == ["!", "K"])
    try browser.snap("legend")
    try browser.tap("nav a", "Settings")
    try browser.tap("#panel button", "Sync now")
    try eventually("the marks go up") { try space.contents("cloud/Marks") == space.contents("Maps/Marks") }

    try browser.waitForText("Ready offline", in: "#status")
    #expect(try browser.devTools("Page.getAppManifest", JSON([:]))["data"].plainText.has("standalone"))
    server.stop()
    try browser.devTools("Network.clearBrowserCache", JSON([:]))
    try browser.reopen(url + "#/find/523 Elm St")
    try browser.waitForSheet("B3")
    try browser.touch((middle + Point(99, 0), middle + Point(99, 0)), holding: 1)
    try browser.type("Written offline", into: "[name=text]")
    try browser.tap("#panel button", "Save")
    try browser.waitForText("1 waiting", in: "#status")
    try browser.snap("offline")
    try browser.call("/refresh", JSON([:]))
    try browser.waitForText("Written offline")
    (server, url) = try space.serve("--port", String(url.parts(":")[2].dropLast()))
    try browser.wait("outbox.waiting.length === 0")
    #expect(try space.mark("list --kind note")["marks"]["text"] == ["Written offline"])
    #expect(try browser.errors() == [])
  }

  @Test func aLargeSheetIsShownInTiles() throws {
    let space = try Workspace(SampleBook.small.with { ($0.paper, $0.columns) = (Rect(0, 0, 1700, 1300), 1) })
    let (server, url) = try space.serve()
    let browser = try Browser(space)
    defer { server.stop() }
    try browser.open(url + "#/find/214 Cedar St")
    let tiles = try browser.value("Array.from(document.querySelectorAll('.sheet[data-sheet=A1] img'), e => e.src)")
      .items
    #expect(tiles.count > 1)
    #expect(try tiles.count < browser.value("library.page('A1').tiles.all.length").int ?? 0)
    #expect(tiles.allSatisfy { $0.plainText.has("A1.tiles/") })
    try browser.snap("tiles")
    #expect(try browser.errors() == [])
  }

  @Test(arguments: [false, true]) func anExportInAPlainFolderGivesTheSameHits(hasPoints: Bool) throws {
    let book = SampleBook()
    let space = try Workspace(book)
    try space.write(SearchTests.oddStreets, "Maps/Odd.pdf")
    try space.write(book.addressTable, "Maps/points.csv")
    try space.write("dpi = 30\n" + (hasPoints ? "[addresses]\nfile = points.csv" : ""), "Maps/bolt.ini")
    try space.bolt("export", "Out", "Maps")
    let browser = try Browser(space)
    let houses = book.houses
    try browser.open("file://" + space.root.replacing("#", with: "%23") + "/Out/index.html#/find/214 Cedar St")
    try browser.waitForText(hasPoints ? "confirmed" : "likely", in: "#call")
    var random = Seeded(13)
    let fixed = [
      "214", "21", "Cedar", "cedar st", "Cedar & 2nd", "Elm and Fir", "45.307, -123.417", "214 Cedr St",
      "214 cedar stre", "115 Cedar St", "", "constructor", "1 __proto__",
    ]
    let noise = (0..<150).map { _ in
      random.text(
        from: ["214 ", "13", " b ", "cedar ", "st ", "n ", "2nd ", "ave", ", ", "& ", "# ", "1/2 ", "-", "main "],
        most: 5)
    }
    let queries =
      fixed + SearchTests.typed.keys + SearchTests.doubtful + noise
      + (0..<200).map { _ in "\(random.pick(houses).number) \(random.pick(houses).street)" }
    func outline(_ answer: JSON) -> [String] {
      (answer["hits"].items + answer["nearby"].items).map { hit in
        "\(["sheet", "text", "street", "certainty", "plate", "kind"].map { hit[$0].plainText }) \((hit["rect"].items[0].double ?? 0).rounded(places: 2).rounded(.down))"
      }
        + [answer["message"].plainText, answer["suggestions"].text]
    }
    for prefix in [false, true] {
      let find = try space.binder().finder(SearchOptions(isPrefix: prefix))
      let theirs = try browser.value(
        "Promise.all(arguments[0].map(text => library.search(text, {prefix: \(prefix)})))", queries.json
      ).items
      #expect(theirs.count == queries.count)
      for (query, answer) in zip(queries, theirs) {
        #expect(
          try outline(answer) == outline(JSON(parsing: JSON.answer(SearchOutput(find(query))))),
          "\(query), prefix \(prefix)")
      }
    }
    #expect(try browser.errors() == [])
  }
}

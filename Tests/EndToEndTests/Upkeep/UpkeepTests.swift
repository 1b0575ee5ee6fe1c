import BoltBase
import BoltJobs
import BoltKit
import BoltLayout
import BoltMarks
import BoltSamples
import BoltStore
import BoltSystem
import Testing

extension Workspace {
  func expectOthersAccept(_ paths: [String]) throws {
    for path in paths {
      #expect(try run("qpdf", ["--check", path]).status == 0, "\(path)")
      #expect(try run("mutool", ["draw", "-q", "-r", "9", "-o", "check.png", path]).status == 0, "\(path)")
    }
  }

  /// By "sheet target".
  func boxes(_ folder: String) throws -> [String: Rect] {
    let series = try binder(folder).load(.sheets).series
    return Dictionary(
      series.links.map { ("\(series.sheets[$0.sheet].name) \($0.link.written ?? "")", $0.link.rect ?? Rect()) }
    ) { first, _ in first }
  }
}

struct LinkingTests {
  private func expectSameBoxes(_ made: [String: Rect], _ right: [String: Rect]) {
    #expect(!made.isEmpty)
    #expect(made.keys.sorted() == right.keys.sorted())
    #expect(made.allSatisfy { $1.likeness(to: right[$0] ?? Rect()) > 0.97 })
  }

  @Test func fromGeoreferencingOnceAndOnlyOnce() throws {
    let space = try Workspace(SampleBook())
    try SampleBook().with { $0.hasLinks = false }.write(to: space.root / "Raw")
    let raw = try space.contents("Raw")
    #expect(try space.bolt("link", "--out", "New", "Raw").status == 0)
    expectSameBoxes(try space.boxes("New"), try space.boxes("Maps"))
    #expect(try space.bolt("diff", "--json", "Raw", "New").json["changed"] == .array([]))
    #expect(try space.contents("Raw") == raw)
    try space.shell("bolt link --neighbors --gotor --out Edges New; bolt link --neighbors --gotor --out Again Edges")
    #expect(try space.contents("Again") == space.contents("Edges"))
    #expect(try space.binder("Edges").faults() == [])
    #expect(try space.boxes("Edges")["A2 AA1.pdf"] != nil)
    try space.expectOthersAccept(["New/grid.pdf", "Edges/A1.pdf"])
    for out in ["New", "Raw/Inside"] { #expect(try space.bolt("link", "--out", out, "Raw").status == 2) }
  }

  @Test func withoutGeoreferencing() throws {
    let book = SampleBook.small.with { $0.isGeoreferenced = false }
    let space = try Workspace(book)
    let right = try space.boxes("Maps")
    try book.with { $0.hasLinks = false }.write(to: space.root / "Raw")
    #expect(try space.bolt("link", "--out", "None", "Raw").status == 2)
    #expect(!space.exists("None"))
    let shapes = book.cells.map { cell in
      let ring = Rect(around: Point(Double(cell.place.column), -Double(cell.place.row)), width: 1, height: 1).corners
        .map { [$0.x / 100, $0.y / 100] }
      return JSON([
        "type": "Feature", "properties": JSON(["id": 1, "Tile": cell.name]),
        "geometry": JSON(["type": "Polygon", "coordinates": [ring]]),
      ])
    }
    try space.write(JSON(["type": "FeatureCollection", "features": shapes]).bytes, "index.geojson")
    let all = Rect(enclosing: right.values.flatMap(\.corners))
    let rect = "--rect \(all.x0),\(all.y0),\(all.x1),\(all.y1)"
    try space.mark("add --sheet A1 --text kept")
    defer { #expect((try? space.binder("2").marks().marks().map(\.mark.text)) == ["kept"]) }
    for (out, way) in ["\(rect) --rows A-B --columns 1-3", "\(rect) --index index.geojson", "--from Maps"].enumerated()
    {
      try space.shell("bolt link \(way) --out \(out) Raw")
      expectSameBoxes(try space.boxes(String(out)), right)
    }
  }

  @Test func carriedLinksCoverTheSameArtwork() throws {
    let space = try Workspace()
    func sheet(shift: Double = 0, entries: String = "", isLinked: Bool = false) -> PageDraft {
      page {
        $0.entries = entries
        $0.text("Mill", centeredAt: Point(150 + shift, 100), size: 9)
        if isLinked {
          $0.link(Rect(130, 90, 170, 110), to: "Mill.pdf")
          $0.link(Rect(0, 0, 20, 20), action: "/S /URI /URI (https://example.org)")
          $0.link(Rect(30, 0, 50, 20), to: "Gone.pdf")
        }
      }
    }
    for (folder, drawn) in [
      ("Old", sheet(isLinked: true)), ("Turned", sheet(entries: "/Rotate 90")), ("Moved", sheet(shift: 50)),
    ] {
      try space.write(drawn, "\(folder)/grid.pdf")
      try space.write(PageDraft(), "\(folder)/Mill.pdf")
    }
    #expect(try space.bolt("link", "--from", "Old", "--out", "1", "Turned").errors.has("Gone.pdf was left out"))
    #expect(
      try space.binder("1").load(.sheets).series.links.map { $0.link.caption ?? $0.link.written } == [
        "Mill", "https://example.org",
      ])
    #expect(try space.bolt("link", "--from", "Old", "--out", "2", "Moved").errors.has("has moved about 50 points"))
  }

  @Test func repairMendsWhatIsCertain() throws {
    let space = try Workspace(.small)
    try space.write(
      SampleBook.small.overview(redirecting: ["A1": "/C/Maps/A1.pdf", "A2": "a2.pdf", "B1": "B2.pdf"]), "Maps/grid.pdf")
    #expect(try space.bolt("link", "--repair", "--out", "New", "Maps").output.has("3 links repaired"))
    #expect(try space.binder("New").faults() == [])
  }
}

struct ImportTests {
  @Test func aPrefixIsDroppedAndLinksFollow() throws {
    let space = try Workspace()
    let book = SampleBook.small
    for cell in book.cells { try space.write(book.page(cell.name), "Export/Fire Book_\(cell.name).PDF") }
    try space.write(
      book.overview(
        redirecting: Dictionary(uniqueKeysWithValues: book.cells.map { ($0.name, "Fire Book_\($0.name).PDF") })),
      "Export/Fire Book_grid.PDF")
    #expect(try space.bolt("import", "Export", "--dry-run", "--out", "Maps").output.has("→ A1.pdf"))
    #expect(!space.exists("Maps"))
    #expect(try space.bolt("import", "Export", "--out", "Maps").status == 0)
    #expect(try space.binder().faults() == [])
    #expect(try space.binder().sheetNames == book.sheetNames.naturallySorted)
  }

  @Test func splittingKeepsPlacesLayersAndLinksButNotUnusedImages() throws {
    let space = try Workspace()
    let book = SampleBook.small.with { $0.hasLinks = false }
    var series = PDFDraft(book.page("grid"), book.page("A1"), book.page("A2"))
    let layer = series.add("<< /Type /OCG /Name (Off) >>")
    let unused = series.add("/Subtype /Image /Width 1 /Height 1 /Name /Unused", stream: [0])
    series.catalog = "/OCProperties << /OCGs [\(layer)] /D << /OFF [\(layer)] >> >>"
    series.pages[1].resources = "/Properties << /L \(layer) >> /XObject << /U \(unused) >>"
    series.pages[1].draw("/OC /L BDC BT /F 9 Tf 99 99 Td (hidden) Tj ET EMC")
    series.pages[0].link(Rect(60, 160, 250, 280), action: "/S /GoTo /D [\(series.reference(toPage: 2)) /Fit]")
    try space.write(series.bytes, "atlas.pdf")
    #expect(try space.bolt("validate", "atlas.pdf").output.has("bolt import"))
    #expect(try space.bolt("import", "atlas.pdf", "--out", "Maps").status == 0)
    #expect(try space.binder().sheetNames == ["A1", "A2", "grid"])
    #expect(try Array(space.boxes("Maps").keys) == ["grid A1.pdf"])
    #expect(try space.binder().load(.sheets).series.sheets[0].firstPage?.georeference != nil)
    #expect(try !space.bolt("labels", "Maps").output.has("hidden"))
    #expect(try !space.text("Maps/A1.pdf").has("Unused"))
    try space.expectOthersAccept(["Maps/A1.pdf", "Maps/grid.pdf"])
  }

  @Test func pagesAreNamedOrReportedNeverGuessed() throws {
    let space = try Workspace()
    func names(_ catalog: String, _ words: String...) throws -> Workspace.Run {
      var series = PDFDraft(PageDraft("0 0 m 99 99 l S"), PageDraft("0 99 m 99 0 l S"))
      _ = series.add("<< /Title (Map C4) /Dest [0 /Fit] /Next 5 0 R >>")
      _ = series.add("<< /Title (Map C5) /Dest [1 /Fit] >>")
      series.catalog = catalog
      try space.write(series.bytes, "atlas.pdf")
      return try space.run(Workspace.program, ["import", "atlas.pdf", "--dry-run", "--json"] + words)
    }
    #expect(try names("/Outlines << /First 4 0 R >>")["sheets"]["name"] == ["C4", "C5"])
    #expect(try names("/PageLabels << /Nums [0 << /P (K) /S /D /St 7 >>] >>")["sheets"]["name"] == ["K7", "K8"])
    #expect(try names("")["sheets"]["name"] == ["Unnamed page 1", "Unnamed page 2"])
    #expect(try names("").status == 1)
    try space.write("\u{FEFF}Name\r\n\r\n\"X1\";\r\nX2.pdf\r\n", "names")
    #expect(try names("", "--names", "names")["sheets"]["name"] == ["X1", "X2"])
    try space.write("X1", "names")
    #expect(try names("", "--names", "names").status == 2)
  }
}

struct DiffTests {
  @Test func changesInAFireDepartmentsTerms() throws {
    let space = try Workspace(.small)
    let next = SampleBook.small.with { $0.year = 2027 }
    try next.write(to: space.root / "New")
    var (renumbered, redrawn) = (next.page("A1"), next.page("A2"))
    renumbered.content = Array(
      String(utf8: renumbered.content).replacing("(110)", with: "(112)", maxReplacements: 1).utf8)
    redrawn.path(Rect(300, 300, 320, 320).corners, "f")
    try space.write(renumbered, "New/A1.pdf")
    try space.write(redrawn, "New/A2.pdf")
    try space.write(next.overview(redirecting: ["B3": "C1.pdf"]), "New/grid.pdf")
    try space.move("New/B3.pdf", "New/C1.pdf")
    try space.write("", "New/B2.pdf")
    try space.run("qpdf", ["Maps/B1.pdf", "New/B1.pdf"])
    let diff = try space.bolt("diff", "--json", "--report", "changes.html", "--reprint", "reprint.pdf", "Maps", "New")
    #expect(
      ["added", "removed", "margin_only", "unread", "reprint"].map { diff[$0].map(\.plainText) } == [
        ["C1"], ["B3"], ["A3", "grid"], ["B2"], ["A1", "A2", "C1"],
      ])
    #expect(diff["changed"]["gained"] == ["[\"112\"]", "[]"])
    #expect(diff["changed"]["lost"] == ["[\"110\"]", "[]"])
    #expect(diff["links"]["added"] == ["[\"C1.pdf\"]"])
    #expect(diff.status == 1)
    #expect(try space.text("changes.html").split(separator: "<img").count == 5)
    #expect(try space.binder("reprint.pdf").load(.sheets).series.sheets[0].info.pages.count == 3)
    #expect(try space.bolt("diff", "Maps", "Maps").status == 0)
  }

  @Test func aBookWorksInAnyViewer() throws {
    let space = try Workspace(SampleBook())
    #expect(try space.bolt("book", "--out", "Maps/A1.pdf", "Maps").status == 2)
    #expect(try space.bolt("book", "--out", "book.pdf", "Maps").status == 0)
    let book = try space.binder("book.pdf").load(.sheets).series
    let pages = book.sheets[0].info.pages
    #expect(pages.map(\.bookmark) == ["Overview"] + SampleBook().sheetNames.dropFirst() + ["Street index"])
    #expect(book.links.allSatisfy { $0.link.action == .goto })
    #expect(pages[0].links.map(\.targetPage) == Array(2...12))
    #expect(pages[14].links.count > 20)
    try space.expectOthersAccept(["book.pdf"])
  }
}

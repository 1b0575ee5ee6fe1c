import BoltBase
import BoltSamples
import BoltSystem
import TestSupport
import Testing

extension Workspace {
  /// As a producer that draws no text would export it.
  fileprivate func write(outlined page: PageDraft, _ path: String) throws {
    try write(page, "text.pdf")
    try Files.makeFolder((root / path).folder)
    try run("gs", ["-q", "-sDEVICE=pdfwrite", "-dNoOutputFonts", "-dAutoRotatePages=/None", "-o", path, "text.pdf"])
  }

  /// Scans the pages as A1, A2 and so on, and imports them.
  fileprivate func write(scans pages: [PageDraft], to binder: String = "Maps") throws {
    remove("Scans")
    try Files.makeFolder(root / "Scans")
    for (number, page) in zip(1..., pages) {
      try write(page, "text.pdf")
      try run("pdftoppm", ["-r", "300", "-jpeg", "-singlefile", "text.pdf", "Scans/A\(number)"])
    }
    try bolt("import", "Scans", "--out", binder)
  }
}

struct OutlineTests {
  @Test func anOutlinedBookHasTheLabelsAndAnswersOfItsText() throws {
    let space = try Workspace(.small)
    for name in ["A1", "A2"] { try space.write(outlined: SampleBook.small.page(name), "Outlined/\(name).pdf") }
    let read = try space.bolt("labels", "Outlined", "--json")["labels"].filter { $0["zone"].plainText == "map" }
    let text = try space.bolt("labels", "Maps", "--sheet", "A1", "--sheet", "A2", "--json")["labels"].filter {
      $0["zone"].plainText == "map"
    }
    #expect(read["text"].filter(\.isDigits).sorted() == text["text"].filter(\.isDigits).sorted())
    #expect(Set(read["source"]) == ["outlines"])
    #expect(Set(text["source"]) == ["text"])
    #expect(Set(text["confidence"]) == ["1"])
    let answer = try space.bolt("search", "110 Alder St", "Outlined", "--json")
    #expect(answer["hits"]["certainty"].first == "likely")
    #expect(answer["unread"].isEmpty)
    #expect(try !space.binder("Outlined").faults().contains { $0.hasPrefix("no-text") })
  }

  @Test(arguments: 1...3) func numbersAreReadAtAnyTurnAndBuildingsAreNot(seed: Int) throws {
    var random = Seeded(seed)
    let numbers = (0..<40).map { _ in String(random.number(10...9999).whole) }
    let sheet = page { sheet in
      for (index, number) in numbers.enumerated() {
        let center = Point(50 + Double(index % 8) * 70, 50 + Double(index / 8) * 70)
        sheet.text(number, centeredAt: center, size: 7, degrees: random.number(-180...180))
      }
      for index in 0..<20 {
        let (side, wing) = (random.number(4...8), random.number(1...3))
        let corners = [
          Point(), Point(wing, 0), Point(wing, side - wing), Point(side, side - wing), Point(side, side),
          Point(0, side),
        ]
        sheet.path(corners.map { $0 + Point(60 + Double(index) * 9, 375) }, "f")
      }
    }
    let space = try Workspace()
    try space.write(outlined: sheet, "A1.pdf")
    #expect(try space.bolt("labels", "A1.pdf", "--json")["labels"]["text"].sorted() == numbers.sorted())
  }

  @Test(arguments: ["Times-Roman", "NewCenturySchlbk-Roman", "Palatino-Bold", "Bookman-Light"])
  func serifFacesAreRead(face: String) throws {
    let texts = ["Via Ricasoli", "Via Carlo Alberto", "Piazza Vittorio", "11/a", "105", "238", "4697", "1"]
    var sheet = PageDraft()
    sheet.fonts = "/S << /Type /Font /Subtype /Type1 /BaseFont /\(face) >>"
    for (index, text) in texts.enumerated() {
      sheet.text(text, from: Point(40 + 65 * Double(index), 200), size: 8, degrees: 20 * Double(index) - 70, font: "S")
    }
    let space = try Workspace()
    try space.write(outlined: sheet, "A1.pdf")
    #expect(try space.bolt("labels", "A1.pdf", "--json")["labels"]["text"].sorted() == texts.sorted())
  }

  @Test(arguments: [0.0, 30, -75]) func numbersDrawnAsStrokesAreReadOrTheirSheetIsUnread(degrees: Double) throws {
    let segments = ["abcdef", "bc", "abged", "abgcd", "fgbc", "afgcd", "afgedc", "abc", "abcdefg", "abfgcd"]
    let ends: [Character: [Point]] = [
      "a": [Point(0, 6), Point(3, 6)], "b": [Point(3, 6), Point(3, 3)], "c": [Point(3, 3), Point(3, 0)],
      "d": [Point(3, 0), Point(0, 0)], "e": [Point(0, 0), Point(0, 3)], "f": [Point(0, 3), Point(0, 6)],
      "g": [Point(0, 3), Point(3, 3)],
    ]
    let numbers = (500..<560).map(String.init)
    let along = Point(degrees: degrees)
    var sheet = PageDraft("0.4 w")
    sheet.text("ELM ST", centeredAt: Point(300, 20), size: 8)
    for (index, number) in numbers.enumerated() {
      let corner = Point(40 + Double(index % 12) * 45, 70 + Double(index / 12) * 60)
      for (place, digit) in number.compactMap(\.wholeNumberValue).enumerated() {
        for line in segments[digit].compactMap({ ends[$0] }) {
          sheet.path(line.map { corner + along * ($0.x + 4.5 * Double(place)) + along.normal * $0.y }, "S")
        }
      }
    }
    let space = try Workspace()
    try space.write(sheet, "Maps/A1.pdf")
    let read = Set(try space.bolt("labels", "Maps", "--json")["labels"]["text"].filter(\.isDigits))
    #expect(read.isSubset(of: numbers))
    #expect(try read == Set(numbers) || space.bolt("search", "987", "Maps", "--json")["unread"].count == 1)
  }

  @Test func aNumberIsWholeOrLeftOut() throws {
    var sheet = PageDraft("q 20 20 560 360 re W n")
    sheet.text("Rue Émile Zola", centeredAt: Point(300, 60), size: 7)
    for (index, number) in ["2358", "4697", "8023"].enumerated() {
      sheet.text(number, from: Point(100, 100 + 30 * Double(index)), size: 7)
    }
    // In a ring, at right angles to the one before, and with its last digits beyond the frame.
    sheet.draw(
      "307 200 m 307 209.3 293 209.3 293 200 c 293 190.7 307 190.7 307 200 c 306 200 m 306 192 294 192 294 200 c 294 208 306 208 306 200 c f*"
    )
    sheet.text("18", centeredAt: Point(300, 200), size: 7)
    sheet.text("8255", from: Point(400, 300), size: 7)
    sheet.text("2126", from: Point(420, 296), size: 7, degrees: -90)
    sheet.text("53279", from: Point(573, 250), size: 7)
    sheet.draw("Q")
    let space = try Workspace()
    try space.write(outlined: sheet, "A1.pdf")
    let read = Set(try space.bolt("labels", "A1.pdf", "--json")["labels"]["text"])
    #expect(read.subtracting(["53279"]) == ["Rue Émile Zola", "2358", "4697", "8023", "18", "8255", "2126"])
  }
}

struct PixelTests {
  private static func sheet(_ last: String = "218") -> PageDraft {
    .streets(["CEDAR ST": ["210", "212", "214", "216", last], "MAPLE AVE": ["210", "212", "214", "216"]])
  }

  @Test func aScanIsSearchedAndStaysAmongTheUnread() throws {
    let space = try Workspace()
    try space.write(scans: [Self.sheet()])
    let found = try space.bolt("search", "218 Cedar St", "Maps", "--json")
    #expect(found["hits"]["street"] == ["CEDAR ST"])
    let failed = try space.bolt("search", "987", "Maps")
    #expect(failed.status == 1)
    #expect(failed.errors.has("A1 (its labels are pixels, of which some will have been missed)"))
    let labels = try space.bolt("labels", "Maps", "--json", "--image", "read.png")["labels"]
    #expect(labels.count == 11)
    #expect(Set(labels["source"]) == ["pixels"])
    #expect(space.exists("read.png"))
    #expect(labels["confidence"].allSatisfy { (0.5..<1).contains(Double($0) ?? 0) })
    #expect(try space.binder().faults().contains("no-text A1"))
  }

  @Test func whatKeepsAPictureFromBeingReadIsNamedAndTheRestGoesOn() throws {
    let space = try Workspace()
    try space.write(scans: [Self.sheet()])
    try space.write(PageDraft.streets(["ASH ST": ["1", "3", "5"]]), "Maps/B1.pdf")
    func expect(_ advice: String) throws {
      #expect(try space.bolt("index", "Maps").errors.has(advice))
      #expect(try space.bolt("search", "218 Cedar St", "Maps").errors.has(advice))
      #expect(try space.bolt("search", "3 Ash St", "Maps").status == 0)
    }
    try space.write("[limits]\npicture_megapixels = 1\n", "Maps/bolt.ini")
    try expect("past the limit of 1. If that is intended, raise picture_megapixels")
    try space.write("[binder]\nlanguage = eng+zzz\n", "Maps/bolt.ini")
    try expect("Install Debian's tesseract-ocr-zzz")
    try space.write("[binder]\nlanguage = ../eng\n", "Maps/bolt.ini")
    #expect(try space.bolt("index", "Maps").errors.has("such as eng or fra+eng"))
  }

  @Test func aLookupDoesNotWaitForManyPicturesAndUsesThoseReadSince() throws {
    var large = PageDraft(width: 1500, height: 1500)
    large.content = Self.sheet().content
    let space = try Workspace()
    try space.write(scans: [Self.sheet("220"), large])
    let early = try space.bolt("search", "220 Cedar St", "Maps")
    #expect(early.status == 1)
    #expect(early.errors.has("Run `bolt index`"))
    try space.bolt("labels", "--sheet", "A1", "Maps")
    #expect(try space.bolt("search", "220 Cedar St", "Maps").status == 0)
  }

  @Test func twoScansDifferOnlyWhereTheyLookDifferent() throws {
    let space = try Workspace()
    try space.write(scans: [Self.sheet()], to: "Old")
    try space.write(scans: [Self.sheet("220")], to: "New")
    let changed = try #require(space.bolt("diff", "Old", "New", "--json")["changed"].first)
    #expect(changed["gained"].items.map(\.plainText) == ["220"])
    #expect(changed["lost"].items.map(\.plainText) == ["218"])
  }
}

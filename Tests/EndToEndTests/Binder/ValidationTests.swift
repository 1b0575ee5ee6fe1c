import BoltBase
import BoltSamples
import Testing

struct ValidationTests {
  struct Fault: CustomTestStringConvertible, Sendable {
    let testDescription: String, expected: [String], plant: @Sendable (Workspace, SampleBook) throws -> Void

    init(_ name: String, _ expected: String..., plant: @escaping @Sendable (Workspace, SampleBook) throws -> Void) {
      (testDescription, self.expected, self.plant) = (name, expected, plant)
    }

    static func link(_ targets: [String: String], _ expected: String) -> Fault {
      Fault("\(targets)", expected) { try $0.write($1.overview(redirecting: targets), "Maps/grid.pdf") }
    }

    static func change(
      _ sheet: String, _ name: String, _ expected: String, _ change: @escaping @Sendable (inout PageDraft) -> Void
    ) -> Fault {
      Fault(name, expected) { space, book in
        var page = book.page(sheet)
        change(&page)
        try space.write(page, "Maps/\(sheet).pdf")
      }
    }
  }

  /// What has to be found in real files. BoltRulesTests has the rules' finer points.
  static let faults: [Fault] = [
    Fault("nothing") { _, _ in },
    Fault("no overview", "missing-overview -") { space, _ in space.remove("Maps/grid.pdf") },
    Fault("a cell with a plate is deleted", "broken-link grid") { space, _ in space.remove("Maps/A1.pdf") },
    Fault("a cell with a plate is empty", "unreadable A1") { space, _ in try space.write("", "Maps/A1.pdf") },
    .link(["B2": "B3.pdf"], "wrong-target grid"), .link(["A1": "C:\\\\Maps\\\\A1.pdf"], "absolute-path grid"),
    .change("grid", "a raw export", "unreachable-sheet grid") { $0.annotations = [] },
    .change("A1", "a link off the page", "bad-rect A1") { $0.link(Rect(900, 900, 950, 950), to: "A2.pdf") },
    .change("A2", "a font left out", "font-not-embedded A2") {
      $0.fonts = "/G << /Type /Font /Subtype /Type1 /BaseFont /Gotham >>"
      $0.text("x", from: Point(9, 9), size: 9, font: "G")
    },
    .change("A2", "a scan", "no-text A2") {
      $0.content = Array("q 792 0 0 612 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q".utf8)
    },
    .change("A2", "outlines", "no-text A2") { page in
      page.content = []
      for count in 9..<15 {
        page.draw(
          "q 1 0 0 1 \(count * 20) 99 cm 0 0 m " + (0..<count).map { "\($0 % 3) 9 1 -9 \($0 % 4) 0 c " }.joined()
            + "f Q")
      }
    },
    Fault("one map twice", "duplicate-sheet B2") { try $0.write($1.with { $0.year = 2027 }.page("B1"), "Maps/B2.pdf") },
    Fault("names that differ by case", "duplicate-sheet b2") { try $0.write($1.page("B2"), "Maps/b2.pdf") },
    Fault("a conflicted copy", "conflicted-copy B2 (PC's conflicted copy 2026-01-05)") {
      try $0.write($1.page("B2"), "Maps/B2 (PC's conflicted copy 2026-01-05).pdf")
    },
    Fault("number first", "bad-name 2B", "broken-link grid") { space, _ in try space.move("Maps/B2.pdf", "Maps/2B.pdf")
    },
    Fault("open water") { space, book in
      for name in ["A3", "A4"] {
        var page = book.page(name)
        page.content = Array(
          "q 36 52 720 504 re W n 0 0 1 rg 0 0 792 612 re f Q BT /F 9 Tf 40 580 Td (\(name)) Tj ET".utf8)
        try space.write(page, "Maps/\(name).pdf")
      }
    },
  ]

  @Test(arguments: faults, [true, false]) func oneCauseGivesOneFinding(fault: Fault, isGeoreferenced: Bool) throws {
    let book = SampleBook().with { $0.isGeoreferenced = isGeoreferenced }
    let space = try Workspace(book)
    try fault.plant(space, book)
    #expect(try space.binder().faults() == fault.expected)
  }

  @Test func georeferencingFindsSwappedSheetsAndPlates() throws {
    let book = SampleBook()
    let space = try Workspace(book)
    for (name, shown) in [("B1", "A4"), ("A4", "B1"), ("Plate1", "Plate2"), ("Plate2", "Plate1")] {
      try space.write(book.page(shown), "Maps/\(name).pdf")
    }
    #expect(
      try space.binder().faults() == ["misplaced-sheet A4", "misplaced-sheet B1", "wrong-target A1", "wrong-target B3"])
  }

  @Test func rulesCanBeRegradedBySheet() throws {
    let space = try Workspace(.small)
    for name in ["A1", "A2", "B1"] { try space.write("", "Maps/\(name).pdf") }
    try space.write("[rules A*]\nunreadable = off\n[rules]\nunreadable = warning", "Maps/bolt.ini")
    #expect(try space.bolt("validate", "--json", "Maps")["findings"]["severity"] == ["warning"])
    #expect(try space.bolt("validate", "Maps").status == 0)
    #expect(try space.bolt("validate", "--strict", "Maps").status == 1)
  }

  @Test func everyFormOfOutputKeepsTextAsText() throws {
    let space = try Workspace(.small)
    try space.write(SampleBook.small.overview(redirecting: ["A2": "<script>\\033]0;x.pdf"]), "Maps/grid.pdf")
    let text = try space.bolt("validate", "--report", "report.html", "Maps").output
    let report = try space.text("report.html")
    #expect(text.hasPrefix("grid.pdf: error: the link to <script>\u{FFFD}"))
    #expect(text.has("[broken-link]\n    Did you mean A2.pdf?"))
    #expect(text.hasSuffix("7 sheets: 1 error, 0 warnings.\n"))
    #expect(!report.has("<script"))
    #expect(report.split(separator: "data:image/png").count == 3)
    #expect(!report.has("http:"))
    #expect(try space.bolt("validate", "--junit", "Maps").output.has("tests=\"7\" failures=\"1\""))
    #expect(try space.bolt("validate", "--csv", "Maps").output.lines[1].hasPrefix("broken-link,error,grid,1,"))
  }
}

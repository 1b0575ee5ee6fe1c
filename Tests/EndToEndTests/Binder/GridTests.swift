import BoltBase
import BoltKit
import BoltLayout
import BoltSamples
import BoltStore
import BoltSystem
import Testing

struct GridTests {
  @Test func rowAAGapsAndPlates() throws {
    let space = try Workspace(SampleBook())
    let sheets = try space.bolt("list", "--json", "Maps")["sheets"]
    #expect(sheets["name"] == "grid AA1 AA2 AA3 A1 A2 A3 A4 B1 B2 B3 B4 Plate1 Plate2".words)
    let neighbors = Direction.allCases.map { sheets[6]["neighbors"][$0.rawValue].plainText }
    #expect(neighbors == ["AA3", "", "A4", "B4", "B3", "B2", "A2", "AA2"])
    #expect(try space.bolt("list", "--grid", "Maps").output.lines[0].words == ["AA1", "AA2", "AA3", "·"])
  }

  static let schemes = [
    "A1 B1 C1 A2 B2 C2", "A0 A1 A2 B0 B1 B2", "A08 A09 A10 B08 B09 B10", "J-9 J-10 J-11 K-9 K-10 K-11",
    "H1 H2 H3 J1 J2 J3", "Z1 Z2 Z3 AA1 AA2 AA3",
    "1A 2A 3A 1B 2B 3B", "Book_A1 Book_A2 Book_A3 Book_B1 Book_B2 Book_B3", "B1 B2 B3 A1 A2 A3",
    "1601 1602 1603 1701 1702 1703",
  ]

  @Test(arguments: schemes, [true, false]) func otherSchemesAreInferred(scheme: String, isGeoreferenced: Bool) throws {
    let names = scheme.words
    let space = try Workspace(
      SampleBook.small.with { ($0.naming, $0.isGeoreferenced) = ({ names[$0 * 3 + $1] }, isGeoreferenced) })
    let binder = try space.binder()
    let series = try binder.load(.sheets).series
    let middle = try #require(series.index(of: names[1]))
    #expect(
      [Direction.w, .e, .sw, .s, .se, .n].map { series.neighbors(of: middle)[$0].map { series.sheets[$0].name } } == [
        names[0], names[2], names[3], names[4], names[5], nil,
      ])
    #expect(try binder.faults() == [])
  }

  @Test func settingsComeBeforeInference() throws {
    let space = try Workspace(SampleBook.small.with { ($0.hasLinks, $0.isGeoreferenced) = (false, false) })
    try space.move("Maps/grid.pdf", "Maps/Town.pdf")
    try space.write(
      "\u{FEFF}; the office's\r\n[Binder]\r\nOverview = \"Town.pdf\"\r\n[grid]\r\nletters = Columns ; as printed\r\nleters = rows\r\n",
      "Maps/bolt.ini")
    let run = try space.bolt("list", "--json", "Maps")
    #expect(run["sheets"][0]["name"] == .string("Town"))
    #expect(run["sheets"][1]["neighbors"]["e"] == .string("B1"))
    #expect(run["inferred"][0].plainText.has("set in bolt.ini"))
    #expect(run.errors.has("bolt.ini:6"))
    #expect(run.errors.has("Did you mean letters?"))
    try space.write("[grid]\nletters = diagonal", "Maps/bolt.ini")
    #expect(
      try space.bolt("list", "Maps").errors.has("bolt.ini:2: letters cannot be \"diagonal\". Use rows or columns."))
  }

  @Test func clutterAndOddNames() throws {
    let space = try Workspace()
    try space.write(
      page { page in
        for (index, name) in ["<FEFF004200FC0068006C002E007000640066>", "(Lot #2 50%.pdf)", "(Plate%201.pdf)"]
          .enumerated()
        {
          page.link(
            Rect(around: Point(Double(index) * 99 + 50, 50), width: 50, height: 50), action: "/S /Launch /F \(name)")
        }
      }, "Maps/grid.pdf")
    for name in ["Bu\u{308}hl", "Lot #2 50%", "Plate 1"] {
      try space.write(page { $0.text(name.filter(\.isASCII), from: Point(9, 50), size: 9) }, "Maps/\(name).pdf")
    }
    for name in ["._A1.pdf", "Thumbs.db", "__MACOSX/A1.pdf"] { try space.write("junk", "Maps/" + name) }
    try space.shell("ln -s . Maps/again; ln -s loop Maps/loop")
    let before = try space.shell("find Maps | sort").output
    #expect(try space.bolt("validate", "--strict", "Maps").output == "4 sheets: no errors or warnings.\n")
    for command in ["links", "list", "labels", "index", "streets", "search 1", "mark list", "status"] {
      #expect(try space.shell("bolt \(command) Maps").status < 2)
    }
    #expect(try space.shell("find Maps | sort").output == before)
  }
}

import Testing

@testable import BoltBase
@testable import BoltKit
@testable import BoltLayout
@testable import BoltMarks
@testable import BoltSamples
@testable import BoltStore
@testable import BoltSystem

extension Workspace {
  /// The commands under a heading of a page of the manual, as a user would paste them.
  static func commands(in page: String, under heading: String) throws -> [String] {
    let lines = String(utf8: try Files.read(project / "Spec/\(page).md")).lines
    let section = lines.drop { $0 != "## " + heading }.dropFirst().prefix { !$0.hasPrefix("## ") }
    let commands = section.filter { $0.hasPrefix("    ") }.map(\.trimmed)
    try #require(!commands.isEmpty)
    return commands
  }
}

struct RoutineTests {
  @Test func threeEditionsAndMoreByTheManual() throws {
    let space = try Workspace()
    try space.write("[dropbox]\ntype = alias\nremote = \(space.root)/cloud\n", "rclone.conf")
    try Files.makeFolder(space.root / "cloud")
    for month in 0..<4 {
      let book = SampleBook.small.with { ($0.columns, $0.hasLinks, $0.year) = (2, false, 2026 + month) }
      for sheet in book.sheetNames { try space.write(book.page(sheet), "Export/Book_\(sheet).PDF") }
      try space.write(book.addressTable + String(repeating: "\n", count: month), "Export/addresses.csv")
      if month == 0 { try space.write("dpi = 20\n[addresses]\nfile = addresses.csv\n", "Export/bolt.ini") }
      let later = "Publish each later edition"
      let heading = ["Publish the first edition", later, later, "The single steps"][month]
      let swap = month == 3 ? ["bolt sync Next && mv Maps Last && mv Next Maps"] : []
      for command in try Workspace.commands(in: month == 3 ? "Reference/Editions" : "Analyst", under: heading) + swap {
        let run = try space.shell(command)
        let mayFindSomething = command.hasPrefix("bolt diff") || command.hasPrefix("bolt audit")
        #expect(run.status <= (mayFindSomething ? 1 : 0), "\(command): \(run.errors)")
      }
      #expect(try space.bolt("sync", "dropbox:Apps/Bolt/Maps", "Engine").status == 0)
      #expect(try space.contents("Engine", "pdf") == space.contents("Maps", "pdf"))
      #expect(try space.binder("Engine").sheetNames == book.sheetNames.naturallySorted)
      #expect(try space.bolt("labels", "--sheet", "A1", "Engine").output.has(String(book.year)))
      #expect(
        try space.read("Engine/addresses.csv")
          == Array((book.addressTable + String(repeating: "\n", count: month)).utf8))
      #expect(try space.binder("Maps").marks().marks().count == month)
      #expect(try space.binder("Engine").settings.dpi == 20)
      try space.mark("add --sheet A1 --at 99,99 --text 'month \(month)'", in: "Engine")
      try space.bolt("sync", "Engine")
    }
  }

  @Test func lastMonthsAddressesComeAlongWithAWord() throws {
    let space = try Workspace(.small)
    try SampleBook.small.write(to: space.root / "Raw")
    try space.write("[addresses]\nfile = data/points.shp", "Maps/bolt.ini")
    for part in ["shp", "dbf", "prj"] { try space.write("old", "Maps/data/points.\(part)") }
    try space.shell("touch -d 2020-02-03T12:00 Maps/data/*; bolt link --from Maps --out 1 Raw")
    let again = try space.bolt("link", "--from", "1", "--out", "2", "--json", "Raw")
    #expect(again["warnings"].map(\.plainText).count { $0.has("last edition's, of 2020-02-03") } == 1)
    for part in ["shp", "dbf"] { try space.write("new", "Raw/data/points.\(part)") }
    #expect(try space.bolt("link", "--from", "2", "--out", "3", "--json", "Raw")["warnings"] == [])
    #expect(try space.contents("3/data") == space.contents("Raw/data"))
    try space.write("mine", "3/data/points.xlsx")
    try space.move("Raw/data/points.shp", "Raw/data/Points.shp")
    #expect(try space.bolt("link", "--from", "3", "--out", "4", "Raw").errors.has("Points.shp: bolt.ini calls"))
    #expect(try space.text("4/data/points.xlsx") == "mine")
  }

  @Test func bothEditionsSettingsCount() throws {
    let space = try Workspace(.small)
    try SampleBook.small.with { $0.hasLinks = false }.write(to: space.root / "Raw")
    for folder in ["Maps", "Raw"] { try space.move(folder / "grid.pdf", folder / "Key.pdf") }
    try space.write("overview = Key.pdf\ndpi = 99\n[kind Stand Pipe]\nprivate = yes ; codes\n", "Maps/bolt.ini")
    try space.write("\u{FEFF}; from the GIS\r\ndpi = 150\r\ntitle = Heron\r\n", "Raw/Bolt.INI")
    let run = try space.bolt("link", "--from", "Maps", "--out", "Next", "Raw")
    #expect(run.status == 0)
    #expect(run.errors.has("dpi under [binder] is now 150, where it was 99"))
    let settings = try space.binder("Next").settings
    #expect(settings.dpi == 150)
    #expect(settings.title == "Heron")
    #expect(settings.grid.overview == "Key.pdf")
    #expect(settings.legend[MarkWords.kind("Stand Pipe")].isPrivate)
    #expect(settings.warnings == [])
    #expect(try space.contents("Next", "ini").count == 1)
    try space.bolt("link", "--from", "Next", "--out", "Third", "Raw")
    #expect(try space.contents("Third", "ini") == space.contents("Next", "ini"))
  }
}

import BoltBase
import BoltGraphics
import BoltSamples
import BoltSystem
import Testing

/// Bolt replaces and removes only what it wrote.
struct OwnFilesTests {
  private func town() throws -> Workspace {
    let space = try Workspace(.small)
    try space.write("dpi = 20", "Maps/bolt.ini")
    return space
  }

  @Test func aSecondExportRemovesOnlyItsOwnLeftovers() throws {
    let space = try town()
    try space.write(PNG.encode(Bitmap(width: 2, height: 2)), "photo.png")
    try space.mark("add --kind key-box --sheet A1 --photo photo.png")
    try space.bolt("export", "--private", "site", "Maps")
    let first = try space.editionFolder(of: "site")
    #expect(try space.contents(first / "photos").count == 1)
    let theirs = [".htaccess", ".git/HEAD", "photos/station.jpg", "pictures/logo.png", "api/mine.js", "about.html"]
    for path in theirs { try space.write("mine", "site" / path) }
    try space.shell("cp \(first)/pictures/A1.png \(first)/pictures/briefing.png")
    space.remove("Maps/B3.pdf")
    #expect(try space.bolt("export", "site", "Maps").status == 0)
    #expect(try theirs.map { try space.text("site" / $0) } == theirs.map { _ in "mine" })
    #expect(try Array(space.contents(first).keys) == ["pictures/briefing.png"])
  }

  @Test func anExportStopsAtAFileInItsWay() throws {
    let space = try town()
    try space.bolt("export", "site", "Maps")
    try space.write("mine", space.editionFolder(of: "site") / "pictures/A1.png")
    let before = try space.contents("site")
    let run = try space.bolt("export", "site", "Maps")
    #expect(run.status == 2)
    #expect(run.errors.has("A1.png: Bolt did not write it"))
    #expect(try space.contents("site") == before)
  }

  @Test func aRenderLeavesAnotherProgramsPicture() throws {
    let space = try town()
    let photo = try PNG.encode(Bitmap(width: 2, height: 2))
    for folder in ["out", "Maps/Renders"] { try space.write(photo, folder / "A1.png") }
    try space.write([UInt8](repeating: 0, count: 5000), "out/A2.png")
    let run = try space.bolt("render", "--force", "--out", "out", "--json", "Maps")
    #expect(run["sheets"].filter { $0["status"].string == "failed" }["name"] == ["A1"])
    #expect(run.status == 1)
    #expect(try space.read("out/A1.png") == photo)
    #expect(try space.bolt("render", "Maps").status == 0)
  }

  @Test func tilesAreRedrawnAndPrunedAroundOtherFiles() throws {
    let space = try town()
    try space.write(PageDraft(width: 15_000, height: 15_000, "0 0 9 9 re f"), "Maps/Wall.pdf")
    try space.write("mine", "out/Wall.tiles/0/notes.txt")
    #expect(try space.bolt("render", "--tiles", "--sheet", "Wall", "--out", "out", "Maps").status == 0)
    #expect(space.exists("out/Wall.tiles/0/0_0.png"))
    space.remove("Maps/Wall.pdf")
    try space.bolt("render", "--prune", "--out", "out", "Maps")
    #expect(try Array(space.contents("out/Wall.tiles").keys) == ["0/notes.txt"])
  }

  @Test func anOutputNeverReplacesAnInput() throws {
    let space = try town()
    try space.write("[addresses]\nfile = points.shp", "Maps/bolt.ini")
    for path in ["Maps/points.dbf", "Maps/.bolt/sync.json"] {
      try space.write("mine", path)
      #expect(try space.bolt("validate", "--report", path, "Maps").status == 2)
      #expect(try space.text(path) == "mine")
    }
  }
}

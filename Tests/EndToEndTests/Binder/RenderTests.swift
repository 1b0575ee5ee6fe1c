import BoltBase
import BoltGraphics
import BoltKit
import BoltSamples
import BoltStore
import BoltSystem
import Testing

struct RenderTests {
  /// Decoded by MuPDF, which also checks the PNG's checksums.
  private func pixels(_ path: String, _ space: Workspace) throws -> [UInt8] {
    let run = try space.run("mutool", ["draw", "-q", "-r", "72", "-o", "decoded.ppm", path])
    #expect(run.status == 0)
    #expect(!run.errors.has("zlib"))
    #expect(!run.errors.has("error"))
    return try space.read("decoded.ppm")
  }

  @Test func aPictureIsReusedOnlyWhenWholeAndCurrent() throws {
    let space = try Workspace(.small)
    func drawn(dpi: Double = 20) throws -> [String] {
      try space.binder().render(dpi: dpi).filter { $0.status != .cached }.map(\.name)
    }
    #expect(try drawn().count == 7)
    try space.shell("touch Maps/A1.pdf; rm -r cache")
    #expect(try drawn() == [])
    var flipped = try space.read("Maps/Renders/A3.png")
    flipped[flipped.count / 2] ^= 1
    try space.write(flipped, "Maps/Renders/A3.png")
    try space.write(Array(space.read("Maps/Renders/A2.png").dropLast(5)), "Maps/Renders/A2.png")
    try space.write(SampleBook.small.with { $0.year = 2027 }.page("B1"), "Maps/B1.pdf")
    #expect(try drawn() == ["A2", "A3", "B1"])
    #expect(try drawn(dpi: 21).count == 7)
  }

  @Test func bandsJoinIntoOnePictureWhateverTheWorkers() throws {
    let space = try Workspace()
    try space.write(
      PageDraft(width: 34_000, height: 500, "1 0 0 rg 33000 0 1000 10 re f 0 0 1 rg 0 490 10 10 re f"), "wide.pdf")
    for jobs in ["1", "3"] {
      #expect(try space.bolt("render", "--dpi", "72", "--jobs", jobs, "--out", jobs, "wide.pdf").status == 0)
    }
    #expect(try space.read("1/wide.png") == space.read("3/wide.png"))
    let decoded = try pixels("1/wide.png", space).suffix(34_000 * 500 * 3)
    #expect(Array(decoded.prefix(3)) == [0, 0, 255])
    #expect(Array(decoded.suffix(3)) == [255, 0, 0])
    #expect(try space.bolt("render", "--dpi", "72", "--tiles", "--out", "1", "wide.pdf").status == 0)
    #expect(space.exists("1/wide.tiles/0/0_0.png"))
    #expect(space.exists("1/wide.tiles/7/66_0.png"))
  }

  @Test func aPaletteIsSmallerAndKeepsFlatColors() throws {
    let space = try Workspace()
    try space.write(SampleBook.small.page("A1"), "A1.pdf")
    try space.shell("bolt render --dpi 72 --out full A1.pdf; bolt render --dpi 72 --palette --out small A1.pdf")
    let errors = try zip(pixels("full/A1.png", space), pixels("small/A1.png", space)).map { abs(Int($0) - Int($1)) }
    #expect(errors.count { $0 == 0 } * 10 > errors.count * 9)
    #expect(errors.max() ?? 0 < 32)
    #expect(try space.read("small/A1.png").count * 10 < space.read("full/A1.png").count * 7)
  }

  @Test func linkBordersStayOutAndMarkupStaysIn() throws {
    let space = try Workspace()
    var draft = PDFDraft(PageDraft())
    let look = draft.add("/Subtype /Form /BBox [0 0 9 9]", stream: Array("1 0 0 rg 0 0 9 9 re f".utf8))
    draft.pages[0].annotations = [
      "<< /Subtype /Link /Rect [100 100 200 200] /Border [0 0 9] >>",
      "<< /Subtype /Stamp /Rect [300 100 400 200] /AP << /N \(look) >> >>",
    ]
    try space.write(draft.bytes, "Maps/A1.pdf")
    let bitmap = try space.binder().cropper.crops([.init(sheet: "A1", page: 1, rect: Rect(0, 0, 600, 400), pixels: 600)]
    )[0]
    .get().bitmap
    #expect(bitmap[100, 250] == 0xFFFFFF)
    #expect(bitmap[350, 250] == 0xFF0000)
  }

  @Test func namesPagesThumbnailsAndPruning() throws {
    let space = try Workspace()
    for name in ["Plate1.2", "sub/Plate1.3"] { try space.write(PageDraft(), "Maps/\(name).pdf") }
    try space.write(PDFDraft(PageDraft(), PageDraft()).bytes, "Maps/Atlas.pdf")
    try space.write(PNG.encode(Bitmap(width: 1, height: 1)), "Maps/Renders/logo.png")
    try space.bolt("render", "--width", "50", "--thumbnails", "Maps")
    #expect(
      try space.contents("Maps/Renders").keys.filter { !$0.hasPrefix("Thumb") }.sorted() == [
        "Atlas.page2.png", "Atlas.png", "Plate1.2.png", "logo.png", "sub/Plate1.3.png",
      ])
    space.remove("Maps/sub")
    try space.write(PageDraft(), "Maps/Atlas.pdf")
    try space.bolt("render", "--width", "50", "--prune", "Maps")
    #expect(
      try space.contents("Maps/Renders").keys.sorted() == [
        "Atlas.png", "Plate1.2.png", "Thumbnails/Atlas.png", "Thumbnails/Plate1.2.png", "logo.png",
      ])
  }

  @Test func shardsAndSimultaneousRunsFillOneFolder() throws {
    let space = try Workspace(.small)
    #expect(
      try space.shell(
        "parallel --will-cite -j3 bolt render --dpi 30 --csv --out shards --shard {}/3 Maps ::: 1 2 3 | grep -c rendered"
      ).output == "7\n")
    let together = try space.shell(
      "rm -r cache; for n in 1 2; do bolt render --dpi 30 --force --out twice Maps || echo failed & bolt search 214 Maps >/dev/null || echo failed & done; wait"
    )
    #expect(!together.output.has("failed"), "\(together.errors)")
    #expect(try space.contents("shards") == space.contents("twice"))
  }

  @Test func aKillOrAFullDiskLeavesOnlyWholePictures() throws {
    let space = try Workspace(.small)
    let full = try space.shell("bolt index Maps; ulimit -f 4; bolt render --dpi 100 Maps")
    #expect(full.status == 1)
    #expect(full.errors.has("Free some space"))
    #expect(try Files.names(in: space.root / "Maps/Renders") == [])
    let run = try ChildProcess("env", space.command(Workspace.program, ["render", "--dpi", "350", "Maps"]))
    try eventually("one is drawn") { try !space.contents("Maps/Renders").isEmpty }
    let workers = String(utf8: try Files.read("/proc/\(run.id)/task/\(run.id)/children")).words
    try #require(!workers.isEmpty)
    run.stop()
    try eventually("the workers are gone") {
      workers.allSatisfy { ((try? Files.read("/proc/\($0)/cmdline")) ?? []).isEmpty }
    }
    #expect(
      try space.contents("Maps/Renders").keys.allSatisfy { PNG.key(ofWhole: space.root / "Maps/Renders" / $0) != nil })
    #expect(try space.bolt("render", "--dpi", "350", "--json", "Maps")["sheets"]["status"].contains("cached"))
    #expect(try space.contents("Maps/Renders").count == 7)
  }

  @Test func watchingDrawsWhatArrives() throws {
    let space = try Workspace(.small)
    let watcher = try space.start(Workspace.program, ["render", "--dpi", "20", "--watch", "Maps"], until: "Watching")
      .process
    try space.write(PageDraft(), "Maps/New.pdf")
    try eventually("the new sheet is drawn") { space.exists("Maps/Renders/New.png") }
    #expect(watcher.stop() == .signaled(9))
  }
}

import BoltBase
import BoltSamples
import BoltSystem
import TestSupport
import Testing

extension Workspace {
  /// The folder of the edition that an exported site shows.
  func editionFolder(of site: String) throws -> String {
    site / String(try #require(text(site / "index.html").firstMatch(of: /data-folder="(.*?)\/"/)).1)
  }
}

struct ExportTests {
  private func town() throws -> Workspace {
    let space = try Workspace(.small)
    try space.write("dpi = 20", "Maps/bolt.ini")
    return space
  }

  @Test func callsAreLeftOutUnlessAskedFor() throws {
    let space = try town()
    for status in ["open", "closed"] {
      try space.mark("add --kind incident --sheet A1 --at 9,9 --status \(status) --text Overdose")
    }
    #expect(try space.bolt("export", "--json", "site", "Maps").json["mark_count"].int == 0)
    #expect(try space.bolt("export", "--json", "--private", "site", "Maps").json["mark_count"].int == 2)
  }

  @Test func aPhotoLosesItsEXIFAndNoPixel() throws {
    let space = try town()
    try space.shell("pdftoppm -r 9 -jpeg -jpegopt progressive=y -singlefile Maps/A1.pdf plain")
    let plain = try space.read("plain.jpg")
    let exif = Array("Exif\0\0II*\0\u{8}\0\0\0\0\0PHOTOGRAPHER".utf8)
    var photo = plain + exif
    photo.insert(contentsOf: [0xFF, 0xE1, 0, UInt8(2 + exif.count)] + exif, at: 2)
    try space.write(photo, "gate.jpg")
    try space.mark("add --sheet A1 --at 9,9 --photo gate.jpg")
    try space.bolt("export", "site", "Maps")
    #expect(try Array(space.contents(space.editionFolder(of: "site") / "photos").values) == [SHA256.hex(of: plain)])
  }

  @Test func aKilledExportLeavesTheOldSiteOrTheNew() throws {
    let space = try town()
    var random = Seeded(27)
    var sites: [[String: String]] = []
    var span = 0.0
    func shown(_ site: String) throws -> [String: String] {
      var files = try space.contents(space.editionFolder(of: site))
      files["api/binder.js"] = files["api/binder.js"].map { _ in "holds the time of the export" }
      return files
    }
    for year in [2030, 2031] {
      try SampleBook.small.with { $0.year = year }.write(to: space.root / "Maps\(year)")
      try space.write("dpi = 20", "Maps\(year)/bolt.ini")
      try space.bolt("export", "site", "Maps\(year)")
      let start = Clock.uptime
      try space.bolt("export", "site", "Maps\(year)")
      span = Clock.uptime - start
      sites.append(try shown("site"))
    }
    for round in 0..<20 {
      let run = try ChildProcess(
        "env", space.command(Workspace.program, ["export", "site", "Maps\(2030 + round % 2)"]))
      Clock.sleep(seconds: random.number(0.5...1.6) * span)
      run.stop()
      #expect(sites.contains(try shown("site")), "round \(round)")
    }
    try space.bolt("export", "site", "Maps2030")
    #expect(try Files.names(in: space.root / "site").count { $0.hasPrefix("edition-") || $0.hasPrefix(".") } == 1)
  }

  @Test func aSiteOfAnEarlierReleaseIsRenewed() throws {
    let space = try town()
    try space.bolt("export", "site", "Maps")
    try space.shell("mv site/edition-*/* site; rmdir site/edition-*; echo mine > site/api/mine.js")
    #expect(try space.bolt("export", "site", "Maps").status == 0)
    let others = try space.contents("site").keys.filter { !$0.hasPrefix("edition-") }.sorted()
    #expect(others == ["api/mine.js", "icon.png", "index.html", "manifest.json", "worker.js"])
  }
}

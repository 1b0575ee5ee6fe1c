import BoltCore
import BoltModel
import BoltSystem
import TestSupport
import Testing

struct TextTests {
  private let pieces = ["a", "B", "1", " ", ",", ";", "\"", "\\", "\n", "é", "½", "\u{1F692}", "'", "<"]

  @Test func naturalOrder() {
    #expect(["A10", "b1", "A2", "A02x", "AA1"].naturallySorted == ["A2", "A02x", "A10", "AA1", "b1"])
  }

  @Test func jsonAndCSVReadBackWhatTheyWrite() throws {
    var random = Seeded(4)
    for _ in 0..<300 {
      let cells = (0..<3).map { _ in "x" + random.text(from: pieces, most: 8) + "x" }
      let value = JSON(["cells": cells, "n": random.number(-1e9...1e9), "odd": "\u{1B}\u{9B}\u{202E}"])
      #expect(try JSON(parsing: value.bytes, file: "") == value)
      var reader = CSV.Reader(Array(CSV.line(cells.map(\.json)).utf8), file: "", separator: 44)
      #expect(try reader.next()?.cells == cells)
    }
  }

  @Test(arguments: ["", "{", "[1,", "{\"a\" 1}", "nul", "\"\\u12\"", "1 2", String(repeating: "[", count: 9999)])
  func badJSONIsRefused(text: String) {
    #expect(throws: BoltError.self) { try JSON(parsing: Array(text.utf8), file: "") }
  }

  @Test func textStaysText() {
    #expect(CSV.line(["=1+1".json, " @x".json, "-2".json, (-2).json]) == "'=1+1,' @x,'-2,-2")
    #expect(("<p title=\"\("\"><b>&")\">" as Markup).text == "<p title=\"&#34;&#62;&#60;b&#62;&#38;\">")
    #expect("a\u{1B}[2J\u{9B}\rb".printable() == "a\u{FFFD}[2J\u{FFFD} b")
  }

  @Test func cutOrGarbledRecordsNeverUnpackOrCrash() {
    var content = PageContent()
    var random = Seeded(5)
    content.strokes = [Stroke(points: [Point(1, 2), Point(3, 4)], width: 2, style: 9)]
    content.symbols = [Symbol(name: "é", rect: Rect(1, 2, 3, 4))]
    #expect(PageContent(packed: content.packed) == content)
    for length in content.packed.indices { #expect(PageContent(packed: Array(content.packed.prefix(length))) == nil) }
    for _ in 0..<200 { #expect(PageContent(packed: (0..<40).map { _ in .random(in: 1...255, using: &random) }) == nil) }
  }

  @Test(arguments: [
    ("B2.pdf", LinkPath.inside(["sub/B2.pdf"])), ("..\\B2.pdf", .inside(["B2.pdf"])),
    ("a%20b.pdf", .inside(["sub/a%20b.pdf", "sub/a b.pdf"])),
    ("../../B2.pdf", .outside("B2.pdf")), ("%2e%2e/%2e%2e/B2.pdf", .outside("B2.pdf")),
    ("/C/Maps/B2.pdf", .absolute("B2.pdf")), ("C:\\Maps\\B2.pdf", .absolute("B2.pdf")),
    ("\\\\server\\B2.pdf", .absolute("B2.pdf")), ("file:///C:/B2.pdf", .absolute("B2.pdf")),
    ("HD:Maps:B2.pdf", .absolute("B2.pdf")), ("https://example.org/B2.pdf", .web),
  ])
  func linkPaths(written: String, expected: LinkPath) {
    #expect(LinkPath(written, isURI: false, folder: "sub") == expected)
  }

  @Test func noLinkPathClimbsOut() {
    var random = Seeded(6)
    for _ in 0..<3000 {
      guard
        case .inside(let paths) = LinkPath(
          random.text(from: ["..", "/", "\\", "%2e", "%2f", "a", "#", " ", "."], most: 9), isURI: false, folder: "sub")
      else { continue }
      #expect(paths.allSatisfy { !$0.hasPrefix("/") && !$0.parts("/").contains("..") })
    }
  }

  @Test func times() {
    #expect(Timestamp("2026-03-14T09:30:00-04:00")?.text == "2026-03-14T13:30:00Z")
    #expect(Timestamp("2026-03-14 09:30:05.25Z")?.text == "2026-03-14T09:30:05Z")
    for bad in ["2026-02-30", "14/03/2026", "2026-03-14T25:00", "2026-03-14T09:30+1"] { #expect(Timestamp(bad) == nil) }
  }

  @Test func dropboxHashesBlocks() throws {
    let space = try Workspace()
    let bytes = [UInt8](repeating: 7, count: 4 << 20 + 5)
    try space.write(bytes, "file")
    for hash in RemoteHash.allCases {
      #expect(
        try space.run("rclone", ["hashsum", hash.rawValue, "file"]).output.hasPrefix(
          hash.hex(ofFile: space.root / "file")))
    }
  }
}

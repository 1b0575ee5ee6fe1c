import BoltBase
import BoltSamples
import BoltSystem
import TestSupport
import Testing

/// `import`, `link` and `book` copy pages. Two other programs have to draw each copy as they draw the original.
struct FaithfulCopyTests {
  private static let pageCount = 6

  /// Each page draws something in a way that a copy could lose.
  private var series: PDFDraft {
    var draft = PDFDraft()
    var random = Seeded(1)
    let square = draft.add("/Subtype /Form /BBox [0 0 99 99]", stream: Array("1 0 0 rg 0 0 99 99 re f".utf8))
    let borrowing = draft.add("/Subtype /Form /BBox [0 0 99 99] /Resources << >>", stream: Array("/Square Do".utf8))
    let glyph = draft.add("", stream: Array("99 0 d0 /Square Do".utf8))
    let type3 = draft.add(
      "<< /Type /Font /Subtype /Type3 /FontBBox [0 0 99 99] /FontMatrix [.01 0 0 .01 0 0] /CharProcs << /a \(glyph) >> "
        + "/Encoding << /Differences [97 /a] >> /FirstChar 97 /LastChar 97 /Widths [99] >>")
    let layer = draft.add("<< /Type /OCG /Name (Off) >>")
    let rule = draft.add("<< /Type /OCMD /VE [/Not \(layer)] >>")
    draft.catalog = "/OCProperties << /OCGs [\(layer)] /D << /OFF [\(layer)] >> >>"
    draft.pages = (0..<Self.pageCount).map { _ in
      page {
        $0.resources =
          "/XObject << /Square \(square) /Borrowing \(borrowing) >> /Properties << /L \(layer) /R \(rule) >>"
        $0.fonts = "/T \(type3)"
      }
    }
    draft.pages[0].draw("q 200 0 0 200 9 9 cm")
    draft.pages[0].content += ImageDraft(.ascii85, random: &random).inline + [10]
    draft.pages[0].draw("Q BT /F 40 Tf 300 200 Td (MAIN ST) Tj ET")
    draft.pages[1].draw("/Borrowing Do")
    draft.pages[2].draw("BT /T 90 Tf 50 50 Td (a) Tj ET")
    draft.pages[3].draw("/OC /L BDC 0 0 300 300 re f EMC /OC /R BDC 300 0 99 99 re f EMC")
    draft.pages[4].draw("BI /W 1 /H 1 /BPC 8 /CS /G ID x and much more than one pixel EI /Square Do")
    draft.pages[5].draw("0 0 9 9 re f")
    draft.pages[5].annotations = ["/Dest [\(draft.reference(toPage: 1)) /Fit]", "/Dest (nowhere)"].enumerated().map {
      "<< /Type /Annot /Subtype /Link /Rect [\(50 + 200 * $0) 50 \(200 + 200 * $0) 200] /Border [0 0 9] /C [1 0 0] \($1) >>"
    }
    return draft
  }

  private func pictures(of file: String, page: Int, in space: Workspace) throws -> [String] {
    let mutool = try space.run("mutool", ["draw", "-q", "-r", "20", "-F", "ppm", "-o", "-", file, String(page)])
    let poppler = try space.run("pdftoppm", ["-r", "20", "-f", String(page), "-l", String(page), file])
    try #require(mutool.output.hasPrefix("P6") && poppler.output.hasPrefix("P6"))
    return [mutool, poppler].map { SHA256.hex(of: $0.output) }
  }

  @Test func importLinkAndBookChangeNoPixel() throws {
    let space = try Workspace()
    let names = ["grid"] + (1..<Self.pageCount).map { "A\($0)" }
    try space.write(series.bytes, "atlas.pdf")
    try space.write(names.joined(separator: "\n"), "names")
    #expect(try space.bolt("import", "atlas.pdf", "--names", "names", "--out", "Raw").status == 0)
    let grid = "--rect 0,0,500,100 --rows A --columns 1-5 --neighbors"
    #expect(try space.shell("bolt link \(grid) --out Maps Raw && bolt book --out book.pdf Maps").status == 0)
    for (name, page) in zip(names, 1...) {
      let original = try pictures(of: "atlas.pdf", page: page, in: space)
      #expect(try pictures(of: "Raw/\(name).pdf", page: 1, in: space) == original, "\(name)")
      #expect(try pictures(of: "Maps/\(name).pdf", page: 1, in: space) == original, "\(name)")
      #expect(try pictures(of: "book.pdf", page: page, in: space) == original, "\(name)")
    }
    #expect(try space.boxes("Raw")["A5 grid.pdf"] == Rect(50, 200, 200, 350))
  }
}

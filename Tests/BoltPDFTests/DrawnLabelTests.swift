import TestSupport
import Testing

@testable import BoltBase
@testable import BoltJobs
@testable import BoltSamples

/// Labels as they come through poppler.
@MainActor struct DrawnLabelTests {
  @Test(arguments: [false, true]) func aTextObjectForEachDigitAtEveryAngle(lastFirst: Bool) throws {
    let centers = (0..<72).map { Point(40 + Double($0 % 12) * 45, 40 + Double($0 / 12) * 55) }
    let drawn = page { page in
      for (step, center) in centers.enumerated() {
        page.text("1204", along: { center + Point(degrees: Double(step) * 5) * $0 }, size: 6, lastFirst: lastFirst)
      }
    }
    let labels = try PDFDraft(drawn).read().content.labels
    #expect(labels.map(\.text) == Array(repeating: "1204", count: 72))
    #expect(zip(labels, centers).allSatisfy { $0.rect.center.distance(to: $1) < 0.5 })
  }

  @Test func namesOnArcs() throws {
    var random = Seeded(7)
    let drawn = page { page in
      for index in 0..<24 {
        let center = Point(60 + Double(index % 6) * 95, 60 + Double(index / 6) * 90)
        let radius = random.number(25...200) * random.pick([1, -1])
        let start = random.number(0...360)
        page.text(
          "219TH ST",
          along: { center + (Point(degrees: start + $0 / radius * 180 / .pi) - Point(degrees: start)) * radius },
          size: 8, lastFirst: index % 2 == 0)
      }
    }
    #expect(try drawn.texts == Array(repeating: "219TH ST", count: 24))
  }

  @Test func wrongDeclaredWidthsDoNotSplitANumber() throws {
    var drawn = PageDraft()
    drawn.fonts =
      "/W << /Type /Font /Subtype /Type1 /BaseFont /Helvetica /FirstChar 48 /LastChar 50 /Widths [900 200 556] >>"
    drawn.draw("BT /W 8 Tf 100 100 Td [(1) -356 (1) -356 (0)] TJ ET")
    drawn.draw("BT /W 8 Tf 100 200 Td [(1) -356 (0) 344 (2)] TJ ET")
    #expect(try drawn.texts == ["110", "102"])
  }

  @Test func symbolGlyphsAreMarkersNotText() throws {
    var drawn = PageDraft()
    drawn.fonts = "/M << /Type /Font /Subtype /Type1 /BaseFont /ESRIDefaultMarker >>"
    for glyph in ["!", "("] { drawn.text(glyph, from: Point(97, 100), size: 8, font: "M") }
    drawn.text("12", from: Point(100, 100), size: 8)
    let content = try PDFDraft(drawn).read().content
    #expect(content.labels.map(\.text) == ["12"])
    #expect(content.symbols.map(\.name) == ["ESRIDefaultMarker 33 #000000 + ESRIDefaultMarker 40 #000000"])
  }

  @Test func onlyWhatIsOnTheMapCounts() throws {
    var draft = PDFDraft(PageDraft())
    let layer = draft.add("<< /Type /OCG /Name (Off) >>")
    draft.catalog = "/OCProperties << /OCGs [\(layer)] /D << /OFF [\(layer)] >> >>"
    draft.pages[0] = page {
      $0.resources = "/Properties << /L \(layer) >>"
      $0.entries = "/CropBox [0 0 500 400]"
      $0.draw("/OC /L BDC BT /F 8 Tf 50 50 Td (hidden) Tj ET EMC")
      $0.draw("BT /F 8 Tf 550 50 Td (cropped) Tj ET")
      $0.draw("q BT /F 8 Tf 3 Tr 50 300 Td (scanned) Tj ET Q")
      $0.draw("q 0 0 m 200 0 l 0 200 l h W n BT /F 8 Tf 150 150 Td (clipped) Tj ET BT /F 8 Tf 90 100 Td (1204) Tj ET Q")
      $0.annotations = ["<< /Subtype /Square /Rect [10 360 60 370] /T (AutoCAD SHX Text) /Contents (STAIR 2) >>"]
    }
    // The clip cuts 1204 short, and what is left must not pass for 12.
    #expect(try draft.read().content.labels.map(\.text) == ["scanned", "1204", "STAIR 2"])
  }
}

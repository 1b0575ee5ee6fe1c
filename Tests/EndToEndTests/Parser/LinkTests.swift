import BoltCore
import BoltModel
import BoltSamples
import Testing

struct LinkTests {
  @Test(arguments: [
    ("/S /Launch /F (B2.pdf)", "B2.pdf"), ("/S /Launch /F /B2.pdf", "B2.pdf"),
    ("/S /Launch /Win << /F (B2.pdf) >>", "B2.pdf"),
    ("/S /Launch /F << /Unix (B2.pdf) >>", "B2.pdf"), ("/S /Launch /F << /DOS (B2.PDF) >>", "B2.PDF"),
    ("/S /Launch /F << /F (..pdf) /UF <FEFF03A9002E007000640066> >>", "Ω.pdf"),
    ("/S /Launch /F (B\\374hl.pdf)", "Bühl.pdf"),
    ("/S /Launch /F (B\\303\\274hl.pdf)", "Bühl.pdf"), ("/S /GoToR /F (B2.pdf)", "B2.pdf"),
    ("/S /URI /URI (B2.pdf)", "B2.pdf"),
    ("/S /Named /N /Print /Next [<< /S /Launch /F (B2.pdf) >>]", "B2.pdf"),
  ])
  func spellings(action: String, written: String) throws {
    #expect(try page { $0.link(Rect(10, 10, 50, 50), action: action) }.facts.links.last?.written == written)
  }

  @Test(arguments: [
    ("", Rect(100, 320, 200, 350)), ("/Rotate 90", Rect(50, 100, 80, 200)), ("/Rotate 180", Rect(400, 50, 500, 80)),
    ("/Rotate -90", Rect(320, 400, 350, 500)),
    ("/CropBox [40 20 500 300]", Rect(60, 220, 160, 250)),
    ("/CropBox [40 20 500 300] /Rotate 270", Rect(220, 300, 250, 400)), ("/UserUnit 2", Rect(200, 640, 400, 700)),
  ])
  func linksAndLabelsAgreeOnAnyPage(entries: String, expected: Rect) throws {
    let (facts, content) = try PDFDraft(
      page {
        $0.entries = entries
        $0.link(Rect(100, 320, 200, 350), to: "B2.pdf")
        $0.text("B2", centeredAt: Point(150, 335), size: 10)
      }
    ).read()
    #expect(facts.links[0].rect == expected)
    #expect(content.labels[0].rect.center.distance(to: expected.center) < 0.5)
  }

  @Test func buttonsCyclesAndDestinations() throws {
    var draft = PDFDraft(PageDraft(), PageDraft())
    let loop = draft.add("<< /S /Launch /F (loop.pdf) /Next 4 0 R >>")
    draft.catalog = "/Names << /Dests << /Names [(north) [\(draft.reference(toPage: 2)) /Fit]] >> >>"
    draft.pages[0].annotations = [
      "<< /Subtype /Link /Rect [0 0 9 9] /A \(loop) >>", "<< /Subtype /Link /Rect [0 0 9 9] /Dest (north) >>",
      "<< /Subtype /Link /Rect [0 0 9] /F 2 /Dest (south) >>",
      "<< /Subtype /Widget /Ff 65536 /Rect [0 0 9 9] /AA << /U << /S /GoToR /F (east.pdf) /D [2 /Fit] >> >> >>", "null",
    ]
    let links = try draft.read().facts.links
    #expect(links.map(\.written) == ["loop.pdf", nil, nil, "east.pdf"])
    #expect(links.map(\.targetPage) == [nil, 2, nil, 3])
    #expect(links[2].isHidden && links[2].rect == nil)
  }

  @Test func theLargestViewportIsTheMapAndAnInsetIsNot() throws {
    func viewport(_ box: String, _ corners: String) -> String {
      "<< /BBox [\(box)] /Measure << /Subtype /GEO /GPTS [\(corners)] /GCS << /Type /GEOGCS >> >> >>"
    }
    let (facts, content) = try PDFDraft(
      page {
        // Written top first, as ArcMap does, and without LPTS.
        $0.entries =
          "/VP [\(viewport("400 20 500 100", "0 0 9 0 9 9 0 9")) \(viewport("50 350 550 50", "46 7 45 7 45 8 46 8"))]"
        $0.text("12", centeredAt: Point(450, 330), size: 8)
        $0.text("2026", centeredAt: Point(100, 20), size: 8)
      }
    ).read()
    #expect(try #require(facts.georeference).place(of: Point(50, 50)).meters(to: LonLat(lon: 7, lat: 46)) < 0.01)
    #expect(content.labels.map(\.zone) == [.inset, .margin])
  }

  @Test func olderAndImpossibleGeoreferencing() throws {
    func older(_ projection: String) throws -> PageFacts {
      try page { $0.entries = "/LGIDict << /CTM [(1) 0 0 (1) (500000) 0] /Projection << \(projection) >> >>" }.facts
    }
    #expect(
      try #require(older("/ProjectionType (UT) /Zone 31 /Hemisphere (N)").georeference).place(of: Point(0, 400)).meters(
        to: LonLat(lon: 3, lat: 0)) < 0.01)
    #expect(try older("/ProjectionType (LE)").georeferenceProblem?.has("LE is unsupported") == true)
    #expect(try page { $0.georeference { LonLat(lon: $0.x * 9, lat: $0.y * 9) } }.facts.georeference == nil)
  }
}

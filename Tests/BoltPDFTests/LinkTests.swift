import Testing

@testable import BoltBase
@testable import BoltJobs
@testable import BoltSamples

@MainActor struct LinkTests {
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
    #expect(try page { $0.link(Rect(10, 10, 50, 50), action: action) }.info.links.last?.written == written)
  }

  @Test(arguments: [
    ("", Rect(100, 320, 200, 350)), ("/Rotate 90", Rect(50, 100, 80, 200)), ("/Rotate 180", Rect(400, 50, 500, 80)),
    ("/Rotate -90", Rect(320, 400, 350, 500)),
    ("/CropBox [40 20 500 300]", Rect(60, 220, 160, 250)),
    ("/CropBox [40 20 500 300] /Rotate 270", Rect(220, 300, 250, 400)), ("/UserUnit 2", Rect(200, 640, 400, 700)),
  ])
  func linksAndLabelsAgreeOnAnyPage(entries: String, expected: Rect) throws {
    var drawn = PageDraft()
    drawn.entries = entries
    drawn.link(Rect(100, 320, 200, 350), to: "B2.pdf")
    drawn.text("B2", centeredAt: Point(150, 335), size: 10)
    let (info, content) = try PDFDraft(drawn).read()
    #expect(info.links.map(\.rect) == [expected])
    #expect(info.links.map(\.caption) == ["B2"])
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
    let links = try draft.read().info.links
    #expect(links.map(\.written) == ["loop.pdf", nil, nil, "east.pdf"])
    #expect(links.map(\.targetPage) == [nil, 2, nil, 3])
    #expect(links[2].isHidden)
    #expect(links[2].rect == nil)
  }

  @Test(arguments: [
    ("/VE [/Not OFF]", false), ("/VE [/And ON OFF]", true), ("/VE [/Or OFF [/And ON [/Not OFF]]]", false),
    ("/VE [/Not ON] /OCGs [ON]", true), ("/VE [/Frob OFF]", false), ("/OCGs [ON OFF] /P /AllOn", true),
    ("/OCGs [ON OFF]", false), ("/OCGs [null]", false),
  ])
  func linksAndLabelsAgreeOnWhatALayerRuleHides(rule: String, isHidden: Bool) throws {
    var draft = PDFDraft(PageDraft("/OC /R BDC BT /F 9 Tf 99 99 Td (here) Tj ET EMC"))
    let on = draft.add("<< /Type /OCG /Name (On) >>")
    let off = draft.add("<< /Type /OCG /Name (Off) >>")
    let spelled = rule.replacing("ON", with: on).replacing("OFF", with: off)
    let membership = draft.add("<< /Type /OCMD \(spelled) >>")
    draft.catalog = "/OCProperties << /OCGs [\(on) \(off)] /D << /OFF [\(off)] >> >>"
    draft.pages[0].resources = "/Properties << /R \(membership) >>"
    draft.pages[0].annotations = [
      "<< /Subtype /Link /Rect [0 0 9 9] /OC \(membership) /A << /S /Launch /F (A.pdf) >> >>"
    ]
    let (info, content) = try draft.read()
    #expect(info.links.map(\.isHidden) == [isHidden])
    if !rule.has("null") { #expect(content.labels.isEmpty == isHidden) }
  }
}

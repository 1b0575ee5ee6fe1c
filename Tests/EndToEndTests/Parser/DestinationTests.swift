import BoltCore
import BoltKit
import BoltSamples
import Testing

struct DestinationTests {
  @Test func aLinkOpensThePageThatAnotherFileNames() throws {
    let space = try Workspace()
    var plates = PDFDraft(PageDraft("0 0 9 9 re f"), PageDraft("0 0 8 8 re f"), PageDraft("0 0 7 7 re f"))
    plates.catalog = """
      /Names << /Dests << /Names [(School) << /D [\(plates.reference(toPage: 2)) /Fit] >>] >> >>
      /Dests << /M#C3#BChle [\(plates.reference(toPage: 3)) /Fit] >> /PageLabels << /Nums [0 << /P (K) /S /D /St 7 >>] >>
      """
    try space.write(plates.bytes, "Maps/plates.pdf")
    let overview = page {
      for (index, name) in ["(School)", "/School", "(M\\374hle)", "(Gone)"].enumerated() {
        $0.link(
          Rect(Double(index) * 50, 0, Double(index) * 50 + 40, 40), action: "/S /GoToR /F (plates.pdf) /D \(name)")
      }
    }
    try space.write(overview, "Maps/grid.pdf")
    #expect(try space.bolt("links", "--json", "Maps")["links"].map { $0["target_page"].int } == [2, 2, 3, nil])
    let broken = try space.binder().validate().filter { $0.rule == "broken-link" }
    #expect(broken.map(\.message) == ["a link opens the place named \"Gone\" in plates.pdf, which does not exist"])
    try space.bolt("import", "Maps", "--out", "Split")
    #expect(try space.bolt("links", "--json", "Split")["links"]["target"].prefix(3) == ["K8", "K8", "K9"])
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
    let (facts, content) = try draft.read()
    #expect(facts.links.map(\.isHidden) == [isHidden])
    if !rule.has("null") { #expect(content.labels.isEmpty == isHidden) }
  }

  @Test(
    arguments: [
      ("/P (K) /S /D /St 9", ["K9", "K10"]), ("/P (Plate ) /S /R /St 3", ["Plate III", "Plate IV"]),
      ("/S /r /St 48", ["xlviii", "xlix"]), ("/S /A", ["A", "B"]), ("/P (5) /S /a /St 26", ["5z", "5aa"]),
      ("/P (Cover)", ["Cover", "Cover"]), ("/S /D", [nil, nil]), ("/S /r", [nil, nil]),
    ] as [(String, [String?])])
  func pageLabelsHaveStylesAndPrefixes(style: String, labels: [String?]) throws {
    var draft = PDFDraft(PageDraft(), PageDraft())
    draft.catalog = "/PageLabels << /Nums [0 << \(style) >>] >>"
    #expect(try [1, 2].map { try draft.read(page: $0).facts.pageLabel } == labels)
  }
}

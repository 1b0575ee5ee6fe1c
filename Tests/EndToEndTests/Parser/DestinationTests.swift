import BoltBase
import BoltKit
import BoltLayout
import BoltSamples
import BoltSystem
import Testing

struct DestinationTests {
  @Test func aLinkOpensThePageThatAnotherFileNames() throws {
    let space = try Workspace()
    var plates = PDFDraft(PageDraft("0 0 9 9 re f"), PageDraft("0 0 8 8 re f"), PageDraft("0 0 7 7 re f"))
    plates.catalog = """
      /Names << /Dests << /Names [(School) << /D [\(plates.reference(toPage: 2)) /Fit] >>] >> >>
      /Dests << /M#C3#BChle [\(plates.reference(toPage: 3)) /Fit] >>
      /PageLabels << /Nums [0 << /P (K) /S /D /St 7 >>] >>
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
}

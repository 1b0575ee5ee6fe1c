import BoltSystem
import TestSupport
import Testing

@testable import BoltBase
@testable import BoltJobs

struct FormatTests {
  @Test func textStaysText() {
    #expect(CSV.line(["=1+1".cell, " @x".cell, "-2".cell, (-2).cell]) == "'=1+1,' @x,'-2,-2")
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
}

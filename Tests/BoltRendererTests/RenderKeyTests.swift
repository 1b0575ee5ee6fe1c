import BoltRenderer
import Testing

struct RenderKeyTests {
  @Test func aKeyReadsBackAsItWasWritten() {
    let key = RenderKey(sourceHash: "ab12", style: RenderStyle(dpi: 150, usesPalette: true), page: 2, pageCount: 3)
    #expect(RenderKey(key.text) == key)
  }
}

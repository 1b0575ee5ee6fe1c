import Testing

@testable import BoltGraphics

struct RenderKeyTests {
  private static let suffix = "+\(RenderKey.revision)"

  @Test(arguments: [
    (RenderStyle(), "200dpi"), (RenderStyle(dpi: 72.5), "72.5dpi"), (RenderStyle(width: 320), "320px"),
    (RenderStyle(dpi: 150, usesPalette: true), "150dpi-palette"),
  ])
  func aKeyReadsBackAsItWasWritten(style: RenderStyle, name: String) {
    let key = RenderKey(sourceHash: "ab12", style: style, page: 2, pageCount: 3)
    #expect(key.text == "r1 ab12 \(name)\(Self.suffix) 2 3 whole")
    #expect(RenderKey(key.text) == key)
  }

  @Test(arguments: [
    "", "r1 ab12 200dpi 1 1 whole", "r2 ab12 200dpi\(suffix) 1 1 whole", "r1 ab12 200dpi\(suffix) 2 1 whole",
    "r1 ab12 200dpi\(suffix) 0 0 whole", "r1 ab12 200dpi\(suffix) 1 1000000 whole", "r1 ab12 200dpi\(suffix) 1 1",
  ])
  func aForeignOrBrokenKeyIsNone(text: String) {
    #expect(RenderKey(text) == nil)
  }

  @Test(arguments: [
    ("ab12", 200, 1, true), ("cd34", 200, 1, false), ("ab12", 100, 1, false), ("ab12", 200, 2, false),
  ])
  func onlyTheSameSourceStyleAndPageAreCurrent(hash: String, dpi: Double, page: Int, isCurrent: Bool) {
    let key = RenderKey(sourceHash: "ab12", style: RenderStyle(), page: 1, pageCount: 2)
    #expect(key.isCurrent(sourceHash: hash, style: RenderStyle(dpi: dpi), page: page) == isCurrent)
  }

  @Test func aPartialPictureIsNeverCurrent() throws {
    let partial = RenderKey(sourceHash: "ab12", style: RenderStyle(), page: 1, pageCount: 1, isPartial: true)
    let key = try #require(RenderKey(partial.text))
    #expect(!key.isCurrent(sourceHash: "ab12", style: RenderStyle(), page: 1))
  }
}

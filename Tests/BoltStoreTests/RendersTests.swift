import Testing

@testable import BoltBase
@testable import BoltStore

struct RendersTests {
  @Test(arguments: [
    ("A1.png", 1, "A1.png"), ("A1.page2.png", 2, "A1.png"), ("A1.page2.tiles", 2, "A1.png"),
    ("Plate1.2.png", 1, "Plate1.2.png"), ("Thumbnails/sub/Mill.png", 1, "sub/Mill.png"),
  ])
  func aPictureIsTracedToItsSheet(path: String, page: Int, first: String) {
    #expect(Renders.firstPicture(ofSheetShownBy: path, page: page) == first)
  }

  private func shards(taking path: String) -> [Int] {
    (1...7).filter { index in
      var options = RenderOptions()
      options.shard = (index, 7)
      return options.takes(path)
    }
  }

  @Test(arguments: ["A1.pdf", "B2.pdf", "detail/Mill.pdf"]) func aSheetIsInOneShard(path: String) {
    #expect(shards(taking: path).count == 1)
  }

  @Test func aMacsAccentsChangeNoShard() {
    #expect(shards(taking: "Bu\u{308}hl.pdf") == shards(taking: "B\u{FC}hl.pdf"))
  }

  @Test(arguments: [(Rect(0, 0, 200, 100), 3.0), (Rect(0, 0, 100, 300), 2.0), (Rect(), 600.0)])
  func aCropIsSizedByItsLongerSide(rect: Rect, scale: Double) {
    #expect(Crop.Request(sheet: "A1", page: 1, rect: rect, pixels: 600).scale == scale)
  }
}

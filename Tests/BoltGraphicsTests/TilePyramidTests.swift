import Testing

@testable import BoltBase
@testable import BoltGraphics

struct TilePyramidTests {
  private func pyramid(width: Double, height: Double) -> TilePyramid? {
    TilePyramid(bounds: Rect(0, 0, width, height), style: RenderStyle(dpi: 72))
  }

  @Test(arguments: [(4000.0, 4000.0, nil), (4096, 4096, 3), (4096, 4097, 4), (34_000, 500, 7)])
  func aLargePageIsHalvedUntilItFitsOneTile(width: Double, height: Double, deepestLevel: Int?) {
    #expect(pyramid(width: width, height: height)?.deepestLevel == deepestLevel)
  }

  @Test func everyLevelIsCovered() throws {
    let tiles = try #require(pyramid(width: 4096, height: 4096)).tiles
    #expect(tiles.prefix(5) == [TilePyramid.topTile, "1/0_0.png", "1/1_0.png", "1/0_1.png", "1/1_1.png"])
    #expect(tiles.count == 1 + 4 + 16 + 64)
  }

  @Test func aBandsTilesAreNamedByTheLevelAndCutFromTheBand() {
    let band = PixelBox(y: 1024, width: 600, height: 100)
    #expect(TilePyramid.cut(band).map(\.name) == ["0_2.png", "1_2.png"])
    #expect(TilePyramid.cut(band).map { [$0.box.x, $0.box.y] } == [[0, 0], [512, 0]])
    let padded = TilePyramid.paddedToWholeTiles(band)
    #expect([padded.y, padded.width, padded.height] == [1024, 1024, 512])
  }
}

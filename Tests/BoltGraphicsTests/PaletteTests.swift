import Testing

@testable import BoltGraphics

struct PaletteTests {
  @Test func flatColorsAreKeptExactly() {
    let colors = [0x000000, 0xD32F2F, 0xFBFAF6, 0xFFFFFF]
    #expect(Palette(Bitmap(width: 4, height: 4) { x, _ in colors[x] }).colors.sorted() == colors)
  }

  @Test(arguments: [(0xF8F8F8, 1, false), (0xF8F8F8, 10, true), (0x808080, 1, true)])
  func onlyARareColorNearAnotherIsLeftOut(color: Int, pixels: Int, isKept: Bool) {
    let bitmap = Bitmap(width: 1000, height: 1) { x, _ in x < pixels ? color : 0xFFFFFF }
    #expect(Palette(bitmap).colors == (isKept ? [0xFFFFFF, color] : [0xFFFFFF]))
  }

  @Test func imageryFillsThePaletteAndNoMore() {
    let bitmap = Bitmap(width: 64, height: 64) { x, y in x * 0x040000 + y * 0x000400 + (x * y % 64) * 4 }
    #expect(Palette(bitmap).colors.count == 256)
  }

  @Test(arguments: [(0xFFFFFF, 0), (0xE0E0E0, 0), (0x101010, 1), (0xC02020, 2), (0xFF00_0000, 1)] as [(UInt32, UInt8)])
  func aPixelTakesTheNearestColor(pixel: UInt32, index: UInt8) {
    var palette = Palette()
    palette.colors = [0xFFFFFF, 0x000000, 0xFF0000]
    var found: [UInt8] = [9]
    PaletteMatcher(palette).index([pixel], count: 1, into: &found)
    #expect(found == [index])
  }
}

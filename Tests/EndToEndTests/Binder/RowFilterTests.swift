import TestSupport
import Testing

@testable import BoltGraphics

/// Only a decoder that is not Bolt's can show that its rows are right.
struct RowFilterTests {
  /// Flat color above, and below it columns of gently varying shades, as in an aerial picture.
  private func picture(width: Int, random: inout Seeded) -> Bitmap {
    let bitmap = Bitmap(width: width, height: 40)
    for x in 0..<width {
      let shade = UInt32.random(in: 0..<8, using: &random) * 0x010101
      for y in 20..<40 { bitmap.pixels[y * width + x] = 0x809070 + shade + UInt32(y) }
    }
    return bitmap
  }

  @Test(arguments: [1, 3, 64, 301]) func anotherProgramReadsTheSamePixels(width: Int) throws {
    var random = Seeded(width)
    let space = try Workspace()
    let bitmap = picture(width: width, random: &random)
    try space.write(PNG.encode(bitmap), "picture.png")
    try space.run("mutool", ["draw", "-q", "-w", String(width), "-h", "40", "-f", "-o", "picture.ppm", "picture.png"])
    let colors = (0..<40).flatMap { y in (0..<width).map { bitmap[$0, y] } }
    let expected = colors.flatMap { color in [16, 8, 0].map { UInt8(truncatingIfNeeded: color >> $0) } }
    #expect(try space.read("picture.ppm").suffix(expected.count).elementsEqual(expected))
  }
}

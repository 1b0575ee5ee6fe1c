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
    try expectSamePixels(in: picture(width: width, random: &random))
  }

  /// Grain of two strengths, with paper between and a few wild pixels, so that the way of compressing changes often.
  @Test func grainIsReadBackAndTakesLessRoom() throws {
    var random = Seeded(2)
    let bitmap = Bitmap(width: 1001, height: 1400)
    for y in 0..<bitmap.height where !(300..<480).contains(y) {
      for x in 0..<bitmap.width {
        let chance = UInt32(truncatingIfNeeded: random.next())
        let pixel = chance % 500 == 0 ? chance >> 8 : 0x808080 + (chance & (y < 300 ? 0x030303 : 0x0F0F0F))
        bitmap.pixels[y * bitmap.width + x] = pixel
      }
    }
    try expectSamePixels(in: bitmap)
    let rows = FilteredRows(of: bitmap, box: PixelBox(width: bitmap.width, height: bitmap.height), palette: nil)
    let deflater = Deflater(level: 1)
    var repeatsSought: [UInt8] = []
    for y in 0..<bitmap.height {
      deflater.compress(rows.filter(y..<y + 1), isLast: y == bitmap.height - 1, to: &repeatsSought)
    }
    #expect(DeflatedRows(bitmap).bytes.count < repeatsSought.count)
  }

  private func expectSamePixels(in bitmap: Bitmap) throws {
    let space = try Workspace()
    try space.write(PNG.encode(bitmap), "picture.png")
    let size = ["-w", String(bitmap.width), "-h", String(bitmap.height)]
    try space.run("mutool", ["draw", "-q"] + size + ["-f", "-o", "picture.ppm", "picture.png"])
    var expected: [UInt8] = []
    for color in bitmap.colors { expected += RGB(Int(color.pixelColor)).bytes }
    let isSame = try Array(space.read("picture.ppm").suffix(expected.count)) == expected
    #expect(isSame)
  }
}

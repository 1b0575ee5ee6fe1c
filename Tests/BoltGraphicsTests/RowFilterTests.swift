import TestSupport
import Testing

@testable import BoltBase
@testable import BoltGraphics

struct RowFilterTests {
  /// The second row of a bitmap as it is stored.
  private func stored(_ bitmap: Bitmap, seeingAbove: Bool = true) -> [UInt8] {
    let length = 1 + 3 * bitmap.width
    var row = [UInt8](repeating: 9, count: length + RowFilter.overrun)
    RowFilter.write(
      bitmap.pixels + bitmap.width, above: seeingAbove ? bitmap.pixels : nil, count: bitmap.width, into: &row)
    return Array(row.prefix(length))
  }

  /// Columns of gently varying shades, as in an aerial picture. Each row is one step bluer than the one above.
  private func imagery(width: Int) -> Bitmap {
    var random = Seeded(2)
    let shades = (0..<width).map { _ in Int.random(in: 0..<8, using: &random) * 0x010101 }
    return Bitmap(width: width, height: 2) { x, y in 0x809070 + shades[x] + y }
  }

  @Test(arguments: [1, 2, 3]) func aPlainRowIsRedGreenAndBlue(width: Int) {
    let colors = [0x010203, 0x040506, 0x070809]
    let bitmap = Bitmap(width: width, height: 2) { x, _ in colors[x] }
    #expect(stored(bitmap) == [RowFilter.plain.rawValue] + Array(1...UInt8(3 * width)))
  }

  @Test(arguments: [300, 301]) func imageryIsItsDifferenceFromTheRowAbove(width: Int) {
    let differences = repeatElement([0, 0, 1] as [UInt8], count: width).joined()
    #expect(stored(imagery(width: width)) == [RowFilter.up.rawValue] + differences)
  }

  @Test func grainIsPredictedByPaethsRule() {
    let values = Array(stride(from: 0, through: 255, by: 15)) + [1, 2, 3, 127, 128, 254]
    for (left, above) in values.flatMap({ left in values.map { (left, $0) } }) {
      let found = (0...255).map { Int(RowFilter.prediction(left: UInt8(left), above: UInt8(above), corner: $0)) }
      #expect(found == (0...255).map { corner in [left, above, corner].least { abs(left + above - corner - $0) } })
    }
  }

  @Test func lineWorkIsNotFiltered() {
    let lines = Bitmap(width: 300, height: 2) { x, _ in x.isMultiple(of: 7) ? 0 : 0xFFFFFF }
    #expect(stored(lines).first == RowFilter.plain.rawValue)
  }

  @Test func aFirstRowIsNotFiltered() {
    #expect(stored(imagery(width: 300), seeingAbove: false).first == RowFilter.plain.rawValue)
  }
}

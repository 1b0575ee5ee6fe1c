import Testing

@testable import BoltBase
@testable import BoltGraphics

struct PixelBoxTests {
  private static let roundings: [(Rect, Double, PixelBox)] = [
    (Rect(0, 0, 792, 612), 200.0 / 72, PixelBox(width: 2200, height: 1700)),
    (Rect(0.5, 1.5, 2.5, 3.5), 1, PixelBox(x: 0, y: 1, width: 3, height: 3)),
    (Rect(0.9999, 0, 3.0001, 2), 1, PixelBox(x: 1, y: 0, width: 2, height: 2)),
    (Rect(-1.5, 4, -1.5, 4), 1, PixelBox(x: -2, y: 4, width: 1, height: 1)),
  ]

  @Test(arguments: roundings) func pointsRoundOutward(rect: Rect, scale: Double, expected: PixelBox) {
    #expect(PixelBox(rect, scale: scale) == expected)
  }

  @Test(arguments: [
    (4500, 4000, 1, [4000]), (4500, 4001, 1, [2001, 2000]), (4500, 4001, 512, [2048, 1953]),
    (10, 70_000, 1, [23_334, 23_334, 23_332]), (20_000_000, 2, 1, [1, 1]),
  ])
  func bandsShareTheRowsEvenly(width: Int, height: Int, rows: Int, heights: [Int]) {
    #expect(PixelBox(width: width, height: height).bands(rows: rows).map(\.height) == heights)
  }

  @Test func bandsLieOneBelowTheOther() {
    let bands = PixelBox(x: 5, y: 7, width: 4000, height: 6000).bands()
    #expect(bands == [7, 3007].map { PixelBox(x: 5, y: $0, width: 4000, height: 3000) })
  }
}

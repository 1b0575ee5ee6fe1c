import BoltBase

/// A page's pixels. Positions are in pixels from its top left corner, so a pixel's middle is at a half.
package final class Raster {
  let width: Int, height: Int
  /// Pixels a point.
  let scale: Double
  /// From 0 for black to 255, row by row.
  let grays: UnsafeMutablePointer<UInt8>
  /// How much redder and bluer than gray, halved, for the most colorful pixel of each square of four.
  private var tints: [SIMD2<Int8>]

  /// All white.
  package init(width: Int, height: Int, scale: Double) {
    (self.width, self.height, self.scale) = (width, height, scale)
    grays = .allocate(capacity: width * height)
    grays.initialize(repeating: 255, count: width * height)
    tints = Array(repeating: .zero, count: (width / 2 + 1) * (height / 2 + 1))
  }

  deinit { grays.deallocate() }

  /// `colors` are 0xRRGGBB, for whole rows from `top` on.
  func setRows(from top: Int, to colors: UnsafeBufferPointer<UInt32>) {
    guard var color = colors.baseAddress else { return }
    for y in top..<min(height, top + colors.count / width) {
      var x = 0
      while x < width {
        let (red, green, blue) = (
          Int(color.pointee >> 16 & 255), Int(color.pointee >> 8 & 255), Int(color.pointee & 255)
        )
        let gray = (77 * red + 150 * green + 29 * blue) >> 8
        grays[y * width + x] = UInt8(truncatingIfNeeded: gray)
        if red != gray || blue != gray, case let known = tints[tintIndex(x, y)],
          abs(red - gray) + abs(blue - gray) > 2 * (abs(Int(known.x)) + abs(Int(known.y)))
        {
          tints[tintIndex(x, y)] = SIMD2(
            Int8(truncatingIfNeeded: (red - gray) / 2), Int8(truncatingIfNeeded: (blue - gray) / 2))
        }
        color += 1
        x += 1
      }
    }
  }

  var bounds: Rect { Rect(0, 0, Double(width), Double(height)) }

  func tint(x: Int, y: Int) -> Point {
    let tint = tints[tintIndex(x, y)]
    return Point(Double(tint.x), Double(tint.y)) * 2
  }

  /// Between pixels, a blend of the four around. Beyond the page, white.
  func gray(at point: Point) -> Double {
    let (x, y) = (point.x - 0.5, point.y - 0.5)
    guard x >= 0, y >= 0, x < Double(width - 1), y < Double(height - 1) else { return 255 }
    let (column, row) = (Int(x), Int(y))
    let (right, down) = (x - Double(column), y - Double(row))
    let pixel = grays + row * width + column
    let upper = Double(pixel[0]) * (1 - right) + Double(pixel[1]) * right
    let lower = Double(pixel[width]) * (1 - right) + Double(pixel[width + 1]) * right
    return upper * (1 - down) + lower * down
  }

  /// Turns white all that is not of this tint, or right beside it.
  func whitenAll(but tint: Point) {
    let (columns, unit) = (width / 2 + 1, tint.unit * (2 / tint.length))
    let shares = tints.map { Float(Double($0.x) * unit.x + Double($0.y) * unit.y) }
    for y in 0..<height - 2 {
      var x = 0
      while x < width - 2 {
        let index = tintIndex(x, y)
        let share = max(shares[index], shares[index + 1], shares[index + columns], shares[index + columns + 1])
        let kept = min(1, max(0, (share - Self.sharesOfTint.none) / (Self.sharesOfTint.all - Self.sharesOfTint.none)))
        grays[y * width + x] = 255 - UInt8(Float(255 - grays[y * width + x]) * kept)
        x += 1
      }
    }
  }

  /// A pixel with less of a tint than the first is whitened, and one with more than the second is kept as it is.
  private static let sharesOfTint: (none: Float, all: Float) = (0.45, 0.7)

  private func tintIndex(_ x: Int, _ y: Int) -> Int { y / 2 * (width / 2 + 1) + x / 2 }
}

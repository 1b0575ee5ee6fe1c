@testable import BoltGraphics

extension Bitmap {
  /// `color` gives 0xRRGGBB for each x and y.
  convenience init(width: Int, height: Int, color: (Int, Int) -> Int) {
    self.init(width: width, height: height)
    for y in 0..<height {
      for x in 0..<width { pixels[y * width + x] = UInt32(color(x, y)) }
    }
  }
}

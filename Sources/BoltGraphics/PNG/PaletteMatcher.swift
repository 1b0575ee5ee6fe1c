/// Finds each pixel's nearest color in a palette, remembering the answers.
final class PaletteMatcher {
  private let colors: [RGB]
  /// For each `ColorCube`, an index into `colors`. Negative until a pixel falls in it.
  private var known = [Int16](repeating: -1, count: ColorCube.count)

  init(_ palette: Palette) {
    colors = palette.colors.map(RGB.init)
    for (index, color) in palette.colors.enumerated() { known[ColorCube.index(of: UInt32(color))] = Int16(index) }
  }

  /// Writes a byte for each pixel.
  func index(_ pixels: UnsafePointer<UInt32>, count: Int, into target: UnsafeMutablePointer<UInt8>) {
    known.withUnsafeMutableBufferPointer { known in
      for x in 0..<count {
        let cube = ColorCube.index(of: pixels[x])
        if known[cube] < 0 { known[cube] = Int16(nearest(to: RGB(Int(pixels[x])))) }
        target[x] = UInt8(truncatingIfNeeded: known[cube])
      }
    }
  }

  /// A plain loop, since imagery asks this for tens of thousands of colors.
  private func nearest(to color: RGB) -> Int {
    var best = 0
    var least = Int.max
    for (index, candidate) in colors.enumerated() {
      let distance = candidate.squaredDistance(to: color)
      guard distance < least else { continue }
      least = distance
      best = index
    }
    return best
  }
}

/// Up to 256 colors for a small PNG. A map is a few flat colors, kept exactly, and the blends along their edges.
package struct Palette: Codable {
  /// 0xRRGGBB each.
  var colors: [Int] = []

  /// Blends closer than this to a color of the palette get none of their own: fewer shades compress better.
  private static let unnoticeable = 14 * 14 * 3

  package init() {}

  package init(_ bitmap: Bitmap) {
    // For each cube of 4 × 4 × 4 colors: how many pixels, and the color that wins a running majority vote.
    var cubes = [(count: Int, color: UInt32, lead: Int)](repeating: (0, 0, 0), count: 1 << 18)
    var index = 0
    let total = bitmap.width * bitmap.height
    let pixels = bitmap.pixels
    while index < total {
      let color = pixels[index] & 0xFF_FFFF
      let start = index
      let cube = Self.cube(of: color)
      while index < total, pixels[index] & 0xFF_FFFF == color { index += 1 }
      cubes[cube].count += index - start
      cubes[cube].lead += cubes[cube].color == color ? index - start : start - index
      if cubes[cube].lead < 0 { (cubes[cube].color, cubes[cube].lead) = (color, -cubes[cube].lead) }
    }
    var wanting = cubes.filter { $0.count > 0 }.map { (color: Int($0.color), count: $0.count, error: 1 << 20) }
    // Each round serves the color that is worst served, weighed by how much of the picture it covers.
    while colors.count < 256, !wanting.isEmpty {
      var worst = wanting[0].color
      var greatestNeed = 0.0
      for candidate in wanting {
        let need = Double(candidate.error) * Double(candidate.count).squareRoot()
        guard need > greatestNeed else { continue }
        greatestNeed = need
        worst = candidate.color
      }
      colors.append(worst)
      for index in wanting.indices {
        wanting[index].error = min(wanting[index].error, Self.distance(wanting[index].color, worst))
      }
      wanting.removeAll { $0.error == 0 || ($0.error < Self.unnoticeable && $0.count * 300 < total) }
    }
  }

  private static func cube(of color: UInt32) -> Int {
    let red: UInt32 = color >> 6 & 0x3F000
    let green: UInt32 = color >> 4 & 0xFC0
    let blue: UInt32 = color >> 2 & 0x3F
    return Int(red | green | blue)
  }

  private static func distance(_ a: Int, _ b: Int) -> Int {
    let red = a >> 16 - b >> 16
    let green = a >> 8 & 255 - b >> 8 & 255
    let blue = a & 255 - b & 255
    return red * red + green * green + blue * blue
  }

  /// Finds each pixel's nearest color, remembering the answers.
  final class Matcher {
    private let colors: [Int]
    private var known = [Int16](repeating: -1, count: 1 << 18)

    init(_ palette: Palette) {
      colors = palette.colors
      for (index, color) in colors.enumerated() { known[Palette.cube(of: UInt32(color))] = Int16(index) }
    }

    /// A plain loop, since imagery asks this for tens of thousands of colors.
    private func nearest(to color: Int) -> Int {
      var best = 0
      var least = Int.max
      for (index, candidate) in colors.enumerated() {
        let distance = Palette.distance(candidate, color)
        guard distance < least else { continue }
        least = distance
        best = index
      }
      return best
    }

    func index(_ pixels: UnsafePointer<UInt32>, count: Int, into target: UnsafeMutablePointer<UInt8>) {
      known.withUnsafeMutableBufferPointer { known in
        for x in 0..<count {
          let cube = Palette.cube(of: pixels[x])
          if known[cube] < 0 { known[cube] = Int16(nearest(to: Int(pixels[x] & 0xFF_FFFF))) }
          target[x] = UInt8(truncatingIfNeeded: known[cube])
        }
      }
    }
  }
}

import BoltBase

/// Up to 256 colors for a small PNG. A map is a few flat colors, kept exactly, and the blends along their edges.
package struct Palette: Packable {
  /// 0xRRGGBB each.
  var colors: [Int] = []

  private static let mostColors = 256
  /// Blends closer than this to a color of the palette get none of their own: fewer shades compress better.
  /// It is a squared distance, of 14 in each channel.
  private static let unnoticeable = 14 * 14 * 3
  /// A color is a flat one, not a blend, if it covers one in this many pixels.
  private static let rarestFlatColor = 300

  /// The pixels whose colors fall in one `ColorCube`.
  private struct Tally {
    var count = 0
    /// The winner of a running majority vote, and by how many pixels it leads.
    var color: UInt32 = 0
    var lead = 0

    @inline(__always) mutating func add(_ pixels: Int, of newColor: UInt32) {
      count += pixels
      lead += newColor == color ? pixels : -pixels
      guard lead < 0 else { return }
      color = newColor
      lead = -lead
    }
  }

  /// A color of the picture that the palette does not serve well yet.
  private struct Candidate {
    let color: Int
    let count: Int
    /// The squared distance to the nearest color of the palette. It starts beyond any real one.
    var error = 1 << 20

    /// How badly it is served, weighed by how much of the picture it covers.
    var need: Double { Double(error) * Double(count).squareRoot() }
  }

  package init() {}

  package init(_ bitmap: Bitmap) {
    let total = bitmap.width * bitmap.height
    var candidates = Self.tallies(of: bitmap).filter { $0.count > 0 }.map {
      Candidate(color: Int($0.color), count: $0.count)
    }
    while colors.count < Self.mostColors, !candidates.isEmpty {
      let chosen = Self.neediest(of: candidates).color
      colors.append(chosen)
      for index in candidates.indices {
        let distance = RGB(candidates[index].color).squaredDistance(to: RGB(chosen))
        candidates[index].error = min(candidates[index].error, distance)
      }
      candidates.removeAll { candidate in
        let isBlend = candidate.count * Self.rarestFlatColor < total
        return candidate.error == 0 || (isBlend && candidate.error < Self.unnoticeable)
      }
    }
  }

  /// Takes each run of one color in one step.
  private static func tallies(of bitmap: Bitmap) -> [Tally] {
    var tallies = [Tally](repeating: Tally(), count: ColorCube.count)
    let total = bitmap.width * bitmap.height
    let pixels = bitmap.pixels
    var index = 0
    while index < total {
      let color = pixels[index].pixelColor
      let start = index
      while index < total, pixels[index].pixelColor == color { index += 1 }
      tallies[ColorCube.index(of: color)].add(index - start, of: color)
    }
    return tallies
  }

  private static func neediest(of candidates: [Candidate]) -> Candidate {
    var neediest = candidates[0]
    var greatestNeed = 0.0
    for candidate in candidates {
      let need = candidate.need
      guard need > greatestNeed else { continue }
      greatestNeed = need
      neediest = candidate
    }
    return neediest
  }

  package mutating func exchange(with wire: inout Wire) { wire.pass(&colors) }
}

import BoltBase

/// Compares two pictures block by block. A block has changed if a few of its pixels differ much, or many differ a
/// little. An edge that shifts by a hair gives neither.
package struct PictureComparison {
  private let before: Bitmap
  private let after: Bitmap

  /// In pixels.
  private static let blockSide = 8
  /// How far one channel differs, out of 255.
  private static let little = 5, much = 70
  /// Of a block's 64 pixels.
  private static let few = 2, many = 28
  /// In points: changes this near each other are one.
  private static let joiningDistance = 6.0

  /// Nil for pictures of two sizes.
  package init?(_ before: Bitmap, _ after: Bitmap) {
    guard before.width == after.width, before.height == after.height else { return nil }
    self.before = before
    self.after = after
  }

  /// In points.
  package func regions(scale: Double) -> [Rect] {
    let unit = 1 / scale
    var regions: [Rect] = []
    for top in stride(from: 0, to: after.height, by: Self.blockSide) {
      for left in stride(from: 0, to: after.width, by: Self.blockSide) {
        guard let pixels = changedPixels(left: left, top: top) else { continue }
        var region = Rect(pixels.x0 * unit, pixels.y0 * unit, (pixels.x1 + 1) * unit, (pixels.y1 + 1) * unit)
        while let near = regions.firstIndex(where: { $0.grown(by: Self.joiningDistance).touches(region) }) {
          region = region.union(regions.remove(at: near))
        }
        regions.append(region)
      }
    }
    return regions
  }

  /// Nil if the block has not changed.
  private func changedPixels(left: Int, top: Int) -> Rect? {
    var differing = 0
    var differingMuch = 0
    var box: Rect?
    for y in top..<min(top + Self.blockSide, after.height) {
      for x in left..<min(left + Self.blockSide, after.width) where before[x, y] != after[x, y] {
        let distance = Self.greatestChannelDistance(before[x, y], after[x, y])
        guard distance > Self.little else { continue }
        differing += 1
        if distance > Self.much { differingMuch += 1 }
        let pixel = Rect(enclosing: [Point(Double(x), Double(y))])
        box = box?.union(pixel) ?? pixel
      }
    }
    return differingMuch >= Self.few || differing >= Self.many ? box : nil
  }

  /// Between two colors that are written 0xRRGGBB.
  private static func greatestChannelDistance(_ a: UInt32, _ b: UInt32) -> Int {
    func distance(inChannelAt shift: UInt32) -> Int {
      abs(Int(UInt8(truncatingIfNeeded: a >> shift)) - Int(UInt8(truncatingIfNeeded: b >> shift)))
    }
    return max(distance(inChannelAt: 16), distance(inChannelAt: 8), distance(inChannelAt: 0))
  }
}

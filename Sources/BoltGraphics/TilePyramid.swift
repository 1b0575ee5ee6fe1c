import BoltBase

/// A large page as square tiles at every halving of its size: `A1.tiles/LEVEL/COLUMN_ROW.png`.
/// Level 0 is the whole page in one tile.
package struct TilePyramid: Sendable {
  package struct Tile {
    package let name: String
    /// Counted from the corner of what it was cut from.
    package let box: PixelBox
  }

  /// In pixels.
  package static let side = 512
  package static let suffix = "tiles"
  package static let topTile = "0/0_0.png"
  /// Tablets refuse or blur single pictures larger than this, in megapixels.
  private static let largestWhole = 16.0
  /// Far more than any page within the limits needs.
  private static let mostLevels = 40

  let bounds: Rect
  package let scale: Double
  /// The level that has the full size.
  package let deepestLevel: Int

  /// Nil for a page small enough to show as one picture.
  package init?(bounds: Rect, style: RenderStyle) {
    self.bounds = bounds
    scale = style.scale(for: bounds)
    let size = PixelBox(bounds, scale: scale)
    guard size.megapixels > Self.largestWhole else { return nil }
    let longerSide = max(size.width, size.height)
    deepestLevel = (0..<Self.mostLevels).first { Self.side * Self.powerOfTwo($0) >= longerSide } ?? Self.mostLevels
  }

  package static func folder(for picture: String) -> String { picture.withoutExtension + "." + suffix }

  package func scale(at level: Int) -> Double { scale / Double(Self.powerOfTwo(deepestLevel - level)) }

  package func size(at level: Int) -> PixelBox { PixelBox(bounds, scale: scale(at: level)) }

  /// Every tile's path within the folder.
  package var tiles: [String] {
    (0...deepestLevel).flatMap { level in Self.cut(size(at: level)).map { "\(level)/\($0.name)" } }
  }

  private static func powerOfTwo(_ exponent: Int) -> Int { 1 << exponent }

  /// Row by row. `area` is a level, or a band of one.
  package static func cut(_ area: PixelBox) -> [Tile] {
    var tiles: [Tile] = []
    for y in stride(from: 0, to: area.height, by: side) {
      for x in stride(from: 0, to: area.width, by: side) {
        let column = (area.x + x) / side
        let row = (area.y + y) / side
        tiles.append(Tile(name: "\(column)_\(row).png", box: PixelBox(x: x, y: y, width: side, height: side)))
      }
    }
    return tiles
  }

  /// Edge tiles are filled out with white, so that a viewer need not know their size.
  package static func paddedToWholeTiles(_ area: PixelBox) -> PixelBox {
    func roundedUp(_ pixels: Int) -> Int { (pixels + side - 1) / side * side }
    return PixelBox(x: area.x, y: area.y, width: roundedUp(area.width), height: roundedUp(area.height))
  }
}

import BoltCore
import BoltJobs
import BoltModel
import BoltRenderer
import BoltSystem

/// Draws one band of one level, and cuts it up: drawing each tile alone would parse the page for every one.
package struct TileJob: Job {
  let file: SourceFile
  let page: Int
  let scale: Double
  let band: PixelBox
  let folder: String
  let key: String
  let usesPalette: Bool

  /// Returns how many tiles it wrote.
  package func perform() throws -> Int {
    let bitmap = try OpenPage.with(file, page: page, scale: scale) { open in
      let bitmap = open.draw(TilePyramid.paddedToWholeTiles(band))
      if let cause = open.damage.first { throw Trouble(cause, "Export the sheet again.") }
      return bitmap
    }
    let palette = usesPalette ? Palette(bitmap) : nil
    let tiles = TilePyramid.cut(band)
    for tile in tiles {
      let png = try PNG.encode(bitmap, box: tile.box, palette: palette, key: key)
      try Files.write(png, to: folder / tile.name, durably: false)
    }
    return tiles.count
  }
}

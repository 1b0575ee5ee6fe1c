import BoltCore
import BoltModel
import BoltRenderer
import BoltSystem

/// A large page as square tiles at every halving of its size: `A1.tiles/LEVEL/COLUMN_ROW.png`.
/// Level 0 is the whole page in one tile.
package struct TilePyramid: Sendable {
  package static let side = 512, suffix = "tiles", topTile = "0/0_0.png"
  /// Tablets refuse or blur single pictures larger than this, in megapixels.
  private static let largestWhole = 16.0

  package let bounds: Rect, scale: Double
  /// The level that has the full size.
  package let deepestLevel: Int

  /// Nil for a page small enough to show as one picture.
  package init?(bounds: Rect, style: RenderStyle) {
    (self.bounds, scale) = (bounds, style.scale(for: bounds))
    let size = PixelBox(bounds, scale: scale)
    guard size.megapixels > Self.largestWhole else { return nil }
    deepestLevel = (0...40).first { Self.side << $0 >= max(size.width, size.height) } ?? 40
  }

  package static func folder(for picture: String) -> String { picture.withoutExtension + "." + suffix }

  func scale(at level: Int) -> Double { scale / Double(1 << (deepestLevel - level)) }

  /// Every tile's path within the folder.
  package var tiles: [String] {
    (0...deepestLevel).flatMap { level in
      Self.cut(PixelBox(bounds, scale: scale(at: level))).map { "\(level)/\($0.name)" }
    }
  }

  fileprivate static func cut(_ box: PixelBox) -> [(name: String, x: Int, y: Int)] {
    stride(from: 0, to: box.height, by: side).flatMap { y in
      stride(from: 0, to: box.width, by: side).map { x in ("\((box.x + x) / side)_\((box.y + y) / side).png", x, y) }
    }
  }
}

/// Draws one band of one level, and cuts it up: drawing each tile alone would parse the page for every one.
struct TileJob: Job {
  var file = SourceFile(), page = 1, scale = 1.0, band = PixelBox(), folder = "", key = "", usesPalette = false

  func perform() throws -> Int {
    // Edge tiles are filled out with white, so that a viewer need not know their size.
    let side = TilePyramid.side
    let padded = PixelBox(
      x: band.x, y: band.y, width: (band.width + side - 1) / side * side, height: (band.height + side - 1) / side * side
    )
    let bitmap = try OpenPage.with(file, page: page, scale: scale) { open in
      let bitmap = open.rasterizer.draw(padded, scale: scale)
      if let cause = open.damage.first { throw Trouble(cause, "Export the sheet again.") }
      return bitmap
    }
    let palette = usesPalette ? Palette(bitmap) : nil
    let tiles = TilePyramid.cut(band)
    for tile in tiles {
      try Files.write(
        PNG.encode(bitmap, box: PixelBox(x: tile.x, y: tile.y, width: side, height: side), palette: palette, key: key),
        to: folder / tile.name, durably: false)
    }
    return tiles.count
  }

  mutating func exchange(with wire: inout Wire) {
    wire.pass(&file, &page, &scale, &band)
    wire.pass(&folder, &key, &usesPalette)
  }
}

extension Binder {
  /// Makes the pyramids that are missing or stale, and returns the pages that failed.
  package func drawTiles(of files: [Listing.File], in folder: String, style: RenderStyle, force: Bool = false) throws
    -> [RenderedPage]
  {
    var failures: [RenderedPage] = []
    for (file, sheet) in zip(files, try read(files)) {
      for (facts, page) in zip(sheet.facts.pages, 1...) where facts.damage.isEmpty {
        guard let pyramid = TilePyramid(bounds: facts.bounds, style: style) else { continue }
        let target = TilePyramid.folder(for: folder / file.picture(ofPage: page))
        let key = RenderKey(sourceHash: sheet.hash, style: style, page: page, pageCount: sheet.facts.pages.count).text
        do {
          guard PixelBox(facts.bounds, scale: pyramid.scale).megapixels <= Double(settings.limits.renderMegapixels)
          else { throw Trouble("it is past the limit on a render's size", Limits.remedy("render_megapixels")) }
          if !force, pyramid.tiles.allSatisfy({ PNG.key(ofWhole: target / $0) == key }) { continue }
          func mayReplace(_ path: String) -> Bool { isBoltsPicture(target / path, in: folder) }
          func mayRemove(_ path: String) -> Bool { PNG.claimedKey(of: target / path) != nil }
          try Files.refreshFolder(target, mayReplace: mayReplace, mayRemove: mayRemove) { staging in
            let jobs = (0...pyramid.deepestLevel).reversed().flatMap { level in
              PixelBox(facts.bounds, scale: pyramid.scale(at: level)).bands(rows: TilePyramid.side).map {
                TileJob(
                  file: source(file), page: page, scale: pyramid.scale(at: level), band: $0,
                  folder: staging / String(level), key: key, usesPalette: style.usesPalette)
              }
            }
            try workers.run(jobs) { index, result in
              _ = try result.get()
              onProgress(Progress("Tiling \(file.name)", done: index + 1, total: jobs.count))
            }
          }
        } catch {
          failures.append(
            RenderedPage(
              name: file.name, page: page, png: nil, status: .failed, problem: Trouble(wrapping: error).about(file.path)
            ))
        }
      }
    }
    return failures
  }
}

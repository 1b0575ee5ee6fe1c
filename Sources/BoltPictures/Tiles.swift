import BoltCore
import BoltJobs
import BoltModel
import BoltRenderer
import BoltSurvey
import BoltSystem

/// A large page as square tiles at every halving of its size: `A1.tiles/LEVEL/COLUMN_ROW.png`.
/// Level 0 is the whole page in one tile.
package struct TilePyramid: Sendable {
  package static let side = 512, suffix = "tiles", topTile = "0/0_0.png"
  /// Tablets refuse or blur single pictures larger than this, in megapixels.
  private static let largestWhole = 16.0
  /// Far more than any page within the limits needs.
  private static let mostLevels = 40

  package let bounds: Rect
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
    deepestLevel = (0..<Self.mostLevels).first { Self.side * Self.doubled($0) >= longerSide } ?? Self.mostLevels
  }

  package static func folder(for picture: String) -> String { picture.withoutExtension + "." + suffix }

  func scale(at level: Int) -> Double { scale / Double(Self.doubled(deepestLevel - level)) }

  func size(at level: Int) -> PixelBox { PixelBox(bounds, scale: scale(at: level)) }

  /// Every tile's path within the folder.
  package var tiles: [String] {
    (0...deepestLevel).flatMap { level in Self.cut(size(at: level)).map { "\(level)/\($0.name)" } }
  }

  private static func doubled(_ times: Int) -> Int { 1 << times }

  /// Each tile's box is counted from the corner of `box`.
  fileprivate static func cut(_ box: PixelBox) -> [(name: String, box: PixelBox)] {
    stride(from: 0, to: box.height, by: side).flatMap { y in
      stride(from: 0, to: box.width, by: side).map { x in
        ("\((box.x + x) / side)_\((box.y + y) / side).png", PixelBox(x: x, y: y, width: side, height: side))
      }
    }
  }
}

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
    // Edge tiles are filled out with white, so that a viewer need not know their size.
    func wholeTiles(_ pixels: Int) -> Int { (pixels + TilePyramid.side - 1) / TilePyramid.side * TilePyramid.side }
    let padded = PixelBox(x: band.x, y: band.y, width: wholeTiles(band.width), height: wholeTiles(band.height))
    let bitmap = try OpenPage.with(file, page: page, scale: scale) { open in
      let bitmap = open.draw(padded)
      if let cause = open.damage.first { throw Trouble(cause, "Export the sheet again.") }
      return bitmap
    }
    let palette = usesPalette ? Palette(bitmap) : nil
    let tiles = TilePyramid.cut(band)
    for tile in tiles {
      try Files.write(
        PNG.encode(bitmap, box: tile.box, palette: palette, key: key), to: folder / tile.name, durably: false)
    }
    return tiles.count
  }
}

extension Renders {
  /// Makes the pyramids that are missing or stale, and returns the pages that failed.
  package func drawTiles(of files: [Listing.File], in folder: String, style: RenderStyle, force: Bool = false) throws
    -> [RenderedPage]
  {
    var failures: [RenderedPage] = []
    for (file, sheet) in zip(files, try survey.read(files)) {
      for (facts, page) in zip(sheet.facts.pages, 1...) where facts.damage.isEmpty {
        guard let pyramid = TilePyramid(bounds: facts.bounds, style: style) else { continue }
        let key = RenderKey(sourceHash: sheet.hash, style: style, page: page, pageCount: sheet.facts.pages.count)
        do {
          try draw(pyramid, of: file, key: key, in: folder, usesPalette: style.usesPalette, force: force)
        } catch {
          let problem = Trouble(wrapping: error).about(file.path)
          failures.append(RenderedPage(name: file.name, page: page, png: nil, status: .failed, problem: problem))
        }
      }
    }
    return failures
  }

  private func draw(
    _ pyramid: TilePyramid, of file: Listing.File, key: RenderKey, in folder: String, usesPalette: Bool, force: Bool
  ) throws {
    guard pyramid.size(at: pyramid.deepestLevel).megapixels <= Double(binder.settings.limits.renderMegapixels) else {
      throw Trouble("it is past the limit on a render's size", Limits.remedy("render_megapixels"))
    }
    let target = TilePyramid.folder(for: folder / file.picture(ofPage: key.page))
    if !force, pyramid.tiles.allSatisfy({ PNG.key(ofWhole: target / $0) == key.text }) { return }
    func isReplaceable(_ path: String) -> Bool { mayReplace(target / path, in: folder) }
    func isRemovable(_ path: String) -> Bool { PNG.claimedKey(of: target / path) != nil }
    try Files.refreshFolder(target, mayReplace: isReplaceable, mayRemove: isRemovable) { staging in
      let jobs = (0...pyramid.deepestLevel).reversed().flatMap { level in
        pyramid.size(at: level).bands(rows: TilePyramid.side).map { band in
          TileJob(
            file: binder.source(file), page: key.page, scale: pyramid.scale(at: level), band: band,
            folder: staging / String(level), key: key.text, usesPalette: usesPalette)
        }
      }
      try survey.workers.runAll(jobs, task: "Tiling \(file.name)", reporter: survey.reporter) { _ in file.path }
    }
  }
}

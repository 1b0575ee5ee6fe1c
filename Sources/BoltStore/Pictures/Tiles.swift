import BoltBase
import BoltGraphics
import BoltJobs
import BoltSystem

extension Renders {
  /// Makes the pyramids that are missing or stale, and returns the pages that failed.
  package func drawTiles(of files: [Listing.File], in folder: String, style: RenderStyle, force: Bool = false) throws
    -> [RenderedPage]
  {
    var failures: [RenderedPage] = []
    for (file, sheet) in zip(files, try loader.read(files)) {
      for (info, page) in zip(sheet.info.pages, 1...) where info.damage.isEmpty {
        guard let pyramid = TilePyramid(bounds: info.bounds, style: style) else { continue }
        let key = RenderKey(sourceHash: sheet.hash, style: style, page: page, pageCount: sheet.info.pages.count)
        do {
          try draw(pyramid, of: file, key: key, in: folder, usesPalette: style.usesPalette, force: force)
        } catch {
          let problem = FileError(wrapping: error).about(file.path)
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
      throw FileError("it is past the limit on a render's size", Limits.remedy("render_megapixels"))
    }
    let target = TilePyramid.folder(for: folder / file.picture(ofPage: key.page))
    func isCurrent(_ path: String) -> Bool { PNG.key(ofWhole: target / path) == key.text }
    func isReplaceable(_ path: String) -> Bool { mayReplace(target / path, in: folder) }
    func isRemovable(_ path: String) -> Bool { PNG.claimedKey(of: target / path) != nil }
    guard force || !pyramid.tiles.allSatisfy(isCurrent) else { return }
    try Files.refreshFolder(target, entries: [TilePyramid.topTile], mayReplace: isReplaceable, mayRemove: isRemovable) {
      staging in
      let jobs = (0...pyramid.deepestLevel).reversed().flatMap { level in
        pyramid.size(at: level).bands(rows: TilePyramid.side).map { band in
          TileJob(
            file: binder.source(file), page: key.page, scale: pyramid.scale(at: level), band: band,
            folder: staging / String(level), key: key.text, usesPalette: usesPalette)
        }
      }
      try loader.workers.runAll(jobs, task: "Tiling \(file.name)", reporter: loader.reporter) { _ in file.path }
    }
  }
}

import BoltBase
import BoltGraphics
import BoltJobs
import BoltSystem

extension DrawJob: PerformedJob {
  private static let pointsPerInch = 72.0
  /// In pixels. Cairo's coordinates overflow at twice this.
  private static let longestSide = 4_194_304
  /// Enough to find a page's colors.
  private static let megapixelsForPalette = 8.0

  func perform() throws -> Reply {
    var pending: PendingFile?
    let reply = try OpenPage.with(file, page: page, scale: style.scale) { open in
      try requireWithinLimit(open.size)
      var reply = Reply(
        pageCount: open.pageCount, size: open.size, dpi: open.scale * Self.pointsPerInch, damage: open.damage)
      guard reply.damage.isEmpty || keepsDamaged else { return reply }
      if let band {
        reply.rows = DeflatedRows(open.draw(band), palette: palette)
      } else {
        let bands = reply.size.bands()
        if bands.count > 1, style.usesPalette { reply.palette = Self.palette(ofLarge: open) }
        if bands.count <= mostBands { pending = try write(open, bands: bands, as: reply) }
        reply.isWritten = pending != nil
      }
      reply.damage = open.damage
      return reply
    }
    // A PNG lost to a power cut fails its checksums and is drawn again, so there is no need to wait for the disk.
    try pending?.commit(durably: false)
    return reply
  }

  private func requireWithinLimit(_ size: PixelBox) throws {
    let isTooLarge = size.megapixels > Double(mostMegapixels)
    let isTooLong = max(size.width, size.height) >= Self.longestSide
    guard isTooLarge || isTooLong else { return }
    throw FileError(
      "it would be \(size.width) × \(size.height) pixels, past the limit of \(mostMegapixels) megapixels",
      "Lower --dpi. " + Limits.remedy("render_megapixels"))
  }

  /// Nil if the page turns out to be damaged.
  private func write(_ open: OpenPage, bands: [PixelBox], as given: Reply) throws -> PendingFile? {
    let file = try PendingFile(output)
    var plan = given
    var png: PNG?
    var isPartial = false
    for band in bands {
      let bitmap = open.draw(band)
      // The head waits for the first band, which shows the page's colors and perhaps its damage.
      if png == nil {
        isPartial = keepsDamaged && !open.damage.isEmpty
        if style.usesPalette, plan.palette == nil { plan.palette = Palette(bitmap) }
        png = try startPNG(in: file, as: plan, isPartial: isPartial)
      }
      guard open.damage.isEmpty || isPartial else { return nil }
      try png?.append(DeflatedRows(bitmap, palette: plan.palette))
    }
    try png?.finish()
    return file
  }

  /// From a reduced picture, since all bands need the same one.
  private static func palette(ofLarge open: OpenPage) -> Palette {
    let scale = open.scale * min(1, (megapixelsForPalette / open.size.megapixels).squareRoot())
    return Palette(open.draw(PixelBox(open.bounds, scale: scale).bands()[0], scale: scale))
  }
}

extension CropJob: PerformedJob {
  func perform() throws -> Bitmap {
    try OpenPage.with(file, page: page, scale: scale) { $0.draw(PixelBox(rect, scale: scale)) }
  }
}

extension TileJob: PerformedJob {
  func perform() throws -> Int {
    let bitmap = try OpenPage.with(file, page: page, scale: scale) { open in
      let bitmap = open.draw(TilePyramid.paddedToWholeTiles(band))
      if let cause = open.damage.first { throw FileError(cause, FileError.exportAgain) }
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

extension CompareJob: PerformedJob {
  private struct Picture {
    let bitmap: Bitmap
    let bounds: Rect
    let scale: Double
  }

  /// Two pixels a point show a changed digit. A large page gets fewer, to bound the memory.
  private static let usualScale = 2.0, mostPixels = 12e6

  func perform() throws -> [Rect] {
    let before = try draw(old)
    let after = try draw(new)
    guard let comparison = PictureComparison(before.bitmap, after.bitmap) else { return [after.bounds] }
    return comparison.regions(scale: after.scale)
  }

  private func draw(_ file: SourceFile) throws -> Picture {
    func scale(for bounds: Rect) -> Double { min(Self.usualScale, (Self.mostPixels / bounds.area).squareRoot()) }
    return try OpenPage.with(file, page: page, scale: scale) { open in
      let bitmap = open.draw(PixelBox(open.bounds, scale: open.scale), scale: open.scale)
      return Picture(bitmap: bitmap, bounds: open.bounds, scale: open.scale)
    }
  }
}

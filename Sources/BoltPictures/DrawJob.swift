import BoltJobs
import BoltModel
import BoltRenderer
import BoltSystem

/// Draws a page into a PNG; or one band of a page that the workers share.
package struct DrawJob: Job {
  package struct Reply: Codable {
    let pageCount: Int
    let size: PixelBox
    let dpi: Double
    var damage: [String]
    /// False if the page is left to be drawn in shared bands, which then share `palette`.
    var isWritten = false
    var palette: Palette?
    /// Of the band, if the job had one.
    var rows = DeflatedRows()
  }

  let file: SourceFile
  let hash: String
  let page: Int
  let style: RenderStyle
  let output: String
  let keepsDamaged: Bool
  let mostMegapixels: Int
  /// A page of more bands than this is only planned.
  var mostBands = 1
  var band: PixelBox?
  var palette: Palette?

  private static let pointsPerInch = 72.0
  /// In pixels. Cairo's coordinates overflow at twice this.
  private static let longestSide = 4_194_304
  /// Enough to find a page's colors.
  private static let megapixelsForPalette = 8.0

  package func perform() throws -> Reply {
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

  /// Writes the head of the page's PNG, with the key that says what it was drawn from.
  func startPNG(in file: PendingFile, as plan: Reply, isPartial: Bool) throws -> PNG {
    let key = RenderKey(sourceHash: hash, style: style, page: page, pageCount: plan.pageCount, isPartial: isPartial)
    return try PNG(size: plan.size, dpi: plan.dpi, palette: plan.palette, key: key.text, write: file.write)
  }

  private func requireWithinLimit(_ size: PixelBox) throws {
    let isTooLarge = size.megapixels > Double(mostMegapixels)
    let isTooLong = max(size.width, size.height) >= Self.longestSide
    guard isTooLarge || isTooLong else { return }
    throw Trouble(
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

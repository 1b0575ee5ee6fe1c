import BoltCore
import BoltModel
import BoltParser
import BoltRenderer
import BoltSystem

/// A page ready to be drawn, in a worker.
struct OpenPage {
  let rasterizer: Rasterizer, bounds: Rect, scale: Double, pageCount: Int
  private let foundDamage: [String]
  var damage: [String] { foundDamage.isEmpty ? rasterizer.damage : foundDamage }

  /// How far a halo's edge may move, in pixels.
  private static let haloTolerance = 0.3
  nonisolated(unsafe) private static var last: (file: SourceFile, number: Int, page: OpenPage)?

  static func with<Result>(_ file: SourceFile, page: Int, scale: Double, _ body: (OpenPage) throws -> Result) throws
    -> Result
  {
    try with(file, page: page, scale: { _ in scale }, body)
  }

  static func with<Result>(
    _ file: SourceFile, page number: Int, scale: (Rect) -> Double, _ body: (OpenPage) throws -> Result
  ) throws -> Result {
    try file.withDocument { document in
      guard (1...document.pageCount).contains(number) else { throw Trouble("it has no page \(number)", "") }
      let scale = scale(document.bounds(ofPage: number))
      if let last, last.file == file, last.number == number, last.page.scale == scale { return try body(last.page) }
      last = nil
      let drawable = try DrawablePage(document, page: number, tolerance: haloTolerance / scale, forPixels: true)
      let page = OpenPage(
        rasterizer: try Rasterizer(pdf: drawable.bytes, unit: drawable.scale), bounds: drawable.bounds, scale: scale,
        pageCount: document.pageCount, foundDamage: drawable.damage)
      last = (file, number, page)
      return try body(page)
    }
  }
}

/// Draws a page into a PNG; or one band of a page that the workers share.
struct DrawJob: Job {
  struct Reply: Packable {
    var pageCount = 0, size = PixelBox(), dpi = 0.0, damage: [String] = []
    /// False if the page is left to be drawn in shared bands, which then share `palette`.
    var isWritten = false, palette: Palette?
    var rows = DeflatedRows()

    mutating func exchange(with wire: inout Wire) {
      wire.pass(&pageCount, &size, &dpi, &damage)
      wire.pass(&isWritten, &palette, &rows)
    }
  }

  var file = SourceFile(), hash = "", page = 1, style = RenderStyle()
  var output = "", keepsDamaged = false, megapixels = 0
  /// A page of more bands than this is only planned.
  var mostBands = 1
  var band: PixelBox?, palette: Palette?

  func perform() throws -> Reply {
    var pending: PendingFile?
    let reply = try OpenPage.with(file, page: page, scale: style.scale) { open in
      var reply = Reply(
        pageCount: open.pageCount, size: PixelBox(open.bounds, scale: open.scale), dpi: open.scale * 72,
        damage: open.damage)
      guard reply.size.megapixels <= Double(megapixels), reply.size.width < 1 << 22, reply.size.height < 1 << 22 else {
        throw Trouble(
          "it would be \(reply.size.width) × \(reply.size.height) pixels, past the limit of \(megapixels) megapixels",
          "Lower --dpi. " + Limits.remedy("render_megapixels"))
      }
      guard reply.damage.isEmpty || keepsDamaged else { return reply }
      if let band {
        reply.rows = DeflatedRows(open.rasterizer.draw(band, scale: open.scale), palette: palette)
      } else {
        let bands = reply.size.bands()
        if bands.count > 1, style.usesPalette { reply.palette = Self.palette(ofLarge: open, size: reply.size) }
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

  /// Nil if the page turns out to be damaged.
  private func write(_ open: OpenPage, bands: [PixelBox], as plan: Reply) throws -> PendingFile? {
    let file = try PendingFile(output)
    var png: PNG?
    var palette = plan.palette
    var isPartial = false
    for band in bands {
      let bitmap = open.rasterizer.draw(band, scale: open.scale)
      if png == nil {
        isPartial = keepsDamaged && !open.damage.isEmpty
        if style.usesPalette, palette == nil { palette = Palette(bitmap) }
        let key = RenderKey(sourceHash: hash, style: style, page: page, pageCount: open.pageCount, isPartial: isPartial)
        png = try PNG(size: plan.size, dpi: plan.dpi, palette: palette, key: key.text, write: file.write)
      }
      guard open.damage.isEmpty || isPartial else { return nil }
      try png?.append(DeflatedRows(bitmap, palette: palette))
    }
    try png?.finish()
    return file
  }

  /// From a reduced picture, since all bands need the same one.
  private static func palette(ofLarge open: OpenPage, size: PixelBox) -> Palette {
    let megapixels = 8.0
    let scale = open.scale * min(1, (megapixels / size.megapixels).squareRoot())
    return Palette(open.rasterizer.draw(PixelBox(open.bounds, scale: scale).bands()[0], scale: scale))
  }

  mutating func exchange(with wire: inout Wire) {
    wire.pass(&file, &hash, &page, &style, &output, &keepsDamaged)
    wire.pass(&megapixels, &mostBands, &band, &palette)
  }
}

/// Draws part of a page, for Bolt to mark up.
struct CropJob: Job {
  var file = SourceFile(), page = 1, rect = Rect(), scale = 1.0

  func perform() throws -> Bitmap.Parcel {
    try OpenPage.with(file, page: page, scale: scale) {
      Bitmap.Parcel($0.rasterizer.draw(PixelBox(rect, scale: scale), scale: scale))
    }
  }

  mutating func exchange(with wire: inout Wire) { wire.pass(&file, &page, &rect, &scale) }
}

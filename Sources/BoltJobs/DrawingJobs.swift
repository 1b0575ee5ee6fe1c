import BoltBase
import BoltGraphics
import BoltSystem

/// Draws a page into a PNG; or one band of a page that the workers share.
package struct DrawJob: Job {
  /// What was drawn, or the plan for it.
  package struct Reply: Packable {
    package var pageCount = 0
    package var size = PixelBox()
    var dpi = 0.0
    package var damage: [String] = []
    /// False if the page is left to be drawn in shared bands, which then share `palette`.
    package var isWritten = false
    package var palette: Palette?
    /// Of the band, if the job had one.
    package var rows = DeflatedRows()

    package init() {}

    package init(pageCount: Int, size: PixelBox, dpi: Double, damage: [String]) {
      self.pageCount = pageCount
      self.size = size
      self.dpi = dpi
      self.damage = damage
    }

    package mutating func exchange(with wire: inout Wire) {
      wire.pass(&pageCount, &size, &dpi, &damage, &isWritten, &palette)
      wire.pass(&rows)
    }
  }

  package var file = SourceFile()
  package var hash = ""
  package var page = 1
  package var style = RenderStyle()
  package var output = ""
  package var keepsDamaged = false
  package var mostMegapixels = 0
  /// A page of more bands than this is only planned.
  package var mostBands = 1
  package var band: PixelBox?
  package var palette: Palette?

  package init() {}

  package init(
    file: SourceFile, hash: String, page: Int, style: RenderStyle, output: String, keepsDamaged: Bool,
    mostMegapixels: Int
  ) {
    self.file = file
    self.hash = hash
    self.page = page
    self.style = style
    self.output = output
    self.keepsDamaged = keepsDamaged
    self.mostMegapixels = mostMegapixels
  }

  package mutating func exchange(with wire: inout Wire) {
    wire.pass(&file, &hash, &page, &style, &output, &keepsDamaged)
    wire.pass(&mostMegapixels, &mostBands, &band, &palette)
  }

  /// Writes the head of the page's PNG, with the key that says what it was drawn from.
  package func startPNG(in file: PendingFile, as plan: Reply, isPartial: Bool) throws -> PNG {
    let key = RenderKey(sourceHash: hash, style: style, page: page, pageCount: plan.pageCount, isPartial: isPartial)
    return try PNG(size: plan.size, dpi: plan.dpi, palette: plan.palette, key: key.text, write: file.write)
  }
}

/// Draws part of a page.
package struct CropJob: Job {
  package typealias Reply = Bitmap

  package var file = SourceFile()
  package var page = 1
  package var rect = Rect()
  package var scale = 1.0

  package init() {}

  package init(file: SourceFile, page: Int, rect: Rect, scale: Double) {
    self.file = file
    self.page = page
    self.rect = rect
    self.scale = scale
  }

  package mutating func exchange(with wire: inout Wire) { wire.pass(&file, &page, &rect, &scale) }
}

/// Draws one band of one level, and cuts it up: drawing each tile alone would parse the page for every one. The reply is
/// how many tiles it wrote.
package struct TileJob: Job {
  package typealias Reply = Int

  package var file = SourceFile()
  package var page = 1
  package var scale = 1.0
  package var band = PixelBox()
  package var folder = ""
  package var key = ""
  package var usesPalette = false

  package init() {}

  package init(
    file: SourceFile, page: Int, scale: Double, band: PixelBox, folder: String, key: String, usesPalette: Bool
  ) {
    self.file = file
    self.page = page
    self.scale = scale
    self.band = band
    self.folder = folder
    self.key = key
    self.usesPalette = usesPalette
  }

  package mutating func exchange(with wire: inout Wire) {
    wire.pass(&file, &page, &scale, &band, &folder, &key)
    wire.pass(&usesPalette)
  }
}

/// Draws a page of two editions, and finds where the pictures differ.
package struct CompareJob: Job {
  package typealias Reply = [Rect]

  package var old = SourceFile()
  package var new = SourceFile()
  package var page = 1

  package init() {}

  package init(old: SourceFile, new: SourceFile, page: Int) {
    self.old = old
    self.new = new
    self.page = page
  }

  package mutating func exchange(with wire: inout Wire) { wire.pass(&old, &new, &page) }
}

import BoltGraphics
import BoltJobs
import BoltSystem
import CCairo
import CPageWalker
import CPoppler

/// Draws the first page of a PDF held in memory. Poppler is not safe across threads or against hostile files,
/// so this belongs in a worker process.
package final class Rasterizer {
  private let document: OpaquePointer
  private let page: OpaquePointer
  private let unit: Double
  /// Why part of what was drawn so far is missing.
  private(set) var damage: [String] = []

  /// Cairo refuses a surface wider than 32,767 pixels.
  private static let widestSurface = 32_000
  /// In pixels a point. Pictures reduced below this are mostly edges, and need the finer sampling.
  private static let leastScaleForFastEdges = 2.0
  private static let mostMessages = 1000
  /// What poppler has complained of since drawing began.
  nonisolated(unsafe) private static var messages = Set<String>()
  nonisolated(unsafe) private static let haloPen = HaloPen()
  /// Poppler makes contexts of its own too, for patterns and glyphs, which may yet be scaled.
  nonisolated(unsafe) private static var pageContext: OpaquePointer?
  private static let listening: Void = {
    // G_LOG_LEVEL_INFO, which Swift imports under another name from newer GLib headers.
    let info = GLogLevelFlags(rawValue: 1 << 6)
    g_log_set_handler(
      "Poppler", info,
      { _, _, text, _ in
        guard let text, Rasterizer.messages.count < Rasterizer.mostMessages else { return }
        Rasterizer.messages.insert(String(cString: text))
      }, nil)
  }()

  /// `unit` is how many displayed points one unit of the page is.
  package init(pdf: [UInt8], unit: Double) throws {
    Self.listening
    let bytes = g_bytes_new(pdf, gsize(pdf.count))
    defer { g_bytes_unref(bytes) }
    let trouble = FileError("the page cannot be opened", FileError.exportAgain)
    guard let document = poppler_document_new_from_bytes(bytes, nil, nil) else { throw trouble }
    guard let page = poppler_document_get_page(document, 0) else {
      g_object_unref(UnsafeMutableRawPointer(document))
      throw trouble
    }
    self.document = document
    self.page = page
    self.unit = unit
  }

  deinit {
    g_object_unref(UnsafeMutableRawPointer(page))
    g_object_unref(UnsafeMutableRawPointer(document))
  }

  /// Draws part of the page at `scale` pixels a point.
  package func draw(_ box: PixelBox, scale: Double) -> Bitmap {
    let bitmap = Bitmap(width: box.width, height: box.height)
    Self.messages = []
    for left in stride(from: 0, to: box.width, by: Self.widestSurface) {
      let surface = bitmap.surface(from: left, width: min(Self.widestSurface, box.width - left))
      defer { cairo_surface_destroy(surface) }
      draw(on: surface, left: box.x + left, top: box.y, scale: scale)
    }
    damage = (damage + DrawingMessages.damage(in: Self.messages.sorted())).distinct
    return bitmap
  }

  /// `left` and `top` are the pixel of the page at which the surface starts.
  private func draw(on surface: OpaquePointer?, left: Int, top: Int, scale: Double) {
    let context = cairo_create(surface)
    defer { cairo_destroy(context) }
    cairo_set_antialias(context, scale >= Self.leastScaleForFastEdges ? CAIRO_ANTIALIAS_FAST : CAIRO_ANTIALIAS_GOOD)
    cairo_translate(context, -Double(left), -Double(top))
    cairo_scale(context, scale * unit, scale * unit)
    Self.pageContext = scale >= Self.leastScaleForFastEdges ? context : nil
    bolt_set_stroke_hook { OpaquePointer($0) == Rasterizer.pageContext && Rasterizer.haloPen.stroke(OpaquePointer($0)) }
    poppler_page_render(page, context)
    bolt_set_stroke_hook(nil)
    cairo_surface_flush(surface)
    if let failure = cairoFailure(in: context) { damage.append("drawing stopped partway (\(failure))") }
  }
}

import BoltCore
import BoltModel
import CCairo
import CPoppler

/// Draws the first page of a PDF held in memory. Poppler is not safe across threads or against hostile files,
/// so this belongs in a worker process.
package final class Rasterizer {
  private let document: OpaquePointer, page: OpaquePointer
  private let unit: Double
  /// Why part of what was drawn so far is missing.
  package private(set) var damage: [String] = []

  /// Cairo refuses a surface wider than 32,767 pixels.
  private static let widestSurface = 32_000
  nonisolated(unsafe) private static var messages = Set<String>()
  private static let listening: Void = {
    // G_LOG_LEVEL_INFO, which Swift imports under another name from newer GLib headers.
    let info = GLogLevelFlags(rawValue: 1 << 6)
    g_log_set_handler(
      "Poppler", info,
      { _, _, text, _ in
        if let text, Rasterizer.messages.count < 1000 { Rasterizer.messages.insert(String(cString: text)) }
      }, nil)
  }()

  /// `unit` is how many displayed points one unit of the page is.
  package init(pdf: [UInt8], unit: Double) throws {
    Self.listening
    let bytes = g_bytes_new(pdf, gsize(pdf.count))
    defer { g_bytes_unref(bytes) }
    let trouble = Trouble("the page cannot be opened", "Export the sheet again.")
    guard let document = poppler_document_new_from_bytes(bytes, nil, nil) else { throw trouble }
    guard let page = poppler_document_get_page(document, 0) else {
      g_object_unref(UnsafeMutableRawPointer(document))
      throw trouble
    }
    (self.document, self.page, self.unit) = (document, page, unit)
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
      let context = cairo_create(surface)
      defer {
        cairo_destroy(context)
        cairo_surface_destroy(surface)
      }
      // Reduced pictures are mostly edges, and need the finer sampling.
      cairo_set_antialias(context, scale >= 2 ? CAIRO_ANTIALIAS_FAST : CAIRO_ANTIALIAS_GOOD)
      cairo_translate(context, -Double(box.x + left), -Double(box.y))
      cairo_scale(context, scale * unit, scale * unit)
      poppler_page_render(page, context)
      cairo_surface_flush(surface)
      if case let status = cairo_status(context), status != CAIRO_STATUS_SUCCESS {
        damage.append("drawing stopped partway (\(String(cString: cairo_status_to_string(status))))")
      }
    }
    damage = (damage + DrawingMessages.damage(in: Self.messages.sorted())).distinct
    return bitmap
  }
}

extension Bitmap {
  /// A Cairo surface over these pixels, which the caller destroys.
  func surface(from left: Int = 0, width columns: Int? = nil) -> OpaquePointer? {
    let start = UnsafeMutableRawPointer(pixels + left).assumingMemoryBound(to: UInt8.self)
    return cairo_image_surface_create_for_data(
      start, CAIRO_FORMAT_RGB24, Int32(columns ?? width), Int32(height), Int32(width * 4))
  }
}

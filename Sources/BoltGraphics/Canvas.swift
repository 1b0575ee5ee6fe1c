import BoltBase
import CCairo

/// A surface for what Bolt itself draws: highlights, indexes and run sheets. Coordinates are points, y down,
/// and colors are 0xRRGGBB.
package final class Canvas {
  private let surface: OpaquePointer?
  private let context: OpaquePointer?
  /// Nil for a PDF.
  private let bitmap: Bitmap?
  private let sink = Sink()

  /// Collects what Cairo writes of a PDF.
  private final class Sink { var bytes: [UInt8] = [] }

  /// Draws onto a bitmap whose top left is `origin`, at `scale` pixels a point.
  package init(on bitmap: Bitmap, origin: Point = Point(), scale: Double) {
    self.bitmap = bitmap
    surface = bitmap.surface()
    context = cairo_create(surface)
    cairo_scale(context, scale, scale)
    cairo_translate(context, -origin.x, -origin.y)
  }

  package init(pdfPage size: Rect) {
    bitmap = nil
    let collect: cairo_write_func_t = { pointer, data, count in
      guard let pointer else { return CAIRO_STATUS_SUCCESS }
      let sink = Unmanaged<Sink>.fromOpaque(pointer).takeUnretainedValue()
      sink.bytes += UnsafeBufferPointer(start: data, count: Int(count))
      return CAIRO_STATUS_SUCCESS
    }
    let pointer = Unmanaged.passUnretained(sink).toOpaque()
    surface = cairo_pdf_surface_create_for_stream(collect, pointer, size.width, size.height)
    context = cairo_create(surface)
  }

  deinit {
    cairo_destroy(context)
    cairo_surface_destroy(surface)
  }

  package func turnPage() { cairo_show_page(context) }

  /// The PNG or PDF. Nothing can be drawn afterward.
  package func finish() throws -> [UInt8] {
    if let failure = cairoFailure(in: context) { throw BoltError("", "cannot draw the picture: \(failure)") }
    cairo_surface_finish(surface)
    return try bitmap.map { try PNG.encode($0) } ?? sink.bytes
  }

  package func polygon(_ points: [Point], fill: Int? = nil, opacity: Double = 1, stroke: Int? = nil, width: Double = 1)
  {
    for point in points { cairo_line_to(context, point.x, point.y) }
    if points.count > 2 { cairo_close_path(context) }
    paint(fill: fill, opacity: opacity, stroke: stroke, width: width)
  }

  /// An open line with round ends. `dash` is the length of each dot and gap, if it has any.
  package func line(_ points: [Point], color: Int, width: Double, opacity: Double = 1, dash: Double? = nil) {
    cairo_save(context)
    for point in points { cairo_line_to(context, point.x, point.y) }
    if let dash { cairo_set_dash(context, [dash], 1, 0) }
    cairo_set_line_cap(context, dash == nil ? CAIRO_LINE_CAP_ROUND : CAIRO_LINE_CAP_BUTT)
    cairo_set_line_join(context, CAIRO_LINE_JOIN_ROUND)
    cairo_set_line_width(context, width)
    use(color, opacity: opacity)
    cairo_stroke(context)
    cairo_restore(context)
  }

  /// An area by the even-odd rule.
  package func area(_ rings: [[Point]], fill: Int, stroke: Int? = nil, width: Double = 1) {
    for ring in rings {
      trace(ring.first == ring.last ? ring.dropLast() : ring[...])
      cairo_close_path(context)
    }
    cairo_set_fill_rule(context, CAIRO_FILL_RULE_EVEN_ODD)
    paint(fill: fill, opacity: 1, stroke: stroke, width: width)
    cairo_set_fill_rule(context, CAIRO_FILL_RULE_WINDING)
  }

  /// Many open lines as one path. `dashes` are the lengths of a dash and of a gap.
  package func lines(_ lines: [[Point]], color: Int, width: Double, dashes: [Double] = [], areRounded: Bool = false) {
    guard !lines.isEmpty else { return }
    cairo_save(context)
    for line in lines { trace(line[...]) }
    cairo_set_dash(context, dashes, Int32(dashes.count), 0)
    cairo_set_line_cap(context, areRounded ? CAIRO_LINE_CAP_ROUND : CAIRO_LINE_CAP_BUTT)
    paint(fill: nil, opacity: 1, stroke: color, width: width)
    cairo_restore(context)
  }

  private func trace(_ points: ArraySlice<Point>) {
    cairo_new_sub_path(context)
    for point in points { cairo_line_to(context, point.x, point.y) }
  }

  /// Lends Cairo's context to another library, with its current point at `origin` and its x axis along `axis`.
  package func lend(at origin: Point, along axis: Point, color: Int, to body: (OpaquePointer?) -> Void) {
    cairo_save(context)
    use(color)
    var matrix = cairo_matrix_t(xx: axis.x, yx: axis.y, xy: -axis.y, yy: axis.x, x0: origin.x, y0: origin.y)
    cairo_transform(context, &matrix)
    cairo_move_to(context, 0, 0)
    body(context)
    cairo_new_path(context)
    cairo_restore(context)
  }

  /// What `body` draws is cut to `clip`, and then moved by `transform`.
  package func draw(within clip: Rect, movedBy transform: Transform = Transform(), _ body: () -> Void) {
    cairo_save(context)
    var matrix = cairo_matrix_t(
      xx: transform.a, yx: transform.b, xy: transform.c, yy: transform.d, x0: transform.e, y0: transform.f)
    cairo_transform(context, &matrix)
    cairo_rectangle(context, clip.x0, clip.y0, clip.width, clip.height)
    cairo_clip(context)
    body()
    cairo_restore(context)
  }

  package func circle(
    _ center: Point, radius: Double, fill: Int? = nil, opacity: Double = 1, stroke: Int? = nil, width: Double = 1
  ) {
    cairo_arc(context, center.x, center.y, radius, 0, 2 * .pi)
    paint(fill: fill, opacity: opacity, stroke: stroke, width: width)
  }

  package func picture(_ picture: Bitmap, in rect: Rect) {
    let source = picture.surface()
    cairo_save(context)
    cairo_translate(context, rect.x0, rect.y0)
    cairo_scale(context, rect.width / Double(picture.width), rect.height / Double(picture.height))
    cairo_set_source_surface(context, source, 0, 0)
    cairo_paint(context)
    cairo_restore(context)
    // Finishing makes a PDF surface take its own copy of the pixels.
    cairo_surface_finish(source)
    cairo_surface_destroy(source)
  }

  /// `point` is on the baseline; `alignment` runs from 0 for the text's left end to 1 for its right.
  package func text(
    _ text: String, at point: Point, size: Double, bold: Bool = false, color: Int = 0, alignment: Double = 0
  ) {
    let width = width(of: text, size: size, bold: bold)
    use(color)
    cairo_move_to(context, point.x - alignment * width, point.y)
    cairo_show_text(context, Self.drawable(text))
    cairo_new_path(context)
  }

  package func width(of text: String, size: Double, bold: Bool = false) -> Double {
    cairo_select_font_face(
      context, "sans-serif", CAIRO_FONT_SLANT_NORMAL, bold ? CAIRO_FONT_WEIGHT_BOLD : CAIRO_FONT_WEIGHT_NORMAL)
    cairo_set_font_size(context, size)
    var extents = cairo_text_extents_t()
    cairo_text_extents(context, Self.drawable(text), &extents)
    return extents.x_advance
  }

  /// The text broken into lines no wider than `limit`, within words only where one is wider than that.
  package func wrap(_ text: String, size: Double, bold: Bool = false, limit: Double) -> [String] {
    func fits(_ line: String) -> Bool { width(of: line, size: size, bold: bold) <= limit }
    var lines: [String] = []
    for word in text.words {
      if let last = lines.last, fits(last + " " + word) {
        lines[lines.count - 1] += " " + word
        continue
      }
      lines.append("")
      for letter in word {
        if !fits(lines[lines.count - 1] + String(letter)) { lines.append("") }
        lines[lines.count - 1].append(letter)
      }
    }
    return lines
  }

  /// Cairo gives up for good on a Unicode noncharacter.
  package static func drawable(_ text: String) -> String {
    String(String.UnicodeScalarView(text.printable().unicodeScalars.filter { !$0.properties.isNoncharacterCodePoint }))
  }

  private func use(_ color: Int, opacity: Double = 1) {
    let rgb = RGB(color)
    cairo_set_source_rgba(context, Double(rgb.red) / 255, Double(rgb.green) / 255, Double(rgb.blue) / 255, opacity)
  }

  private func paint(fill: Int?, opacity: Double, stroke: Int?, width: Double) {
    if let fill {
      use(fill, opacity: opacity)
      cairo_fill_preserve(context)
    }
    if let stroke {
      use(stroke)
      cairo_set_line_width(context, width)
      cairo_set_line_join(context, CAIRO_LINE_JOIN_ROUND)
      cairo_stroke_preserve(context)
    }
    cairo_new_path(context)
  }
}

import BoltBase
import BoltGraphics
import CPango

struct TextStyle: Hashable {
  enum Weight: String {
    case regular = ""
    case medium = "Medium"
    case bold = "Bold"
  }

  var size: Double
  var weight = Weight.regular
  var isItalic = false
  var color = Ink.text
}

/// A line of text that Pango has shaped, in whichever fonts have its letters.
final class TextLine {
  let text: String
  let style: TextStyle
  let width: Double
  /// From the baseline to the top of its capitals, and to the bottom of its letters.
  let ascent: Double, descent: Double
  private let layout: OpaquePointer?

  private static let capHeight = 0.711

  fileprivate init(_ text: String, _ style: TextStyle, layout: OpaquePointer?) {
    (self.text, self.style, self.layout) = (text, style, layout)
    var (ink, logical) = (PangoRectangle(), PangoRectangle())
    pango_layout_line_get_extents(pango_layout_get_line_readonly(layout, 0), &ink, &logical)
    let unit = 1 / Double(PANGO_SCALE)
    width = Double(logical.width) * unit
    ascent = max(Self.capHeight * style.size, -Double(ink.y) * unit)
    descent = max(0, Double(ink.y + ink.height) * unit)
  }

  deinit { g_object_unref(UnsafeMutableRawPointer(layout)) }

  var height: Double { ascent + descent }

  /// Its words may be set apart from left to right.
  var runsLeftToRight: Bool { pango_layout_get_direction(layout, 0) == PANGO_DIRECTION_LTR }

  func draw(on canvas: Canvas, from start: Point, along axis: Point = Point(1, 0)) {
    canvas.lend(at: start, along: axis, color: style.color) {
      pango_cairo_show_layout_line($0, pango_layout_get_line_readonly(layout, 0))
    }
  }

  /// `point` is on the baseline; `alignment` runs from 0 for the text's left end to 1 for its right.
  @discardableResult func draw(on canvas: Canvas, at point: Point, alignment: Double = 0) -> Rect {
    let start = point - Point(alignment * width, 0)
    draw(on: canvas, from: start)
    return Rect(start.x, start.y - ascent, start.x + width, start.y + descent)
  }
}

/// Shapes each text once.
final class Typesetter {
  /// The texts with a letter that no font has. A question mark stands in its place.
  private(set) var unprintable: [String] = []
  private let context = pango_font_map_create_context(pango_cairo_font_map_get_default())
  private var lines: [TextStyle: [String: TextLine]] = [:]
  private var fonts: [TextStyle: OpaquePointer] = [:]

  /// A narrow face fits more numbers. The others are asked for letters that it lacks.
  private static let families = "Roboto Condensed,DejaVu Sans Condensed,Sans"

  init() {
    // Paper has no pixels to fit the letters to.
    let options = cairo_font_options_create()
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE)
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF)
    pango_cairo_context_set_font_options(context, options)
    cairo_font_options_destroy(options)
    pango_context_set_round_glyph_positions(context, 0)
    // The machine's language must not choose the fonts.
    pango_context_set_language(context, pango_language_from_string("en"))
  }

  deinit {
    for font in fonts.values { pango_font_description_free(font) }
    g_object_unref(UnsafeMutableRawPointer(context))
  }

  func line(_ text: String, _ style: TextStyle) -> TextLine {
    if let known = lines[style]?[text] { return known }
    let plain = Canvas.drawable(text)
    var layout = layout(of: plain, style)
    if pango_layout_get_unknown_glyphs_count(layout) > 0 {
      g_object_unref(UnsafeMutableRawPointer(layout))
      layout = self.layout(of: plain.map { hasFont(for: String($0), style) ? String($0) : "?" }.joined(), style)
      unprintable.append(text)
    }
    let line = TextLine(text, style, layout: layout)
    lines[style, default: [:]][text] = line
    return line
  }

  /// Broken between words, and within those that are too wide by themselves.
  func lines(_ text: String, _ style: TextStyle, width: Double) -> [TextLine] {
    let layout = layout(of: Canvas.drawable(text), style)
    defer { g_object_unref(UnsafeMutableRawPointer(layout)) }
    pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR)
    pango_layout_set_width(layout, Int32(width * Double(PANGO_SCALE)))
    let bytes = Array(String(cString: pango_layout_get_text(layout)).utf8)
    return (0..<pango_layout_get_line_count(layout)).compactMap { pango_layout_get_line_readonly(layout, $0)?.pointee }
      .map {
        line(String(utf8: bytes[Int($0.start_index)...].prefix(Int($0.length))).trimmed, style)
      }
  }

  /// In smaller type where it would be wider than `width`.
  func line(_ text: String, _ style: TextStyle, fitting width: Double) -> TextLine {
    let whole = line(text, style)
    guard whole.width > width else { return whole }
    var smaller = style
    smaller.size *= width / whole.width
    return line(text, smaller)
  }

  private func hasFont(for letter: String, _ style: TextStyle) -> Bool {
    let layout = layout(of: letter, style)
    defer { g_object_unref(UnsafeMutableRawPointer(layout)) }
    return pango_layout_get_unknown_glyphs_count(layout) == 0
  }

  private func layout(of text: String, _ style: TextStyle) -> OpaquePointer? {
    if fonts[style] == nil {
      fonts[style] = pango_font_description_from_string(
        "\(Self.families), \(style.weight.rawValue) \(style.isItalic ? "Italic" : "")")
      pango_font_description_set_absolute_size(fonts[style], style.size * Double(PANGO_SCALE))
    }
    let layout = pango_layout_new(context)
    pango_layout_set_font_description(layout, fonts[style])
    pango_layout_set_text(layout, text, -1)
    return layout
  }
}

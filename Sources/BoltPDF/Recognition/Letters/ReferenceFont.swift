import BoltBase
import CFreeType

/// A font file, open for taking reference glyphs.
final class ReferenceFont {
  private var library: FT_Library?
  private var face: FT_Face?
  private var capitalHeight = 1.0
  private var slant = 0.0

  private static let slantOfItalics = 0.22

  init?(path: String) {
    guard FT_Init_FreeType(&library) == 0, FT_New_Face(library, path, 0, &face) == 0, let capital = outline(of: "H")
    else { return nil }
    capitalHeight = Rect(enclosing: Array(capital.rings.joined())).height
    if (face?.pointee.style_flags ?? 0) & FT_Long(FT_STYLE_FLAG_ITALIC) != 0 { slant = Self.slantOfItalics }
  }

  deinit { FT_Done_FreeType(library) }

  /// Of a character in several pieces, the largest piece.
  func reference(of character: Unicode.Scalar) -> (descriptor: ShapeDescriptor, reference: ReferenceGlyph)? {
    guard let (rings, advance) = outline(of: character), let largest = rings.least(by: { -abs($0.signedArea) })
    else { return nil }
    let body = rings.filter { $0 == largest || $0[0].isInside(largest) }
    guard body.count == rings.count || "ij©".unicodeScalars.contains(character) else { return nil }
    let silhouette = Silhouette(rings: body)
    let level = Point(1, 0)
    let box = silhouette.box(along: level)
    let reference = ReferenceGlyph(
      text: String(character), bottom: box.y0 / capitalHeight, top: box.y1 / capitalHeight, slant: slant,
      leftRoom: box.x0 / capitalHeight, rightRoom: (advance - box.x1) / capitalHeight)
    return (silhouette.descriptor(along: level), reference)
  }

  /// In the font's units, with y running down.
  private func outline(of character: Unicode.Scalar) -> (rings: [[Point]], advance: Double)? {
    let index = FT_Get_Char_Index(face, FT_ULong(character.value))
    guard index > 0, FT_Load_Glyph(face, index, FT_Int32(FT_LOAD_NO_SCALE)) == 0, let glyph = face?.pointee.glyph
    else { return nil }
    var steps = FT_Outline_Funcs(
      move_to: { to, tracer in withTracer(tracer) { $0.contours.append(Contour(from: Point(to))) } },
      line_to: { to, tracer in withTracer(tracer) { $0.add([], to: Point(to)) } },
      conic_to: { control, to, tracer in withTracer(tracer) { $0.add([Point(control)], to: Point(to)) } },
      cubic_to: { first, second, to, tracer in
        withTracer(tracer) { $0.add([Point(first), Point(second)], to: Point(to)) }
      },
      shift: 0, delta: 0)
    var tracer = GlyphTracer()
    guard withUnsafeMutablePointer(to: &tracer, { FT_Outline_Decompose(&glyph.pointee.outline, &steps, $0) }) == 0
    else { return nil }
    return (tracer.contours.map(\.ring).filter { $0.count > 2 }, Double(glyph.pointee.advance.x))
  }
}

private struct GlyphTracer {
  var contours: [Contour] = []

  mutating func add(_ controls: [Point], to end: Point) {
    guard let start = contours.last?.points.last else { return }
    // A curve with one control point is one with two, each two thirds of the way to it.
    let cubic = controls.count == 1 ? [start, end].map { $0 + (controls[0] - $0) * (2.0 / 3) } : controls
    for control in cubic { contours[contours.count - 1].add(control, isControl: true) }
    contours[contours.count - 1].add(end, isControl: false)
  }
}

private func withTracer(_ tracer: UnsafeMutableRawPointer?, _ body: (inout GlyphTracer) -> Void) -> Int32 {
  if let tracer { body(&tracer.assumingMemoryBound(to: GlyphTracer.self).pointee) }
  return 0
}

extension Point {
  fileprivate init(_ vector: UnsafePointer<FT_Vector>?) {
    self.init(Double(vector?.pointee.x ?? 0), -Double(vector?.pointee.y ?? 0))
  }
}

/// One character of one font. Its lengths are in heights of that font's capitals, up from the baseline.
struct ReferenceGlyph {
  /// For i and j, the letter without its dot.
  var text: String
  var bottom: Double, top: Double
  /// How far it leans for each unit of height.
  var slant = 0.0
  /// The room that is left before and after it, when it is stood upright.
  var leftRoom: Double, rightRoom: Double
}

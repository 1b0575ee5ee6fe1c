import BoltBase

/// A character that a shape may be.
struct GlyphMatch {
  let reference: ReferenceGlyph
  let distance: Double

  /// Within this distance, a shape is surely some character.
  static let near = 0.42

  var text: String { reference.text }
}

/// The characters of the fonts that are installed with Bolt. A shape is named by the one that it looks most like.
final class ReferenceGlyphs: Sendable {
  static let installed = ReferenceGlyphs()

  /// How each font draws each character, row by row.
  private let descriptors: ShapeDescriptor.Table, references: [ReferenceGlyph]
  /// The rows of each character.
  private let characters: [Range<Int>]

  private static let alphabet =
    "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz&#()@+*$©ßÅØøÆæŒœŁłĐđÇçŞşĄąĘęﬁﬂﬀ"
  /// None of these fonts draws a 3 with a flat top, as others do, but some have letters of that form.
  private static let otherForms: [Unicode.Scalar: [Unicode.Scalar]] = ["3": ["Ʒ", "Ӡ"]]
  private static let files =
    [
      "NimbusSans-Regular", "NimbusSans-Bold", "NimbusSans-Italic", "NimbusSans-BoldItalic", "NimbusSansNarrow-Regular",
      "NimbusSansNarrow-Bold", "NimbusRoman-Regular", "NimbusRoman-Bold", "NimbusRoman-Italic",
      "NimbusRoman-BoldItalic", "C059-Roman", "C059-Bold", "C059-Italic", "P052-Roman", "P052-Bold", "P052-Italic",
      "URWBookman-Light", "URWGothic-Book", "URWGothic-Demi", "URWGothic-BookOblique", "NimbusMonoPS-Regular",
    ].map { "opentype/urw-base35/\($0).otf" }
    + ["Sans", "Sans-Bold", "SansMono", "SansMono-Bold", "Serif", "Serif-Bold"].map {
      "truetype/dejavu/DejaVu\($0).ttf"
    }
    + ["Regular", "Italic", "ExtraBold", "CondBold", "CondLight"].map { "truetype/open-sans/OpenSans-\($0).ttf" }
    + ["Regular", "Italic", "BoldItalic"].map { "truetype/crosextra/Carlito-\($0).ttf" }
    + ["opentype/cantarell/Cantarell-Regular.otf"]

  /// Nothing farther than this is worth naming, nor anything so much farther than the best.
  static let farthest = 0.62
  private static let widestLead = 0.2

  private init() {
    let fonts = Self.files.compactMap { ReferenceFont(path: "/usr/share/fonts/" + $0) }
    var (descriptors, references) = (ShapeDescriptor.Table(), [ReferenceGlyph]())
    characters = Self.alphabet.unicodeScalars.map { character in
      let forms = [character] + Self.otherForms[character, default: []]
      var drawings = forms.flatMap { form in fonts.compactMap { $0.reference(of: form) } }
      for index in drawings.indices { drawings[index].reference.text = String(character) }
      // The font that draws a character most alike need not space it most alike.
      let upright = drawings.map(\.reference).filter { $0.slant == 0 }
      let rooms = (upright.map(\.leftRoom).median ?? 0, upright.map(\.rightRoom).median ?? 0)
      for index in drawings.indices {
        (drawings[index].reference.leftRoom, drawings[index].reference.rightRoom) = rooms
      }
      for drawing in drawings { descriptors.append(drawing.descriptor) }
      references += drawings.map(\.reference)
      return descriptors.count - drawings.count..<descriptors.count
    }
    (self.descriptors, self.references) = (descriptors, references)
  }

  /// The nearest first, and each character once.
  func matches(of descriptor: ShapeDescriptor) -> [GlyphMatch] {
    var found: [GlyphMatch] = []
    var limit = Self.farthest
    for rows in characters {
      guard let nearest = descriptors.nearest(to: descriptor, among: rows, limit: limit) else { continue }
      found.append(GlyphMatch(reference: references[nearest.row], distance: nearest.distance))
      limit = min(limit, nearest.distance + Self.widestLead)
    }
    return found.filter { $0.distance <= limit }.sorted { $0.distance < $1.distance }
  }

  /// The nearest character, by its position in the alphabet, if it is within `limit`. With `only`, no other is tried.
  func nearest(to descriptor: ShapeDescriptor, limit: Double, only: Int? = nil) -> (character: Int, distance: Double)? {
    guard
      let (row, distance) = descriptors.nearest(
        to: descriptor, among: only.map { characters[$0] } ?? 0..<descriptors.count, limit: limit)
    else { return nil }
    return characters.firstIndex { $0.contains(row) }.map { ($0, distance) }
  }
}

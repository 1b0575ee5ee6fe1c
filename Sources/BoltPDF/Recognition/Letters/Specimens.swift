import BoltBase

/// One character of one font. Its lengths are in heights of that font's capitals, up from the baseline.
struct Specimen {
  /// For i and j, the letter without its dot.
  var text: String
  let bottom: Double, top: Double
  /// How far it leans for each unit of height.
  var slant = 0.0
  /// The room that is left before and after it, when it is stood upright.
  var leftRoom: Double, rightRoom: Double
}

/// A character that a shape may be.
struct Likeness {
  let specimen: Specimen
  let distance: Double

  /// Within this distance, a shape is surely some character.
  static let near = 0.42

  var text: String { specimen.text }
}

/// The characters of the fonts that are installed with Bolt. A shape is named by the one that it looks most like.
final class Specimens: Sendable {
  static let installed = Specimens()

  /// How each font draws each character, row by row.
  private let looks: Look.Table, specimens: [Specimen]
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
      "NimbusRoman-BoldItalic", "C059-Roman", "C059-Italic", "P052-Roman", "P052-Bold", "P052-Italic",
      "URWBookman-Light", "URWGothic-Book", "URWGothic-Demi", "URWGothic-BookOblique", "NimbusMonoPS-Regular",
    ].map { "opentype/urw-base35/\($0).otf" }
    + ["Sans", "Sans-Bold", "SansMono", "SansMono-Bold", "Serif"].map { "truetype/dejavu/DejaVu\($0).ttf" }
    + ["Regular", "Italic", "ExtraBold", "CondBold", "CondLight"].map { "truetype/open-sans/OpenSans-\($0).ttf" }
    + ["Regular", "Italic", "BoldItalic"].map { "truetype/crosextra/Carlito-\($0).ttf" }
    + ["opentype/cantarell/Cantarell-Regular.otf"]

  /// Nothing farther than this is worth naming, nor anything so much farther than the best.
  static let farthest = 0.62
  private static let widestLead = 0.2

  private init() {
    let fonts = Self.files.compactMap { SpecimenFont(path: "/usr/share/fonts/" + $0) }
    var (looks, specimens) = (Look.Table(), [Specimen]())
    characters = Self.alphabet.unicodeScalars.map { character in
      let forms = [character] + Self.otherForms[character, default: []]
      var drawings = forms.flatMap { form in fonts.compactMap { $0.specimen(of: form) } }
      for index in drawings.indices { drawings[index].specimen.text = String(character) }
      // The font that draws a character most alike need not space it most alike.
      let upright = drawings.map(\.specimen).filter { $0.slant == 0 }
      let rooms = (upright.map(\.leftRoom).median ?? 0, upright.map(\.rightRoom).median ?? 0)
      for index in drawings.indices { (drawings[index].specimen.leftRoom, drawings[index].specimen.rightRoom) = rooms }
      for drawing in drawings { looks.append(drawing.look) }
      specimens += drawings.map(\.specimen)
      return looks.count - drawings.count..<looks.count
    }
    (self.looks, self.specimens) = (looks, specimens)
  }

  /// The nearest first, and each character once.
  func likenesses(of look: Look) -> [Likeness] {
    var found: [Likeness] = []
    var limit = Self.farthest
    for rows in characters {
      guard let nearest = looks.nearest(to: look, among: rows, limit: limit) else { continue }
      found.append(Likeness(specimen: specimens[nearest.row], distance: nearest.distance))
      limit = min(limit, nearest.distance + Self.widestLead)
    }
    return found.filter { $0.distance <= limit }.sorted { $0.distance < $1.distance }
  }

  /// The nearest character, by its position in the alphabet, if it is within `limit`. With `only`, no other is tried.
  func nearest(to look: Look, limit: Double, only: Int? = nil) -> (character: Int, distance: Double)? {
    guard
      let (row, distance) = looks.nearest(to: look, among: only.map { characters[$0] } ?? 0..<looks.count, limit: limit)
    else { return nil }
    return characters.firstIndex { $0.contains(row) }.map { ($0, distance) }
  }
}

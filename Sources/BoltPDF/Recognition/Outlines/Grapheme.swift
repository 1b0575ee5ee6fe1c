import BoltBase

/// One character of an outlined line: a piece, with any accents, and what it has been taken for.
struct Grapheme {

  let piece: Piece
  var direction: Point {
    didSet { box = piece.hull.box(along: direction) }
  }
  /// Along its baseline, with y running up.
  private(set) var box: Rect
  /// The characters that it may be, the likeliest first. Each distance includes how badly that one fits the line.
  var choices: [GlyphMatch] = []
  /// Combining characters.
  var accents = ""
  var isDoubtful = false
  var startsWord = false
  /// Nothing joins it to the grapheme before.
  var startsLabel = false

  /// Two characters are rivals if the second is no farther than this beyond the first.
  static let rivalry = 0.1
  static let dotAbove = "\u{307}", cedilla = "\u{327}"

  init(_ piece: Piece, direction: Point, choices: [GlyphMatch] = []) {
    self.piece = piece
    self.direction = direction
    self.choices = choices
    box = piece.hull.box(along: direction)
  }

  var kind: CharacterKind { choices.first?.kind ?? .other }
  var isKnown: Bool { !choices.isEmpty && !isDoubtful }

  /// Nil if a rival is of another kind.
  var sureKind: CharacterKind? {
    choices.contains { $0.kind != kind && $0.distance < choices[0].distance + Self.rivalry } ? nil : kind
  }

  /// Nil if it is not known.
  var text: String? {
    guard isKnown else { return nil }
    let hasOwnDot = ["i", "j"].contains(choices[0].text)
    if hasOwnDot, accents == Self.dotAbove { return choices[0].text }
    // Some fonts set the tail of a Q apart.
    return choices[0].text + accents == "O" + Self.cedilla ? "Q" : choices[0].text + accents
  }

  /// The point of the baseline under its middle, if it is this character.
  func foot(as match: GlyphMatch, capitalHeight: Double) -> Point {
    Point(along: box.center.x, up: box.y0 - match.reference.bottom * capitalHeight, of: direction)
  }

  /// How tall capitals are, if it is this character.
  func capitalHeight(as match: GlyphMatch) -> Double {
    box.height / (match.reference.top - match.reference.bottom)
  }

  /// Whether a piece is as large as this digit, and stands as near as the next of its number would.
  func mayRunOn(into other: Piece) -> Bool {
    let isOfAnotherNumber = piece.isOfWholeNumber && other.isOfWholeNumber && piece.path != other.path
    guard other.shape != nil, !isOfAnotherNumber else { return false }
    let next = other.hull.box(along: direction)
    let gap = max(next.x0 - box.x1, box.x0 - next.x1) / box.height
    let isLevel = abs(next.center.y - box.center.y) < 0.6 * box.height
    let widestGap = piece.isOfWholeNumber && piece.path == other.path ? 0.7 : 0.3
    return isLevel && (0.6...1.6).contains(next.height / box.height) && (-0.1...widestGap).contains(gap)
  }

  /// Makes these characters dearer or cheaper.
  mutating func weigh(_ cost: (GlyphMatch) -> Double) {
    choices = choices.map { GlyphMatch(reference: $0.reference, distance: $0.distance + cost($0)) }
    choices.sort { $0.distance < $1.distance }
  }
}

extension GlyphMatch {
  /// For a bar or a dot, whose look says nothing.
  init(plain text: String, room: Double) {
    self.init(reference: ReferenceGlyph(text: text, bottom: 0, top: 1, leftRoom: room, rightRoom: room), distance: 0)
  }

  var kind: CharacterKind {
    guard let first = text.first else { return .other }
    if first.isNumber { return .digit }
    return first.isUppercase ? .capital : first.isLetter ? .small : .other
  }
}

import BoltBase

/// Glyphs that follow one another on a baseline. Their gaps tell where words end, and where lines do.
struct GlyphChain {
  private let glyphs: [Glyph]
  /// From each glyph to the next.
  private let steps: [GlyphStep]
  /// The usual gap between its letters, in ems.
  private let tracking: Double
  private let hasSpaces: Bool
  /// How many glyphs each text object of the page has.
  private let objectSizes: [Int: Int]

  private enum Joint { case tight, space, apart }

  /// Two neighbors in the chain.
  private struct Pair {
    let first: Glyph, second: Glyph
    /// How much wider their gap is than the chain's usual one, in ems.
    let excess: Double
    let turn: Double
    /// They come from separate text objects, and not because each glyph has its own.
    let arePieces: Bool

    var shareObject: Bool { first.object == second.object }
  }

  /// Bounds on a pair's excess.
  private enum Excess {
    static let widestInLine = 1.0
    static let widestInWord = 0.19
    /// Text that spells its spaces out needs a wider gap to mean one.
    static let widestInWordAmongSpaces = 0.45
    /// Between two digits of a number, from one text object.
    static let widestInNumber = 0.25
    /// Between two digits of a number that has a text object for each.
    static let widestInLooseNumber = 0.1
    static let narrowestInLooseNumber = -0.2
    /// Either way, between a house number and a piece that belongs to it.
    static let widestBeforePiece = 0.08
    /// Between a house number's letter or sign and a digit that belongs to it, where each has a text object.
    static let widestBeforeLooseDigit = 0.2
  }

  init(_ glyphs: [Glyph], objectSizes: [Int: Int]) {
    self.glyphs = glyphs
    self.objectSizes = objectSizes
    steps = zip(glyphs, glyphs.dropFirst()).map { GlyphStep(from: $0, to: $1) ?? GlyphStep() }
    tracking = Self.tracking(of: glyphs, steps: steps)
    hasSpaces = glyphs.contains(where: \.isSpace)
  }

  private static func tracking(of glyphs: [Glyph], steps: [GlyphStep]) -> Double {
    let gaps = steps.indices.filter { glyphs[$0].isLetter && glyphs[$0 + 1].isLetter }.map { steps[$0].gap }
    guard gaps.count >= 2 else { return 0 }
    let lowerMedian = gaps.sorted()[(gaps.count - 1) / 2]
    return max(0, lowerMedian)
  }

  var lines: [TextLine] {
    var lines: [TextLine] = []
    var line = TextLine()
    var isSpaceDue = false
    func finish() {
      if !line.glyphs.isEmpty { lines.append(line) }
      line = TextLine()
      isSpaceDue = false
    }
    for (index, glyph) in glyphs.enumerated() {
      if index > 0 {
        switch joint(pair(endingAt: index), after: line.text) {
        case .tight: break
        case .space: isSpaceDue = true
        case .apart: finish()
        }
      }
      guard !glyph.isSpace else {
        isSpaceDue = true
        continue
      }
      if isSpaceDue, !line.glyphs.isEmpty { line.text += " " }
      line.text += glyph.text
      line.glyphs.append(glyph)
      isSpaceDue = false
    }
    finish()
    return lines
  }

  private func pair(endingAt index: Int) -> Pair {
    let first = glyphs[index - 1]
    let second = glyphs[index]
    let step = steps[index - 1]
    let arePieces = first.object != second.object && !(hasOwnObject(first) && hasOwnObject(second))
    return Pair(first: first, second: second, excess: step.gap - tracking, turn: step.turn, arePieces: arePieces)
  }

  private func hasOwnObject(_ glyph: Glyph) -> Bool { objectSizes[glyph.object] == 1 }

  /// `text` is the line so far.
  private func joint(_ pair: Pair, after text: String) -> Joint {
    if pair.first.isDigit, pair.second.isDigit { return Self.partsTwoNumbers(pair) ? .apart : .tight }
    if pair.excess > Excess.widestInLine { return .apart }
    if Self.isHouseNumber(text), Self.endsHouseNumber(pair) { return .apart }
    let widestInWord = hasSpaces ? Excess.widestInWordAmongSpaces : Excess.widestInWord
    return pair.excess > widestInWord + pair.turn / 2 ? .space : .tight
  }

  private static func partsTwoNumbers(_ digits: Pair) -> Bool {
    if digits.shareObject { return digits.excess > Excess.widestInNumber }
    if digits.arePieces { return true }
    let overlap = digits.excess < Excess.narrowestInLooseNumber - digits.turn
    return overlap || digits.excess > Excess.widestInLooseNumber + digits.turn
  }

  /// Such as 12 or 12B.
  private static func isHouseNumber(_ text: String) -> Bool {
    text.utf8.first?.isDigit == true && text.utf8.count(where: \.isLetter) <= 1
  }

  /// A house number ends where its own text object does, whatever is set beside it.
  private static func endsHouseNumber(_ pair: Pair) -> Bool {
    if pair.shareObject { return false }
    if pair.arePieces {
      let startsNextNumber = pair.first.isLetter && pair.second.isDigit
      return startsNextNumber || abs(pair.excess) > Excess.widestBeforePiece
    }
    return pair.second.isDigit && !pair.first.isSpace && pair.excess > Excess.widestBeforeLooseDigit + pair.turn
  }
}

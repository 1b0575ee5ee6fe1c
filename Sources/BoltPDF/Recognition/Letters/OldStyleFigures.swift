import BoltBase

/// Georgia and Garamond set digits like small letters: 0, 1 and 2 are short, and 3, 4, 5, 7 and 9 hang below the line.
enum OldStyleFigures {
  /// In heights of a capital.
  private static let short = 0.0...0.7, hanging = -0.27...0.7
  /// The letters that such a digit is drawn like.
  private static let lookAlikes = ["o": "0", "O": "0", "I": "1", "S": "5", "s": "5"]

  /// What a shape may be in such a font, from what it may be in the reference fonts.
  static func matches(for lining: [GlyphMatch]) -> [GlyphMatch] {
    let readings = lining.flatMap { match in
      [match.text, lookAlikes[match.text]].compactMap { $0 }.map { text in
        var reference = match.reference
        reference.text = text
        if let levels = levels(of: text) { (reference.bottom, reference.top) = (levels.lowerBound, levels.upperBound) }
        return GlyphMatch(reference: reference, distance: match.distance)
      }
    }
    return readings.distinct(by: \.text)
  }

  private static func levels(of text: String) -> ClosedRange<Double>? {
    switch text {
    case "0", "1", "2": short
    case "3", "4", "5", "7", "9": hanging
    default: nil
    }
  }
}

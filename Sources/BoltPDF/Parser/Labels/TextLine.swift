import BoltBase
import BoltPlaces

/// Glyphs that read as one line, in reading order.
struct TextLine {
  /// Without the spaces.
  var glyphs: [Glyph] = []
  var text = ""

  /// The share by which the sizes of two lines of one style may differ.
  private static let sizeTolerance = 0.05

  var size: Double { glyphs[0].size }
  var start: Point { glyphs[0].origin }
  var end: Point { glyphs[glyphs.count - 1].end }
  var direction: Point { glyphs.reduce(Point()) { $0 + $1.direction }.unit }
  var middle: Point { (start + end) * 0.5 }
  var length: Double { start.distance(to: end) }

  /// More than the one letter that a house number may have.
  var hasWord: Bool { glyphs.count(where: \.isLetter) >= 2 }

  /// As a whole street name does.
  var endsInStreetType: Bool {
    let words = text.words
    return words.count > 1 && StreetWords.isType(words.last ?? "")
  }

  func hasStyle(of other: TextLine) -> Bool {
    let hasSameSize = abs(size - other.size) < Self.sizeTolerance * size
    return hasSameSize && glyphs[0].color == other.glyphs[0].color && glyphs[0].font == other.glyphs[0].font
  }
}

import BoltBase
import BoltPlaces

/// Glyphs that read as one line, in reading order.
struct TextLine {
  /// Without the spaces.
  var glyphs: [Glyph] = []
  var text = ""

  /// The share by which the sizes of two lines of one style may differ.
  private static let sizeTolerance = 0.05
  /// In ems: how far aside the next line of a name may start, at no gap.
  private static let mostDrift = 0.5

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

  /// In ems. Nil unless the other is alike, lies ahead in line with this one, and turns no more than to that cosine.
  /// `drift` is how far aside it may start, for each em of the gap, and `overlap` how far back.
  func gap(to next: TextLine, turning leastAlignment: Double, drift driftPerGap: Double = 0.06, overlap: Double = 0)
    -> Double?
  {
    let offset = next.start - end
    let along = (direction + next.direction).unit
    let gap = offset.dot(along) / size
    let drift = abs(offset.cross(along)) / size
    let isInLine =
      direction.dot(next.direction) > leastAlignment && drift < Self.mostDrift + driftPerGap * (gap + overlap)
    return hasStyle(of: next) && isInLine && gap > -overlap ? gap : nil
  }

  func hasStyle(of other: TextLine) -> Bool {
    let hasSameSize = abs(size - other.size) < Self.sizeTolerance * size
    return hasSameSize && glyphs[0].color == other.glyphs[0].color && glyphs[0].font == other.glyphs[0].font
  }
}

import BoltBase

/// A line of characters that were recognized by their shape, on its way to being joined like any text.
struct ReadLine {
  struct Character {
    var text: String
    /// Where its ink starts on the baseline.
    var start: Point
    var direction: Point
    var width: Double
    var startsWord = false
    var isVisible = true
  }

  var characters: [Character]
  var capitalHeight: Double
  var color: UInt32
  var backdrop: Rect?
  var confidence: Double
}

enum ReadGlyphs {
  /// In ems, for an ordinary font.
  private static let capitalHeight = 0.71

  /// Each line is a text object with no gaps but its spaces. Heights within `sizeSlack` of each other, as a share,
  /// become one size, since labels of one style have to be known as such.
  static func of(_ lines: [ReadLine], sizeSlack: Double = 0.06) -> [Glyph] {
    let heights = Dictionary(grouping: lines, by: \.color).mapValues { usualHeights(of: $0, slack: sizeSlack) }
    return lines.enumerated().flatMap { object, line in
      let usual = heights[line.color]?.first { abs(line.capitalHeight / $0 - 1) <= sizeSlack }
      return glyphs(of: line, object: object, size: (usual ?? line.capitalHeight) / capitalHeight)
    }
  }

  /// The commonest first.
  private static func usualHeights(of lines: [ReadLine], slack: Double) -> [Double] {
    var rest = lines.map(\.capitalHeight).sorted()
    var usual: [Double] = []
    while !rest.isEmpty {
      let proposals = rest.distinct { $0.rounded(places: 1) }
      let groups = proposals.map { proposal in rest.filter { abs($0 / proposal - 1) <= slack } }
      guard let largest = groups.least(by: { -$0.count }), let middle = largest.median else { break }
      usual.append(middle)
      rest.removeAll { (largest[0]...largest[largest.count - 1]).contains($0) }
    }
    return usual
  }

  private static func glyphs(of line: ReadLine, object: Int, size: Double) -> [Glyph] {
    func glyph(_ text: String, like character: ReadLine.Character, from start: Point, width: Double) -> Glyph {
      var glyph = Glyph(text: text, origin: start, direction: character.direction, size: size)
      glyph.width = width
      glyph.color = line.color
      glyph.object = object
      glyph.isVisible = character.isVisible
      glyph.backdrop = line.backdrop
      glyph.confidence = line.confidence
      return glyph
    }
    return line.characters.enumerated().flatMap { index, character in
      guard index + 1 < line.characters.count else {
        return [glyph(character.text, like: character, from: character.start, width: character.width)]
      }
      let next = line.characters[index + 1]
      let advance = max(0.05 * size, (next.start - character.start).dot(character.direction))
      guard next.startsWord else {
        return [glyph(character.text, like: character, from: character.start, width: advance)]
      }
      let width = min(character.width, advance)
      return [
        glyph(character.text, like: character, from: character.start, width: width),
        glyph(" ", like: character, from: character.start + character.direction * width, width: advance - width),
      ]
    }
  }
}

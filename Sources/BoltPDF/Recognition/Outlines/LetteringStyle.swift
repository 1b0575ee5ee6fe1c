import BoltBase

/// How the sure lettering of one color is set. It tells a label from a row of symbols, and a lone 6 from a 9.
struct LetteringStyle {
  /// The heights of its capitals.
  private let heights: [Double]
  /// The characters that each shape is in the sure lines.
  private var characters: [ObjectIdentifier: Set<String>] = [:]
  private let isAlwaysUpright: Bool

  /// Buildings, symbols and hatching can look like these, so they prove nothing.
  private static let plainCharacters = Set("IlijLTEFHUCcOo01VvXxZzYyNnuJrt7+*()©".map(String.init))
  /// Sizes within this share of each other are one.
  private static let sizeSlack = 0.09
  /// The sine of 8°: a label this near to vertical may run either way.
  private static let steepest = 0.14
  /// A lone grapheme is not the other way up if that is so much farther from any character.
  private static let clearLead = 0.15

  init(of candidates: [LineCandidate]) {
    let lines = candidates.map(\.line)
    let sure = lines.filter(Self.provesItself)
    for grapheme in sure.flatMap(\.graphemes) {
      if let shape = grapheme.piece.shape, let text = grapheme.text {
        characters[ObjectIdentifier(shape), default: []].insert(text)
      }
    }
    // In a village, no number may be long enough to prove itself, but together they do.
    let numbers = lines.filter { $0.graphemes.allSatisfy { $0.kind == .digit } }
    let proposals = numbers.map(\.capitalHeight).distinct { $0.rounded(places: 1) }.filter { height in
      let alike = numbers.filter { abs($0.capitalHeight / height - 1) < Self.sizeSlack }
      return Self.areTelling(alike.flatMap(\.graphemes), fewest: 4, telling: 2)
    }
    heights = sure.map(\.capitalHeight).distinct { $0.rounded(places: 1) } + proposals
    isAlwaysUpright = sure.count { $0.graphemes[0].direction.x < -2 * Self.steepest } * 20 <= sure.count
  }

  func hasSize(of line: TypesetLine) -> Bool { heights.contains { abs($0 / line.capitalHeight - 1) < Self.sizeSlack } }

  func accepts(_ line: TypesetLine) -> Bool {
    guard line.graphemes.count == 1 else {
      let hasKnownShapes = line.graphemes.allSatisfy { $0.piece.shape == nil || isFamiliar($0) }
      return Self.provesItself(line) || (Self.isLegible(line) && (hasSize(of: line) || hasKnownShapes))
    }
    // A symbol can look like a character, but it is not the very shape that words use.
    let grapheme = line.graphemes[0]
    guard hasSize(of: line), grapheme.isKnown else { return false }
    return isFamiliar(grapheme)
      || (grapheme.kind == .digit && grapheme.text != "0" && grapheme.choices[0].distance < GlyphMatch.near)
  }

  /// Nil for a lone digit, if nothing tells which way up it is.
  func line(of candidate: LineCandidate) -> TypesetLine? {
    let better = candidate.line
    guard let worse = candidate.turned else { return better }
    let familiar = [better, worse].filter { isFamiliar($0.graphemes[0]) }
    if familiar.count == 1 { return familiar[0] }
    guard worse.misfit < better.misfit + Self.clearLead else { return better }
    let upright = better.graphemes[0].direction.x > 0 ? better : worse
    let isClear = isAlwaysUpright && upright.graphemes[0].direction.x > Self.steepest
    return isClear || better.graphemes[0].text == worse.graphemes[0].text || better.graphemes[0].kind != .digit
      ? upright : nil
  }

  private func isFamiliar(_ grapheme: Grapheme) -> Bool {
    grapheme.piece.shape.flatMap { characters[ObjectIdentifier($0)] }?.contains(grapheme.text ?? "") ?? false
  }

  private static func isLegible(_ line: TypesetLine) -> Bool {
    line.graphemes.count(where: \.isKnown) * 3 >= line.graphemes.count * 2
  }

  /// Whether nothing but lettering looks like it.
  private static func provesItself(_ line: TypesetLine) -> Bool {
    let count = line.graphemes.count
    return count > 1 && isLegible(line) && areTelling(line.graphemes, fewest: min(3, count), telling: count > 3 ? 1 : 2)
  }

  /// Whether they are surely so many different characters, and so many that are not plain.
  private static func areTelling(_ graphemes: [Grapheme], fewest: Int, telling: Int) -> Bool {
    let near = graphemes.filter { $0.isKnown && $0.piece.shape != nil && $0.choices[0].distance < GlyphMatch.near }
    let texts = Set(near.map(\.choices[0].text))
    return texts.count >= fewest && texts.subtracting(plainCharacters).count >= telling
      && near.contains(where: \.piece.isRounded)
  }
}

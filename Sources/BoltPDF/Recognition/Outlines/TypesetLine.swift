import BoltBase
import Glibc

/// An outlined line as type: its size, its baseline, and which of its pieces are letters, accents and punctuation.
struct TypesetLine {
  var graphemes: [Grapheme]
  private(set) var capitalHeight = 1.0
  /// How unlike its letters are to any, on average.
  private(set) var misfit = 0.0
  /// Of each letter that its shape names.
  private var feet: [(point: Point, direction: Point)] = []

  /// Shares of the capitals' height by which fonts differ anyway, and the cost of each further one.
  private static let sizeSlack = 0.06, baselineSlack = 0.07, cost = 0.8
  /// A wrong size or level costs no more than this, since some fonts set digits like small letters.
  private static let mostCost = 0.2
  /// The cosine of 12°. In a straight line, no letter seems to turn by more.
  private static let straightAlignment = 0.978

  init(_ line: OutlinedLine) {
    graphemes = line.members.filter(\.isLetter).map { Grapheme($0.piece, direction: $0.direction, choices: $0.choices) }
    for index in graphemes.indices { Self.allowSlashedZero(&graphemes[index]) }
    weighSizes()
    straighten()
    weighLevels()
    misfit =
      graphemes.reduce(0) { $0 + ($1.choices.first?.distance ?? ReferenceGlyphs.farthest) } / Double(graphemes.count)
    addPlainPieces(of: line)
  }

  /// How far a grapheme's lower and upper edge lie above the baseline, in heights of a capital.
  func levels(of grapheme: Grapheme) -> ClosedRange<Double> {
    let nearest = feet.least { $0.point.distance(to: grapheme.piece.center) }
    let baseline = nearest.map { $0.point.dot(($0.direction + grapheme.direction).unit.normal) } ?? grapheme.box.y0
    let box = nearest.map { grapheme.piece.hull.box(along: ($0.direction + grapheme.direction).unit) } ?? grapheme.box
    return ((box.y0 - baseline) / capitalHeight)...((box.y1 - baseline) / capitalHeight)
  }

  /// For each letter, the direction from the foot of the one before to that of the one after.
  var baselines: [(piece: Piece, direction: Point)] {
    let letters = graphemes.filter { $0.piece.shape != nil && $0.isKnown }
    let feet = letters.map { $0.foot(as: $0.choices[0], capitalHeight: capitalHeight) }
    return letters.indices.compactMap { index in
      let step = feet[min(index + 1, feet.count - 1)] - feet[max(index - 1, 0)]
      return step.length > 0 ? (letters[index].piece, step * (1 / capitalHeight)) : nil
    }
  }

  // MARK: Letters

  private static func allowSlashedZero(_ grapheme: inout Grapheme) {
    guard let slashed = grapheme.choices.first, slashed.text == "Ø" else { return }
    var zero = slashed.reference
    zero.text = "0"
    grapheme.choices =
      [slashed, GlyphMatch(reference: zero, distance: slashed.distance)]
      + grapheme.choices.dropFirst().filter { $0.text != "0" }
  }

  /// An o is an O only beside letters that are no larger.
  private mutating func weighSizes() {
    func cost(of match: GlyphMatch, _ grapheme: Grapheme, at height: Double) -> Double {
      Self.cost(ofMiss: abs(log(grapheme.capitalHeight(as: match) / height)), slack: Self.sizeSlack)
    }
    let proposals = graphemes.prefix(12).flatMap { grapheme in grapheme.choices.prefix(2).map(grapheme.capitalHeight) }
    let best = proposals.least { height in
      graphemes.reduce(0) { sum, grapheme in
        sum + (grapheme.choices.map { $0.distance + cost(of: $0, grapheme, at: height) }.min() ?? 0)
      }
    }
    guard let best else {
      capitalHeight = graphemes[0].box.height
      return
    }
    for (index, grapheme) in graphemes.enumerated() { graphemes[index].weigh { cost(of: $0, grapheme, at: best) } }
    // Fonts differ most in their small letters.
    let tall = graphemes.filter { $0.kind == .digit || $0.kind == .capital }
    capitalHeight = tall.map { $0.capitalHeight(as: $0.choices[0]) }.median ?? best
  }

  /// Each letter's own direction is a few degrees off.
  private mutating func straighten() {
    let feet = graphemes.compactMap { grapheme in
      grapheme.choices.first.map { grapheme.foot(as: $0, capitalHeight: capitalHeight) }
    }
    let mean = graphemes.map(\.direction).mean.unit
    guard let first = feet.first, let last = feet.last, graphemes.count > 1,
      graphemes.allSatisfy({ $0.direction.dot(mean) > Self.straightAlignment })
    else { return }
    let direction = (mean * capitalHeight + (last - first)).unit
    guard feet.box(along: direction).height < 2 * Self.baselineSlack * capitalHeight else { return }
    let isLevel = abs(direction.y) < 0.02 && direction.x > 0
    for index in graphemes.indices { graphemes[index].direction = isLevel ? Point(1, 0) : direction }
  }

  /// A p is a P only if it stands on its neighbors' line.
  private mutating func weighLevels() {
    findFeet()
    let height = capitalHeight
    for (index, grapheme) in graphemes.enumerated() where feet.count > 1 {
      let others = graphemes.indices.filter { $0 != index && abs($0 - index) <= 2 && graphemes[$0].isKnown }.map {
        graphemes[$0]
      }
      graphemes[index].weigh { match in
        let misses = others.map { other in
          let step =
            grapheme.foot(as: match, capitalHeight: height) - other.foot(as: other.choices[0], capitalHeight: height)
          return abs(step.cross((grapheme.direction + other.direction).unit)) / height
        }
        return Self.cost(ofMiss: misses.min() ?? 0, slack: Self.baselineSlack)
      }
    }
    findFeet()
  }

  private mutating func findFeet() {
    feet = graphemes.filter(\.isKnown).map { ($0.foot(as: $0.choices[0], capitalHeight: capitalHeight), $0.direction) }
  }

  private static func cost(ofMiss miss: Double, slack: Double) -> Double { min(mostCost, cost * max(0, miss - slack)) }

  // MARK: Bars, dots and accents

  private mutating func addPlainPieces(of line: OutlinedLine) {
    var letters = graphemes[...]
    var all: [Grapheme] = []
    var small: [(after: Int, grapheme: Grapheme)] = []
    for member in line.members {
      if member.isLetter, let letter = letters.popFirst() {
        all.append(letter)
        continue
      }
      let beside = graphemes.least { $0.piece.center.distance(to: member.piece.center) }
      var grapheme = Grapheme(member.piece, direction: beside?.direction ?? member.direction)
      if PlainPiece.isTall(levels(of: grapheme)) {
        grapheme.choices = PlainPiece.bar(grapheme, levels: levels(of: grapheme))
        all.append(grapheme)
      } else {
        small.append((all.count, grapheme))
      }
    }
    graphemes = all
    var punctuation: [(after: Int, grapheme: Grapheme)] = []
    for (after, grapheme) in small where !putAsAccent(grapheme, near: after) { punctuation.append((after, grapheme)) }
    for (after, var grapheme) in punctuation.reversed() {
      grapheme.choices = PlainPiece.punctuation(grapheme, levels: levels(of: grapheme), capitalHeight: capitalHeight)
      graphemes.insert(grapheme, at: after)
    }
    joinStackedDots()
  }

  /// Whether the piece lies over or under a letter, which then has it.
  private mutating func putAsAccent(_ mark: Grapheme, near position: Int) -> Bool {
    let nearby = graphemes.indices.filter { (position - 2...position + 1).contains($0) }
    func offset(from index: Int) -> Double {
      let (letter, box) = (graphemes[index].box, mark.piece.hull.box(along: graphemes[index].direction))
      let isClear = box.center.y > letter.y1 || box.center.y < letter.y0 - 0.08 * capitalHeight
      let beyond = max(letter.x0 - box.center.x, box.center.x - letter.x1) / capitalHeight
      return isClear ? beyond : .infinity
    }
    // A bar is narrower than the dots over it, and an italic's dot leans out.
    guard let index = nearby.least(by: offset), offset(from: index) < (graphemes[index].piece.shape == nil ? 0.2 : 0.05)
    else { return false }
    let isBelow = mark.piece.hull.box(along: graphemes[index].direction).center.y < graphemes[index].box.y0
    if isBelow, levels(of: mark).upperBound > 0.08 { return false }
    graphemes[index].accents = PlainPiece.accents(graphemes[index].accents, with: mark, isBelow: isBelow)
    return true
  }

  /// A colon and a quotation mark are two pieces each.
  private mutating func joinStackedDots() {
    let pairs = [".·": ":", "·.": ":", ",·": ";", "·,": ";", "''": "\""]
    for index in graphemes.indices.dropFirst().reversed() where index < graphemes.count {
      let both = (graphemes[index - 1].text ?? "?") + (graphemes[index].text ?? "?")
      guard let joined = pairs[both] else { continue }
      graphemes[index - 1].choices = [GlyphMatch(plain: joined, room: 0.2)]
      graphemes.remove(at: index)
    }
  }
}

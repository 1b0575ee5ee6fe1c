import BoltCore

/// Glyphs that read as one line, in reading order.
struct TextLine {
  var glyphs: [Glyph] = []
  var text = ""

  var size: Double { glyphs[0].size }
  var start: Point { glyphs[0].origin }
  var end: Point { glyphs[glyphs.count - 1].end }
  var direction: Point { glyphs.reduce(Point()) { $0 + $1.direction }.unit }
  var middle: Point { (start + end) * 0.5 }
}

/// Joins glyphs along their own baseline: at any angle, around curves, drawn first to last or last to first.
/// Producers draw a label's glyphs together, so only glyphs drawn one after the other are compared.
enum LineJoiner {
  /// How one glyph follows another. The gap is in ems and the turn in radians, roughly.
  private struct Step { var gap: Double, turn: Double }

  static func lines(from glyphs: [Glyph]) -> [TextLine] {
    let objectSizes = glyphs.map(\.object).tally
    return chains(glyphs).flatMap { split($0, objectSizes: objectSizes) }
  }

  private static func step(from a: Glyph, to b: Glyph) -> Step? {
    let turn = a.direction.distance(to: b.direction)
    let size = max(a.size, b.size)
    let isAlike =
      a.object == b.object ? min(a.size, b.size) > 0.55 * size : min(a.size, b.size) > 0.92 * size && a.color == b.color
    guard isAlike, turn < 0.95 else { return nil }
    let along = (a.direction + b.direction).unit
    let offset = b.origin - a.end
    let gap = offset.dot(along) / size
    let drift = (a.size < 0.92 * b.size || b.size < 0.92 * a.size ? 0.5 : 0.2) + 0.5 * turn + 0.1 * max(0, gap)
    guard abs(offset.cross(along)) / size < drift, gap < 1.3,
      gap > -min(0.3 + turn / 2, 0.8 * (a.width + b.width) / size)
    else { return nil }
    return Step(gap: gap, turn: turn)
  }

  /// Stretches of glyphs that could belong together, each turned into reading order.
  private static func chains(_ glyphs: [Glyph]) -> [[Glyph]] {
    var chains: [[Glyph]] = []
    var chain: [Glyph] = []
    var isBackward = false
    func finish() {
      if !chain.isEmpty { chains.append(isBackward ? chain.reversed() : chain) }
      (chain, isBackward) = ([], false)
    }
    for (index, glyph) in glyphs.enumerated() {
      if let last = chain.last {
        let forward = step(from: last, to: glyph)
        let backward = step(from: glyph, to: last)
        // A glyph that runs on forward within its own object starts a new label, even just behind the last one.
        let runsOn =
          index + 1 < glyphs.count && glyphs[index + 1].object == glyph.object
          && step(from: glyph, to: glyphs[index + 1]) != nil
        if chain.count == 1, forward == nil, backward != nil, !runsOn { isBackward = true }
        if (isBackward ? backward : forward) == nil || (isBackward && runsOn) { finish() }
      }
      chain.append(glyph)
    }
    finish()
    return chains
  }

  private enum Joint { case tight, space, apart }

  private static func split(_ chain: [Glyph], objectSizes: [Int: Int]) -> [TextLine] {
    let pairs = Array(zip(chain, chain.dropFirst()))
    let steps = pairs.map { step(from: $0, to: $1) ?? Step(gap: 0, turn: 0) }
    let betweenLetters = zip(pairs, steps).filter { $0.0.0.isLetter && $0.0.1.isLetter }.map(\.1.gap)
    let tracking = betweenLetters.count >= 2 ? max(0, betweenLetters.sorted()[(betweenLetters.count - 1) / 2]) : 0
    let hasSpaces = chain.contains(where: \.isSpace)
    var lines: [TextLine] = []
    var line = TextLine()
    var isSpaceDue = false
    func finish() {
      if !line.glyphs.isEmpty { lines.append(line) }
      (line, isSpaceDue) = (TextLine(), false)
    }
    for (index, glyph) in chain.enumerated() {
      if index > 0 {
        let previous = chain[index - 1]
        let arePieces =
          previous.object != glyph.object && (objectSizes[previous.object] != 1 || objectSizes[glyph.object] != 1)
        switch joint(
          previous, glyph, steps[index - 1], tracking: tracking, arePieces: arePieces, hasSpaces: hasSpaces,
          soFar: line.text)
        {
        case .tight: break
        case .space: isSpaceDue = true
        case .apart: finish()
        }
      }
      guard !glyph.isSpace else {
        isSpaceDue = true
        continue
      }
      line.text += (isSpaceDue && !line.glyphs.isEmpty ? " " : "") + glyph.text
      line.glyphs.append(glyph)
      isSpaceDue = false
    }
    finish()
    return lines
  }

  /// `arePieces`: the two come from separate text objects, and not because each glyph has its own.
  private static func joint(
    _ a: Glyph, _ b: Glyph, _ step: Step, tracking: Double, arePieces: Bool, hasSpaces: Bool, soFar: String
  ) -> Joint {
    let excess = step.gap - tracking
    if a.isDigit, b.isDigit {
      if arePieces || excess < -0.2 - step.turn && a.object != b.object { return .apart }
      return excess > (a.object == b.object ? 0.25 : 0.1 + step.turn) ? .apart : .tight
    }
    if excess > 1 { return .apart }
    // A house number ends where its own text object does, whatever is set beside it.
    let followsNumber = soFar.utf8.first?.isDigit == true && soFar.utf8.count(where: \.isLetter) <= 1
    if followsNumber, a.object != b.object,
      arePieces ? abs(excess) > 0.08 || b.isDigit && a.isLetter : b.isDigit && !a.isSpace && excess > 0.2 + step.turn
    {
      return .apart
    }
    return excess > (hasSpaces ? 0.45 : 0.19) + step.turn / 2 ? .space : .tight
  }
}

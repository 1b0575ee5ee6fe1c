import BoltBase

extension SetLine {
  /// The stretches of signs that are labels of their own.
  var labels: [Range<Int>] {
    let starts = signs.indices.filter { $0 == 0 || signs[$0].startsLabel }
    return zip(starts, starts.dropFirst() + [signs.count]).map { $0..<$1 }
  }

  /// What is left of a number with an unknown sign could pass for another house's.
  func isSpoiledNumber(_ label: Range<Int>) -> Bool {
    let letters = signs[label].count { $0.isKnown && ($0.kind == .capital || $0.kind == .small) }
    return letters < 3 && signs[label].contains { !$0.isKnown }
  }

  /// Some producers leave out the characters that the frame wholly hides, so one that reaches it may not be the last.
  func doubtingEnds(cutBy frame: Rect) -> SetLine {
    func isCut(_ sign: Sign, at edge: Double, way: Double) -> Bool {
      let beyond = [sign.box.y0, sign.box.y1].map {
        Point(along: edge + way * 0.1 * capitalHeight, up: $0, of: sign.direction)
      }
      return !beyond.contains(where: frame.contains) && sign.piece.hull.contains(where: frame.contains)
    }
    var line = self
    let (first, last) = (signs[0], signs[signs.count - 1])
    if isCut(first, at: first.box.x0, way: -1) { line.signs[0].isDoubtful = true }
    if isCut(last, at: last.box.x1, way: 1) { line.signs[signs.count - 1].isDoubtful = true }
    return line
  }

  var readLines: [ReadLine] {
    labels.filter { !isSpoiledNumber($0) }.map { label in
      let characters = signs[label].map { sign in
        let baseline = sign.box.y0 - levels(of: sign).lowerBound * capitalHeight
        return ReadLine.Character(
          text: sign.text ?? String(Glyph.unknownCharacter),
          start: Point(along: sign.box.x0, up: baseline, of: sign.direction),
          direction: sign.direction, width: sign.box.width, startsWord: sign.startsWord, isVisible: sign.piece.isVisible
        )
      }
      return ReadLine(
        characters: characters, capitalHeight: capitalHeight, color: signs[0].piece.color,
        backdrop: signs[label.lowerBound].piece.backdrop,
        confidence: signs[label].map(confidence).min() ?? 0)
    }
  }
}

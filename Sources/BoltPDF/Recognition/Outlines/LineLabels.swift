import BoltBase

extension TypesetLine {
  /// The stretches of graphemes that are labels of their own.
  var labels: [Range<Int>] {
    let starts = graphemes.indices.filter { $0 == 0 || graphemes[$0].startsLabel }
    return zip(starts, starts.dropFirst() + [graphemes.count]).map { $0..<$1 }
  }

  /// What is left of a number with an unknown grapheme could pass for another house's.
  func isSpoiledNumber(_ label: Range<Int>) -> Bool {
    let letters = graphemes[label].count { $0.isKnown && ($0.kind == .capital || $0.kind == .small) }
    return letters < 3 && graphemes[label].contains { !$0.isKnown }
  }

  /// Some producers leave out the characters that the frame wholly hides, so one that reaches it may not be the last.
  func doubtingEnds(cutBy frame: Rect) -> TypesetLine {
    func isCut(_ grapheme: Grapheme, at edge: Double, way: Double) -> Bool {
      let beyond = [grapheme.box.y0, grapheme.box.y1].map {
        Point(along: edge + way * 0.1 * capitalHeight, up: $0, of: grapheme.direction)
      }
      return !beyond.contains(where: frame.contains) && grapheme.piece.hull.contains(where: frame.contains)
    }
    var line = self
    let (first, last) = (graphemes[0], graphemes[graphemes.count - 1])
    if isCut(first, at: first.box.x0, way: -1) { line.graphemes[0].isDoubtful = true }
    if isCut(last, at: last.box.x1, way: 1) { line.graphemes[graphemes.count - 1].isDoubtful = true }
    return line
  }

  var readLines: [ReadLine] {
    labels.filter { !isSpoiledNumber($0) }.map { label in
      let characters = graphemes[label].map { grapheme in
        let baseline = grapheme.box.y0 - levels(of: grapheme).lowerBound * capitalHeight
        return ReadLine.Character(
          text: grapheme.text ?? String(Glyph.unknownCharacter),
          start: Point(along: grapheme.box.x0, up: baseline, of: grapheme.direction),
          direction: grapheme.direction, width: grapheme.box.width, startsWord: grapheme.startsWord,
          isVisible: grapheme.piece.isVisible
        )
      }
      return ReadLine(
        characters: characters, capitalHeight: capitalHeight, color: graphemes[0].piece.color,
        backdrop: graphemes[label.lowerBound].piece.backdrop,
        confidence: graphemes[label].map(confidence).min() ?? 0)
    }
  }
}

import BoltBase

/// Joins glyphs along their own baseline: at any angle, around curves, drawn first to last or last to first.
/// Producers draw a label's glyphs together, so only glyphs drawn one after the other are compared.
enum LineJoiner {
  static func lines(from glyphs: [Glyph]) -> [TextLine] {
    let objectSizes = glyphs.map(\.object).tally
    return chains(glyphs).flatMap { GlyphChain($0, objectSizes: objectSizes).lines }
  }

  /// Runs of glyphs that could belong together, each turned into reading order.
  private static func chains(_ glyphs: [Glyph]) -> [[Glyph]] {
    var chains: [[Glyph]] = []
    var chain: [Glyph] = []
    var isBackward = false
    func finish() {
      if !chain.isEmpty { chains.append(isBackward ? chain.reversed() : chain) }
      chain = []
      isBackward = false
    }
    for (index, glyph) in glyphs.enumerated() {
      if let last = chain.last {
        let goesForward = canFollow(last, with: glyph)
        // A glyph that runs on forward within its own object starts a new label, even just behind the last one.
        let goesBackward = canFollow(glyph, with: last) && !runsOn(at: index, in: glyphs)
        if chain.count == 1, !goesForward, goesBackward { isBackward = true }
        let continues = isBackward ? goesBackward : goesForward
        if !continues { finish() }
      }
      chain.append(glyph)
    }
    finish()
    return chains
  }

  private static func canFollow(_ glyph: Glyph, with next: Glyph) -> Bool { GlyphStep(from: glyph, to: next) != nil }

  private static func runsOn(at index: Int, in glyphs: [Glyph]) -> Bool {
    guard index + 1 < glyphs.count, glyphs[index + 1].object == glyphs[index].object else { return false }
    return canFollow(glyphs[index], with: glyphs[index + 1])
  }
}

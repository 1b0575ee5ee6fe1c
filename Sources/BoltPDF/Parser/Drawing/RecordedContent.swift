import BoltBase
import BoltJobs

extension PageContent {
  /// Sorts what a page draws into labels, symbols and lines.
  init(of recording: PageRecording, frame: MapFrame) {
    self.init()
    let textFonts = recording.textFonts
    let symbolGlyphs = recording.glyphs.filter { !textFonts.contains($0.font) }
    labels = LabelJoiner.labels(from: recording.text(in: textFonts), fontName: recording.fontName, zone: frame.zone)
    symbols = SymbolStacker.symbols(from: symbolGlyphs, fontName: recording.fontName).filter {
      frame.zone(of: $0.rect.center) == .map
    }
    strokes = recording.strokes.filter { frame.holds(Rect(enclosing: $0.points)) }
    findShieldsAmongSymbols()
  }

  private mutating func findShieldsAmongSymbols() {
    guard !symbols.isEmpty else { return }
    let grid = SpatialGrid(side: Label.gridSide, boxes: symbols.map(\.rect))
    for (index, label) in labels.enumerated() where !label.isOnShield {
      let nearby = grid.items(near: label.rect).map { symbols[$0] }
      labels[index].isOnShield = nearby.contains { label.fits(onShield: $0.rect) }
    }
  }
}

extension PageRecording {
  /// An unknown character narrower than this, in ems, is taken for a space.
  private static let widestSpace = 0.36

  var textLines: [Label] { LabelJoiner.lines(from: text(in: textFonts)) }

  fileprivate func fontName(_ font: Int) -> String { fonts[font]?.name ?? "" }

  /// The fonts in which at least one character can be read.
  fileprivate var textFonts: Set<Int> { Set(glyphs.filter { !isSymbol($0) && !$0.isSpace }.map(\.font)) }

  /// An unknown character amid readable ones stays in its label, so that the rest cannot pass for a whole number.
  fileprivate func text(in textFonts: Set<Int>) -> [Glyph] {
    let text = glyphs.filter { textFonts.contains($0.font) || ($0.isSpace && !isSymbol($0)) }
    return text.map { glyph in
      guard glyph.isUndecodable else { return glyph }
      var standIn = glyph
      standIn.text = glyph.width < Self.widestSpace * glyph.em ? " " : String(Glyph.unknownCharacter)
      return standIn
    }
  }

  private func isSymbol(_ glyph: Glyph) -> Bool { glyph.isUndecodable || fonts[glyph.font]?.isSymbolic == true }
}

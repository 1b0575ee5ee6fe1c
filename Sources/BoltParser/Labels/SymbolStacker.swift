import BoltCore
import BoltModel

/// Groups the glyphs of symbol fonts into markers: Esri draws one as several glyphs on the same spot.
enum SymbolStacker {
  static func symbols(from glyphs: [Glyph], fontName: (Int) -> String) -> [Symbol] {
    var stacks: [[Glyph]] = []
    for glyph in glyphs where glyph.isVisible && !glyph.isSpace {
      if let top = stacks.last?.last, top.center.distance(to: glyph.center) < 0.3 * max(top.size, glyph.size) {
        stacks[stacks.count - 1].append(glyph)
      } else {
        stacks.append([glyph])
      }
    }
    return stacks.map { stack in
      let layers = stack.map { glyph in
        // A subset font renumbers its codes on every sheet; the character stays the same.
        let character =
          glyph.text.unicodeScalars.first.map { $0.value & 0xFF00 == 0xF000 ? $0.value & 0xFF : $0.value } ?? glyph.code
        return "\(fontName(glyph.font)) \(character) \(Int(glyph.color).hexColor)"
      }
      let largest = stack.least { -$0.size } ?? stack[0]
      return Symbol(
        name: layers.distinct.joined(separator: " + "),
        rect: Rect(around: largest.center, width: largest.size, height: largest.size))
    }
  }
}

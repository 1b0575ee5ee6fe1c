import BoltBase
import BoltJobs

/// Groups the glyphs of symbol fonts into markers: Esri draws one as several glyphs on the same spot.
enum SymbolStacker {
  /// How far apart the centers of a marker's glyphs may be, in ems.
  private static let mostOffCenter = 0.3
  /// Windows moves the 256 characters of a symbol font to here, in Unicode's private use area.
  private static let symbolBlock: ClosedRange<UInt32> = 0xF000...0xF0FF

  static func symbols(from glyphs: [Glyph], fontName: (Int) -> String) -> [Symbol] {
    stacks(of: glyphs).map { stack in
      let layers = stack.map { "\(fontName($0.font)) \(character(of: $0)) \(Int($0.color).hexColor)" }
      let largest = stack.least { -$0.size } ?? stack[0]
      return Symbol(
        name: layers.distinct.joined(separator: " + "),
        rect: Rect(around: largest.center, width: largest.size, height: largest.size))
    }
  }

  private static func stacks(of glyphs: [Glyph]) -> [[Glyph]] {
    var stacks: [[Glyph]] = []
    for glyph in glyphs where glyph.isVisible && !glyph.isSpace {
      if let top = stacks.last?.last, shareSpot(top, glyph) {
        stacks[stacks.count - 1].append(glyph)
      } else {
        stacks.append([glyph])
      }
    }
    return stacks
  }

  private static func shareSpot(_ a: Glyph, _ b: Glyph) -> Bool {
    a.center.distance(to: b.center) < mostOffCenter * max(a.size, b.size)
  }

  /// A subset font renumbers its codes on every sheet; the character stays the same.
  private static func character(of glyph: Glyph) -> UInt32 {
    guard let value = glyph.text.unicodeScalars.first?.value else { return glyph.code }
    return symbolBlock.contains(value) ? value - symbolBlock.lowerBound : value
  }
}

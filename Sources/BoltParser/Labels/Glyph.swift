import BoltCore

/// One drawn character, in displayed points.
package struct Glyph {
  package var text: String
  /// Where its baseline starts, and the unit step along it.
  package var origin: Point, direction: Point
  /// The height of an em, and its length along the baseline.
  package var size: Double, em: Double
  package var width: Double
  package var font = 0, color: UInt32 = 0, code: UInt32 = 0
  /// Glyphs of one text object and text matrix share this number.
  package var object = 0
  package var clip = 0, isVisible = true
  /// From a Type 3 font, whose nominal size says nothing of how large it is drawn.
  package var hasOwnScale = false
  /// The filled shape drawn just before it.
  package var backdrop: Rect?

  package init(text: String, origin: Point, direction: Point, size: Double) {
    (self.text, self.origin, self.direction, self.size, em, width) = (text, origin, direction, size, size, 0)
    width = typicalWidth * size
  }

  var end: Point { origin + direction * width }
  var center: Point { origin + direction * (width / 2) + direction.normal * (0.35 * size) }
  var corners: [Point] {
    let below = direction.normal * (-0.2 * size)
    let above = direction.normal * (0.9 * size)
    return [origin + below, end + below, end + above, origin + above]
  }

  var isSpace: Bool { text.unicodeScalars.first?.properties.isWhitespace == true }
  var isDigit: Bool { text.utf8.first?.isDigit == true }
  var isLetter: Bool { text.unicodeScalars.first?.properties.isAlphabetic == true }

  /// The font does not say which character this is.
  var isUndecodable: Bool {
    guard let scalar = text.unicodeScalars.first else { return true }
    return (scalar.value < 32 && !isSpace) || scalar.value == 0xFFFD || (0xE000...0xF8FF).contains(scalar.value)
  }

  /// The character's width in ems in an ordinary sans-serif font.
  var typicalWidth: Double {
    text.unicodeScalars.reduce(0) { sum, scalar in
      switch scalar {
      case "i", "j", "l", "'": sum + 0.22
      case " ", ".", ",", ":", ";", "/", "I", "f", "t", "!": sum + 0.28
      case "-", "(", ")", "r": sum + 0.33
      case "m", "M", "%": sum + 0.83
      case "W": sum + 0.94
      case "J": sum + 0.5
      case "F", "L", "T", "Z": sum + 0.6
      case "G", "O", "Q": sum + 0.78
      case "w", "&", "A"..."Z": sum + 0.7
      default: sum + (scalar.value >= 0x2E80 && scalar.value < 0xE000 ? 1 : 0.556)
      }
    }
  }
}

extension [Glyph] {
  /// Without shadows: a glyph drawn again almost on top of itself is one glyph.
  var withoutRepeats: [Glyph] {
    reduce(into: []) { kept, glyph in
      guard let last = kept.last, last.text == glyph.text, last.direction.dot(glyph.direction) > 0.99,
        last.origin.distance(to: glyph.origin) < 0.3 * glyph.size,
        abs((glyph.origin - last.origin).dot(glyph.direction)) < 0.45 * glyph.typicalWidth * glyph.em
      else { return kept.append(glyph) }
      kept[kept.count - 1] = glyph
    }
  }

  /// With real sizes for Type 3 fonts, and with typical widths for fonts whose declared ones disagree with how
  /// their glyphs are set.
  var withTrueWidths: [Glyph] {
    var glyphs = self
    for (_, members) in Dictionary(grouping: indices.filter { self[$0].hasOwnScale }, by: { self[$0].font }) {
      let ratios = members.filter { self[$0].width > 0 && self[$0].typicalWidth > 0 }.map {
        self[$0].width / self[$0].em / self[$0].typicalWidth
      }
      guard let scale = ratios.median, !(0.6...1.6).contains(scale) else { continue }
      for index in members {
        glyphs[index].size *= scale
        glyphs[index].em *= scale
      }
    }
    var steps: [Int: [(declared: Double, typical: Double, actual: Double)]] = [:]
    for (first, second) in zip(glyphs, glyphs.dropFirst())
    where first.font == second.font && !first.isSpace && first.typicalWidth > 0 {
      let step = second.origin - first.origin
      let actual = step.dot(first.direction) / first.em
      guard abs(step.cross(first.direction)) < 0.1 * first.size, (0.1...1.3).contains(actual) else { continue }
      steps[first.font, default: []].append((first.width / first.em, first.typicalWidth, actual))
    }
    let scales = steps.compactMapValues { steps -> Double? in
      guard let scale = steps.map({ $0.actual / $0.typical }).median,
        let spacing = steps.map({ $0.actual - $0.declared }).median
      else { return nil }
      let declaredMisses = steps.count { abs($0.actual - $0.declared - Swift.min(0.1, Swift.max(-0.1, spacing))) > 0.1 }
      let typicalMisses = steps.count { abs($0.actual - $0.typical * Swift.min(1.25, scale)) > 0.1 }
      return declaredMisses * 10 > steps.count && typicalMisses < declaredMisses ? Swift.min(1.25, scale) : nil
    }
    for index in glyphs.indices {
      let glyph = glyphs[index]
      let isAbsurd = glyph.width < 0.08 * glyph.em || glyph.width > (glyph.typicalWidth + 1.5) * glyph.em
      if let scale = scales[glyph.font] ?? (isAbsurd ? 1 : nil) {
        glyphs[index].width = glyph.typicalWidth * scale * glyph.em
      }
    }
    return glyphs
  }
}

import BoltBase

/// Puts right what a PDF says of its glyphs, before they are joined. Lengths are in ems.
enum GlyphRepair {
  static func repaired(_ glyphs: [Glyph]) -> [Glyph] {
    var glyphs = withoutShadows(glyphs)
    rescaleType3Fonts(in: &glyphs)
    correctWidths(in: &glyphs)
    return glyphs
  }

  // MARK: Shadows

  private enum Shadow {
    /// The cosine of 8°.
    static let leastAlignment = 0.99
    static let farthest = 0.3
    /// Along the baseline, as a share of the character's width. The second l of "ll" is near, but no shadow.
    static let farthestAlong = 0.45
  }

  /// A glyph drawn again almost on top of itself is one glyph.
  private static func withoutShadows(_ glyphs: [Glyph]) -> [Glyph] {
    var kept: [Glyph] = []
    for glyph in glyphs {
      if let last = kept.last, isShadow(last, of: glyph) { kept.removeLast() }
      kept.append(glyph)
    }
    return kept
  }

  private static func isShadow(_ under: Glyph, of glyph: Glyph) -> Bool {
    guard under.text == glyph.text, under.direction.dot(glyph.direction) > Shadow.leastAlignment else { return false }
    guard under.origin.distance(to: glyph.origin) < Shadow.farthest * glyph.size else { return false }
    let along = abs((glyph.origin - under.origin).dot(glyph.direction))
    return along < Shadow.farthestAlong * glyph.typicalWidth * glyph.em
  }

  // MARK: Sizes

  /// A font whose glyphs are this many times their typical width is drawn at the size that it claims.
  private static let believableScales = 0.6...1.6

  /// Works out the real size of each Type 3 font from how wide its glyphs are.
  private static func rescaleType3Fonts(in glyphs: inout [Glyph]) {
    let byFont = Dictionary(grouping: glyphs.indices.filter { glyphs[$0].hasOwnScale }) { glyphs[$0].font }
    for members in byFont.values {
      let measurable = members.map { glyphs[$0] }.filter { $0.width > 0 && $0.typicalWidth > 0 }
      let scales = measurable.map { $0.width / $0.em / $0.typicalWidth }
      guard let scale = scales.median, !believableScales.contains(scale) else { continue }
      for index in members {
        glyphs[index].size *= scale
        glyphs[index].em *= scale
      }
    }
  }

  // MARK: Widths

  /// From one glyph to the next on its line: as the font declares it, as is typical, and as they are set.
  private struct Advance {
    let declared: Double
    let typical: Double
    let actual: Double
  }

  private enum Width {
    /// Two glyphs are neighbors on a line if the second lies this far ahead, and no farther aside than this.
    static let neighborAdvances = 0.1...1.3
    static let mostDrift = 0.1
    /// A width that is off by more than this is a miss.
    static let tolerance = 0.1
    /// A font's widths stand unless more than one in this many is a miss.
    static let advancesPerMiss = 10
    static let mostLetterSpacing = 0.1
    /// How many times wider than typical a font is ever taken to be.
    static let largestScale = 1.25
    /// No glyph is narrower than this, or wider than typical by more than this.
    static let narrowest = 0.08
    static let mostExcess = 1.5
  }

  /// Gives typical widths to fonts whose declared ones disagree with how their glyphs are set.
  private static func correctWidths(in glyphs: inout [Glyph]) {
    let scales = advancesByFont(in: glyphs).compactMapValues(scaleOfTypicalWidths)
    for index in glyphs.indices {
      let glyph = glyphs[index]
      if let scale = scales[glyph.font] {
        glyphs[index].width = glyph.typicalWidth * scale * glyph.em
      } else if hasAbsurdWidth(glyph) {
        glyphs[index].width = glyph.typicalWidth * glyph.em
      }
    }
  }

  private static func advancesByFont(in glyphs: [Glyph]) -> [Int: [Advance]] {
    var advances: [Int: [Advance]] = [:]
    for (first, second) in zip(glyphs, glyphs.dropFirst()) {
      guard first.font == second.font, !first.isSpace, first.typicalWidth > 0 else { continue }
      let step = second.origin - first.origin
      let actual = step.dot(first.direction) / first.em
      let isOnSameLine = abs(step.cross(first.direction)) < Width.mostDrift * first.size
      guard isOnSameLine, Width.neighborAdvances.contains(actual) else { continue }
      let advance = Advance(declared: first.width / first.em, typical: first.typicalWidth, actual: actual)
      advances[first.font, default: []].append(advance)
    }
    return advances
  }

  /// What to multiply typical widths by for one font. Nil if its declared widths do well enough, or no worse.
  private static func scaleOfTypicalWidths(fitting advances: [Advance]) -> Double? {
    guard let medianScale = advances.map({ $0.actual / $0.typical }).median,
      let medianSpacing = advances.map({ $0.actual - $0.declared }).median
    else { return nil }
    let scale = min(Width.largestScale, medianScale)
    let spacing = min(Width.mostLetterSpacing, max(-Width.mostLetterSpacing, medianSpacing))
    let declaredMisses = advances.count { abs($0.actual - $0.declared - spacing) > Width.tolerance }
    let typicalMisses = advances.count { abs($0.actual - $0.typical * scale) > Width.tolerance }
    let oftenMisses = declaredMisses * Width.advancesPerMiss > advances.count
    return oftenMisses && typicalMisses < declaredMisses ? scale : nil
  }

  private static func hasAbsurdWidth(_ glyph: Glyph) -> Bool {
    glyph.width < Width.narrowest * glyph.em || glyph.width > (glyph.typicalWidth + Width.mostExcess) * glyph.em
  }
}

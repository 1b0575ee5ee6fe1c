import BoltBase

/// Names bars, dots and accents by their proportions and their place on the line. Levels are in heights of a capital.
enum PlainPiece {
  /// As tall as a small letter, and on the baseline.
  static func isTall(_ levels: ClosedRange<Double>) -> Bool {
    levels.upperBound - levels.lowerBound > 0.5 && levels.lowerBound < 0.2
  }

  /// Its neighbors have to tell an I from an l.
  static func bar(_ grapheme: Grapheme, levels: ClosedRange<Double>) -> [GlyphMatch] {
    let form = Form(grapheme)
    guard form.isConvex, form.elongation > 2, abs(form.degrees - 90) < 35 else { return [] }
    let slash = GlyphMatch(plain: "/", room: 0.03)
    guard form.degrees > 68, abs(levels.lowerBound) < 0.15, levels.upperBound < 1.25 else {
      return form.degrees < 84 ? [slash] : []
    }
    if levels.upperBound < 0.88 { return [GlyphMatch(plain: "i", room: 0.11)] }
    let letters = ["I", "l"].map { GlyphMatch(plain: $0, room: 0.125) }
    // An italic l leans nearly as much as a slash.
    let isSlash = form.degrees < 73 || (form.degrees < 82 && levels.lowerBound < -0.06)
    return isSlash ? [slash] + letters : form.degrees < 82 ? letters + [slash] : letters
  }

  static func punctuation(_ grapheme: Grapheme, levels: ClosedRange<Double>, capitalHeight: Double) -> [GlyphMatch] {
    let form = Form(grapheme)
    let (width, middle) = (grapheme.box.width / capitalHeight, (levels.lowerBound + levels.upperBound) / 2)
    if form.isConvex, form.isLevel, grapheme.box.width > 1.25 * grapheme.box.height, (0.2..<0.7).contains(middle) {
      return [GlyphMatch(plain: "-", room: 0.07)]
    }
    if form.hasHole { return middle > 0.6 ? [GlyphMatch(plain: "°", room: 0.08)] : [] }
    guard width < 0.36, levels.upperBound - levels.lowerBound < 0.5 else { return [] }
    if middle < 0.22 { return [GlyphMatch(plain: levels.lowerBound < -0.09 ? "," : ".", room: 0.12)] }
    if form.isConvex, form.elongation < 1.5, middle < 0.72 { return [GlyphMatch(plain: "·", room: 0.12)] }
    let isNarrow = grapheme.box.height > 1.3 * grapheme.box.width
    return middle > 0.65 && isNarrow ? [GlyphMatch(plain: "'", room: 0.09)] : []
  }

  /// The combining characters of a letter that has these, once it gets this mark too.
  static func accents(_ earlier: String, with mark: Grapheme, isBelow: Bool) -> String {
    let (acute, diaeresis, doubleAcute) = ("\u{301}", "\u{308}", "\u{30B}")
    let accent = isBelow ? Grapheme.cedilla : accent(mark)
    if earlier == accent, accent == Grapheme.dotAbove { return diaeresis }
    return earlier == accent && accent == acute ? doubleAcute : earlier + accent
  }

  private static func accent(_ mark: Grapheme) -> String {
    let (grave, acute, circumflex, tilde, macron) = ("\u{300}", "\u{301}", "\u{302}", "\u{303}", "\u{304}")
    let (ring, caron) = ("\u{30A}", "\u{30C}")
    let form = Form(mark)
    if form.hasHole { return ring }
    if form.isConvex {
      if form.elongation < 1.7 { return Grapheme.dotAbove }
      return form.isLevel ? macron : form.degrees < 90 ? acute : grave
    }
    // A circumflex has its peak in the middle, a caron its point, and a tilde neither.
    let points = mark.piece.rings[0].map { Point($0.dot(mark.direction), $0.dot(mark.direction.normal)) }
    func isCentral(near level: Double) -> Bool {
      points.filter { abs($0.y - level) < 0.08 * mark.box.height }.allSatisfy {
        abs($0.x - mark.box.center.x) < 0.3 * mark.box.width
      }
    }
    guard mark.box.width < 2.7 * mark.box.height else { return tilde }
    return isCentral(near: mark.box.y1) ? circumflex : isCentral(near: mark.box.y0) ? caron : tilde
  }

  private struct Form {
    let isConvex: Bool
    let hasHole: Bool
    /// Of its long sides from the baseline, from 0 to 180.
    let degrees: Double
    /// Its length over its thickness.
    let elongation: Double

    var isLevel: Bool { abs(degrees - 90) > 75 }

    init(_ grapheme: Grapheme) {
      let hull = grapheme.piece.hull
      hasHole = grapheme.piece.rings.count > 1
      isConvex = !hasHole && abs(grapheme.piece.rings[0].signedArea) > 0.85 * abs(hull.signedArea)
      let sides = zip(hull, hull.dropFirst() + hull.prefix(1)).map { ($1 - $0).unit }
      let long = sides.least { hull.box(along: $0).height } ?? grapheme.direction
      let box = hull.box(along: long)
      degrees = (long.unturned(by: grapheme.direction).degrees + 360).truncatingRemainder(dividingBy: 180)
      elongation = box.width / max(box.height, 1e-9)
    }
  }
}

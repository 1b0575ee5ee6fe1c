import BoltBase
import BoltJobs

/// Turns a page's glyphs into its labels: each one whole, and once.
package enum LabelJoiner {
  /// How finely a label's style tells sizes apart.
  private static let sizeStepsPerPoint = 4.0
  /// The cosine of 2.6°. A label is straight if no glyph turns from it by more.
  private static let straightAlignment = 0.999

  /// How near two lines of the same text lie if they are one.
  private enum Copy {
    static let shareOfSize = 0.5
    static let shareOfLength = 0.7
    /// In points.
    static let gridSide = 24.0
  }

  /// `zone` says where a point lies; `fontName` makes a label's style the same on every sheet.
  package static func labels(
    from glyphs: [Glyph], source: Label.Source = .text, fontName: (Int) -> String = { _ in "" },
    zone: (Point) -> Label.Zone = { _ in .map }
  ) -> [Label] {
    let stacks = LineStacker.stacks(of: SpreadLetters.joined(in: shownLines(of: glyphs)))
    return SpreadNames.joined(in: stacks).map { lines in
      var label = label(of: lines, fontName: fontName, zone: zone)
      label.source = source
      return label
    }
  }

  /// One label for each line, as a document has them.
  static func lines(from glyphs: [Glyph]) -> [Label] {
    shownLines(of: glyphs).map { label(of: [$0], fontName: { _ in "" }, zone: { _ in .map }) }
  }

  private static func shownLines(of glyphs: [Glyph]) -> [TextLine] {
    // A label that the frame cuts stays whole: dropping its hidden digit would make it another house's number.
    withoutCopies(
      LineJoiner.lines(from: GlyphRepair.repaired(glyphs)).filter { $0.glyphs.contains(where: \.isVisible) })
  }

  /// Halos made of repeated text, and layers that both draw a label, leave only the copy on top.
  private static func withoutCopies(_ lines: [TextLine]) -> [TextLine] {
    var grid = SpatialGrid(side: Copy.gridSide)
    var kept: [TextLine] = []
    for line in lines.reversed() {
      let reach = min(Copy.shareOfSize * line.size, Copy.shareOfLength * line.length)
      let isCopy = grid.items(near: line.middle, within: reach).contains {
        kept[$0].text == line.text && kept[$0].middle.distance(to: line.middle) < reach
      }
      guard !isCopy else { continue }
      grid.insert(kept.count, at: Rect(enclosing: [line.middle]))
      kept.append(line)
    }
    return kept.reversed()
  }

  private static func label(of lines: [TextLine], fontName: (Int) -> String, zone: (Point) -> Label.Zone) -> Label {
    let glyphs = lines.flatMap(\.glyphs)
    let shown = glyphs.filter(\.isVisible)
    var label = Label()
    label.text = text(of: lines)
    label.rect = Rect(enclosing: glyphs.flatMap(\.corners))
    label.angle = lines[0].direction.degrees
    label.size = lines[0].size
    label.zone = zone(shown[shown.count / 2].center)
    label.spine = spine(of: lines)
    label.style = style(of: glyphs[0], fontName: fontName(glyphs[0].font))
    label.confidence = glyphs.map(\.confidence).min() ?? 1
    label.isOnShield = glyphs.compactMap(\.backdrop).contains(where: label.fits)
    return label
  }

  private static func text(of lines: [TextLine]) -> String {
    var text = lines[0].text
    for line in lines.dropFirst() {
      if !text.hasSuffix("-") { text += " " }
      text += line.text
    }
    return text.spelledOut
  }

  private static func style(of glyph: Glyph, fontName: String) -> UInt64 {
    var fingerprint = Fingerprint()
    fingerprint.mix(fontName)
    fingerprint.mix((glyph.size * sizeStepsPerPoint).whole)
    fingerprint.mix(Int(glyph.color))
    return fingerprint.value
  }

  private static func spine(of lines: [TextLine]) -> [Point] {
    let first = lines[0]
    let lift = first.direction.normal * (Glyph.middleHeight * first.size)
    let isStacked = lines.count > 1 && abs((lines[1].middle - first.middle).dot(first.direction)) < first.length / 2
    if isStacked {
      let center = lines.reduce(Point()) { $0 + $1.middle } * (1 / Double(lines.count)) + lift
      let half = (first.end - first.start) * 0.5
      return [center - half, center + half]
    }
    let glyphs = lines.flatMap(\.glyphs)
    let isStraight = glyphs.allSatisfy { $0.direction.dot(first.direction) > straightAlignment }
    return isStraight ? [first.start + lift, lines[lines.count - 1].end + lift] : glyphs.map(\.center)
  }
}

extension Label {
  /// For a `SpatialGrid` of things as large as labels, in points.
  static let gridSide = 40.0

  /// In ems of the label.
  private enum Shield {
    static let mostOffCenter = 0.4
    static let heights = 1.2...3.5
    static let spareWidths = 0.0...3.0
  }

  /// Whether a shape is a badge for this label alone.
  func fits(onShield shape: Rect) -> Bool {
    let isCentered = shape.center.distance(to: rect.center) < Shield.mostOffCenter * size
    let spareWidth = (shape.width - rect.width) / size
    return isCentered && Shield.heights.contains(shape.height / size) && Shield.spareWidths.contains(spareWidth)
  }
}

extension String {
  private static let latinLigatures: ClosedRange<Unicode.Scalar> = "\u{FB00}"..."\u{FB06}"
  private static let softHyphen: Unicode.Scalar = "\u{AD}"

  /// With ligatures as their letters, and accents joined to theirs.
  fileprivate var spelledOut: String {
    guard !utf8.allSatisfy(Unicode.ASCII.isASCII) else { return self }
    let pieces = unicodeScalars.map { scalar in
      switch scalar {
      case Self.latinLigatures: String(scalar).decomposed
      case Self.softHyphen: "-"
      default: String(scalar)
      }
    }
    return pieces.joined().composed
  }
}

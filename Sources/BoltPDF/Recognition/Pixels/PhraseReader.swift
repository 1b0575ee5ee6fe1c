import BoltBase

/// Has Tesseract read phrases, and keeps a number only if two images of it read alike and nothing crowds it.
struct PhraseReader {
  let raster: Raster
  let ink: Foreground
  let tesseract: Tesseract

  /// How sure Tesseract must be.
  private enum Confidence {
    /// Of a number's least sure character, and of the whole.
    static let digit = 0.9, number = 0.5
    static let words = 0.6
    /// Then the other way up is not tried; and a label that is upside down needs as much.
    static let beyondDoubt = 0.85
  }

  /// The sine of 15°. A label this near to vertical is as likely to run down as up.
  static let steep = 0.26
  /// Digits that are digits upside down too.
  private static let reversible = Set("01689-")
  /// In heights of the ink: how far from its ends other ink may be part of a number, or of a word.
  private static let reachOfNumber = 0.7, reachOfWord = 0.25

  func read(_ phrase: Phrase) -> PhraseReading? {
    let upright = phrase.baseline.direction.x >= 0 ? phrase.baseline : phrase.baseline.reversed
    guard Self.isFormedLikeText(phrase, along: upright) else { return nil }
    let isSteep = upright.direction.x < Self.steep
    let first = read(phrase, along: upright)
    if let first, first.confidence > Confidence.beyondDoubt, !isSteep, !first.text.allSatisfy(Self.reversible.contains)
    {
      return first
    }
    guard phrase.box(along: upright).width > phrase.size, let second = read(phrase, along: upright.reversed) else {
      return first
    }
    guard var first else {
      let mayBeMisturned = second.text.allSatisfy(Self.reversible.contains)
      return (isSteep && second.hasWord) || (second.confidence > Confidence.beyondDoubt && !mayBeMisturned)
        ? second : nil
    }
    if first.hasWord || second.hasWord {
      return second.confidence > first.confidence + (isSteep ? 0 : 0.15) ? second : first
    }
    first.isReversible = first.text != second.text
    return first.isReversible && isSteep ? nil : first
  }

  /// Spares Tesseract the dashes of lines and the solid symbols, of which a map has thousands.
  private static func isFormedLikeText(_ phrase: Phrase, along baseline: Baseline) -> Bool {
    let (box, letters) = (phrase.box(along: baseline), phrase.letters)
    let intricate = letters.count { $0.area < 0.8 * abs($0.hull.signedArea) }
    return box.height >= Component.letterSizes.lowerBound && box.height > 0.6 * phrase.size
      && intricate * 3 >= letters.count
  }

  private func read(_ phrase: Phrase, along baseline: Baseline) -> PhraseReading? {
    let line = tesseract.read(LineImage(phrase, along: baseline, in: raster, inkHeight: 30))
    var reading = PhraseReading(line.text, of: phrase, along: baseline, confidence: line.mean)
    guard reading.fitsInk, line.mean >= (reading.hasWord ? Confidence.words : Confidence.number) else { return nil }
    let box = reading.box
    if reading.hasWord {
      reading.mayLackStart = isCrowded(reading, from: box.x0 - Self.reachOfWord * box.height, to: box.x0)
      reading.mayLackEnd = isCrowded(reading, from: box.x1, to: box.x1 + Self.reachOfWord * box.height)
      reading.restoreSpaces()
      if !reading.hasDigit { return reading }
    } else {
      let reach = Self.reachOfNumber * box.height
      // Two numbers in a row may be one that has lost its hyphen.
      guard reading.hasDigit, !reading.text.has(" "), !isCrowded(reading, from: box.x0 - reach, to: box.x1 + reach)
      else { return nil }
    }
    guard line.least >= Confidence.digit else { return nil }
    let again = tesseract.read(LineImage(phrase, along: baseline, in: raster, inkHeight: 22, stretch: 1.2))
    reading.confidence = (line.mean + again.mean) / 2
    return again.text == line.text ? reading : nil
  }

  /// Whether other ink like its own lies on this stretch of its line.
  private func isCrowded(_ reading: PhraseReading, from start: Double, to end: Double) -> Bool {
    let (box, own) = (reading.box, Mask(reading.phrase.components, reach: 2))
    let (palest, tint) = (reading.phrase.gray + 0.4 * (255 - reading.phrase.gray), reading.phrase.tint)
    func hasItsTint(_ point: Point) -> Bool {
      tint.length < Phrase.faintTint
        || raster.tint(x: point.x.whole, y: point.y.whole).dot(tint.unit) > 0.55 * tint.length
    }
    var count = 0
    for along in stride(from: start, through: end, by: 1) {
      for up in stride(from: box.y0, through: box.y1, by: 1) {
        let point = reading.baseline.point(along: along, up: up)
        if ink.covers(point), !own.covers(point), raster.gray(at: point) < palest, hasItsTint(point) { count += 1 }
      }
    }
    return Double(count) > 0.025 * box.height * box.height
  }
}

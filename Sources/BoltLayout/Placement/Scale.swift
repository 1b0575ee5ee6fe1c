import BoltBase

/// A map's scale, as 1:N.
package enum Scale {
  package static let metersPerPointOfPaper = 0.0254 / 72

  /// 2400, from `1:2400`, `1 : 2,400` or `2400`.
  package static func denominator(in text: String) -> Double? {
    let (numerator, denominator) = text.cut(at: ":") ?? ("1", text)
    let digits = denominator.substituting(",", "").substituting(" ", "")
    guard numerator.trimmed == "1", digits.isDigits, let scale = Double(digits), scale > 0, scale.isFinite else {
      return nil
    }
    return scale
  }

  /// 2500, from a label such as `Scale 1:2,500` or `Maßstab 1 - 2500`.
  package static func denominator(printedIn label: String) -> Double? {
    let words = label.substituting(":", " : ").words
    let starts = words.indices.dropLast(2).filter { words[$0] == "1" && [":", "-"].contains(words[$0 + 1]) }
    return starts.compactMap { denominator(in: words[$0 + 2]) }.first { $0 >= 100 }
  }

  /// To three significant figures, which is as exactly as a scale is usually stated.
  package static func inWords(metersPerPoint: Double) -> String {
    let denominator = metersPerPoint / metersPerPointOfPaper
    return "1:" + denominator.rounded(places: 3 - String(denominator.whole).count).whole.description
  }
}

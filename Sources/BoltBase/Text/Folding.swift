extension String {
  /// In lower case without accents, with dashes, spaces and fractions in their plain forms.
  package var folded: String {
    guard containsByte(where: { $0.isWide || $0 < " " }) else { return inLowercase }
    var spaced = self
    for fraction in "½⅓⅔¼¾".unicodeScalars { spaced = spaced.substituting(fraction, " " + String(fraction)) }
    return spaced.decomposed.lowercased().unicodeScalars.map(Self.plainForm).joined()
  }

  private static func plainForm(of scalar: Unicode.Scalar) -> String {
    if scalar.properties.canonicalCombiningClass != .notReordered { return "" }
    if scalar.isSpace || scalar < " " { return " " }
    // Arabic, Devanagari and Thai have digits of their own.
    if !scalar.isASCII, scalar.properties.numericType == .decimal, let digit = scalar.properties.numericValue {
      return String(Int(digit))
    }
    return plainForms[scalar] ?? String(scalar)
  }

  private static let plainForms: [Unicode.Scalar: String] = [
    "ß": "ss", "æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ı": "i", "⁄": "/", "’": "'", "‘": "'", "ʻ": "'",
    "‐": "-", "‒": "-", "–": "-", "—": "-", "−": "-", "\u{FEFF}": "", "\u{200B}": "",
  ]
}

extension String {
  /// The folded runs of letters and digits.
  package var plainWords: [String] {
    folded.utf8.split { !$0.isLetter && !$0.isDigit && !$0.isWide }.map { String(utf8: $0) }
  }

  /// Folded, and without spaces or punctuation: "Out-of-Service" is "outofservice".
  package var squashed: String {
    var text = folded
    return text.withUTF8 { String(utf8: $0.filter { $0.isLetter || $0.isDigit || $0.isWide }) }
  }
}

import BoltCore
import BoltSystem

/// A house number in any of its forms: `1204`, `112-10`, `412A`, `13 B`, `208 1/2`, `N6W23001`.
package struct HouseNumber: Equatable {
  /// The same for every spelling of one number.
  package let key: String

  package init?(_ text: String) {
    guard text.utf8.count <= 24 else { return nil }
    let words = text.folded.parts(" ")
    guard let first = words.first, words.count <= 3 else { return nil }
    var key = first
    for word in words.dropFirst() {
      // A fraction comes last, and never stands for the number itself.
      if key.has(" ") || Self.isFraction(key) { return nil }
      if Self.isFraction(word) {
        key += " " + word
      } else if Self.isSuffix(word) || word.hasPrefix("-") || key.hasSuffix("-")
        || (first.utf8.first?.isLetter == true && word.utf8.first?.isLetter == true)
      {
        key += word
      } else {
        return nil
      }
    }
    // 13-B is 13B, but 112-10 is not 11210.
    if let (before, after) = key.cut(at: "-"), before.isDigits, Self.isSuffix(after) { key = before + after }
    guard Self.isWellFormed(key) else { return nil }
    self.key = key
  }

  /// For an address file, whose numbers are numbers by definition, however they look.
  package static func key(of text: String) -> String {
    (HouseNumber(text) ?? text.words.first.flatMap(HouseNumber.init))?.key ?? text.folded
  }

  /// The numbers that one label names: `12, 14` names two.
  static func all(in label: String) -> [HouseNumber] {
    guard let first = label.utf8.first, first.isDigit || label.utf8.dropFirst().first?.isDigit == true else {
      return []
    }
    if let one = HouseNumber(label) { return [one] }
    let parts = label.split { ",;& ".contains($0) }.map(String.init)
    let numbers = parts.compactMap(HouseNumber.init)
    // 1,250 is a quantity.
    let isQuantity =
      label.has(",") && !label.has(" ") && parts.dropFirst().allSatisfy { $0.count == 3 } && parts[0].count < 3
    return numbers.count == parts.count && !isQuantity ? numbers : []
  }

  /// Its position along a street: 112-10 lies at 11210, and the range 30-34 at 30 where `readsRanges`.
  package func value(readsRanges: Bool = false) -> Int {
    if readsRanges, let range { return range.lowerBound }
    let runs = key.parts(" ")[0].utf8.split { !$0.isDigit }.compactMap { Int(String(utf8: $0)) }
    return key.has("-") && runs.count == 2
      ? runs[0] * 100 + runs[1] : key.utf8.first?.isLetter == true ? runs.last ?? 0 : runs.first ?? 0
  }

  /// What `30-34` spans if it is a range.
  var range: ClosedRange<Int>? {
    guard let (first, last) = key.cut(at: "-"), let low = Int(first), let high = Int(last), low < high,
      high - low <= 40, (high - low) % 2 == 0, !last.hasPrefix("0")
    else { return nil }
    return low...high
  }

  private static func isFraction(_ word: String) -> Bool { ["1/2", "1/3", "2/3", "1/4", "3/4"].contains(word) }
  private static func isSuffix(_ word: String) -> Bool {
    (word.utf8.count == 1 && word.utf8.allSatisfy(\.isLetter)) || word == "bis"
  }

  private static func isWellFormed(_ key: String) -> Bool {
    var rest = Array(key.parts(" ")[0].utf8)[...]
    func digits(_ allowed: ClosedRange<Int>) -> Bool {
      let count = rest.prefix(while: \.isDigit).count
      rest.removeFirst(count)
      return allowed.contains(count)
    }
    func skip(_ letters: String) -> Bool { rest.first.map(letters.utf8.contains) == true && rest.popFirst() != nil }
    if skip("nsew") {
      // A grid address of Wisconsin or Illinois. With fewer digits it would be a cell's name.
      let isLong = rest.count >= 3
      guard digits(1...6), skip("nsew") ? digits(1...6) : isLong else { return false }
    } else {
      guard digits(1...6), !isFraction(key) else { return false }
      if rest.count >= 3, skip("nsew"), !digits(2...5) { return false }
      if rest.count > 2, rest.first?.isLetter == true, rest.dropFirst().first == "-" { rest.removeFirst() }
      if skip("-/"), !digits(1...5) { return false }
    }
    return rest.isEmpty || isSuffix(String(utf8: rest))
  }
}

extension String {
  /// In lower case without accents, with dashes, spaces and fractions in their plain forms.
  package var folded: String {
    guard utf8.contains(where: { $0 > 127 || $0 < 32 }) else { return lowercased() }
    var spaced = self
    for fraction in "½⅓⅔¼¾".unicodeScalars { spaced = spaced.substituting(fraction, " " + String(fraction)) }
    return spaced.decomposed.lowercased().unicodeScalars.map { scalar in
      if scalar.properties.generalCategory == .nonspacingMark { return "" }
      return scalar.properties.isWhitespace || scalar.value < 32 ? " " : Self.plainForms[scalar] ?? String(scalar)
    }.joined()
  }

  package static let plainForms: [Unicode.Scalar: String] = [
    "ß": "ss", "æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ı": "i", "⁄": "/", "’": "'", "‘": "'", "ʻ": "'",
    "‐": "-", "‒": "-", "–": "-", "—": "-", "−": "-", "\u{FEFF}": "", "\u{200B}": "",
  ]
}

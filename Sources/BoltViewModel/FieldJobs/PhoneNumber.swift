import BoltBase

/// A number to dial: an emergency number from bolt.ini, or a pre-plan's contact.
package struct PhoneNumber: Sendable, Packable {
  package var name = "", written = ""

  package init() {}

  /// Nil unless it is digits, with the signs that people put between them.
  package init?(name: String, written: String) {
    guard written.utf8.contains(where: { $0.isDigit }),
      written.folded.utf8.allSatisfy({ $0.isDigit || "+-.()/ ".utf8.contains($0) })
    else { return nil }
    self.name = name
    self.written = written
  }

  /// Those in a list of contacts, each named by the words before it, or else after it.
  package static func all(in text: String) -> [PhoneNumber] {
    text.substituting(";", "\n").lines.flatMap { line -> [PhoneNumber] in
      var (found, name, figures) = ([PhoneNumber](), [String](), [String]())
      func finish() {
        let written = figures.joined(separator: " ")
        if dialable.contains(digitCount(figures)),
          let number = PhoneNumber(name: name.joined(separator: " "), written: written)
        {
          found.append(number)
          name = []
        } else {
          name += figures
        }
        figures = []
      }
      for word in line.substituting(",", " , ").substituting(":", " ").words.flatMap(numbersApart) {
        guard PhoneNumber(name: "", written: word) != nil, !isDay(word) else {
          finish()
          if word.utf8.contains(where: { $0.isLetter || $0.isWide }) { name.append(word) }
          continue
        }
        if !figures.isEmpty, !continues(figures, with: word) { finish() }
        figures.append(word)
      }
      finish()
      if found.count == 1, found[0].name.isEmpty { found[0].name = name.joined(separator: " ") }
      return found
    }
  }

  /// A slash stands between two numbers, or after an area code.
  private static func numbersApart(in word: String) -> [String] {
    let parts = word.parts("/")
    return parts.allSatisfy { digitCount([$0]) >= dialable.lowerBound } ? parts : [word]
  }

  private static func isDay(_ word: String) -> Bool {
    let lengths = word.substituting("/", "-").substituting(".", "-").parts("-").map { $0.utf8.count }
    return lengths.count == 3 && lengths.count { $0 <= 2 } == 2 && lengths.contains(4) && lengths[1] <= 2
  }

  /// False after a whole number, and after the 4 of "Apt 4 555-0100".
  private static func continues(_ figures: [String], with word: String) -> Bool {
    let (before, own) = (digitCount(figures), digitCount([word]))
    let mayBegin = own >= dialable.lowerBound || word.hasPrefix("(")
    if figures[0].hasPrefix("+"), before < dialable.lowerBound { return true }
    // A number whose groups are joined by signs has ended at the space.
    if let last = figures.last, digitCount([last]) >= dialable.lowerBound { return false }
    return !mayBegin || ((3..<dialable.lowerBound).contains(before) && own < 10 && !word.hasPrefix("("))
  }

  private static func digitCount(_ words: [String]) -> Int { words.joined().utf8.count { $0.isDigit } }

  /// In digits.
  private static let dialable = 7...15

  /// After a country's code, a zero in brackets is not dialed.
  package var dialed: String {
    let digits = written.folded.parts("(").map {
      written.hasPrefix("+") && $0.hasPrefix("0)") ? String($0.dropFirst()) : $0
    }
    return String(utf8: digits.joined().utf8.filter { $0.isDigit || $0 == "+" })
  }

  package mutating func exchange(with wire: inout Wire) { wire.pass(&name, &written) }
}

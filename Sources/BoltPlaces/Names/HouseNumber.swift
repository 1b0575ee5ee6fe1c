import BoltBase

/// A house number in any of its forms: `1204`, `112-10`, `412A`, `13 B`, `10/a`, `208 1/2`, `N6W23001`.
package struct HouseNumber: Equatable {
  /// The same for every spelling of one number.
  package let key: String

  /// Counted in runs of letters or digits, of which `227-16 1/2` has four.
  package static let mostWords = 4
  private static let mostBytes = 24
  /// A hundred times as much still fits the tablet's 32 bits.
  private static let mostDigits = 7
  /// One building seldom spans more numbers than this.
  private static let widestRange = 40

  package init?(_ text: String) {
    guard text.utf8.count <= Self.mostBytes, var key = Self.joined(text.folded.parts(" ")) else { return nil }
    // 13-B and 13/b are 13B, but 112-10 is not 11210.
    if let (before, after) = key.cut(at: "-") ?? key.cut(at: "/"), before.isDigits, Self.isSuffix(after) {
      key = before + after
    }
    guard Self.isWellFormed(key) else { return nil }
    self.key = key
  }

  package init(key: String) { self.key = key }

  /// For an address file, whose numbers are numbers by definition, however they look.
  package static func key(of text: String) -> String {
    if let number = HouseNumber(text) { return number.key }
    // A unit or a part of the street may have strayed into the number's column.
    let words = text.words
    let hasStrayWords = words.dropFirst().contains { $0.hasPrefix("#") || $0.utf8.count { $0.isLetter } > 2 }
    return (hasStrayWords ? HouseNumber(words[0])?.key : nil) ?? outline(of: text.folded)
  }

  /// The letters and digits of a folded number, with a hyphen where two runs of digits meet and without leading zeros.
  /// It is the same for `1-k103` and `1 K 103`.
  package static func outline(of text: String) -> String {
    var outline: [UInt8] = []
    var isParted = false
    for byte in text.utf8.drop(while: { $0 == "0" }) {
      let isKept = byte.isDigit || byte.isLetter || byte.isWide
      if isParted, byte.isDigit, outline.last?.isDigit == true { outline.append("-") }
      if isKept { outline.append(byte) }
      isParted = !isKept
    }
    return String(utf8: outline)
  }

  /// The numbers that one label names: `12, 14` names two.
  package static func all(in label: String) -> [HouseNumber] {
    guard label.utf8.prefix(2).contains(where: { $0.isDigit }) else { return [] }
    if let one = HouseNumber(label) { return [one] }
    let parts = label.split { ",;& ".contains($0) }.map(String.init)
    let numbers = parts.compactMap(HouseNumber.init)
    let isGroupedInThousands = parts[0].count < 3 && parts.dropFirst().allSatisfy { $0.count == 3 }
    let areNeighbors = numbers.count == 2 && parts[1].first != "0" && numbers[0].isNextDoor(to: numbers[1])
    let isQuantity = label.has(",") && !label.has(" ") && isGroupedInThousands && !areNeighbors
    return numbers.count == parts.count && !isQuantity ? numbers : []
  }

  /// The keys that one may stand for where dispatch leaves out hyphens: 8941 is 89-41, or else 8-941 or 894-1.
  package static func hyphenated(_ key: String) -> [String] {
    let digits = key.has("-") ? 0 : key.utf8.prefix { $0.isDigit }.count
    return [2, 3, 1].filter { $0 < digits && digits > 2 }.map { after in
      String(utf8: key.utf8.prefix(digits - after)) + "-" + String(utf8: key.utf8.dropFirst(digits - after))
    }
  }

  /// Its position along a street: 112-10 lies at 11210, and the range 30-34 at 30 where `readsRanges`.
  package func value(readsRanges: Bool = false) -> Int {
    if readsRanges, let range { return range.lowerBound }
    let runs = key.parts(" ")[0].utf8.split { !$0.isDigit }.compactMap { Int(String(utf8: $0.suffix(Self.mostDigits))) }
    if key.has("-"), runs.count == 2 { return runs[0] * 100 + runs[1] }
    // A grid address gives the block first and the house last.
    return (key.startsWithLetter ? runs.last : runs.first) ?? 0
  }

  /// Whether one fire may reach both.
  package func isNextDoor(to other: HouseNumber) -> Bool { abs(value() - other.value()) <= Self.widestRange / 2 }

  /// What `30-34` spans if it is a range.
  package var range: ClosedRange<Int>? {
    guard let (first, last) = key.cut(at: "-"), let low = Int(first), let high = Int(last) else { return nil }
    let keepsToOneSide = (high - low).isMultiple(of: 2)
    guard low < high, high - low <= Self.widestRange, keepsToOneSide, !last.hasPrefix("0") else { return nil }
    return low...high
  }

  /// Nil unless each later word can only continue the number.
  private static func joined(_ words: [String]) -> String? {
    guard let first = words.first, words.count <= mostWords else { return nil }
    var key = first
    for word in words.dropFirst() {
      // A fraction comes last, and never stands for the number itself.
      if key.has(" ") || isFraction(key) { return nil }
      let isAtHyphen = word.hasPrefix("-") || key.hasSuffix("-")
      let continuesGridAddress = first.startsWithLetter && word.startsWithLetter
      if isFraction(word) {
        key += " " + word
      } else if isSuffix(word) || isAtHyphen || continuesGridAddress {
        key += word
      } else {
        return nil
      }
    }
    return key
  }

  private static func isFraction(_ word: String) -> Bool { ["1/2", "1/3", "2/3", "1/4", "3/4"].contains(word) }

  private static func isSuffix(_ word: String) -> Bool {
    (word.utf8.count == 1 && word.startsWithLetter) || ["bis", "ter", "quater"].contains(word)
  }

  private static func isWellFormed(_ key: String) -> Bool {
    var cursor = Cursor(rest: Array(key.parts(" ")[0].utf8)[...])
    let hasNumber = cursor.skipDirection() ? cursor.skipGridAddress() : !isFraction(key) && cursor.skipPlainNumber()
    return hasNumber && (cursor.rest.isEmpty || isSuffix(String(utf8: cursor.rest)))
  }
}

/// Reads a number's parts from the left. Each step says whether it found what it skips.
private struct Cursor {
  var rest: ArraySlice<UInt8>

  /// What follows the first letter of Wisconsin's N6W23001 or N1204. With fewer digits it would be a cell's name.
  mutating func skipGridAddress() -> Bool {
    let isLongerThanCellName = rest.count >= 3
    guard skipDigits(1...6) else { return false }
    return skipDirection() ? skipDigits(1...6) : isLongerThanCellName
  }

  /// 1204, and also Illinois's 0N450, and 112-10, 112A-10 or 3/12.
  mutating func skipPlainNumber() -> Bool {
    guard skipDigits(1...6) else { return false }
    if rest.count >= 3, skipDirection(), !skipDigits(2...5) { return false }
    let hasLetterBeforeHyphen = rest.count > 2 && rest.first?.isLetter == true && rest.dropFirst().first == "-"
    if hasLetterBeforeHyphen { rest.removeFirst() }
    return skip(oneOf: "-/") ? skipDigits(1...5) : true
  }

  mutating func skipDirection() -> Bool { skip(oneOf: "nsew") }

  private mutating func skipDigits(_ allowed: ClosedRange<Int>) -> Bool {
    let count = rest.prefix { $0.isDigit }.count
    rest.removeFirst(count)
    return allowed.contains(count)
  }

  private mutating func skip(oneOf signs: String) -> Bool {
    guard let next = rest.first, signs.utf8.contains(next) else { return false }
    rest.removeFirst()
    return true
  }
}

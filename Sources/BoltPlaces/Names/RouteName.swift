import BoltBase

/// The part of a name that gives a numbered or lettered road: US 9, Farm to Market Road 310, Route WW.
package struct RouteName {
  /// Of the name's words.
  let range: Range<Int>
  /// Who numbers it; empty where the name says only Highway or Route.
  let system: String
  let number: String
  /// False where the words may as well be a room, a cell or a note: RM 101, I-5, OR 47.
  let isPlainlyARoad: Bool

  /// Stands before the number in a name's core, so that Route 9 is not 9th St.
  package static let sign = "#"

  private static let systems = StreetWords.table(
    "us ush|i ih interstate|cr county cth|sr sh state st|fm farm|rm ranch|tr township")
  /// These name a system only before Road, Route or Highway.
  private static let needingRoadWord: Set = ["st", "farm", "ranch", "township"]
  private static let alsoOtherThings: Set = ["i", "rm", "tr", "county"]
  /// Spellings of several words, each with the one word that stands for it.
  private static let phrases = [
    (["u", "s"], "us"), (["f", "m"], "fm"), (["c", "r"], "cr"), (["farm", "to", "market"], "fm"),
    (["ranch", "to", "market"], "rm"), (["county", "trunk"], "county"),
  ]
  private static let roadWords: Set = ["hwy", "rte", "rd"]
  private static let otherOpenings: Set = ["u", "f", "c", "to", "market", "trunk", "old", "business"]
  private static let longestNumber = 4

  /// Whether a name that ends in this word may become a route's.
  package static func mayGoOn(after word: String) -> Bool {
    systems[word] != nil || roadWords.contains(word) || otherOpenings.contains(word)
      || StreetWords.states.contains(word)
  }

  /// CR269 as two words.
  static func split(_ word: String) -> [String]? {
    let letters = String(utf8: word.utf8.prefix { $0.isLetter })
    let rest = String(utf8: word.utf8.dropFirst(letters.utf8.count))
    let standard = StreetWords.types[letters] ?? letters
    return rest.isDigits && (systems[letters] != nil || roadWords.contains(standard)) ? [standard, rest] : nil
  }

  /// `words` are in their standard spellings.
  init?(in words: [String]) {
    guard let found = words.indices.dropFirst().lazy.compactMap({ RouteName(words, numberAt: $0) }).first else {
      return nil
    }
    self = found
  }

  private init?(_ words: [String], numberAt position: Int) {
    number = words[position]
    let isNumbered = number.startsWithDigit && number.utf8.count <= Self.longestNumber
    guard isNumbered || Self.isLetters(number) else { return nil }
    var head = words[..<position]
    let roadWord = Self.roadWords.contains(words[position - 1]) ? head.removeLast() : nil
    let (word, length) = Self.lastPhrase(of: head)
    let named = Self.systems[word] ?? (Self.isState(word) ? "sr" : nil)
    system = roadWord == nil && Self.needingRoadWord.contains(word) ? "" : named ?? ""
    if !system.isEmpty { head.removeLast(length) }
    range = head.endIndex..<position + 1
    let isFirst = head.allSatisfy { StreetWords.directions[$0] != nil || $0 == "old" || $0 == "business" }
    let isLast = words[range.upperBound...].allSatisfy { StreetWords.directions[$0] != nil || StreetWords.isBound($0) }
    isPlainlyARoad = roadWord != nil || (Self.systems[word] != nil && !Self.alsoOtherThings.contains(word))
    // Old 63 is Old Highway 63.
    let isOld = isNumbered && isLast && head.last == "old" && roadWord == nil
    guard isOld || !system.isEmpty || (roadWord != nil && roadWord != "rd") else { return nil }
    if isNumbered {
      guard isPlainlyARoad || (isFirst && (isLast || system == "i")) else { return nil }
    } else {
      // Lincoln Hwy N and State Rd N have a direction.
      let mayBeDirection = StreetWords.directions[number] != nil && roadWord == "rd"
      guard isFirst, system == "cr" || (roadWord != nil && !mayBeDirection) else { return nil }
    }
  }

  private static func lastPhrase(of words: ArraySlice<String>) -> (word: String, length: Int) {
    let phrase = phrases.first { words.suffix($0.0.count).elementsEqual($0.0) }
    return phrase.map { ($0.1, $0.0.count) } ?? (words.last ?? "", 1)
  }

  /// One letter, or one doubled.
  private static func isLetters(_ word: String) -> Bool {
    word.startsWithLetter && word.utf8.count <= 2 && word.utf8.first == word.utf8.last
  }

  private static func isState(_ word: String) -> Bool {
    StreetWords.states.contains(word) && StreetWords.directions[word] == nil && StreetWords.types[word] == nil
  }
}

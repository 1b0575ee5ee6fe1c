import BoltBase

/// Numbers that a name spells out: Twenty-First, Five Mile, One Hundred and Tenth.
package enum NumberWords {
  private static let values = StreetWords.table(
    """
    1 one first|2 two second|3 three third|4 four fourth|5 five fifth|6 six sixth|7 seven seventh|8 eight eighth|\
    9 nine ninth|10 ten tenth|11 eleven eleventh|12 twelve twelfth|13 thirteen thirteenth|14 fourteen fourteenth|\
    15 fifteen fifteenth|16 sixteen sixteenth|17 seventeen seventeenth|18 eighteen eighteenth|19 nineteen nineteenth|\
    20 twenty twentieth|30 thirty thirtieth|40 forty fortieth|50 fifty fiftieth|60 sixty sixtieth|\
    70 seventy seventieth|80 eighty eightieth|90 ninety ninetieth|100 hundred hundredth
    """)

  package static func value(of word: String) -> Int? { word.startsWithLetter ? values[word].flatMap { Int($0) } : nil }

  /// Twentyfirst as two words.
  static func split(_ word: String) -> [String]? {
    guard word.has("ty"), let end = Array(word.utf8).offset(of: "ty") else { return nil }
    let parts = [String(utf8: word.utf8.prefix(end + 2)), String(utf8: word.utf8.dropFirst(end + 2))]
    return parts.allSatisfy { value(of: $0) != nil } ? parts : nil
  }

  /// The words, with each spelled number as one word of digits.
  static func inDigits(_ words: [String]) -> [String] {
    var result: [String] = []
    // The number that the last word left, if another may add to it.
    var open: Int?
    for word in words {
      if word == "and", open?.isMultiple(of: 100) == true { continue }
      guard let value = value(of: word) else {
        open = nil
        result.append(word)
        continue
      }
      let sum = open.flatMap { continuing($0, with: value) }
      if sum != nil { result.removeLast() }
      result.append(String(sum ?? value))
      open = word.hasSuffix("th") ? nil : sum ?? value
    }
    return result
  }

  private static func continuing(_ number: Int, with next: Int) -> Int? {
    if next == 100 { return number < 10 ? number * 100 : nil }
    let fillsZeros = number.isMultiple(of: next < 10 ? 10 : 100) && number >= 20
    return fillsZeros ? number + next : nil
  }
}

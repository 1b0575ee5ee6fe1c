/// A street's name in parts, each in the one spelling that Bolt compares: `North 219th Street` is n, 219, st.
package struct StreetName: Hashable, Sendable, Packable {
  package var before = "", core = "", type = "", after = ""
  /// As printed or typed.
  package var text = ""

  /// Types that German and Dutch join to the name, and that people also write apart or short.
  private static let joinedTypes = ["strasse", "str", "weg", "gasse", "platz", "allee", "straat", "laan"]
  /// Endings that mark a street in languages that never write them apart.
  private static let endings = [
    "katu", "tie", "kuja", "polku", "gatan", "vagen", "gata", "veien", "gade", "vej", "ring", "damm", "gracht",
  ]
  /// Words that mark a street when they come first.
  private static let leadingTypes = [
    "us", "state", "co", "ave", "rue", "calle", "via", "rua", "chemin", "hwy", "rte", "blvd",
  ]
  /// The letters that a name must have before a joined type or an ending, so that "Spring" is no "ring".
  private static let shortestStem = 3

  package init() {}

  package init(_ text: String) {
    self.text = text
    var words = Self.words(of: text)[...]
    func isDirection(_ word: String?) -> Bool { word.flatMap { StreetWords.directions[$0] } != nil }
    func isType(_ word: String?) -> Bool { word.flatMap { StreetWords.types[$0] } != nil }
    // In "Avenue N" and "North Avenue" the direction is the name.
    let isTypeAndLetter = words.count == 2 && isType(words.first)
    if words.count > 1, isDirection(words.last), !isTypeAndLetter { after = words.removeLast() }
    if words.count > 1, isType(words.last) { type = words.removeLast() }
    if words.count > 1, isDirection(words.first) { before = words.removeFirst() }
    core = words.joined()
  }

  package var key: String { "\(before)|\(core)|\(type)|\(after)" }

  /// Whether the words alone mark this as a street.
  package var soundsLikeStreet: Bool {
    guard type.isEmpty else { return true }
    let hasEnding = Self.endings.contains { core.hasSuffix($0) && core.count >= $0.count + Self.shortestStem }
    let isGridStreet = core.isDigits && !after.isEmpty
    let words = Self.words(of: text)
    return hasEnding || isGridStreet || (words.count > 1 && Self.leadingTypes.contains(words[0]))
  }

  /// The words of a name or address, each in its standard spelling.
  package static func words(of text: String) -> [String] {
    var joined: [String] = []
    for word in split(text).flatMap(standard) {
      let last = joined.last ?? ""
      let completesDirection = (last == "n" || last == "s") && (word == "e" || word == "w")
      let isSaidTwice = last == word && word.utf8.count > 3
      let endsOrdinal = last.isDigits && (word == "th" || word == "nd")
      if completesDirection {
        joined[joined.count - 1] += word
      } else if !isSaidTwice, !endsOrdinal {
        joined.append(word)
      }
    }
    return joined
  }

  /// At spaces and punctuation, but not at an apostrophe or a decimal point.
  private static func split(_ text: String) -> [String] {
    let bytes = Array((text.folded + " ").utf8)
    var words: [String] = []
    var word: [UInt8] = []
    for (index, byte) in bytes.enumerated() {
      let isDecimalPoint = byte == "." && word.last?.isDigit == true && bytes[index + 1].isDigit
      if byte.isLetter || byte.isDigit || byte.isWide || isDecimalPoint {
        word.append(byte)
      } else if byte != "'", !word.isEmpty {
        words.append(String(utf8: word))
        word = []
      }
    }
    return words
  }

  private static func standard(_ word: String) -> [String] {
    if let known = StreetWords.types[word] ?? StreetWords.directions[word] ?? StreetWords.others[word] {
      return [known]
    }
    if word == "strasse" { return ["st"] }
    if let pair = StreetWords.pairs[word] { return pair.parts(" ") }
    let digits = word.utf8.prefix { $0.isDigit }.count
    let isOrdinal = digits > 0 && ["st", "nd", "rd", "th"].contains(word.dropFirst(digits))
    if isOrdinal { return [String(word.prefix(digits))] }
    let joinedType = joinedTypes.first { word.utf8.count >= $0.utf8.count + shortestStem && word.hasSuffix($0) }
    guard let joinedType else { return [word] }
    return standard(String(word.dropLast(joinedType.count))) + standard(joinedType)
  }

  package enum Match: Int, Comparable {
    case exact
    /// The query leaves out a type or direction.
    case partial
    /// May be another street: the map lacks a type or direction that was asked for, or has the direction on the other side.
    case doubtful

    package static func < (a: Match, b: Match) -> Bool { a.rawValue < b.rawValue }
  }

  /// How well a known street answers to this name.
  package func match(_ known: StreetName) -> Match? {
    let typesConflict = type != known.type && !type.isEmpty && !known.type.isEmpty
    guard core == known.core, !typesConflict else { return nil }
    if before == known.before, after == known.after, type == known.type { return .exact }
    let hasEachDirectionAsked = (before.isEmpty || before == known.before) && (after.isEmpty || after == known.after)
    let hasTypeAsked = type.isEmpty || type == known.type
    // "Main" for N MAIN ST is partial, and "Main St" for N MAIN is doubtful.
    if hasEachDirectionAsked { return hasTypeAsked ? .partial : .doubtful }
    // "N Main St" may be MAIN ST or MAIN ST N, but is never S MAIN ST.
    let hasNoDirection = known.before.isEmpty && known.after.isEmpty
    let hasDirectionOnOtherSide = known.before + known.after == before + after
    return hasNoDirection || hasDirectionOnOtherSide ? .doubtful : nil
  }

  package mutating func exchange(with wire: inout Wire) {
    wire.pass(&before, &core, &type, &after)
    wire.pass(&text)
  }
}

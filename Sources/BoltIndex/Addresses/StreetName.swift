import BoltCore

/// A street's name in parts, each in the one spelling that Bolt compares: `North 219th Street` is n, 219, st.
package struct StreetName: Hashable, Sendable, Packable {
  package var before = "", core = "", type = "", after = ""
  /// As printed or typed.
  package var text = ""

  /// Types that German and Dutch join to the name, and that people also write apart or short.
  package static let joinedTypes = ["strasse", "str", "weg", "gasse", "platz", "allee", "straat", "laan"]
  /// Endings that mark a street in languages that never write them apart.
  private static let endings = [
    "katu", "tie", "kuja", "polku", "gatan", "vagen", "gata", "veien", "gade", "vej", "ring", "damm", "gracht",
  ]

  package init() {}

  package init(_ text: String) {
    self.init(words: Self.words(of: text))
    self.text = text
  }

  /// From words that `words(of:)` gave.
  init(words: some Collection<String>) {
    var words = Array(words)[...]
    func isDirection(_ word: String?) -> Bool { word.flatMap { StreetWords.directions[$0] } != nil }
    func isType(_ word: String?) -> Bool { word.flatMap { StreetWords.types[$0] } != nil }
    // In "Avenue N" and "North Avenue" the direction is the name.
    if words.count > 1, isDirection(words.last), words.count > 2 || !isType(words.first) { after = words.removeLast() }
    if words.count > 1, isType(words.last) { type = words.removeLast() }
    if words.count > 1, isDirection(words.first) { before = words.removeFirst() }
    core = words.joined()
  }

  package var key: String { "\(before)|\(core)|\(type)|\(after)" }

  /// Whether the words alone mark this as a street.
  var soundsLikeStreet: Bool {
    let words = Self.words(of: text)
    return !type.isEmpty || Self.endings.contains { core.hasSuffix($0) && core.count > $0.count + 2 }
      || (core.isDigits && !after.isEmpty)
      || (words.count > 1
        && ["us", "state", "co", "ave", "rue", "calle", "via", "rua", "chemin", "hwy", "rte", "blvd"].contains(words[0]))
  }

  /// The words of a name or address, each in its standard spelling.
  static func words(of text: String) -> [String] {
    let bytes = Array(text.folded.utf8)
    var words: [String] = []
    var word: [UInt8] = []
    for (index, byte) in (bytes + [32]).enumerated() {
      let isDecimalPoint =
        byte == "." && word.last?.isDigit == true && index + 1 < bytes.count && bytes[index + 1].isDigit
      if byte.isLetter || byte.isDigit || byte > 127 || isDecimalPoint {
        word.append(byte)
      } else if byte != "'", !word.isEmpty {
        words += standard(String(utf8: word))
        word = []
      }
    }
    return words.reduce(into: []) { joined, word in
      // "N. W." and "north west" are one direction; "219 th" is one ordinal; a word said twice is one word.
      if joined.last == "n" || joined.last == "s", word == "e" || word == "w" {
        joined[joined.count - 1] += word
      } else if joined.last == word, word.utf8.count > 3 {
        return
      } else if !(joined.last?.isDigits == true && (word == "th" || word == "nd")) {
        joined.append(word)
      }
    }
  }

  private static func standard(_ word: String) -> [String] {
    if let known = StreetWords.types[word] ?? StreetWords.directions[word] ?? StreetWords.others[word] {
      return [known]
    }
    if word == "strasse" { return ["st"] }
    if let pair = StreetWords.pairs[word] { return pair.parts(" ") }
    let digits = word.utf8.prefix(while: \.isDigit).count
    if digits > 0, ["st", "nd", "rd", "th"].contains(word.dropFirst(digits)) { return [String(word.prefix(digits))] }
    guard let type = joinedTypes.first(where: { word.utf8.count > $0.utf8.count + 2 && word.hasSuffix($0) }) else {
      return [word]
    }
    return standard(String(word.dropLast(type.count))) + standard(type)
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
    guard core == known.core, type == known.type || type.isEmpty || known.type.isEmpty else { return nil }
    if before == known.before, after == known.after, type == known.type { return .exact }
    if before.isEmpty || before == known.before, after.isEmpty || after == known.after {
      return type.isEmpty || type == known.type ? .partial : .doubtful
    }
    return (known.before + known.after).isEmpty || before + after == known.before + known.after ? .doubtful : nil
  }

  package mutating func exchange(with wire: inout Wire) {
    wire.pass(&before, &core, &type, &after)
    wire.pass(&text)
  }
}

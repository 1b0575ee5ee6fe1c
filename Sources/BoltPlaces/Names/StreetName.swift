import BoltBase

/// A street's name in parts, each in the one spelling that Bolt compares: `North 219th Street` is n, 219, st.
/// A numbered road's system is its type: `US Highway 9` is #9, us.
package struct StreetName: Hashable, Sendable, Packable {
  /// Kept apart so that a copy is one pointer: a search copies names by the thousand.
  private final class Parts: Sendable {
    let before: String, core: String, type: String, after: String, text: String
    let key: String

    init(before: String = "", core: String = "", type: String = "", after: String = "", text: String = "") {
      self.before = before
      self.core = core
      self.type = type
      self.after = after
      self.text = text
      key = before + "|" + core + "|" + type + "|" + after
    }
  }

  private var parts: Parts

  package var before: String { parts.before }
  package var core: String { parts.core }
  package var type: String { parts.type }
  package var after: String { parts.after }
  /// As printed or typed.
  package var text: String { parts.text }
  /// The same for every spelling.
  package var key: String { parts.key }

  /// Types that German and Dutch join to the name, and that people also write apart or short.
  private static let joinedTypes = ["strasse", "str", "weg", "gasse", "platz", "allee", "straat", "laan"]
  /// Endings that mark a street in languages that never write them apart.
  private static let endings = [
    "katu", "tie", "kuja", "polku", "gatan", "vagen", "gata", "veien", "gade", "vej", "ring", "damm", "gracht",
  ]
  /// Words that mark a street when they come first.
  private static let leadingTypes =
    ["us", "state", "county", "ave", "rue", "chemin", "hwy", "rte", "blvd"] + southernTypes
  /// Those of them after whose name the number follows.
  private static let southernTypes = [
    "calle", "via", "rua", "viale", "piazza", "corso", "largo", "vicolo", "paseo", "praca",
  ]
  /// The letters that a name must have before a joined type or an ending, so that "Spring" is no "ring".
  private static let shortestStem = 3

  package init() { parts = Parts() }

  package init(_ text: String) { self.init(text, words: Self.words(of: text)) }

  /// `standard` are the text's words, as `words(of:)` gives them.
  package init(_ text: String, words standard: [String]) {
    var before = ""
    var type = ""
    var after = ""
    var words = NumberWords.inDigits(standard)
    if let route = RouteName(in: words) {
      // With a type after it, as in I-70 Dr, the route is only the street's name.
      let isWholeName = words[route.range.upperBound...].allSatisfy(Self.isDirection)
      if isWholeName { type = route.system }
      words.replaceSubrange(route.range, with: [(isWholeName ? "" : route.system) + RouteName.sign + route.number])
    }
    var rest = Self.joined(words)[...]
    // In "Avenue N" and "North Avenue" the direction is the name.
    let isTypeAndLetter = rest.count == 2 && Self.isType(rest.first)
    if rest.count > 1, Self.isDirection(rest.last), !isTypeAndLetter { after = Self.short(rest.removeLast()) }
    if rest.count > 1, Self.isType(rest.last) { type = rest.removeLast() }
    if rest.count > 1, Self.isDirection(rest.first) { before = Self.short(rest.removeFirst()) }
    let isNamedForDirection = rest.count == 1 && Self.short(rest[rest.startIndex]).utf8.count == 1
    let core = isNamedForDirection ? rest.joined() : rest.map(Self.short).joined()
    parts = Parts(before: before, core: core, type: type, after: after, text: text)
  }

  package static func == (a: StreetName, b: StreetName) -> Bool { a.text == b.text && a.key == b.key }

  package func hash(into hasher: inout Hasher) { hasher.combine(key) }

  package var isRoute: Bool { core.utf8.contains("#") }

  /// Whether the words alone mark this as a street.
  package var soundsLikeStreet: Bool {
    if isRoute { return RouteName(in: NumberWords.inDigits(Self.words(of: text)))?.isPlainlyARoad == true }
    guard type.isEmpty else { return true }
    let isGridStreet = core.isDigits && !after.isEmpty
    let words = Self.words(of: text)
    return hasEnding || isGridStreet || (words.count > 1 && Self.leadingTypes.contains(words[0]))
  }

  /// Whether a name that starts with this word is a street's, as with Via or Rue, and none ends with it.
  package static func leadsName(_ word: String) -> Bool { (southernTypes + ["rue", "chemin"]).contains(word.squashed) }

  /// Whether it is of a language in which the house number follows the street.
  package var putsNumberLast: Bool {
    let words = Self.split(text)
    let isGermanic = words.contains { word in word != "str" && Self.joinedTypes.contains { word.hasSuffix($0) } }
    return isGermanic || (type.isEmpty && hasEnding) || Self.southernTypes.contains(words.first ?? "")
  }

  /// East St for E St, and E St for East St. They are two streets, though a map may write one for the other.
  package var namesake: StreetName? {
    guard let letter = StreetWords.directions[core], letter.utf8.count == 1 else { return nil }
    var other = self
    let otherCore = core == letter ? Direction(rawValue: letter)?.inWords ?? "" : letter
    other.parts = Parts(before: before, core: otherCore, type: type, after: after, text: text)
    return other
  }

  private var hasEnding: Bool {
    Self.endings.contains { core.hasSuffix($0) && core.utf8.count >= $0.utf8.count + Self.shortestStem }
  }

  /// Whether a name may go on after this standard word, whatever it has been so far.
  package static func mayGoOn(after word: String) -> Bool {
    isDirection(word) || isType(word) || NumberWords.value(of: word) != nil || word == "and"
      || RouteName.mayGoOn(after: word)
  }

  /// Whether `&`, `/` or `and` may be part of it, and so need not join two streets.
  package var mayHoldJoint: Bool {
    text.has("&") || text.has("/") || core.isDigits && core.utf8.count == 3 && text.has("th")
      || Self.split(text).contains("and")
  }

  /// A point of the compass, or one side of a divided road.
  private static func isDirection(_ word: String?) -> Bool {
    word.map { StreetWords.directions[$0] != nil || StreetWords.isBound($0) } ?? false
  }

  private static func isType(_ word: String?) -> Bool { word.flatMap { StreetWords.types[$0] } != nil }
  private static func short(_ word: String) -> String { StreetWords.directions[word] ?? word }

  /// The words of a name, each in its standard spelling.
  package static func words(of text: String) -> [String] { split(text).flatMap(standard) }

  /// With North East as one word, and without what only repeats or ends another.
  private static func joined(_ words: [String]) -> [String] {
    var joined: [String] = []
    for (position, word) in words.enumerated() {
      let last = joined.last ?? ""
      // N E St is the north part of E St.
      let isName = position == 1 && words.count == 3 && isType(words.last)
      let completesDirection = ["n", "s"].contains(short(last)) && ["e", "w"].contains(short(word)) && !isName
      let isSaidTwice = last == word && word.utf8.count > 3 && !isDirection(word) && !word.isDigits
      let endsOrdinal =
        last.isDigits
        && (["th", "nd"].contains(word)
          || (word == ordinalEnding(of: last) && isType(words.dropFirst(position + 1).first)))
      if completesDirection {
        joined[joined.count - 1] = short(last) + short(word)
      } else if !isSaidTwice, !endsOrdinal, word != "and" || words.count == 1 {
        joined.append(word)
      }
    }
    return joined
  }

  private static func ordinalEnding(of number: String) -> String {
    number.dropLast().last == "1" ? "th" : number.last == "1" ? "st" : number.last == "3" ? "rd" : "th"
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
    if let known = StreetWords.spellings[word] { return [known] }
    if word.startsWithDigit {
      let digits = word.utf8.prefix { $0.isDigit }
      let ending = String(utf8: word.utf8.dropFirst(digits.count))
      let isOldOrdinal = ending == "d" && (digits.last == "2" || digits.last == "3")
      return isOldOrdinal || ["st", "nd", "rd", "th"].contains(ending) ? [String(utf8: digits)] : [word]
    }
    if let parts = word.utf8.last?.isDigit == true ? RouteName.split(word) : NumberWords.split(word) { return parts }
    let joinedType = joinedTypes.first { word.utf8.count >= $0.utf8.count + shortestStem && word.hasSuffix($0) }
    guard let joinedType else { return [withoutSpelledUmlauts(word)] }
    return standard(String(word.dropLast(joinedType.count))) + standard(joinedType)
  }

  /// Folding makes Mühle "muhle", and those who cannot type it write "Muehle".
  private static func withoutSpelledUmlauts(_ word: String) -> String {
    var bytes: [UInt8] = []
    for byte in word.utf8 where byte != "e" || !["a", "o", "u"].contains(bytes.last ?? 0) { bytes.append(byte) }
    return bytes.count == word.utf8.count ? word : String(utf8: bytes)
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
    var before = before
    var core = core
    var type = type
    var after = after
    var text = text
    wire.pass(&before, &core, &type, &after)
    wire.pass(&text)
    parts = Parts(before: before, core: core, type: type, after: after, text: text)
  }
}

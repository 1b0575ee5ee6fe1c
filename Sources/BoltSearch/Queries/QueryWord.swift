import BoltBase
import BoltPlaces

/// A run of letters or of digits in a query. Since `214CEDAR` is two words, where one ends is never a fact to rely on:
/// what stands between two words is kept as evidence.
final class QueryWord {
  /// What stands between a word and the one before, from the closest to the widest.
  enum Gap: Comparable { case none, space, spaces, comma, stop }

  /// Folded.
  let text: String
  /// Among the query's folded bytes.
  let span: Range<Int>
  let gap: Gap
  /// The one sign that stands before it with no space, as in `89-41`.
  let sign: UInt8?
  /// A sign such as `&` or `/` stands before it.
  let isJoined: Bool
  let followsHash: Bool
  /// A colon follows, as after the name of a field.
  fileprivate(set) var isLabel = false
  let isDigits: Bool
  let term: Term

  fileprivate init(_ text: String, at span: Range<Int>, after signs: ArraySlice<UInt8>, in gazetteer: Gazetteer) {
    self.text = text
    self.span = span
    let widest = signs.lazy.map(Self.gap).max() ?? .none
    let isDash = signs.count > 1 && signs.contains("-")
    let isEllipsis = signs.count { $0 == "." } > 1
    let isPadding = signs.count { $0 != "." && $0 != "#" } > 1
    gap = max(widest, isEllipsis ? .stop : isDash ? .comma : isPadding ? .spaces : .none)
    sign = signs.count == 1 && signs.first != " " && signs.first != "~" ? signs.first : nil
    isJoined = signs.contains { $0 == "&" || $0 == "/" || $0 == "@" || $0 == "+" || $0 == "\\" }
    followsHash = signs.contains("#")
    isDigits = text.isDigits
    term = gazetteer.term(text)
  }

  private static func gap(madeBy sign: UInt8) -> Gap {
    switch sign {
    case " ", ".", "-", "~", "_", "'", "#": .space
    case ",", "&", "/", "@", "+", "\\": .comma
    default: .stop
    }
  }

  var parts: [String] { term.parts }
  var direction: Direction? { term.direction }
  var isType: Bool { term.isType }
  var isBound: Bool { term.isBound }
  func isA(_ role: CallWords.Roles) -> Bool { term.roles.rawValue & role.rawValue != 0 }
  var length: Int { text.utf8.count }
  /// No space stands before it.
  var isAttached: Bool { gap == .none || sign != nil }
  /// Whether it has a meaning of its own in a call, and so is no unknown part of a name.
  var isCallWord: Bool {
    isLabel || isA([.joint, .crossStreetMarker, .unit, .event, .filler, .aside, .person, .correction])
  }

  /// `bytes` are folded.
  static func all(in bytes: [UInt8], of gazetteer: Gazetteer) -> [QueryWord] {
    var words: [QueryWord] = []
    var rest = bytes[...]
    while let start = rest.firstIndex(where: { $0.isDigit || $0.isLetter || $0.isWide }) {
      let signs = rest[..<start]
      if signs.first(where: { $0 != " " && $0 != "." && $0 != "#" }).map({ $0 == ":" || $0 == "=" }) == true {
        words.last?.isLabel = true
      }
      let (text, end) =
        bytes[start].isDigit ? number(in: bytes[start...]) : letters(in: bytes[start...], after: words.last)
      words.append(QueryWord(text, at: start..<end, after: words.isEmpty ? "; ".utf8 + signs : signs, in: gazetteer))
      // A database gives a whole number decimals.
      let idle = [".0 ", ".00 "].first { bytes[end...].starts(with: $0.utf8) }
      rest = bytes[(end + (idle.map { $0.utf8.count - 1 } ?? 0))...]
    }
    return words
  }

  /// With the ending of an ordinal.
  private static func number(in bytes: ArraySlice<UInt8>) -> (text: String, end: Int) {
    let digits = bytes.prefix { $0.isDigit }
    let rest = bytes[digits.endIndex...]
    let ending = rest.prefix { $0.isLetter }
    if ending.count == 2, ["st", "nd", "rd", "th"].contains(String(utf8: ending)) {
      return (String(utf8: bytes[..<ending.endIndex]), ending.endIndex)
    }
    return (String(utf8: digits), digits.endIndex)
  }

  /// O'Hara is one word, and so are N/O, E/B and the Spanish C/.
  private static func letters(in bytes: ArraySlice<UInt8>, after last: QueryWord?) -> (text: String, end: Int) {
    let word = bytes.prefix { $0.isLetter || $0.isWide || $0 == "'" }
    let rest = bytes[word.endIndex...]
    if word.count == 1, rest.first == "/", rest.dropFirst().prefix(2).prefix(while: { $0.isLetter }).count == 1 {
      let short = String(utf8: bytes.prefix(3))
      if !CallWords.roles(of: short).isEmpty { return (short, word.endIndex + 2) }
      if StreetWords.isBound(short.squashed) { return (short.squashed, word.endIndex + 2) }
    } else if bytes.starts(with: "c/".utf8), last?.isType != true {
      return ("calle", word.endIndex + 1)
    }
    return (String(utf8: word.filter { $0 != "'" }), word.endIndex)
  }
}

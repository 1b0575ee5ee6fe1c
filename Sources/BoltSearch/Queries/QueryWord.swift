import BoltBase
import BoltPlaces

/// One word of a query, or one sign that has a meaning.
final class QueryWord {
  /// What stands between it and the word before.
  enum Gap: Comparable { case hyphen, space, comma, stop }

  /// Folded, and without the punctuation around it.
  let text: String
  fileprivate(set) var gap: Gap
  /// A colon follows, as after the name of a field.
  fileprivate(set) var isLabel = false
  /// As part of a street's name.
  let parts: [String]
  private let roles: CallWords.Roles

  fileprivate init(_ text: String, gap: Gap) {
    self.text = text
    self.gap = gap
    parts = StreetName.words(of: text)
    roles = CallWords.roles(of: text)
  }

  func isA(_ role: CallWords.Roles) -> Bool { !roles.isDisjoint(with: role) }

  var isUnit: Bool { isA(.unit) }
  var isLink: Bool { isA([.joint, .crossStreetMarker]) }
  var isType: Bool { parts.count == 1 && StreetWords.types[parts[0]] != nil }
  var hasDigit: Bool { text.utf8.contains { $0.isDigit } }
  /// Quick tests, which spare most words a reading as a `HouseNumber`.
  var mayStartNumber: Bool { text.startsWithDigit || (["n", "s", "e", "w"].contains(text.utf8.first) && hasDigit) }
  var mayContinueNumber: Bool { text.utf8.count == 1 || text == "bis" || hasDigit }
  var direction: Direction? { StreetWords.directions[parts.joined()].flatMap { Direction(rawValue: $0) } }
  var isPostalCode: Bool { text.utf8.count >= 4 && text.utf8.allSatisfy { $0.isDigit || $0 == "-" } }
  var isPhoneNumber: Bool { text.utf8.count == 8 && text.parts("-").map { $0.utf8.count } == [3, 4] }

  /// Whether it has a meaning of its own, and so is no unknown part of a name.
  var isAccountedFor: Bool {
    isLabel || isA([.joint, .crossStreetMarker, .unit, .event, .filler, .aside, .correction])
  }

  /// A field, a time, a call's number, an engine, or what happened.
  var marksMessage: Bool {
    let isCode = text.startsWithLetter && hasDigit && parts.last?.isDigits == false && HouseNumber(text) == nil
    return isLabel || isA(.event) || isCode || text.utf8.contains(":") || isCallNumber
  }

  /// F26-01234.
  private var isCallNumber: Bool { text.startsWithLetter && parts.count > 1 && parts[0].utf8.last?.isDigit == true }

  static func all(in text: String) -> [QueryWord] {
    var plain = text
    if text.utf8.contains(where: { $0.isWide || $0 == "\n" }) {
      for stop in "\n“”„«»•·".unicodeScalars { plain = plain.substituting(stop, ";") }
    }
    var cutter = Cutter(bytes: Array(plain.folded.utf8))
    return cutter.cut()
  }
}

private struct Cutter {
  let bytes: [UInt8]
  var words: [QueryWord] = []
  var pending: [UInt8] = []
  var gap = QueryWord.Gap.space

  /// What is pending is no route's or call's prefix, as in FM-310 or H-12.
  private var isWholeWord: Bool {
    pending.count > 1 && pending.allSatisfy { $0.isLetter } && !RouteName.mayGoOn(after: String(utf8: pending))
  }

  /// What is pending may start a fraction or a date.
  private var isPlainNumber: Bool { pending.allSatisfy { $0.isDigit || $0 == "/" } }

  mutating func cut() -> [QueryWord] {
    for position in bytes.indices { take(at: position) }
    endWord(before: .space)
    dropIdleWords()
    rejoinStreets()
    return words
  }

  private mutating func take(at position: Int) {
    let byte = bytes[position]
    let next = position + 1 < bytes.count ? bytes[position + 1] : " "
    let isWithinNumber = pending.last?.isDigit == true && next.isDigit
    switch byte {
    case " ": endWord(before: .space)
    case "/" where pending == ["w"] && next == " ":
      pending = Array("with".utf8)
    case ":" where isWithinNumber, "/" where (isWithinNumber && isPlainNumber) || isWithinAbbreviation(position):
      pending.append(byte)
    case "/" where leadsToHouseLetter(position): pending.append(byte)
    case "," where isWithinNumber && separatesThousands(position): break
    case ",": endWord(before: .comma)
    case ":":
      endWord(before: .stop)
      if !words.isEmpty { words[words.count - 1].isLabel = true }
    case ";", "|", "\"", "*", "=", "!", "?", "<", ">", "[", "]", "{", "}", ")", "~", "\\": endWord(before: .stop)
    case "&", "/", "@", "+", "#", "(":
      endWord(before: .space)
      pending = [byte]
      endWord(before: .space)
    case "." where isWholeWord && next != " ", "-" where next.isDigit && isWholeWord: endWord(before: .space)
    case "-" where pending.last?.isDigit == false && !next.isDigit: endWord(before: next == " " ? .comma : .hyphen)
    case "-" where pending.isEmpty && !standsInNumber(position): endWord(before: .comma)
    default: pending.append(byte)
    }
  }

  /// N/O or C/S.
  private func isWithinAbbreviation(_ position: Int) -> Bool {
    let after = bytes[(position + 1)...].prefix(2).prefix { $0.isLetter }
    return pending.count == 1 && after.count == 1 && ["o", "s", "w", "b"].contains(after[after.startIndex])
  }

  /// 10/a, but not the crossing in "HWY 9/W MAIN ST".
  private func leadsToHouseLetter(_ position: Int) -> Bool {
    let after = bytes[(position + 1)...].prefix(4).prefix { $0.isLetter || $0.isDigit || $0.isWide }
    let isLetter = (after.count == 1 && after[after.startIndex].isLetter) || after.elementsEqual("bis".utf8)
    let followsRoute = words.last.map { RouteName.mayGoOn(after: $0.text) } ?? false
    return isLetter && !pending.isEmpty && pending.allSatisfy { $0.isDigit } && !followsRoute
  }

  /// 1,206.
  private func separatesThousands(_ position: Int) -> Bool {
    let isFirstGroup = pending.count <= 2 && pending.allSatisfy { $0.isDigit } && words.last?.text.isDigits != true
    return isFirstGroup && bytes[(position + 1)...].prefix(4).prefix { $0.isDigit }.count == 3
  }

  /// 112 - 10, but not "priority 1 - 214 Cedar St".
  private func standsInNumber(_ position: Int) -> Bool {
    let after = bytes[(position + 1)...].prefix(5).drop { $0 == " " }.prefix { $0.isDigit }
    return words.count == 1 && words[0].text.isDigits && after.count == 2
  }

  private mutating func endWord(before next: QueryWord.Gap) {
    var word = pending[...].drop { $0 == "'" }
    while word.last == "." || (word.last == "'" && word.dropLast().last?.isDigit != true) { word.removeLast() }
    pending.removeAll(keepingCapacity: true)
    guard !word.isEmpty else {
      gap = max(gap, next)
      return
    }
    let found = QueryWord(String(utf8: word), gap: gap)
    // The Nr. of "Bahnhofstraße Nr. 4".
    if found.text.isDigits, words.last?.text == "nr" { found.gap = words.removeLast().gap }
    words.append(found)
    gap = next
  }

  private mutating func dropIdleWords() {
    for (word, next) in zip(words, words.dropFirst()) where word.isA(.idle) {
      next.gap = word.isLabel ? word.gap : max(word.gap, next.gap)
    }
    words.removeAll { $0.isA(.idle) }
  }

  /// In "Alder St, NW" and "Alder, Ave" the comma does not end the street.
  private mutating func rejoinStreets() {
    for position in words.indices.dropFirst() where words[position].gap == .comma {
      let standsAlone = position + 1 == words.count || words[position + 1].gap >= .comma
      let word = words[position]
      let continues = word.direction != nil || (word.isType && !words[position - 1].isType)
      if standsAlone, continues, words[position - 1].isType || position <= 3 { words[position].gap = .space }
    }
  }
}

import BoltCore

/// A query as typed, and the ways it can be read. Which reading is meant depends on the streets that exist.
package struct Query {
  /// A number and a street. `isStrained` if words had to be passed over that may be part of the street's name.
  struct Reading {
    let number: HouseNumber?
    let street: StreetName
    var isStrained = false
  }

  /// Folded words, with each comma as a word of its own and without any unit.
  private let tokens: [String]
  let text: String

  package static let unitWords: Set<String> = [
    "#", "apt", "apartment", "unit", "ste", "suite", "fl", "floor", "rm", "room", "lot", "bldg", "building", "spc",
    "trlr",
  ]
  private static let mostTokens = 24

  package init(_ text: String) {
    var rest = text.trimmed.folded.substituting(",", " , ").substituting("#", " # ").parts(" ").prefix(Self.mostTokens)
    var kept: [String] = []
    if rest.first == "#" { rest.removeFirst() }
    while let token = rest.popFirst() {
      let isUnitWord = Self.unitWords.contains(token.substituting(".", ""))
      if isUnitWord, rest.first == "#" { continue }
      if isUnitWord, let next = rest.first, next.utf8.contains(where: \.isDigit) || next.utf8.count == 1 {
        rest.removeFirst()
      } else if token != "," || (kept.last ?? ",") != "," {
        kept.append(token)
      }
    }
    if kept.last == "," { kept.removeLast() }
    if let comma = kept.firstIndex(of: ","), case let next = kept[(comma + 1)...].prefix(while: { $0 != "," }),
      next.count == 1, Self.continuesStreet(next[comma + 1], after: kept[comma - 1])
    {
      kept.remove(at: comma)
    }
    (self.text, tokens) = (text.trimmed, kept)
  }

  /// In "Alder St, NW" and "Alder, Ave" the comma does not end the street.
  private static func continuesStreet(_ word: String, after last: String) -> Bool {
    let (word, last) = (word.substituting(".", ""), last.substituting(".", ""))
    return StreetWords.directions[word] != nil || (StreetWords.types[word] != nil && StreetWords.types[last] == nil)
  }

  var isEmpty: Bool { tokens.isEmpty }
  var isOneWord: Bool { tokens.count == 1 }
  var joined: String { tokens.joined(separator: " ") }

  /// Latitude then longitude, in decimal degrees, with signs or with N, S, E and W.
  var place: LonLat? {
    let spaced = text.lowercased().unicodeScalars.map {
      ",;()°".unicodeScalars.contains($0) ? " " : "nsew".unicodeScalars.contains($0) ? " \($0) " : String($0)
    }
    let parts = spaced.joined().parts(" ")
    let letters = parts.filter { ["n", "s", "e", "w"].contains($0) }
    let numbers = parts.compactMap { $0.has(".") ? Double(decimal: $0) : nil }
    guard numbers.count == 2, parts.count == 2 + letters.count, letters.count != 1, letters.count <= 2 else {
      return nil
    }
    let signed = letters.isEmpty ? numbers : zip(numbers, letters).map { $1 == "s" || $1 == "w" ? -abs($0) : abs($0) }
    return letters.first == "e" || letters.first == "w"
      ? LonLat(lon: signed[0], lat: signed[1]) : LonLat(lon: signed[1], lat: signed[0])
  }

  /// Each way to split the query into two streets that cross.
  var crossings: [(Query, Query)] {
    let words = Self.crossingWords(of: joined)
    return words.indices.dropFirst().dropLast().filter { ["&", "at", "x"].contains(words[$0]) }.map {
      (Query(words[..<$0].joined(separator: " ")), Query(words[($0 + 1)...].joined(separator: " ")))
    }
  }

  /// The words, with `&` for each one that can only join two streets. "At" and "X" may also be part of a name.
  private static func crossingWords(of text: String) -> [String] {
    ["&", "@", "/", "+"].reduce(text) { $0.substituting($1, " & ") }.parts(" ").map { $0 == "and" ? "&" : $0 }
  }

  /// The whole query as a street, with a city or ZIP after a comma at most.
  var asStreet: StreetName { Self.street(tokens.prefix { $0 != "," }) }

  /// Number first, then number last; within each, the longer street first.
  var readings: [Reading] {
    var readings: [Reading] = []
    for (length, number) in numbers(at: 0) {
      let rest = tokens[length...].drop { $0 == "," }.prefix { $0 != "," }
      for end in rest.indices.reversed() {
        let street = Self.street(rest[...end])
        guard let isStrained = Self.strain(of: rest[(end + 1)...], after: street) else { continue }
        readings.append(Reading(number: number, street: street, isStrained: isStrained))
      }
    }
    let firstComma = tokens.firstIndex(of: ",") ?? tokens.count
    for start in tokens.indices.dropFirst() where start <= firstComma + 1 {
      for (length, number) in numbers(at: start).reversed() {
        let street = Self.street(tokens[..<min(start, firstComma)])
        let after = tokens[(start + length)...].prefix { $0 != "," }
        // A lone letter or fraction left over is part of the number: 13 B is not 13.
        guard after.first.map({ HouseNumber("1 " + $0) == nil }) != false, Self.strain(of: after, after: street) != nil
        else { continue }
        readings.append(
          Reading(
            number: number, street: street,
            isStrained: after.first?.isDigits == true && after.first?.utf8.count ?? 0 < 4))
      }
    }
    // "Hillside & 215" names two streets, and no house.
    return readings.filter { reading in
      let words = Self.crossingWords(of: reading.street.text)
      return !reading.street.core.isEmpty && words.first != "&" && words.last != "&"
    }
  }

  /// The house numbers that can be read from this token on, shortest first, with how many tokens each takes.
  func numbers(at start: Int) -> [(length: Int, number: HouseNumber)] {
    (1...3).filter { start + $0 <= tokens.count }.compactMap { length in
      let words = tokens[start..<start + length]
      // Keypads have no hyphen: 89 41 is 89-41.
      let isSpacedPair = length == 2 && words.allSatisfy(\.isDigits) && words.last?.utf8.count == 2
      return HouseNumber(words.joined(separator: isSpacedPair ? "-" : " ")).map { (length, $0) }
    }
  }

  /// The number, if the query is nothing else.
  var bareNumber: HouseNumber? { numbers(at: 0).first { $0.length == tokens.count }?.number }

  /// The first word and the rest, for numbers that only an address file knows, such as `Rear-12`.
  var literalReading: (number: String, street: StreetName)? {
    tokens.count > 1 ? (tokens[0], Self.street(tokens.dropFirst().prefix { $0 != "," })) : nil
  }

  private static func street(_ tokens: ArraySlice<String>) -> StreetName { StreetName(tokens.joined(separator: " ")) }

  /// Whether words after a street can pass for a city, state or ZIP: nil if not, true if only doubtfully.
  private static func strain(of trailing: ArraySlice<String>, after street: StreetName) -> Bool? {
    let words = StreetName.words(of: trailing.joined(separator: " "))
    guard let first = words.first else { return false }
    let isType = StreetWords.types[first] != nil
    let isDirection = StreetWords.directions[first] != nil
    let isZIP = first.isDigits && first.utf8.count >= 4
    if street.type.isEmpty { return words.contains { StreetWords.types[$0] != nil } || isDirection ? nil : !isZIP }
    if StreetWords.continuations.contains(first) || (first.isDigits && !isZIP) { return true }
    if isType || isDirection { return words.count > 1 && !words[1].isDigits ? true : nil }
    // "Park Way Circle" is not Park Way in a town called Circle, but CT before a ZIP is Connecticut.
    return words.contains { StreetWords.types[$0] != nil && $0 != "ct" }
  }
}

/// A query as typed, and the ways it can be read. Which reading is meant depends on the streets that exist.
struct Query {
  /// A number and a street.
  struct Reading {
    /// A `HouseNumber` key.
    let number: String
    let street: StreetName
    /// Words had to be passed over that may be part of the street's name.
    var isStrained = false
  }

  /// What the words after a street can be.
  private enum Tail {
    /// Nothing, or a city, a state or a ZIP code.
    case harmless
    case perhapsPartOfStreet
    case partOfStreet
  }

  let text: String
  /// Folded words, with each comma as a word of its own and without any unit.
  private let tokens: [String]

  private static let mostTokens = 24
  private static let shortestPostalCode = 4

  init(_ text: String) {
    self.text = text.trimmed
    let words = self.text.folded.substituting(",", " , ").substituting("#", " # ").parts(" ")
    tokens = Self.withoutIdleCommas(Self.withoutUnits(words.prefix(Self.mostTokens)))
  }

  private static func withoutUnits(_ words: ArraySlice<String>) -> [String] {
    var rest = words.first == "#" ? words.dropFirst() : words
    var kept: [String] = []
    while let word = rest.popFirst() {
      guard StreetWords.units.contains(word.substituting(".", "")), let next = rest.first else {
        kept.append(word)
        continue
      }
      // "Apt # 3" goes at its sign.
      if next == "#" { continue }
      let namesUnit = next.utf8.count == 1 || next.utf8.contains { $0.isDigit }
      if namesUnit { rest.removeFirst() } else { kept.append(word) }
    }
    return kept
  }

  private static func withoutIdleCommas(_ words: [String]) -> [String] {
    var parts = words.split(separator: ",").map(Array.init)
    if parts.count > 1, parts[1].count == 1, continuesStreet(parts[1][0], after: parts[0].last ?? "") {
      let continuation = parts.remove(at: 1)
      parts[0] += continuation
    }
    return Array(parts.joined(separator: [","]))
  }

  /// In "Alder St, NW" and "Alder, Ave" the comma does not end the street.
  private static func continuesStreet(_ word: String, after last: String) -> Bool {
    let isDirection = StreetWords.directions[word.substituting(".", "")] != nil
    return isDirection || (StreetWords.isType(word) && !StreetWords.isType(last))
  }

  var isEmpty: Bool { tokens.isEmpty }
  var isOneWord: Bool { tokens.count == 1 }
  var joined: String { tokens.joined(separator: " ") }

  /// The whole query as a street, with a city or ZIP after a comma at most.
  var asStreet: StreetName { Self.street(tokens.prefix { $0 != "," }) }

  // MARK: Crossings

  /// Each way to split the query into two streets that cross.
  var crossings: [[StreetName]] {
    let words = Self.crossingWords(of: joined)
    let joints = words.indices.dropFirst().dropLast().filter { ["&", "at", "x"].contains(words[$0]) }
    return joints.map { joint in
      [words[..<joint], words[(joint + 1)...]].map { Query($0.joined(separator: " ")).asStreet }
    }
  }

  /// The words, with `&` for each one that can only join two streets. "At" and "X" may also be part of a name.
  private static func crossingWords(of text: String) -> [String] {
    ["&", "@", "/", "+"].reduce(text) { $0.substituting($1, " & ") }.parts(" ").map { $0 == "and" ? "&" : $0 }
  }

  // MARK: Addresses

  /// The number, if the query is nothing else.
  var bareNumber: HouseNumber? { numbers(at: 0).first { $0.length == tokens.count }?.number }

  /// Number first, then number last; within each, the longer street first.
  var readings: [Reading] {
    (readingsWithNumberFirst + readingsWithNumberLast).filter { reading in
      // "Hillside & 215" names two streets, and no house.
      let words = Self.crossingWords(of: reading.street.text)
      return !reading.street.core.isEmpty && words.first != "&" && words.last != "&"
    }
  }

  /// The first word and the rest, for numbers that only an address file knows, such as `Rear-12`.
  var literalReading: Reading? {
    guard tokens.count > 1, HouseNumber(tokens[0]) == nil else { return nil }
    return Reading(number: tokens[0], street: Self.street(tokens.dropFirst().prefix { $0 != "," }))
  }

  private var readingsWithNumberFirst: [Reading] {
    numbers(at: 0).flatMap { length, number in
      let rest = tokens[length...].drop { $0 == "," }.prefix { $0 != "," }
      return rest.indices.reversed().compactMap { end -> Reading? in
        let street = Self.street(rest[...end])
        let tail = Self.tail(rest[(end + 1)...], after: street)
        guard tail != .partOfStreet else { return nil }
        return Reading(number: number.key, street: street, isStrained: tail == .perhapsPartOfStreet)
      }
    }
  }

  private var readingsWithNumberLast: [Reading] {
    let firstComma = tokens.firstIndex(of: ",") ?? tokens.count
    return tokens.indices.dropFirst().filter { $0 <= firstComma + 1 }.flatMap { start in
      numbers(at: start).reversed().compactMap { length, number -> Reading? in
        let street = Self.street(tokens[..<min(start, firstComma)])
        let after = tokens[(start + length)...].prefix { $0 != "," }
        guard let next = after.first else { return Reading(number: number.key, street: street) }
        // A lone letter or fraction left over is part of the number: 13 B is not 13.
        let continuesNumber = HouseNumber("1 " + next) != nil
        guard !continuesNumber, Self.tail(after, after: street) != .partOfStreet else { return nil }
        return Reading(number: number.key, street: street, isStrained: next.isDigits && !Self.isPostalCode(next))
      }
    }
  }

  /// The house numbers that can be read from this token on, shortest first, with how many tokens each takes.
  private func numbers(at start: Int) -> [(length: Int, number: HouseNumber)] {
    (1...HouseNumber.mostWords).filter { start + $0 <= tokens.count }.compactMap { length in
      let words = tokens[start..<start + length]
      // Keypads have no hyphen: 89 41 is 89-41.
      let isSpacedPair = length == 2 && words.allSatisfy { $0.isDigits } && words.last?.utf8.count == 2
      return HouseNumber(words.joined(separator: isSpacedPair ? "-" : " ")).map { (length, $0) }
    }
  }

  private static func street(_ tokens: ArraySlice<String>) -> StreetName { StreetName(tokens.joined(separator: " ")) }

  private static func isPostalCode(_ word: String) -> Bool { word.isDigits && word.utf8.count >= shortestPostalCode }

  private static func tail(_ trailing: ArraySlice<String>, after street: StreetName) -> Tail {
    let words = StreetName.words(of: trailing.joined(separator: " "))
    guard let first = words.first else { return .harmless }
    let types = words.filter { StreetWords.types[$0] != nil }
    let isDirection = StreetWords.directions[first] != nil
    if street.type.isEmpty {
      if isDirection || !types.isEmpty { return .partOfStreet }
      return isPostalCode(first) ? .harmless : .perhapsPartOfStreet
    }
    if StreetWords.continuations.contains(first) { return .perhapsPartOfStreet }
    if first.isDigits, !isPostalCode(first) { return .perhapsPartOfStreet }
    if isDirection || types.first == first {
      // "St Louis" and "West Linn" are towns.
      let mayStartTown = words.count > 1 && !words[1].isDigits
      return mayStartTown ? .perhapsPartOfStreet : .partOfStreet
    }
    // "Park Way Circle" is not Park Way in a town called Circle, but CT before a ZIP is Connecticut.
    return types.contains { $0 != "ct" } ? .perhapsPartOfStreet : .harmless
  }
}

extension LonLat {
  /// Latitude then longitude, in decimal degrees, with signs or with N, S, E and W.
  init?(typed text: String) {
    let spaced = text.lowercased().unicodeScalars.map { scalar -> String in
      if ",;()°".unicodeScalars.contains(scalar) { return " " }
      return "nsew".unicodeScalars.contains(scalar) ? " " + String(scalar) + " " : String(scalar)
    }
    let parts = spaced.joined().parts(" ")
    let letters = parts.filter { ["n", "s", "e", "w"].contains($0) }
    var numbers = parts.compactMap { $0.has(".") ? Double(decimal: $0) : nil }
    guard numbers.count == 2, parts.count == 2 + letters.count, [0, 2].contains(letters.count) else { return nil }
    for (index, letter) in letters.enumerated() {
      numbers[index] = letter == "s" || letter == "w" ? -abs(numbers[index]) : abs(numbers[index])
    }
    let isLongitudeFirst = letters.first == "e" || letters.first == "w"
    if isLongitudeFirst { numbers.reverse() }
    self.init(lon: numbers[1], lat: numbers[0])
  }
}

import BoltBase
import BoltPlaces

/// Reads a latitude and longitude: in decimal degrees or with minutes and seconds, with signs or with N, S, E and W.
struct Coordinates {
  private enum Item: Equatable {
    case number(String)
    case hemisphere(UInt8)
    case degreeSign
    case other
  }

  private var items: [Item] = []

  /// Two angles of degrees, minutes and seconds, each with its letter and its degree sign.
  private static let mostItems = 10
  /// Among other words, numbers with fewer decimals are as likely something else.
  private static let fewestDecimalsInMessage = 3
  private static let longestWithoutSigns = 50, fewestDigits = 6
  private static let idleWords: Set = ["lat", "latitude", "lon", "long", "lng", "longitude", "min", "sec"]

  /// Nil if the text plainly holds none.
  init?(in text: String) {
    guard text.utf8.count <= Query.mostBytes, Self.mayBe(in: text) else { return nil }
    var marked = text.substituting("°", " deg ").substituting("º", " deg ")
    for sign in "′″”“’".unicodeScalars { marked = marked.substituting(sign, " ") }
    var rest = Array(marked.folded.utf8)[...]
    while let first = rest.first {
      let isSigned = first == "-" && rest.dropFirst().first?.isDigit == true
      if first.isDigit || isSigned {
        let length = 1 + rest.dropFirst().prefix { $0.isDigit || $0 == "." }.count
        let number = rest.prefix(length)
        items.append(.number(String(utf8: number.last == "." ? number.dropLast() : number)))
        rest.removeFirst(length)
      } else if first.isLetter || first.isWide {
        let word = rest.prefix { $0.isLetter || $0.isWide }
        if let item = Self.item(String(utf8: word)) { items.append(item) }
        rest.removeFirst(word.count)
      } else {
        if first == "&" || first == "@" { items.append(.other) }
        rest.removeFirst()
      }
    }
  }

  private static func mayBe(in text: String) -> Bool {
    var previous: UInt8 = " "
    for byte in text.utf8 {
      if byte.isWide || (previous == "." && byte.isDigit) { return true }
      previous = byte
    }
    // Whole degrees, minutes and seconds need their letters, and are taken only from a short text.
    return text.utf8.count <= longestWithoutSigns && text.utf8.count(where: { $0.isDigit }) >= fewestDigits
  }

  /// If the text is nothing else.
  var whole: LonLat? { items.count <= Self.mostItems ? Self.place(items[...], leastDecimals: 1) : nil }

  /// The first among other words.
  var first: LonLat? {
    for start in items.indices {
      for end in (start..<min(start + Self.mostItems, items.count)).reversed() {
        let window = items[start...end]
        let isPlain = window.contains(.degreeSign) || window.count { Self.isNumber($0) } == 2
        if isPlain, let place = Self.place(window, leastDecimals: Self.fewestDecimalsInMessage) { return place }
      }
    }
    return nil
  }

  private static func item(_ word: String) -> Item? {
    if let letter = StreetWords.directions[word], letter.utf8.count == 1 {
      return letter.utf8.first.map(Item.hemisphere)
    }
    if word == "deg" || word == "degrees" { return .degreeSign }
    return idleWords.contains(word) ? nil : .other
  }

  private static func isNumber(_ item: Item) -> Bool { if case .number = item { true } else { false } }

  private static func place(_ items: ArraySlice<Item>, leastDecimals: Int) -> LonLat? {
    var numbers: [String] = []
    var letters: [(letter: UInt8, numbersBefore: Int)] = []
    for item in items {
      switch item {
      case .number(let text): numbers.append(text)
      case .hemisphere(let letter): letters.append((letter, numbers.count))
      case .degreeSign: break
      case .other: return nil
      }
    }
    let half = numbers.count / 2
    let positions = letters.map { $0.numbersBefore }
    guard [2, 4, 6].contains(numbers.count), [[], [0, half], [half, 2 * half]].contains(positions) else { return nil }
    let hasDecimals = numbers.allSatisfy { ($0.cut(at: ".")?.after.utf8.count ?? 0) >= leastDecimals }
    guard half == 1 ? hasDecimals : !letters.isEmpty || items.count(where: { $0 == .degreeSign }) == 2 else {
      return nil
    }
    var angles = [numbers[..<half], numbers[half...]].compactMap(degrees)
    guard angles.count == 2 else { return nil }
    for (position, (letter, _)) in letters.enumerated() {
      angles[position] = letter == "s" || letter == "w" ? -abs(angles[position]) : abs(angles[position])
    }
    let areLongitudes = letters.map { $0.letter == "e" || $0.letter == "w" }
    guard letters.isEmpty || areLongitudes[0] != areLongitudes[1] else { return nil }
    return areLongitudes.first == true ? LonLat(lon: angles[0], lat: angles[1]) : LonLat(lon: angles[1], lat: angles[0])
  }

  /// From degrees, and perhaps minutes and seconds. Only the last may have decimals.
  private static func degrees(_ parts: ArraySlice<String>) -> Double? {
    let values = parts.compactMap { Double(decimal: $0) }
    guard values.count == parts.count, !parts.dropLast().contains(where: { $0.has(".") }) else { return nil }
    guard values.dropFirst().allSatisfy({ $0 >= 0 && $0 < 60 }) else { return nil }
    let size = values.reversed().reduce(0) { $0 / 60 + abs($1) }
    return parts.first?.hasPrefix("-") == true ? -size : size
  }
}

extension LonLat {
  /// The latitude first, as people say it.
  package var inWords: String { "\(rounded.lat.plain), \(rounded.lon.plain)" }
}

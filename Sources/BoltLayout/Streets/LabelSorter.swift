import BoltJobs
import BoltPlaces

/// The first pass over a page's labels: by its own words and line, each is a number, a name, or neither.
struct LabelSorter {
  /// A label that may name a street.
  struct Name {
    var street: StreetLabel
    var linesAlong: LinesAlongLabel
    /// Where it lies on the nearest of those.
    var feet: [SegmentIndex.Foot]
    /// Whether its words alone mark it as a street.
    var soundsLikeStreet: Bool

    var style: UInt64 { street.label.style }
    var isOnLine: Bool { !feet.isEmpty }
  }

  private(set) var numbers: [HouseLabel] = []
  private(set) var names: [Name] = []

  private let lines: PageLines
  private let sheetNames: Set<String>
  /// How many plain numbers are lettered in each style.
  private let numberStyles: [UInt64: Int]

  private static let mostWordsInName = 7
  /// How many plain numbers make their style that of house numbers.
  private static let fewestNumbersOfStyle = 3

  init(_ labels: [Label], lines: PageLines, sheetNames: Set<String>) {
    self.lines = lines
    self.sheetNames = sheetNames
    numberStyles = labels.filter { $0.zone == .map && Self.isPlainNumber($0.text) }.map(\.style).tally
    for label in labels where label.zone == .map && !label.spine.isEmpty { sort(label) }
  }

  private mutating func sort(_ label: Label) {
    let houseNumbers = HouseNumber.all(in: label.text)
    let words = label.text.lowercased().words
    if !houseNumbers.isEmpty, !Self.mayBeGridStreet(words) { return add(houseNumbers, from: label) }
    guard mayBeName(label.text, words: words) else { return }
    if let leading = leadingNumber(of: words, style: label.style) { return add([leading], from: label) }

    let along = lines.lines(along: label)
    let feet = along.nearest(among: lines.strokes)
    if feet.isEmpty, !houseNumbers.isEmpty { return add(houseNumbers, from: label) }
    let street = StreetLabel(name: StreetName(label.text), label: label)
    // A sheet may be named after its street.
    if sheetNames.contains(label.text), feet.isEmpty, !street.name.soundsLikeStreet { return }
    names.append(Name(street: street, linesAlong: along, feet: feet, soundsLikeStreet: street.name.soundsLikeStreet))
  }

  private mutating func add(_ houseNumbers: [HouseNumber], from label: Label) {
    numbers += houseNumbers.map { HouseLabel(number: $0, label: label) }
  }

  private static func isPlainNumber(_ text: String) -> Bool { text.utf8.allSatisfy { $0.isDigit || $0 == "-" } }

  /// Utah's "1700 S" is a street where it is set along a line, and a house elsewhere.
  private static func mayBeGridStreet(_ words: [String]) -> Bool {
    words.count == 2 && words[0].hasSuffix("0") && StreetWords.directions[words[1]] != nil
  }

  private func mayBeName(_ text: String, words: [String]) -> Bool {
    words.first != "see" && words.count <= Self.mostWordsInName && text.contains(where: \.isLetter)
  }

  /// Set like the house numbers around it, "1304 Seymour" is one of them.
  private func leadingNumber(of words: [String], style: UInt64) -> HouseNumber? {
    guard words.count > 1, numberStyles[style, default: 0] >= Self.fewestNumbersOfStyle else { return nil }
    let isFollowedByName = words[1].count > 2 && !StreetWords.isType(words[1])
    let isDecimal = words[0].has(".")
    return isFollowedByName && !isDecimal ? HouseNumber(words[0]) : nil
  }
}

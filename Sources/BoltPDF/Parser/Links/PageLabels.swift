import BoltBase

/// What a document calls its pages, such as "K7" or "Plate III".
enum PageLabels {
  /// Letters and Roman numerals grow as long as the number is large.
  private static let largestSpelledNumber = 10_000

  /// By page, the labels that say more than a page's position: those with a prefix, letters or a chosen first number.
  static func read(from document: PDFDocument) -> [Int: String] {
    let count = document.pageCount
    let ranges = document.root["PageLabels"].treeEntries("Nums").map {
      (start: min(count, max(0, $0.key.number?.whole ?? 0)), style: $0.value)
    }
    let ends = ranges.dropFirst().map(\.start) + [count]
    var labels: [Int: String] = [:]
    for (range, end) in zip(ranges, ends) where range.start < end {
      let prefix = range.style["P"].text ?? ""
      let first = range.style["St"].number?.whole ?? 1
      let numbering = range.style["S"].name
      let hasChosenFirst = numbering != nil && first != 1
      let isLettered = numbering?.uppercased() == "A"
      guard !prefix.isEmpty || hasChosenFirst || isLettered else { continue }
      for index in range.start..<end {
        labels[index + 1] = prefix + numeral(first + index - range.start, style: numbering)
      }
    }
    return labels
  }

  /// In one of the styles of ISO 32000, 12.4.2. Without a style, a label is its prefix alone.
  static func numeral(_ number: Int, style: String?) -> String {
    guard let style else { return "" }
    guard (1...largestSpelledNumber).contains(number) else { return String(number) }
    switch style {
    case "R": return roman(number)
    case "r": return roman(number).lowercased()
    case "A": return letters(number)
    case "a": return letters(number).lowercased()
    default: return String(number)
    }
  }

  /// A to Z, then AA to ZZ, and so on.
  private static func letters(_ number: Int) -> String {
    let alphabet = Array("ABCDEFGHIJKLMNOPQRSTUVWXYZ")
    return String(repeating: alphabet[(number - 1) % alphabet.count], count: (number - 1) / alphabet.count + 1)
  }

  private static func roman(_ number: Int) -> String {
    let values: KeyValuePairs = [
      "M": 1000, "CM": 900, "D": 500, "CD": 400, "C": 100, "XC": 90, "L": 50, "XL": 40, "X": 10, "IX": 9, "V": 5,
      "IV": 4, "I": 1,
    ]
    var rest = number
    var text = ""
    for (letters, value) in values {
      text += String(repeating: letters, count: rest / value)
      rest %= value
    }
    return text
  }
}

import BoltCore

/// The ways a document refers to its own pages: destinations, bookmarks and page labels.
struct Destinations {
  private let document: PDFDocument
  private var named: [String: Int] = [:]

  init(_ document: PDFDocument) {
    self.document = document
    let old = document.root["Dests"]
    for key in old.keys { named[Self.text(ofName: key)] = explicitPage(old[key]) }
    for (key, value) in document.root["Names"]["Dests"].treeEntries("Names") {
      named[key.text ?? ""] = explicitPage(value)
    }
  }

  /// Counts from 1. Nil if the destination leads nowhere.
  func page(of destination: PDFObject) -> Int? {
    Self.name(of: destination).flatMap { named[$0] } ?? explicitPage(destination)
  }

  /// Nil for a destination that gives its page outright.
  static func name(of destination: PDFObject) -> String? { destination.text ?? destination.name.map(text(ofName:)) }

  /// A name object and a string may stand for the same destination.
  private static func text(ofName name: String) -> String {
    String(validating: name.unicodeScalars.map { UInt8(truncatingIfNeeded: $0.value) }, as: UTF8.self) ?? name
  }

  /// By page, the names under which other files may open it.
  var names: [Int: [String]] { Dictionary(grouping: named.keys.sorted()) { named[$0] ?? 0 } }

  private func explicitPage(_ destination: PDFObject) -> Int? {
    guard let first = (destination.isDictionary ? destination["D"] : destination).items.first else { return nil }
    if let index = first.number?.whole { return (0..<document.pageCount).contains(index) ? index + 1 : nil }
    return document.pageNumbers[first.id]
  }

  /// The title of the last bookmark on each page, which is the page's own rather than its chapter's.
  var bookmarks: [Int: String] {
    var titles: [Int: String] = [:]
    var waiting = [document.root["Outlines"]["First"]]
    var seen = Set<Int>()
    while let item = waiting.popLast() {
      guard item.isDictionary, seen.insert(item.id).inserted else { continue }
      if let page = page(of: item["Dest"].isNull ? item["A"]["D"] : item["Dest"]) {
        titles[page] = item["Title"].text?.trimmed
      }
      waiting += [item["Next"], item["First"]]
    }
    return titles
  }

  /// Page labels that say more than a page's position: those with a prefix, letters or a chosen first number.
  var labels: [Int: String] {
    var labels: [Int: String] = [:]
    let count = document.pageCount
    let ranges = document.root["PageLabels"].treeEntries("Nums").map {
      (start: min(count, max(0, $0.key.number?.whole ?? 0)), style: $0.value)
    }
    for (range, end) in zip(ranges, ranges.dropFirst().map(\.start) + [count]) where range.start < end {
      let prefix = range.style["P"].text ?? ""
      let first = range.style["St"].number?.whole ?? 1
      let numbering = range.style["S"].name
      guard !prefix.isEmpty || (numbering != nil && first != 1) || numbering?.uppercased() == "A" else { continue }
      for index in range.start..<end {
        labels[index + 1] = prefix + Self.numeral(first + index - range.start, style: numbering)
      }
    }
    return labels
  }

  /// In one of the styles of ISO 32000, 12.4.2. Without a style, a label is its prefix alone.
  private static func numeral(_ number: Int, style: String?) -> String {
    guard let style else { return "" }
    // Letters and Roman numerals grow as long as the number is large.
    guard (1...10_000).contains(number) else { return String(number) }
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

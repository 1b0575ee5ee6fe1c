import BoltBase

/// The ways a document refers to its own pages: destinations and bookmarks.
struct Destinations {
  private let document: PDFDocument
  /// Page numbers by the names of destinations.
  private var named: [String: Int] = [:]

  init(_ document: PDFDocument) {
    self.document = document
    // PDF 1.1 keeps the names in a plain dictionary, and later versions in a tree.
    let dictionary = document.root["Dests"]
    for key in dictionary.keys { named[Self.text(ofName: key)] = explicitPage(dictionary[key]) }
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
    let array = destination.isDictionary ? destination["D"] : destination
    guard let page = array.items.first else { return nil }
    guard let index = page.number?.whole else { return document.pageNumbers[page.id] }
    return (0..<document.pageCount).contains(index) ? index + 1 : nil
  }

  /// The title of the last bookmark on each page, which is the page's own rather than its chapter's.
  var bookmarks: [Int: String] {
    var titles: [Int: String] = [:]
    var waiting = [document.root["Outlines"]["First"]]
    var seen = Set<Int>()
    while let item = waiting.popLast() {
      guard item.isDictionary, seen.insert(item.id).inserted else { continue }
      let destination = item["Dest"].isNull ? item["A"]["D"] : item["Dest"]
      if let page = page(of: destination) { titles[page] = item["Title"].text?.trimmed }
      waiting += [item["Next"], item["First"]]
    }
    return titles
  }
}

import BoltBase
import BoltMarks
import BoltPlaces

/// Finds marks by their owner's number, or by the words of their text.
package struct MarkFinder {
  private let words: [String]

  /// More words than this are a message, and no mark's name.
  private static let mostWords = 8
  private static let shortestText = 3

  /// Nil for a query that can name no mark.
  package init?(_ query: String) {
    words = query.plainWords
    guard (1...Self.mostWords).contains(words.count) else { return nil }
  }

  /// What every mark that answers has in its ref or its text, so that a store need not load the others.
  package var telltale: String {
    let last = Array(words[words.count - 1].utf8)
    let run = last.reversed().prefix { $0.isDigit == last[last.count - 1].isDigit }.reversed()
    return String(utf8: run.drop { $0 == "0" })
  }

  /// `found` with the marks first, if any answer.
  package func adding(to found: SearchResult, from map: MarkMap, options: SearchOptions) -> SearchResult {
    let marks = map.lookup(nil, .everywhere).filter { !MarkKind.records.contains($0.kind) }
    let numbered = marks.filter { mark in mark.ref.map { isRef($0, of: mark.kind) } ?? false }
    let answering = numbered.nonEmpty ?? marks.filter(hasWords)
    let placed = answering.inListOrder.prefix(options.limit).map(map.placed)
    let isSure = answering.count == 1 && (!numbered.isEmpty || Self.name(of: answering[0]).plainWords == words)
    let hits = placed.flatMap { map.showings(of: $0, isSure: isSure) }
    var result = found
    let shown = hits.filter { options.sheet == nil || $0.sheet == options.sheet }
    if !shown.isEmpty {
      result.hits = Array((shown + (isSure ? [] : found.hits)).prefix(options.limit))
      result.message = nil
      result.suggestions = []
    } else if let first = placed.first, hits.isEmpty, found.hits.isEmpty {
      result.message = "\(first.title) lies on no sheet of this edition."
    }
    return result
  }

  /// "H-12", "h12", or "hydrant 0012" for 12.
  private func isRef(_ ref: String, of kind: String) -> Bool {
    func plain(_ text: String) -> String { String(utf8: text.utf8.drop { $0 == "0" }) }
    let kindWords = kind.plainWords
    let withoutKind = words.starts(with: kindWords) ? Array(words.dropFirst(kindWords.count)) : words
    let own = plain(ref.squashed)
    return !own.isEmpty && [words, withoutKind].contains { plain($0.joined()) == own }
  }

  private func hasWords(_ mark: Mark) -> Bool {
    let name = Self.name(of: mark)
    guard !name.isEmpty, words.joined().utf8.count >= Self.shortestText else { return false }
    return words.allSatisfy(name.plainWords.contains)
  }

  private static func name(of mark: Mark) -> String { PrePlan(mark)?.mark[field: MarkField.name] ?? mark.text }
}

extension MarkMap {
  /// A hit for each sheet that shows a mark.
  package func showings(of placed: PlacedMark, isSure: Bool) -> [Hit] {
    var text = [placed.title, placed.mark.text.lines.first ?? ""].filter { !$0.isEmpty }.joined(separator: ": ")
    if !placed.isAvailable { text += " (\(placed.mark.status?.uppercased() ?? "EXPIRED"))" }
    return placed.spots.compactMap { spot in
      guard let page = sheets.page(spot.page, ofSheet: spot.sheet) else { return nil }
      let rect = spot.point.map { Rect(around: $0, side: Hit.spotSide) }
      var hit = page.hit(text, at: rect ?? page.frame, isSure && rect != nil ? .likely : .possible)
      hit.kind = .mark
      hit.mark = placed.mark.id
      return hit
    }
  }
}

import BoltBase
import BoltPlaces
import BoltSearch

/// The binder's documents, searched a page at a time.
struct Guides {
  let pages: [IndexedPage]

  private static let mostPages = 40

  /// For each page on which every word begins one of the page's, its best line. Large print, as of a heading, comes first.
  func search(_ text: String) -> [Hit] {
    let wanted = text.plainWords
    guard !wanted.isEmpty else { return [] }
    var found: [(count: Int, hit: Hit)] = []
    for indexed in pages where indexed.page.kind == .document {
      let lines = indexed.landmarks.map { line -> (line: Landmark, words: [String]) in
        let own = line.text.plainWords
        return (line, wanted.filter { word in own.contains { $0.hasPrefix(word) } })
      }
      guard wanted.allSatisfy({ word in lines.contains { $0.words.contains(word) } }),
        let best = lines.sorted(by: { ($0.words.count, $0.line.rect.height) > ($1.words.count, $1.line.rect.height) })
          .first
      else { continue }
      var hit = indexed.page.hit(best.line.text, at: best.line.rect, .possible)
      hit.kind = .text
      found.append((best.words.count, hit))
    }
    return found.sorted { ($0.count, $0.hit.rect.height) > ($1.count, $1.hit.rect.height) }.prefix(Self.mostPages).map {
      $0.hit
    }
  }
}

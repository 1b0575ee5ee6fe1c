import BoltBase
import BoltPlaces

/// Finds the names that the maps print, and plates by their own names.
struct LandmarkFinder {
  let gazetteer: Gazetteer

  /// In letters: a shorter word alone is in too many names.
  private static let shortestWord = 3
  private static let mostLines = 5

  /// Those of exactly this name.
  func named(_ text: String) -> [Hit] {
    let words = Landmark.words(of: text)
    return hits(candidates(for: words).filter { $0.item.words == words }, .likely)
  }

  /// Those whose names have all of these words. `isPrefix` takes the last as begun.
  func havingWords(of text: String, isPrefix: Bool) -> [Hit] { hits(having(text, isPrefix: isPrefix), .possible) }

  /// The lines of documents that have all of these words.
  func inDocuments(_ text: String) -> [Hit] {
    having(text, isPrefix: false).filter { $0.page.kind == .document }.prefix(Self.mostLines).map { line in
      var hit = line.page.hit(line.item.text, at: line.item.rect, .possible)
      hit.kind = .text
      return hit
    }
  }

  private func having(_ text: String, isPrefix: Bool) -> [OnPage<Landmark>] {
    let words = Landmark.words(of: text)
    guard let last = words.last, words.joined().utf8.count >= Self.shortestWord else { return [] }
    let whole = isPrefix ? Array(words.dropLast()) : words
    let pool = whole.isEmpty ? gazetteer.landmarks(withWord: KeyMatch(last, isPrefix: true)) : candidates(for: whole)
    return pool.filter { landmark in
      let own = landmark.item.words
      return whole.allSatisfy(own.contains) && own.contains { $0.hasPrefix(last) }
    }
  }

  /// Those whose whole names stand among a message's words, the longest name first.
  func mentioned(in query: Query) -> [Hit] {
    let words = Landmark.words(of: query.text)
    var positions: [String: [Int]] = [:]
    for (position, word) in words.enumerated() { positions[word, default: []].append(position) }
    let found = words.distinct.flatMap { word in
      gazetteer.landmarks(withWord: KeyMatch(word)).filter { landmark in
        let own = landmark.item.words
        // One word, such as Library or Fire, may be anything in a message.
        guard own.count > 1, own[0] == word, landmark.page.kind != .document else { return false }
        return positions[word, default: []].contains { words[$0...].starts(with: own) }
      }
    }
    let longest = found.map { $0.item.words }.least { -$0.count } ?? []
    // "High School" in "Hickman High School" is no second place.
    let others = found.filter { !$0.item.words.allSatisfy(longest.contains) }
    return hits(found.filter { $0.item.words == longest } + others, others.isEmpty ? .likely : .possible)
  }

  private func candidates(for words: [String]) -> [OnPage<Landmark>] {
    words.least { -$0.utf8.count }.map { gazetteer.landmarks(withWord: KeyMatch($0)) } ?? []
  }

  private func hits(_ found: [OnPage<Landmark>], _ certainty: Certainty) -> [Hit] {
    let shown = found.filter { $0.item.isSheet ? $0.page.kind == .plate : $0.page.kind != .document }.sorted { a, b in
      a.item.isSheet != b.item.isSheet ? a.item.isSheet : a.precedes(b) { $0.rect.center }
    }
    return shown.distinct { "\($0.page.sheet) \($0.page.number) \($0.item.rect.x0) \($0.item.rect.y0)" }.map {
      landmark in
      var hit = landmark.page.hit(landmark.item.text, at: landmark.item.rect, certainty)
      hit.kind = .landmark
      return hit
    }
  }
}

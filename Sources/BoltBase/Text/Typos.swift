extension String {
  /// The fewest insertions, deletions, replacements and swaps of neighbors that give `other`.
  package func editDistance(to other: String) -> Int {
    let a = Array(utf8)
    let b = Array(other.utf8)
    // The last three rows of the table of distances between the starts of the two.
    var beforePrevious = [Int](0...b.count)
    var previous = beforePrevious
    var row = beforePrevious
    for i in a.indices {
      row[0] = i + 1
      for j in b.indices {
        let deleting = previous[j + 1] + 1
        let inserting = row[j] + 1
        let replacing = previous[j] + (a[i] == b[j] ? 0 : 1)
        let areSwapped = i > 0 && j > 0 && a[i] == b[j - 1] && a[i - 1] == b[j]
        let swapping = areSwapped ? beforePrevious[j - 1] + 1 : .max
        row[j + 1] = Swift.min(Swift.min(deleting, inserting), Swift.min(replacing, swapping))
      }
      swap(&beforePrevious, &previous)
      swap(&previous, &row)
    }
    return previous[b.count]
  }

  /// The choice that this is most likely a typo of, or else the start of.
  package func closest(among choices: [String]) -> String? {
    let typed = lowercased()
    // One slip in three letters, and three at most.
    let allowed = Swift.max(1, Swift.min(3, count / 3))
    let near = choices.filter { abs($0.utf8.count - utf8.count) <= allowed }
      .map { (choice: $0, distance: typed.editDistance(to: $0.lowercased())) }
      .filter { $0.distance <= allowed }
    if let nearest = near.least(by: { $0.distance }) { return nearest.choice }
    return count >= 3 ? choices.first { $0.lowercased().hasPrefix(typed) } : nil
  }

  /// "Did you mean X?", or the choices if none is close.
  package func suggestion(among choices: [String]) -> String {
    closest(among: choices).map { "Did you mean \($0)?" } ?? "Choose from \(choices.listed(or: true, most: 14))."
  }
}

extension String {
  /// Whether it starts as a word does, and has only that word's letters, in their order.
  package func isAbbreviation(of word: String) -> Bool {
    var missing = utf8[...]
    for letter in word.utf8 where missing.first == letter { missing.removeFirst() }
    return missing.isEmpty && utf8.first == word.utf8.first
  }
}

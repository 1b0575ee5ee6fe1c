extension Sequence {
  /// Of equals, the first.
  @inlinable package func least(by measure: (Element) -> some Comparable) -> Element? {
    map { (element: $0, measure: measure($0)) }.min { $0.measure < $1.measure }?.element
  }

  /// The elements in their order, without later ones of the same key.
  @inlinable package func distinct<Key: Hashable>(by key: (Element) -> Key) -> [Element] {
    // Comparing with a few keys is quicker than hashing.
    var (firstKeys, laterKeys) = ([Key](), Set<Key>())
    firstKeys.reserveCapacity(8)
    return filter { element in
      let key = key(element)
      guard !firstKeys.contains(key) else { return false }
      guard firstKeys.count < 8 else { return laterKeys.insert(key).inserted }
      firstKeys.append(key)
      return true
    }
  }
}

extension Sequence where Element: Comparable {
  @inlinable package var median: Element? {
    let ordered = sorted()
    return ordered.isEmpty ? nil : ordered[ordered.count / 2]
  }
}

extension Sequence where Element: Hashable {
  @inlinable package var distinct: [Element] { distinct { $0 } }

  @inlinable package var tally: [Element: Int] { reduce(into: [:]) { $0[$1, default: 0] += 1 } }

  /// The most frequent element; of equals, the first.
  @inlinable package var commonest: Element? {
    let counts = tally
    return least { -counts[$0, default: 0] }
  }
}

extension Array {
  /// For large values, which would take longer to move about than to compare.
  @inlinable package func sorted<Key>(on key: (Element) -> Key, by precedes: (Key, Key) -> Bool) -> [Element] {
    let keys = map(key)
    return indices.sorted { precedes(keys[$0], keys[$1]) }.map { self[$0] }
  }

  @inlinable package var nonEmpty: [Element]? { isEmpty ? nil : self }
}

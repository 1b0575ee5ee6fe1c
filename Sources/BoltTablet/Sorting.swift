extension Sequence {
  /// Stands in for the standard library's, of which Embedded Swift would compile a copy for every caller.
  func sorted(by precedes: (Element, Element) -> Bool) -> [Element] {
    let items = Array(self)
    return order(ofCount: items.count) { precedes(items[$0], items[$1]) }.map { items[$0] }
  }
}

/// Kept from the optimizer, which would also make a copy for every caller.
@inline(never) @_optimize(none) private func order(ofCount count: Int, by precedes: (Int, Int) -> Bool) -> [Int] {
  var positions = Array(0..<count)
  positions.sort(by: precedes)
  return positions
}

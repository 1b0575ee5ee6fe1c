// These hide the standard library's, to keep the module small. Embedded Swift compiles a copy of each of those for every
// caller, and its letter cases bring tables that the browser already has.

extension String {
  func lowercased() -> String {
    guard !utf8.contains(where: { $0.isWide }) else { return HostValue(handle: hostLowercase(host.handle)).plainText }
    return String(utf8: utf8.map { $0.isLetter ? $0 | 0x20 : $0 })
  }

  func uppercased() -> String { HostValue(handle: hostUppercase(host.handle)).plainText }
}

extension Array {
  @inline(never) fileprivate mutating func add(_ element: Element) { append(element) }

  func map<Other>(_ transform: (Element) -> Other) -> [Other] {
    var result: [Other] = []
    for element in self { result.add(transform(element)) }
    return result
  }

  func compactMap<Other>(_ transform: (Element) -> Other?) -> [Other] {
    var result: [Other] = []
    for element in self { if let other = transform(element) { result.add(other) } }
    return result
  }

  func filter(_ isIncluded: (Element) -> Bool) -> [Element] {
    var result: [Element] = []
    for element in self where isIncluded(element) { result.add(element) }
    return result
  }
}

extension Sequence {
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

extension String {
  /// Natural order: A2 before A10, whatever the case.
  package func precedesNaturally(_ other: String) -> Bool { naturalKey.lexicographicallyPrecedes(other.naturalKey) }

  /// The order of bytes, which is SQLite's.
  package func precedesByBytes(_ other: String) -> Bool { utf8.lexicographicallyPrecedes(other.utf8) }

  /// Bytes that sort in natural order: each run of digits is led by its length, and the text itself breaks ties.
  fileprivate var naturalKey: [UInt8] {
    var rest = Array(lowercased().utf8)[...]
    var key: [UInt8] = []
    while let first = rest.first {
      let run = rest.prefix { $0.isDigit }
      let digits = run.drop { $0 == "0" }
      if run.isEmpty { key.append(first) } else { key += ["0", UInt8(clamping: digits.count + 1)] + digits }
      rest.removeFirst(Swift.max(1, run.count))
    }
    return key + [0] + utf8
  }
}

extension [String] {
  package var naturallySorted: [String] { naturallySorted { $0 } }
}

extension Sequence {
  package func naturallySorted(by name: (Element) -> String) -> [Element] {
    let elements = Array(self)
    return naturalOrder(of: elements.map(name)).map { elements[$0] }
  }
}

/// Not generic, so that it is compiled once and fast: every command sorts a binder's names.
private func naturalOrder(of names: [String]) -> [Int] {
  let keys = names.map { $0.naturalKey }
  return keys.indices.sorted { keys[$0].lexicographicallyPrecedes(keys[$1]) }
}

import BoltBase

/// A key in full, or the start of one.
package struct KeyMatch: Hashable {
  package let text: String
  package let isPrefix: Bool

  package static var any: KeyMatch { KeyMatch("", isPrefix: true) }

  package init(_ text: String, isPrefix: Bool = false) {
    self.text = text
    self.isPrefix = isPrefix
  }

  /// The last key that matches, in the order of bytes.
  package var last: String { isPrefix ? text + "\u{10FFFF}" : text }
}

package struct KeyedRows<Row> {
  private var rowsByKey: [String: [Row]] = [:]

  package init() {}

  package mutating func add(_ row: Row, under key: String) { rowsByKey[key, default: []].append(row) }

  /// By key, and then in the order in which they were added.
  package func rows(_ match: KeyMatch) -> [Row] {
    guard match.isPrefix else { return rowsByKey[match.text] ?? [] }
    let keys = rowsByKey.keys.filter { $0.utf8.starts(with: match.text.utf8) }
    return keys.sorted { $0.precedesByBytes($1) }.flatMap { rowsByKey[$0] ?? [] }
  }
}

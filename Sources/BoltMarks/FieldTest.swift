import BoltBase

/// `flow>=1000`, `tools~jaws` or `priority=1`.
package struct FieldTest {
  /// The longer signs first, as they are looked for.
  package enum Relation: String, CaseIterable {
    case atMost = "<="
    case atLeast = ">="
    case differs = "!="
    case equals = "="
    case contains = "~"
    case below = "<"
    case above = ">"

    var needsNumber: Bool { ![.equals, .differs, .contains].contains(self) }
  }

  package let name: String
  package let relation: Relation
  /// Folded.
  package let value: String

  package init(_ text: String) throws(BoltError) {
    let written = String(text.prefix { !"=<>~!".contains($0) })
    let rest = text.dropFirst(written.count)
    guard !written.isEmpty, let relation = Relation.allCases.first(where: { rest.hasPrefix($0.rawValue) }) else {
      throw BoltError(text, "it is no test of a field", "Write NAME=VALUE, NAME~PART, NAME>NUMBER or NAME<=NUMBER.")
    }
    self.relation = relation
    name = MarkWords.field(written)
    value = String(rest.dropFirst(relation.rawValue.count)).trimmed.folded
    guard !relation.needsNumber || number != nil else { throw BoltError(text, "\(relation.rawValue) needs a number") }
  }

  package var number: Double? { Double(decimal: value) }

  package func holds(for mark: Mark) -> Bool {
    guard let own = mark[field: name]?.folded else { return relation == .differs }
    // Two numbers are compared as numbers, whatever their units and separators.
    var difference: Double?
    if let number, let ownNumber = MarkWords.number(in: own) { difference = ownNumber - number }
    let isEqual = difference.map { $0 == 0 } ?? (own == value)
    switch relation {
    case .contains: return own.has(value)
    case .equals: return isEqual
    case .differs: return !isEqual
    case .atMost: return difference.map { $0 <= 0 } ?? false
    case .atLeast: return difference.map { $0 >= 0 } ?? false
    case .below: return difference.map { $0 < 0 } ?? false
    case .above: return difference.map { $0 > 0 } ?? false
    }
  }
}

import BoltBase

/// What was odd about rows that were imported all the same: one warning for each kind of oddity.
struct RowDoubts {
  enum Doubt: Hashable {
    case time, shortRow, rounded, flowWithoutUnit, impossibleFlow, placeholderNumber, repeatedNumber
  }

  private var examples: [Doubt: [String]] = [:]

  mutating func note(_ doubt: Doubt, _ example: String) { examples[doubt, default: []].append(example) }

  func warnings(file: String) -> [String] {
    examples.map { doubt, examples in
      let shown = examples.distinct.map { String($0.prefix(60)) }.listed(most: 5)
      return "\(file): " + Self.words(for: doubt, rows: examples.count.counted("row"), examples: shown)
    }.sorted()
  }

  private static func words(for doubt: Doubt, rows: String, examples: String) -> String {
    switch doubt {
    case .time:
      "the time of \(rows) (\(examples)) is not understood or could be two days, so it counts as now. Write 2026-03-14T09:30."
    case .shortRow:
      "the line is cut short in \(rows), so a known mark stays as it is, and a new one is not offered: \(examples)."
    case .rounded: "the place of \(rows) has three decimals or fewer, and may be 55 m off or more: \(examples)."
    case .flowWithoutUnit:
      "the flow of \(rows) has no unit, and gets no class. Give --flow-unit gpm, L/min, L/s or m3/h."
    case .impossibleFlow:
      "the flow of \(rows) (\(examples)) is none that a hydrant gives, and gets no class. Check --flow-column and --flow-unit."
    case .placeholderNumber: "\(rows) have only a placeholder for an id (\(examples)), and are known by their places."
    case .repeatedNumber: "\(rows) share an id with another (\(examples)). All are kept."
    }
  }
}

import BoltBase

/// How a table of address points or centerlines was understood, for a person to check.
package struct TableReading: Sendable, Packable, Encodable {
  package var file = ""
  /// What each part was read from, such as "number: ADDR_NUM + ADDR_SUF".
  var columns: [String] = []
  /// A few rows in words.
  package var examples: [String] = []

  package init() {}

  package init(file: String, columns: [String], examples: [String]) {
    self.file = file
    self.columns = columns
    self.examples = examples
  }

  /// The first, the middle and the last.
  package static func examples<Row>(among rows: [Row]) -> [Row] {
    [0, rows.count / 2, rows.count - 1].distinct.filter(rows.indices.contains).map { rows[$0] }
  }

  package var lines: [String] {
    ["\(file) is read as " + columns.joined(separator: "; ") + ". Some rows:"] + examples.map { "  " + $0 }
  }

  package mutating func exchange(with wire: inout Wire) {
    wire.pass(&file)
    wire.pass(&columns, &examples)
  }
}

extension [String: Int] {
  /// `"zzq" (2) and "9" (1)`, the commonest first.
  package var countsInWords: String {
    sorted { ($1.value, $0.key) < ($0.value, $1.key) }.map { "\"\($0.key.prefix(60))\" (\($0.value))" }.listed(most: 12)
  }
}

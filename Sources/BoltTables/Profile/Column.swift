import BoltMarks

/// A column's distinct values while they are few, and otherwise an even sample of them.
struct ValueTally {
  let filledCount: Int
  /// Nil once there are too many.
  private(set) var distinct: [(text: String, count: Int)]? = []
  private(set) var sample: [String] = []
  private var positions: [String: Int] = [:]
  private var latest = 0
  private var seenCount = 0

  private static let mostDistinct = 150, sampleSize = 200

  init(filledCount: Int) { self.filledCount = filledCount }

  mutating func add(_ bytes: Slice<UnsafeBufferPointer<UInt8>>) {
    if seenCount.isMultiple(of: 1 + filledCount / Self.sampleSize) { sample.append(String(utf8: bytes)) }
    seenCount += 1
    guard let count = distinct?.count else { return }
    // A value mostly repeats the one above it, which spares the look-up.
    if count == 0 || distinct?[latest].text.utf8.elementsEqual(bytes) == false {
      let text = String(utf8: bytes)
      latest = positions[text] ?? count
      guard latest < Self.mostDistinct else {
        distinct = nil
        return
      }
      if latest == count {
        positions[text] = count
        distinct?.append((text, 0))
      }
    }
    distinct?[latest].count += 1
  }
}

/// What one column of a table is called, and what it holds.
package final class Column: Hashable {
  let position: Int
  package internal(set) var name: ColumnName
  package let filledCount: Int
  /// Of the whole table.
  let rowCount: Int
  /// The commonest first. Where `hasFewValues` is false, they are a sample.
  package let values: [(text: String, count: Int)]
  /// Few enough that `values` has every one.
  let hasFewValues: Bool
  private var shares: [Content: Double] = [:]

  /// Of a column's cells, so many must be of one kind. The rest are slips, or placeholders.
  private static let mostCells = 0.8

  init(position: Int, name: String, tally: ValueTally, rowCount: Int) {
    self.position = position
    self.name = ColumnName(name)
    self.rowCount = rowCount
    filledCount = tally.filledCount
    hasFewValues = tally.distinct != nil
    let counted = tally.distinct ?? tally.sample.tally.map { ($0.key, $0.value) }
    values = counted.sorted { ($1.count, $0.text) < ($0.count, $1.text) }
  }

  package static func == (a: Column, b: Column) -> Bool { a === b }
  package func hash(into hasher: inout Hasher) { hasher.combine(position) }

  package var isEmpty: Bool { filledCount == 0 }
  /// Of the rows.
  var filledShare: Double { Double(filledCount) / Double(max(1, rowCount)) }
  /// 1 where no value repeats.
  package var distinctShare: Double { Double(values.count) / Double(max(1, values.reduce(0) { $0 + $1.count })) }

  /// Of its filled cells, apart from those that only say "unknown".
  package func share(where fits: (String) -> Bool) -> Double {
    let said = values.filter { !$0.text.isPlaceholder || fits($0.text) }
    let total = said.reduce(0) { $0 + $1.count }
    return total == 0 ? 0 : Double(said.reduce(0) { $0 + (fits($1.text) ? $1.count : 0) }) / Double(total)
  }

  package func share(of content: Content) -> Double {
    if let known = shares[content] { return known }
    shares[content] = share(where: content.fits)
    return shares[content] ?? 0
  }

  package func holds(_ content: Content) -> Bool { share(of: content) >= Self.mostCells }

  /// Of all rows.
  func share(ofRowsWith value: String) -> Double {
    let counted = values.reduce(0) { $0 + $1.count }
    let count = values.first { $0.text == value }?.count ?? 0
    return Double(count) / Double(max(1, counted)) * filledShare
  }

  /// Its yes is S or O, as in Spanish, Italian, Portuguese and French. Only a header tells that from south or out.
  var hasRomanceYes: Bool {
    ["s", "o"].contains { yes in !isEmpty && values.allSatisfy { [yes, "n"].contains($0.text.lowercased()) } }
  }

  /// Nil for a cell that is neither yes nor no.
  func flag(_ cell: String) -> Bool? { StatusColumn.flag(cell) ?? (hasRomanceYes ? true : nil) }

  /// The value that most rows have. A town publishes what exists, so as a status or a class it is the ordinary one.
  var usualValue: String? { values.first.flatMap { $0.count >= 3 && share(ofRowsWith: $0.text) > 0.5 ? $0.text : nil } }

  /// `F7 (Y, N)`, for messages.
  var withExamples: String {
    "\(name.text) (\(values.prefix(3).map { String($0.text.prefix(24)) }.joined(separator: ", ")))"
  }
}

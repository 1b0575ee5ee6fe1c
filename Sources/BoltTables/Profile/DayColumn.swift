import BoltBase

/// A column of days that have passed. Its other cells tell whether 3/4/2026 is in March or in April.
package struct DayColumn {
  /// Nil where the cells do not tell, or disagree.
  private let isMonthFirst: Bool?

  package init(_ cells: some Sequence<String>) {
    let orders = cells.compactMap { cell -> Bool? in
      let numbers = Self.numbers(in: cell)
      guard numbers.count >= 3, numbers[0] <= 31, (numbers[0] > 12) != (numbers[1] > 12),
        !cell.contains(where: \.isLetter) || cell.has(":")
      else { return nil }
      return numbers[1] > 12
    }.distinct
    isMonthFirst = orders.count == 1 ? orders[0] : nil
  }

  private static func numbers(in cell: String) -> [Int] { cell.split { !$0.isNumber }.compactMap { Int($0) } }

  /// As 2026-03-04. Nil for what is no day, could be two, or is yet to come.
  package func day(of cell: String) -> String? {
    guard !TableTime.isNever(cell) else { return nil }
    var readings = TableTime.readings(of: cell).filter { $0.seconds < Timestamp.now.seconds + Timestamp.day }
    if let isMonthFirst, TableTime.readings(of: cell).count > 1, case let numbers = Self.numbers(in: cell),
      numbers.count > 1
    {
      readings = readings.filter { Self.numbers(in: $0.localDay)[1] == numbers[isMonthFirst ? 0 : 1] }
    }
    return readings.count == 1 ? readings[0].localDay : nil
  }
}

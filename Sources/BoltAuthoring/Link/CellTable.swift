import BoltBase
import BoltLayout
import BoltPlaces

/// A rectangle divided evenly into named rows and columns.
struct CellTable {
  let rect: Rect
  let rows: [String]
  let columns: [String]

  /// By sheet. A name may give its row first or its column.
  func boxes(in series: MapSeries) throws -> [Int: Rect] {
    let all = series.sheets.indices
    let cellsFirst = all.filter { series.kind(of: $0) == .cell } + all.filter { series.kind(of: $0) != .cell }
    let sheets = Dictionary(cellsFirst.map { (Self.key(series.sheets[$0].name), $0) }) { first, _ in first }
    let width = rect.width / Double(columns.count)
    let height = rect.height / Double(rows.count)
    var boxes: [Int: Rect] = [:]
    for (y, row) in rows.enumerated() {
      for (x, column) in columns.enumerated() {
        guard let sheet = sheets[Self.key(row + column)] ?? sheets[Self.key(column + row)] else { continue }
        let center = Point(rect.x0 + (Double(x) + 0.5) * width, rect.y0 + (Double(y) + 0.5) * height)
        boxes[sheet] = Rect(around: center, width: width, height: height)
      }
    }
    guard !boxes.isEmpty else {
      throw BoltError(
        "--rows and --columns", "no sheet is named by one of each", "For A1 to C4, write --rows A-C --columns 1-4.")
    }
    return boxes
  }

  /// The same for A1, A-01 and 1A.
  private static func key(_ name: String) -> String {
    CellName(name).map { "\($0.letters)\($0.number)" } ?? name.uppercased()
  }
}

extension SheetLayout {
  /// Bounds the list that a slip of the finger can ask for.
  private static let possibleNumbers = 0..<10_000

  /// `AA,A-E` as AA, A, B, C, D, E; `01-03` as 01, 02, 03. A range leaves out the letters that the book skips.
  package static func expand(_ list: String, skipping skipped: String = "") -> [String] {
    list.parts(",").map(\.trimmed).flatMap { item -> [String] in
      guard let (first, last) = item.cut(at: "-") else { return [item] }
      if let numbers = numbers(from: first, through: last) { return numbers }
      guard let letters = letters(from: first, through: last) else { return [item] }
      return letters.filter { !skipped.has($0.uppercased()) }
    }
  }

  private static func numbers(from first: String, through last: String) -> [String]? {
    guard let start = Int(first), let end = Int(last), [start, end].allSatisfy(possibleNumbers.contains) else {
      return nil
    }
    let digits = min(first.count, last.count)
    return stride(from: start, through: end, by: start <= end ? 1 : -1).map {
      String($0).leftPadded(to: digits, with: "0")
    }
  }

  private static func letters(from first: String, through last: String) -> [String]? {
    guard first.utf8.count == 1, last.utf8.count == 1 else { return nil }
    guard let start = first.utf8.first, let end = last.utf8.first else { return nil }
    return stride(from: start, through: end, by: start <= end ? 1 : -1).map { String(utf8: [$0]) }
  }
}

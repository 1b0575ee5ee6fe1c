import BoltBase
import BoltLayout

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

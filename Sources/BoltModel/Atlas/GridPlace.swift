import BoltCore

/// A cell's column and row, counted right and down from an arbitrary origin.
package struct GridPlace: Hashable, Sendable {
  package var column: Int
  package var row: Int

  package init(column: Int, row: Int) {
    self.column = column
    self.row = row
  }

  package func moved(_ columns: Int, _ rows: Int) -> GridPlace { GridPlace(column: column + columns, row: row + rows) }

  /// A diagonal step counts as one.
  func steps(to other: GridPlace) -> Int { max(abs(column - other.column), abs(row - other.row)) }
}

package enum Direction: String, CaseIterable, Sendable {
  case n, ne, e, se, s, sw, w, nw

  package var step: (columns: Int, rows: Int) {
    switch self {
    case .n: (0, -1)
    case .ne: (1, -1)
    case .e: (1, 0)
    case .se: (1, 1)
    case .s: (0, 1)
    case .sw: (-1, 1)
    case .w: (-1, 0)
    case .nw: (-1, -1)
    }
  }

  /// The nearest of the eight to a compass bearing in degrees.
  package init(bearing: Double) {
    let count = Self.allCases.count
    let eighths = (bearing / 45).whole % count
    self = Self.allCases[eighths < 0 ? eighths + count : eighths]
  }
}

extension Point {
  /// For a step measured in cells: how far it ends from the middle of a cell, along the worse axis.
  var offsetFromWholeCells: Double { max(abs(x - x.rounded()), abs(y - y.rounded())) }
}

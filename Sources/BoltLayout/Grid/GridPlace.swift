import BoltBase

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

extension Point {
  /// For a step measured in cells: how far it ends from the middle of a cell, along the worse axis.
  var offsetFromWholeCells: Double { max(abs(x - x.rounded()), abs(y - y.rounded())) }
}

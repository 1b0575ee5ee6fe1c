import CSQLite

extension Database {
  /// Rows to insert, laid out flat. One thread can then prepare them for another, which has nothing to copy or free.
  struct RowBatch: Sendable {
    private enum Cell {
      case null
      case int(Int)
      case real(Double)
      case text(Range<Int>)
      case blob(Range<Int>)
    }

    private var cells: [Cell] = []
    /// Those of the texts and blobs. SQLite takes a null pointer for NULL, so there is always one.
    private var bytes: [UInt8] = [0]

    /// Every row has as many values as its statement has parameters.
    mutating func append(_ row: Value...) {
      for value in row {
        let start = bytes.count
        switch value {
        case .null: cells.append(.null)
        case .int(let number): cells.append(.int(number))
        case .real(let number): cells.append(.real(number))
        case .text(var text):
          text.withUTF8 { bytes.append(contentsOf: $0) }
          cells.append(.text(start..<bytes.count))
        case .blob(let blob):
          bytes += blob
          cells.append(.blob(start..<bytes.count))
        }
      }
    }

    /// Calls `step` with SQLite's result of binding each row to the statement.
    func bindEachRow(to statement: OpaquePointer?, step: (Int32) throws -> Void) rethrows {
      let width = Int(sqlite3_bind_parameter_count(statement))
      try bytes.withUnsafeBytes { buffer in
        // SQLite is only lent the bytes.
        defer { sqlite3_clear_bindings(statement) }
        guard let base = buffer.baseAddress?.assumingMemoryBound(to: CChar.self) else { return }
        for start in stride(from: 0, to: cells.count, by: width) {
          var result = SQLITE_OK
          for column in 0..<width where result == SQLITE_OK {
            result = Self.bind(cells[start + column], from: base, to: statement, at: Int32(column + 1))
          }
          try step(result)
        }
      }
    }

    private static func bind(
      _ cell: Cell, from base: UnsafePointer<CChar>, to statement: OpaquePointer?, at position: Int32
    ) -> Int32 {
      switch cell {
      case .null: sqlite3_bind_null(statement, position)
      case .int(let number): sqlite3_bind_int64(statement, position, Int64(number))
      case .real(let number): sqlite3_bind_double(statement, position, number)
      case .text(let range): sqlite3_bind_text(statement, position, base + range.lowerBound, Int32(range.count), nil)
      case .blob(let range): sqlite3_bind_blob64(statement, position, base + range.lowerBound, UInt64(range.count), nil)
      }
    }
  }
}

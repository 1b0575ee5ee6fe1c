/// Remembers what a few cells of a row come to, since a thousand houses share one street and one town.
final class RowCache<Value> {
  /// By position.
  private let isRead: [Bool]
  private var known: [[UInt8]: Value] = [:]

  /// `columns` are all that a value may depend on.
  init(_ columns: [Column]) {
    let positions = Set(columns.map(\.position))
    isRead = (0...(positions.max() ?? 0)).map(positions.contains)
  }

  func value(for row: Table.Row, _ make: () -> Value) -> Value {
    let key = row.bytes(where: isRead)
    if let value = known[key] { return value }
    let value = make()
    known[key] = value
    return value
  }
}

import BoltBase

/// A column of speed limits.
struct SpeedColumn {
  let column: Column
  private let isInMiles: Bool

  private static let kilometersInMile = 1.609344
  /// In kilometers an hour. Files write 0, 99 miles or 999 for a limit that nobody knows.
  private static let possible = 5.0...140

  init?(among columns: [Column]) {
    let named = columns.filter { column in
      ["speed", "spd", "mph", "kph", "kmh", "vitesse", "velocid", "geschwindig"].contains(where: column.name.key.has)
        && !["bump", "hump", "advisory", "school", "truck", "hgv", "conditional"].contains(where: column.name.key.has)
        && column.share { Self.number(in: $0).map(Self.possible.contains) == true } >= 0.3
    }
    guard let column = named.least(by: { -$0.filledShare }) else { return nil }
    self.column = column
    let key = column.name.key
    let isMetric = key == "maxspeed" || key.has("km") || key.has("kph")
    // Limits in miles mostly end in 5, and those in kilometers hardly ever do.
    isInMiles =
      key.has("mph") || (!isMetric && column.share { Self.number(in: $0).map { $0.whole % 10 == 5 } == true } >= 0.25)
  }

  var inWords: String { "speed: \(column.name.text) in \(isInMiles ? "mph" : "km/h")" }

  /// In kilometers an hour. Nil leaves it to the road's class.
  func limit(of row: Table.Row) -> Double? {
    guard let cell = row[column]?.lowercased(), let number = Self.number(in: cell) else { return nil }
    let limit = cell.has("mph") || (isInMiles && !cell.has("km")) ? number * Self.kilometersInMile : number
    return Self.possible.contains(limit) ? limit.rounded(places: 1) : nil
  }

  private static func number(in cell: String) -> Double? {
    Double(decimal: String(cell.prefix { $0.isNumber || $0 == "." }))
  }
}

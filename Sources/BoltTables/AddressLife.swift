import BoltCore

/// The columns that say whether an address still exists.
struct AddressLife {
  private let statuses: [StatusColumn]
  private let end: Int?

  /// A house that is vacant, damaged or still being built can burn, so its address stands.
  private static let goneWords: Set = [
    "retired", "ret", "expired", "inactive", "inact", "historic", "historical", "obsolete", "deleted", "demolished",
    "removed", "former", "old", "void", "invalid", "superseded", "archived", "notactive", "notinuse", "outofservice",
    "historisch", "geloscht", "supprime", "retirado", "inactivo",
  ]
  private static let endNames = [
    "expire", "expires", "expiredate", "expirationdate", "expiration", "expdate", "enddate", "retiredate",
    "retireddate",
    "dateretired", "validto", "validuntil",
  ]
  /// Databases write "never" as a date before this one, such as 1899-12-30 or the 0 of 1970.
  private static let firstRealEnd = Timestamp(seconds: 2 * Timestamp.day)

  init(_ header: Table.Header) {
    statuses = StatusColumn.find(among: header.names).filter { $0.role != .hint }
    end = header.column(Self.endNames)
  }

  func isRetired(_ row: Table.Row) -> Bool {
    statuses.contains { column in
      let said = row[column.position].flatMap(column.status) ?? ""
      return Self.goneWords.contains(said.squashed) || said.plainWords.first.map(Self.goneWords.contains) == true
    }
  }

  /// When the address ends. A date that could be read two ways counts as the later.
  func end(of row: Table.Row) -> Timestamp? {
    guard let text = row[end], let time = Self.time(text), time >= Self.firstRealEnd else { return nil }
    return time
  }

  static func time(_ text: String) -> Timestamp? {
    // Esri counts milliseconds.
    if text.count > "20260314".count, let milliseconds = Int64(text) { return Timestamp(seconds: milliseconds / 1000) }
    if let iso = Timestamp(endOf: text) { return iso }
    var numbers = (text.words.first ?? "").split { "/.-T".contains($0) }.prefix(3).map(String.init)
    if text.isDigits, text.count == "20260314".count {
      numbers = [text.prefix(4), text.dropFirst(4).prefix(2), text.suffix(2)].map(String.init)
    }
    guard numbers.count == 3 else { return nil }
    let orders = numbers[0].count == 4 ? [[0, 1, 2]] : [[2, 0, 1], [2, 1, 0]]
    return orders.compactMap { order in
      var parts = order.map { numbers[$0] }
      if parts[0].count == 2 { parts[0] = "20" + parts[0] }
      return Timestamp(parts.joined(separator: "-") + " 23:59:59")
    }.max()
  }
}

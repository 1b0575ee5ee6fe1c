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
    statuses = StatusColumn.find(among: header.names).filter { $0.role != .hint && $0.role != .endDate }
    end = header.column(Self.endNames)
  }

  func isRetired(_ row: Table.Row) -> Bool {
    statuses.contains { column in
      let said = row[column.position].flatMap(column.status) ?? ""
      return Self.goneWords.contains(said.squashed) || said.plainWords.first.map(Self.goneWords.contains) == true
    }
  }

  /// A status that says neither that it is current nor that it is gone.
  func unclearStatus(of row: Table.Row) -> String? {
    let said = statuses.compactMap { column in row[column.position].flatMap(column.status) }
    return said.first { $0 != "current" && StatusWords().meaning(of: $0) != .working }
  }

  /// When the address ends, by the end of that day. A date that could be read two ways counts as the later.
  func end(of row: Table.Row) -> Timestamp? {
    guard let time = row[end].flatMap({ TableTime.readings(of: $0).max() }), time >= Self.firstRealEnd else {
      return nil
    }
    return Timestamp(seconds: time.seconds + Timestamp.day)
  }

  /// What stands for its end, if that is neither a date nor a way to write "never".
  func unclearEnd(of row: Table.Row) -> String? {
    guard let text = row[end], text.utf8.contains(where: \.isDigit), !text.has("9999") else { return nil }
    return TableTime.readings(of: text).isEmpty ? text : nil
  }
}

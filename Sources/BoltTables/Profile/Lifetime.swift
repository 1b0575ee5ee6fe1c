import BoltCore

/// The dates from which, and until which, a row's address or road exists.
struct Lifetime {
  enum Verdict: Equatable {
    case current
    case toCome, over
    /// With the cell that is no date.
    case notUnderstood(String)
  }

  let starts: [Column], ends: [Column]
  private let now = Timestamp.now
  /// When the first of the rows that were asked about starts or ends.
  private(set) var nextChange: Timestamp?

  static let startNames: PhraseList = """
    effective*, eff date, start date, date start, valid from, begin*, open date, date open*, gultig ab, gueltig ab, date debut, \
    fecha alta, data inizio, data inicio, ingangsdatum
    """
  static let endNames: PhraseList = """
    expir*, exp date, retire*, end date, date end, valid to, valid until, demol*, delet*, vacat*, abandon*, gultig bis, \
    gueltig bis, date fin, fecha baja, data fine, data cessazione, data fim, eind*
    """
  /// Their dates are of something else.
  private static let otherThings: PhraseList =
    "permit, licen*, warrant*, lease, insp*, moratorium, pav*, project, by, reason"

  init(among columns: [Column]) {
    let dates = columns.filter { column in
      !column.isEmpty && !column.name.mentions(Self.otherThings) && !column.holds(.flag)
        && (column.name.key.has("dat")
          || column.share { TableTime.readings(of: $0).count > 0 || TableTime.isNever($0) } >= 0.3
          || column.name.isAmong(["expire", "expires", "effective"]))
    }
    starts = dates.filter { $0.name.mentions(Self.startNames) }
    ends = dates.filter { $0.name.mentions(Self.endNames) }
  }

  mutating func verdict(on row: Table.Row) -> Verdict {
    for text in ends.compactMap({ row[$0] }) where !TableTime.isNever(text) && !text.isPlaceholder {
      guard let end = TableTime.end(text) else { return .notUnderstood(text) }
      guard end >= now else { return .over }
      note(end)
    }
    // A date of two digits that seems far ahead is of the last century.
    let farAhead = Timestamp(seconds: now.seconds + 10 * 365 * Timestamp.day)
    for text in starts.compactMap({ row[$0] }) where !isPlainlyPast(text) {
      guard let start = TableTime.start(text), start > now,
        start < farAhead || text.has(start.text.prefix(4).description) || text.isDigits
      else { continue }
      note(start)
      return .toCome
    }
    return .current
  }

  /// Spares a county's file a million readings of the calendar.
  private func isPlainlyPast(_ text: String) -> Bool {
    text.utf8.dropFirst(4).first.map { $0 == "-" || $0 == "/" } == true
      && text.utf8.prefix(4).lexicographicallyPrecedes(thisYear)
  }

  private let thisYear = Array(Timestamp.now.text.utf8.prefix(4))

  private mutating func note(_ change: Timestamp) { nextChange = min(nextChange ?? change, change) }
}

import BoltBase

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

  private static let startNames: PhraseList = """
    effective*, eff date, start date, date start, from date, valid from, begin*, open date, date open*, install*, in service, \
    gultig ab, gueltig ab, inbetriebnahme, date debut, mise en service, fecha alta, data inizio, data inicio, ingangsdatum
    """
  static let endNames: PhraseList = """
    expir*, exp date, retire*, end date, date end, to date, valid to, valid until, demo, demol*, delet*, vacat*, abandon*, remov*, \
    decom*, gultig bis, gueltig bis, stillleg*, stillgel*, ruckbau*, rueckbau*, date fin, suppression, depose, baja, data fine, \
    cessazione, dismiss*, soppress*, data fim, desativ*, eind*, vervall*
    """
  /// Their dates are of something else, or only a plan.
  private static let otherThings: PhraseList = """
    permit, licen*, warrant*, lease, insp*, test*, cert*, moratorium, pav*, paint*, bag*, project, plan*, expect*, est, life, last, \
    prev*, by, reason, cost
    """

  init(among columns: [Column]) {
    starts = columns.filter { Self.isStart($0) && !Self.isEnd($0) }
    ends = columns.filter(Self.isEnd)
  }

  static func isStart(_ column: Column) -> Bool { column.name.mentions(startNames) && holdsOwnDates(column) }
  static func isEnd(_ column: Column) -> Bool { column.name.mentions(perhapsCut: endNames) && holdsOwnDates(column) }

  private static func holdsOwnDates(_ column: Column) -> Bool {
    guard !column.isEmpty, !column.name.mentions(otherThings), !column.holds(.flag) else { return false }
    let dateShare = column.share {
      !TableTime.readings(of: $0).isEmpty || TableTime.isNever($0) || TableTime.year(in: $0) != nil
    }
    return dateShare >= 0.3 || column.name.key.has("dat") || column.name.isAmong(["expire", "expires"])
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

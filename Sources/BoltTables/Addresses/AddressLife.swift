import BoltBase
import BoltMarks

/// The columns whose words or flags say whether an address exists.
struct AddressLife {
  enum Verdict: Comparable { case current, estimated, planned, notUnderstood, retired }

  /// With what each value means.
  private var columns: [(column: Column, verdicts: [String: Verdict])] = []

  /// A house that is vacant, damaged or still being built can burn, so its address stands.
  private static let current: PhraseList = """
    certif*, current, valid, official, assigned, issued, approved, final, verified, confirmed, real, built, occupied, vacant, primary, \
    secondary, construction, damaged, temporary, gultig, aktuell, bestehend, actuel*, valide, vigente, alta, valido, attuale, \
    atual, uitgegeven, aangewezen, gebruik, verbouwing, huidig
    """
  private static let gone: PhraseList = """
    detruit*, destroyed, retired, expired, inactive, inact, obsolete, deleted, demolished, razed, removed, superseded, archived, outdated, rejected, \
    not active, not in use, out of service, geloscht, aufgehoben, ungultig, abgerissen, inaktiv, supprim*, demoli*, inactif, \
    retirad*, inactiv*, inativ*, de baja, anulad*, extint*, cessat*, soppress*, eliminat*, ingetrokken, vervallen, gesloopt, \
    niet gerealiseerd, ten onrechte
    """
  /// These mean the same only in a column of statuses.
  private static let goneAsStatus: PhraseList =
    "ret, historic*, historisch, former, old, void, invalid, cancel*, baja, ancien*"
  private static let planned: PhraseList = """
    proposed, planned, potential, pending, reserved, future, preliminary, provisional, geplant, projektiert, projet*, prevu*, \
    previst*, propuest*, gevormd, gepland
    """
  private static let currentNames: PhraseList = "current, valid, exists, in use"

  /// `free` have no use yet.
  init(_ table: Table, among free: [Column]) throws {
    for column in free where !column.isEmpty && column.hasFewValues {
      guard let verdicts = Self.verdicts(in: column, named: table.statusRole(of: column)) else { continue }
      columns.append((column, verdicts))
    }
    let unused = free.filter { column in !columns.contains { $0.column == column } }
    let tellingNames = [PhraseList(Array(StatusColumn.roles.keys)), Self.gone, Self.currentNames, Lifetime.endNames]
    guard let doubtful = table.columnOfUnknownMeaning(among: unused, tellingNames: tellingNames) else { return }
    throw BoltError(
      table.file, "its column \(doubtful.withExamples) could say which addresses are retired, or something else",
      "Name the column Active, Retired or Expire if it does, or else give it to --ignore-column.")
  }

  /// Nil if it is about something else.
  private static func verdicts(in column: Column, named role: StatusColumn.Role?) -> [String: Verdict]? {
    func all(_ verdict: (String) -> Verdict) -> [String: Verdict] {
      Dictionary(uniqueKeysWithValues: column.values.map { ($0.text, verdict($0.text)) })
    }
    if column.holds(.flag) {
      let yesIsGone = role == .negativeFlag || column.name.mentions(perhapsCut: gone)
      guard
        yesIsGone || role == .flag || role == .words
          || currentNames.contains(column.name.words.filter { $0 != "is" }.joined())
      else { return nil }
      // Under "Status", a file that has 0 throughout has a code, and is not all retired.
      guard role != .words || column.rowCount < 3 || column.values.count > 1 else { return nil }
      return all { StatusColumn.flag($0).map { $0 == yesIsGone ? .retired : .current } ?? .notUnderstood }
    }
    let isUnnamed = column.name.isGeneric || column.name.isStart(ofAny: ["status, lifecycle"])
    let holdsStatuses =
      column.share { meaning(of: $0) != nil && $0.plainWords.count <= 3 } >= 0.8
      && column.values.contains { isUnnamed ? meaning(of: $0.text) == .current : isPlainlyCurrent($0.text) }
    let isStatus = role == .words || role == .flag || holdsStatuses
    guard isStatus || column.values.contains(where: { isPlainlyGone($0.text) }) else { return nil }
    let usual = column.usualValue
    return all { value in
      guard isStatus else { return isPlainlyGone(value) ? .retired : .current }
      return meaning(of: value)
        ?? (value == usual || ["a", "none"].contains(value.squashed) ? .current : .notUnderstood)
    }
  }

  static func isKnown(_ text: String) -> Bool { [current, gone, planned].contains { $0.isAllOf(text.plainWords) } }

  private static func isPlainlyCurrent(_ text: String) -> Bool {
    ["current", "valid"].contains(text.squashed)
      || (StatusVocabulary.working.contains(text.squashed) && !StatusVocabulary.vague.contains(text.squashed)
        && !Content.flag.fits(text))
  }

  /// Its first clause says nothing else, as a note or an owner's name would.
  private static func isPlainlyGone(_ text: String) -> Bool {
    let words = String(text.prefix { !"-;,(".contains($0) }).plainWords
    return gone.isAllOf(words)
      || (words.count == 2 && gone.contains(words[1]) && ["naamgeving", "address", "point"].contains(words[0]))
  }

  private static func meaning(of text: String) -> Verdict? {
    let words = text.plainWords
    if gone.isIn(words) || goneAsStatus.isIn(words) { return .retired }
    if planned.isIn(words) { return .planned }
    if words == ["estimated"] || words == ["interpolated"] { return .estimated }
    if words == ["not", "understood"] { return .notUnderstood }
    guard !words.contains(where: RemarkVocabulary.denials.contains) else { return nil }
    return current.isIn(words) || StatusWords().meaning(of: MarkWords.status(text)) == .working ? .current : nil
  }

  var usedColumns: [Column] { columns.map(\.column) }

  /// The worst that any cell says, with that cell.
  func verdict(on row: Table.Row) -> (verdict: Verdict, cell: String) {
    let said = columns.compactMap { column, verdicts -> (verdict: Verdict, cell: String)? in
      guard let cell = row[column] else { return row.endsBefore(column) ? (.notUnderstood, "a row cut short") : nil }
      return (verdicts[cell] ?? .current, cell)
    }
    return said.max { $0.verdict < $1.verdict } ?? (.current, "")
  }
}

import BoltBase
import BoltMarks

/// Reads from all of a row's cells whether its hydrant works. The worst that any of them says counts.
package final class StatusReader {
  package struct Verdict {
    /// Empty if no cell says anything.
    package var status = ""
    /// The words by which it is a suction point, if it is one.
    package var suction: String?
    /// The row ends before a cell that could have spoken against it.
    package var isCutShort = false
    /// When it is to be retired.
    package var end: Timestamp?
  }

  private static let mostRemembered = 5000

  private let table: Table
  private let kind: MarkKind
  private let roles: [(column: Column, role: StatusRole)]
  /// Only in these do "Out" and "Down" speak of a hydrant's state.
  private let stateColumns: [Column]
  private let now = Timestamp.now
  /// For each of the roles, by the cell's text.
  private var known: [[String: (verdict: Verdict, condition: Condition)]]
  private typealias Gist = (forbids: Bool, namesSuctionPoint: Bool)
  private let gists = Memo<Gist>()
  private var objectors: Set<Column> = []

  package static let notUnderstood = "not understood", suctionPoint = "suction point"
  private static let plainlyWorking = PhraseList(
    StatusVocabulary.working.subtracting(StatusVocabulary.vague).filter { $0.count > 4 })
  /// In characters.
  private static let longestQuotation = 80
  /// In years: a start later than this is a date of two digits, read in the wrong century.
  private static let farthestPlan: Int64 = 10

  /// `taken` have another use already.
  package init(_ table: Table, kind: MarkKind, options: TableOptions, taken: [Column]) throws {
    self.table = table
    self.kind = kind
    roles = try StatusRoles.of(table, kind: kind, options: options, taken: taken)
    known = Array(repeating: [:], count: roles.count)
    stateColumns = roles.map(\.column).filter { table.statusRole(of: $0) == .hint || $0.name.key.has("state") }
  }

  /// Those that hold nothing but the status.
  package var ownColumns: [Column] {
    roles.filter { $0.role.isStatus || ($0.role == .fault && $0.column.holds(.flag)) }.map(\.column)
  }
  /// The same, with the others that have spoken against a row so far.
  package var decidingColumns: [Column] { (ownColumns + roles.map(\.column).filter(objectors.contains)).distinct }
  package var hasEndDate: Bool { roles.contains { $0.role == .endDate } }

  /// Those whose words a crew should see: remarks, and then where it stands.
  package var remarkColumns: [Column] {
    let remarks = roles.filter { column, role in
      role == .statusInSentences
        || role == .remark(.freeText)
          && (column.name.mentions(StatusRoles.remarkNames) || column.name.isGeneric || column.holds(.sentence))
    }
    let places = roles.filter {
      $0.role == .remark(.names) && ($0.column.share(of: .sentence) >= 0.3 || $0.column.holds(.wholeAddress))
    }
    return (remarks + places.prefix(1)).map(\.column)
  }

  package func verdict(on row: Table.Row) -> Verdict {
    var all = Verdict()
    var worst = Condition.working
    for (index, (column, role)) in roles.enumerated() {
      guard let cell = row[column] else {
        if isLost(column, role: role, in: row) { all.isCutShort = true }
        if column.name.key == "emergency", role == .type(othersAreUnknown: true), worst == .working {
          (all.status, worst) = (quoting("empty", of: column, as: Self.notUnderstood), .notUnderstood)
        }
        continue
      }
      let (own, condition) = judgment(of: cell, roleIndex: index)
      all.suction = all.suction ?? own.suction
      if let end = own.end { all.end = min(end, all.end ?? end) }
      guard !own.status.isEmpty else { continue }
      if condition != .working { objectors.insert(column) }
      if all.status.isEmpty || condition > worst { (all.status, worst) = (own.status, condition) }
    }
    return all
  }

  private func judgment(of cell: String, roleIndex index: Int) -> (Verdict, Condition) {
    if let known = known[index][cell] { return known }
    let verdict = verdict(on: cell, of: roles[index].column, as: roles[index].role)
    let judgment = (verdict, kind.statusWords.meaning(of: verdict.status))
    if known[index].count < Self.mostRemembered { known[index][cell] = judgment }
    return judgment
  }

  private func isLost(_ column: Column, role: StatusRole, in row: Table.Row) -> Bool {
    table.isCutShort(row, before: [column]) || (role.isStatus && !column.isEmpty && row.endsBefore(column))
  }

  /// Whether this row shows that the reason for an earlier import's status is gone. An emptied or missing cell does not.
  package func overrules(_ earlier: String, in row: Table.Row) -> Bool {
    guard let (name, said) = earlier.cut(at: "(")?.after.cut(at: ":") else {
      return roles.contains { column, role in
        row[column].map { !verdict(on: $0, of: column, as: role).status.isEmpty } == true
      }
    }
    let column = table.columns.first { $0.name.text.squashed == name.squashed }
    // What is left of the same words is a cell that was cut.
    guard let cell = row[column], !cell.isPlaceholder, !cell.hasPrefix("#") else { return false }
    return !said.squashed.hasPrefix(cell.squashed) || said.squashed == cell.squashed
  }

  // MARK: One cell

  private func verdict(on cell: String, of column: Column, as role: StatusRole) -> Verdict {
    var dead: Verdict { Verdict(status: quoting(cell, of: column, as: StatusColumn.outOfService)) }
    var unknown: Verdict { Verdict(status: quoting(cell, of: column, as: Self.notUnderstood)) }
    var suction: String { quoting(cell, of: column, as: Self.suctionPoint) }
    let isFirst = column == roles[0].column
    let taught = kind.statusWords.taughtMeaning(of: cell)
    if let taught, !role.isStatus, !Content.flag.fits(cell) || taught == .working && role != .fault {
      return taught == .working ? Verdict() : dead
    }
    switch role {
    case .status(let form):
      let spelled = form == .flag && column.flag(cell) == true ? "yes" : cell
      let status = StatusColumn(position: column.position, role: form).status(of: spelled) ?? ""
      return isFirst || status != StatusColumn.outOfService ? Verdict(status: status) : dead
    case .statusInSentences:
      if Remark(cell, in: .freeText).forbids { return dead }
      return Self.plainlyWorking.isIn(cell.plainWords) ? Verdict(status: StatusColumn.inService) : unknown
    case .fault:
      guard let isSet = column.flag(cell) else { return isNothing(cell) ? Verdict() : dead }
      return isSet && !isFirst ? dead : Verdict(status: isSet ? StatusColumn.outOfService : StatusColumn.inService)
    case .suctionFlag: return Verdict(suction: column.flag(cell) == true ? suction : nil)
    case .endDate:
      guard !TableTime.isNever(cell), !isNothing(cell), StatusColumn.flag(cell) != false else { return Verdict() }
      let end = TableTime.end(cell)
      if let end, end > now { return Verdict(end: end) }
      let day = Double(decimal: cell) == nil ? nil : TableTime.start(cell)?.localDay
      return Verdict(status: quoting(day ?? cell, of: column, as: "retired"))
    case .startDate:
      let years = TableTime.start(cell).map { Double($0.seconds - now.seconds) / Double(365 * Timestamp.day) } ?? 0
      return years > 0 && years < Double(Self.farthestPlan)
        ? Verdict(status: quoting(cell, of: column, as: "planned")) : Verdict()
    case .unknownCodes(let usual): return cell == usual ? Verdict() : unknown
    case .type(let othersAreUnknown):
      let (words, remark) = (cell.plainWords, Remark(cell, in: .category))
      let isOpenWater =
        RemarkVocabulary.openWater.isIn(words) && !RemarkVocabulary.builds.isIn(words) && !isUsual(cell, in: column)
        && !(table.rowCount >= StatusRoles.fewestForUsual && column.share(ofRowsWith: cell) > 0.9)
      if remark.namesSuctionPoint || isOpenWater {
        return Verdict(status: remark.statesOutage ? dead.status : "", suction: suction)
      }
      let namesHydrant = RemarkVocabulary.hydrants.isIn(words)
      let isOwnType = !column.name.mentions(RemarkVocabulary.vitalParts)
      if (remark.forbids && !isUsual(cell, in: column)) || (isOwnType && RemarkVocabulary.otherFittings.isIn(words)) {
        return dead
      }
      return othersAreUnknown && !namesHydrant && !RemarkVocabulary.builds.isIn(words) && !cell.isPlaceholder
        ? unknown : Verdict()
    case .remark(let setting):
      guard cell.containsByte(where: { $0.isLetter || $0.isWide }) else { return Verdict() }
      let remark = gist(of: cell, in: column, setting: setting)
      let isDeadState =
        stateColumns.contains(column) && !Content.flag.fits(cell) && cell.count > 2
        && kind.statusWords.meaning(of: cell.lowercased()) == .notWorking && setting != .sideMatter
      guard isDeadState || remark.forbids || remark.namesSuctionPoint, !cell.isPlaceholder, !isUsual(cell, in: column),
        cell.squashed != "notavailable"
      else { return Verdict() }
      if isDeadState { return dead }
      return Verdict(status: remark.forbids ? dead.status : "", suction: remark.namesSuctionPoint ? suction : nil)
    }
  }

  /// Which digits a remark has changes nothing, so a column of numbers such as FH-1204 is read only a few times.
  private func gist(of cell: String, in column: Column, setting: Remark.Setting) -> Gist {
    let pattern = String(utf8: cell.utf8.map { $0.isDigit ? "1" : $0 })
    return gists.value(for: "\(column.position) \(pattern)") {
      let remark = Remark(pattern, in: setting)
      return (remark.forbids, remark.namesSuctionPoint)
    }
  }

  /// "None" under `Damage`. "Unknown" there is a doubt.
  private func isNothing(_ cell: String) -> Bool {
    ["", "na", "none", "nil", "nan"].contains(cell.squashed) || StatusVocabulary.working.contains(cell.squashed)
  }

  /// `Dry` beside `Wet` is a barrel, and `Closed` in most rows is where a valve normally stands.
  private func isUsual(_ cell: String, in column: Column) -> Bool {
    guard Remark.usualStates.contains(cell.squashed) else { return false }
    let isOfBarrel = column.name.key.has("barrel") || column.values.contains { $0.text.plainWords.first == "wet" }
    return isOfBarrel || (table.rowCount >= StatusRoles.fewestForUsual && column.share(ofRowsWith: cell) > 0.5)
  }

  /// A status that carries its evidence, by which `overrules` finds the column again.
  private func quoting(_ cell: String, of column: Column, as status: String) -> String {
    let name = column.name.text.filter { !"():".contains($0) }
    return MarkWords.status("\(status) (\(name): \(cell.prefix(Self.longestQuotation)))")
  }
}

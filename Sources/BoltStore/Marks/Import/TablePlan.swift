import BoltMarks

/// A table's rows as changes: each to the mark that it already is, or to a new one.
struct TablePlan {
  private(set) var marks: [ImportedMark] = []
  private(set) var missing: [Mark]
  /// The name of the list that the table goes on with, or starts.
  private(set) var list = ""
  /// How many of its rows are marks that the binder has.
  private let matchedCount: Int
  private(set) var warnings: [String] = []
  private(set) var skippedCount = 0
  /// By their rows' origins, the statuses that stay though the table no longer has them.
  private(set) var keptStatuses: [String: String] = [:]

  static let statusOfMissing = "retired (no longer listed)"
  /// Of the lists that came from the maps, and that no table goes on with.
  static let symbolListPrefix = "symbol-"

  /// With so few decimals a place may be 550 m off.
  private static let tooFewDecimals = 2

  init(rows: [MarkRow], known: [Mark], kind: MarkKind, trustsNumbers: Bool) {
    DamagedCoordinates(known).restore(rows)
    let matcher = RowMatcher(rows: rows, marks: known, kind: kind.id, trustsNumbers: trustsNumbers)
    matchedCount = matcher.matches.count { $0 != nil }
    // Calls and reports come and go, but these are a stock.
    missing = [MarkKind.incident, MarkKind.note, MarkKind.alert].contains(kind.id) ? [] : matcher.missing
    var usedIDs = Set(known.map(\.id))
    usedIDs.reserveCapacity(rows.count)
    marks.reserveCapacity(rows.count)
    var heldBack: [String] = []
    var notRevived: [String] = []
    for (row, match) in zip(rows, matcher.matches) {
      guard let mark = match.map({ known[$0] }) else {
        let decimals = row.ground.decimals
        guard kind.id != MarkKind.hydrant || max(decimals.lon, decimals.lat) > Self.tooFewDecimals
        else {
          skippedCount += 1
          continue
        }
        let id = Self.newID(for: row, kind: kind.id, avoiding: &usedIDs)
        marks.append(ImportedMark(id: id, change: row.change, origin: row.origin, time: row.time))
        continue
      }
      var change = Self.change(row, to: mark)
      if MarkKind.waterSupplies.contains(kind.id), Self.wouldReviveWithoutEvidence(mark, by: row, kind: kind) {
        change.status = nil
        keptStatuses[row.origin] = mark.status
        notRevived.append(row.change.ref ?? mark.shortID)
      }
      marks.append(ImportedMark(id: mark.id, change: change, origin: row.origin, time: row.time))
      let isOutByCrew = mark.claims.standing.contains { $0.source == .person && $0.condition != .working }
      if kind.id == MarkKind.hydrant, isOutByCrew, kind.condition(of: row.change.status) == .working {
        heldBack.append(row.change.ref ?? mark.shortID)
      }
    }
    let continued = matcher.matches.compactMap { $0.flatMap { known[$0].origin?.list } }.filter {
      !$0.hasPrefix(Self.symbolListPrefix)
    }.commonest
    list = continued ?? String(ImportedMark.id(kind: "list", key: marks.map(\.id).joined()).prefix(8))
    if skippedCount > 0 {
      warnings.append(
        "\(skippedCount.counted("row")) skipped, whose place has two decimals or fewer. Export it with six.")
    }
    if !notRevived.isEmpty {
      warnings.append(
        "an earlier list had \(notRevived.listed()) out of service, and this one does not say that it works, so that stays. "
          + "If it works, say so in a column of statuses, or with `bolt mark edit ID --status \"in service\"`.")
    }
    if !heldBack.isEmpty {
      warnings.append("it lists as working what a crew put out of service, and that stays so: \(heldBack.listed()).")
    }
    if !matcher.moves.isEmpty {
      let moves = matcher.moves.map { "\(rows[$0.row].change.ref ?? "") by \($0.meters.whole.counted("meter"))" }
      warnings.append("it moves \(moves.listed()).")
    }
    if !matcher.namesakes.isEmpty {
      let numbers = matcher.namesakes.compactMap { rows[$0].change.ref }.listed(most: 5)
      warnings.append(
        "marks elsewhere have the ids \(numbers) too, so these rows are taken for others. If those have moved, give --by-id."
      )
    }
  }

  /// The water that has surely left this very list. None if the table is plainly only a part of that.
  func leavers(among missing: [Mark], of kind: MarkKind) -> [Mark] {
    let own = missing.filter { $0.origin?.list == list }
    let isPartial = EditionSize.areTooMany(missing: own.count, of: own.count + matchedCount)
    return MarkKind.waterSupplies.contains(kind.id) && !isPartial ? own : []
  }

  /// One that did not work before keeps its reason, so that merely coming back does not revive it.
  static func retirement(of mark: Mark, by file: String) -> ImportedMark {
    var change = MarkChange()
    change.status = statusOfMissing + (tablesObjection(to: mark).map { ", was \($0)" } ?? "")
    return ImportedMark(id: mark.id, change: change, origin: file)
  }

  /// The status with which an import keeps it from being offered, if one does.
  private static func tablesObjection(to mark: Mark) -> String? {
    mark.claims.standing.last { $0.source != .person && $0.condition != .working }?.status
  }

  private static func wouldReviveWithoutEvidence(_ mark: Mark, by row: MarkRow, kind: MarkKind) -> Bool {
    guard !row.isCutShort, kind.condition(of: row.change.status?.nonEmpty) == .working,
      let objection = tablesObjection(to: mark), objection != statusOfMissing
    else { return false }
    let reason = objection.hasPrefix(statusOfMissing) ? String(objection.dropFirst(statusOfMissing.count)) : objection
    return !reason.has(MarkTable.cutShort) && !row.overrules(reason)
  }

  /// A row that was skipped has not left the file, and if it says that its mark does not work, that counts.
  mutating func heed(skipped: [String: String], kind: MarkKind, file: String) {
    missing.removeAll { mark in
      guard let status = mark.ref.flatMap({ skipped[AssetNumber.key(of: $0)] }) else { return false }
      var change = MarkChange()
      change.status = status
      if !kind.isWarning, kind.condition(of: status.nonEmpty) != .working {
        marks.append(ImportedMark(id: mark.id, change: change, origin: file))
      }
      return true
    }
  }

  /// As release 1.0 would have it, unless another mark has that.
  private static func newID(for row: MarkRow, kind: String, avoiding used: inout Set<String>) -> String {
    var key =
      row.change.ref.map { "ref " + $0.lowercased() } ?? row.exportedID ?? MarkPlace(ground: row.ground).json.text
    while true {
      let id = ImportedMark.id(kind: kind, key: key)
      if used.insert(id).inserted { return id }
      key += " \(row.ground.rounded.lon) \(row.ground.rounded.lat) \(row.change.text ?? "")"
    }
  }

  /// What a spreadsheet has worn down does not replace what is known better.
  private static func change(_ row: MarkRow, to mark: Mark) -> MarkChange {
    // Its last cell may be cut too.
    guard !row.isCutShort else { return MarkChange() }
    var change = row.change
    if change.status == nil, mark.status == statusOfMissing { change.status = "" }
    if let known = mark.origin?.ground, known.meters(to: row.ground) <= row.ground.roundingError { change.place = nil }
    if let suction = mark[field: MarkTable.suctionField], mark.kind == MarkKind.waterSource, change.kind != mark.kind {
      // A row that merely says less than before has not become a hydrant by that.
      if row.overrules(suction) { change.fields.append((MarkTable.suctionField, "")) } else { change.kind = mark.kind }
    }
    // A list that has lost its unit has not changed to gallons.
    if let known = mark[field: Flow.field], let flow = change.fields.lastIndex(where: { $0.name == Flow.field }),
      known.has("(\(change.fields[flow].value) ")
    {
      change.fields.remove(at: flow)
    }
    if let own = change.ref, let known = mark.ref, AssetNumber.key(of: own) == AssetNumber.key(of: known),
      known.count > own.count
    {
      change.ref = nil
    } else if change.ref == nil, let origin = mark.origin, origin.list == nil {
      // Release 1.0's was a row number or a placeholder.
      change.ref = ""
    }
    return change
  }
}

import BoltCore
import BoltSurvey

/// A table's rows as changes: each to the mark that it already is, or to a new one.
struct TablePlan {
  private(set) var marks: [ImportedMark] = []
  private(set) var missing: [Mark]
  /// The name of the list that the table goes on with, or starts.
  private(set) var list = ""
  /// How many of its rows are marks that the binder has.
  private let matchedCount: Int
  private(set) var warnings: [String] = []

  static let statusOfMissing = "retired (no longer listed)"
  /// Of the lists that came from the maps, and that no table goes on with.
  static let symbolListPrefix = "symbol-"

  init(rows: [MarkRow], known: [Mark], kind: MarkKind, trustsNumbers: Bool) {
    let matcher = RowMatcher(rows: rows, marks: known, kind: kind.id, trustsNumbers: trustsNumbers)
    matchedCount = matcher.matches.count { $0 != nil }
    // Calls and reports come and go, but these are a stock.
    missing = [MarkKind.incident, MarkKind.note, MarkKind.alert].contains(kind.id) ? [] : matcher.missing
    var usedIDs = Set(known.map(\.id))
    var heldBack: [String] = []
    for (row, match) in zip(rows, matcher.matches) {
      guard let mark = match.map({ known[$0] }) else {
        let id = Self.newID(for: row, kind: kind.id, avoiding: &usedIDs)
        marks.append(ImportedMark(id: id, change: row.change, origin: row.origin, time: row.time))
        continue
      }
      marks.append(ImportedMark(id: mark.id, change: Self.change(row, to: mark), origin: row.origin, time: row.time))
      let isOutByCrew = mark.claims.standing.contains { $0.source == .person && $0.condition != .working }
      if kind.id == MarkKind.hydrant, isOutByCrew, kind.condition(of: row.change.status) == .working {
        heldBack.append(row.change.ref ?? mark.shortID)
      }
    }
    let continued = matcher.matches.compactMap { $0.flatMap { known[$0].origin?.list } }.filter {
      !$0.hasPrefix(Self.symbolListPrefix)
    }.commonest
    list = continued ?? String(ImportedMark.id(kind: "list", key: marks.map(\.id).joined()).prefix(8))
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

  /// A row that was skipped has not left the file, and if it says that its mark does not work, that counts.
  mutating func heed(skipped: [String: String], kind: MarkKind, file: String) {
    missing.removeAll { mark in
      guard let status = mark.ref.flatMap({ skipped[OwnNumber.key(of: $0)] }) else { return false }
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
    var change = row.change
    if change.status == nil, mark.status == statusOfMissing { change.status = "" }
    if let known = mark.origin?.ground, known.meters(to: row.ground) <= row.ground.roundingError { change.place = nil }
    if let own = change.ref, let known = mark.ref, OwnNumber.key(of: own) == OwnNumber.key(of: known),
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

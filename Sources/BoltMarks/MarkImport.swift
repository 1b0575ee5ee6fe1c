import BoltCore
import BoltModel
import BoltSystem

/// What an import did.
package struct ImportAccount {
  package var added = 0, updated = 0, unchanged = 0, skipped = 0
  package var warnings: [String] = []
}

/// One mark as a table or the maps give it.
struct ImportedMark {
  let id: String
  let change: MarkChange
  /// The row, for messages.
  let origin: String
  var time: Timestamp?

  /// The same from one import to the next, on any device. It is stored, so what goes into it must never change.
  static func id(kind: String, key: String) -> String { String(SHA256.hex(of: kind + "\n" + key).prefix(16)) }
}

/// Brings many marks in at once, as one file of the log.
extension MarkRecorder {
  private static let mostObjections = 10

  package func importTable(_ file: String, kind: String, columns: ColumnNames, author: String) throws -> ImportAccount {
    let known = try book.log.reading { try $0.marks(matching: MarkFilter(kinds: [kind])) }
    var table = MarkTable(
      file: file, kind: kind, names: columns, area: try book.index.coveredArea(), knownIDs: Set(known.map(\.id)))
    try table.read()
    var account = ImportAccount()
    account.warnings = table.warnings
    account.skipped = table.skippedCount
    guard !table.marks.isEmpty else { throw BoltError(file, "it has no rows to import", account.warnings.first ?? "") }
    return try merge(table.marks, author: author, adding: account)
  }

  package func importSymbol(_ symbol: MapSymbol, kind: String, author: String) throws -> ImportAccount {
    var removed = MarkFilter(kinds: [kind])
    removed.showsRemoved = true
    let found = try book.withMap { map, store in
      // A mark that a crew removed must not come back.
      let known = try store.marks(matching: MarkFilter(kinds: [kind])) + store.marks(matching: removed)
      return SymbolMarks(symbol, kind: kind, known: known.compactMap(\.place.ground), drawings: map.drawings)
    }
    var account = ImportAccount()
    account.unchanged = found.knownCount
    return try merge(found.marks, author: author, adding: account)
  }

  /// Only what the source changed since its last import is written, so a crew's own edits outlive an unchanged row.
  private func merge(_ marks: [ImportedMark], author: String, adding start: ImportAccount) throws -> ImportAccount {
    try book.log.reading { store in
      var account = start
      var entries: [MarkEntry] = []
      var objections: [String] = []
      let now = Timestamp.now
      for mark in marks {
        let history = try store.history(of: mark.id)
        // The row comes in all the same: a hazard with an odd date is still a hazard.
        if let objection = mark.change.objection(legend: legend, isNew: history.isEmpty) {
          objections.append("\(mark.origin): imported as it is, but \(objection)")
        }
        let news = Self.news(in: mark.change.values(in: legend), since: history)
        guard !news.isEmpty else {
          account.unchanged += 1
          continue
        }
        if history.isEmpty { account.added += 1 } else { account.updated += 1 }
        let time = history.isEmpty ? mark.time ?? now : now
        var entry = MarkEntry(id: .randomID(), mark: mark.id, time: time, author: author, values: news)
        entry.isImport = true
        entries.append(entry)
      }
      try book.log.append(entries)
      account.warnings += objections.prefix(Self.mostObjections)
      return account
    }
  }

  /// The values that differ from what the last import set.
  static func news(in values: [MarkValue], since history: [MarkEntry]) -> [MarkValue] {
    let imports = history.contains(where: \.isImport) ? history.filter(\.isImport) : history
    let before = Dictionary(imports.flatMap(\.values).map { ($0.key, $0) }) { _, later in later }
    return values.filter { value in
      guard let old = before[value.key] else { return !value.clears }
      guard let place = value.place, let oldPlace = old.place else { return value != old }
      if place.ground != nil { return place.ground != oldPlace.ground }
      return !place.isSameSpot(as: oldPlace) || place.signature.fileHash != oldPlace.signature.fileHash
    }
  }
}

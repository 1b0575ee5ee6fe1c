import BoltBase
import BoltMarks
import BoltSystem
import BoltTables

/// What to import, and how.
package struct ImportRequest {
  package let kind: MarkKind
  package let author: String
  package var table = TableOptions()
  package var isDryRun = false
  /// A row's id decides which mark it is, however far that lies.
  package var trustsNumbers = false
  /// Takes the marks that have left the file out of service, even if it is plainly partial or they are no water.
  package var retiresMissing = false
  /// For a binder that is being made: the longitudes and latitudes that it will cover, and the date of its data. Its
  /// entries then depend on nothing else, so that the same data gives the same log.
  package var making: (area: Rect, date: Timestamp)?

  package init(kind: MarkKind, author: String) {
    self.kind = kind
    self.author = author
  }
}

/// Brings many marks in at once, as one file of the log.
extension MarkRecorder {
  private static let mostObjections = 10

  package func importTable(_ file: String, _ request: ImportRequest) throws -> ImportSummary {
    try importTable(
      TableFile(path: file, options: request.table, subject: MarkTable.subject(of: request.kind)).read(), request)
  }

  package func importTable(_ source: Table, _ request: ImportRequest) throws -> ImportSummary {
    let file = source.file
    let table = try MarkTable(
      source, kind: request.kind, options: request.table,
      area: request.making?.area ?? reader.edition.withMapEvidence(\.area),
      usesGallons: loader.folder.settings.usesFeet != false)
    guard !table.rows.isEmpty else {
      throw BoltError(file, "it has no rows to import", table.account.warnings.first ?? "")
    }
    return try reader.log.reading { store in
      let suctionPoints =
        try request.kind.id != MarkKind.hydrant
        ? []
        : store.allMarks(ofKind: MarkKind.waterSource).filter {
          $0.origin != nil && $0[field: MarkTable.suctionField]?.hasPrefix(StatusReader.suctionPoint) == true
        }
      var plan = TablePlan(
        rows: table.rows, known: try store.allMarks(ofKind: request.kind.id) + suctionPoints, kind: request.kind,
        trustsNumbers: request.trustsNumbers)
      plan.heed(skipped: table.statusesWithoutPlace, kind: request.kind, file: file)
      var account = table.account
      account.missing = plan.missing.filter { $0.status?.hasPrefix(TablePlan.statusOfMissing) != true }
      for (index, example) in account.examples.enumerated() {
        guard let status = plan.keptStatuses[example.origin] else { continue }
        account.examples[index].change.status = status
        account.examples[index].condition = request.kind.condition(of: status)
      }
      account.skipped += plan.skippedCount
      account.warnings += plan.warnings.map { "\(file): \($0)" }
      account.retired =
        request.retiresMissing
        ? account.missing : source.isPartial ? [] : plan.leavers(among: account.missing, of: request.kind)
      let retired = account.retired.map { TablePlan.retirement(of: $0, by: file) }
      return try merge(
        retired.isEmpty ? plan.marks : plan.marks + retired, list: plan.list, request, into: store, adding: account)
    }
  }

  package func importSymbol(_ symbol: MapSymbol, _ request: ImportRequest) throws -> ImportSummary {
    try reader.withMap { map, store in
      // A mark that a crew removed must not come back.
      let known = try store.allMarks(ofKind: request.kind.id).map(\.place)
      let found = SymbolMarks(symbol, kind: request.kind.id, known: known, on: map)
      var account = ImportSummary()
      account.unchanged = found.knownCount
      return try merge(found.marks, list: TablePlan.symbolListPrefix + symbol.id, request, into: store, adding: account)
    }
  }

  /// Only what the source changed since its last import is written, so a crew's own edits outlive an unchanged row.
  func merge(
    _ marks: [ImportedMark], list: String, _ request: ImportRequest, into store: MarkStore, adding start: ImportSummary
  ) throws -> ImportSummary {
    var account = start
    var entries: [MarkEntry] = []
    var objections: [String] = []
    let now = request.making?.date ?? .now
    let histories = try store.database.transaction(writing: false) {
      let mayHave = try store.mayHave(oneOf: marks.count)
      return try marks.indices.map { try mayHave(marks[$0].id) ? store.history(of: marks[$0].id) : [] }
    }
    var randomIDs = String.randomIDs(marks.count)
    entries.reserveCapacity(marks.count)
    try Array(marks.indices).inBatches { [legend] positions in
      positions.map { position in
        let (change, history) = (marks[position].change, histories[position])
        return (
          position: position, news: Self.news(in: change.values(in: legend), since: history, legend: legend),
          objection: change.objection(legend: legend, isNew: history.isEmpty)
        )
      }
    } take: { batch in
      for (position, news, objection) in batch {
        let history = histories[position]
        // The row comes in all the same: a hazard with an odd date is still a hazard.
        if let objection { objections.append("\(marks[position].origin): imported as it is, but \(objection)") }
        guard !news.isEmpty else {
          account.unchanged += 1
          continue
        }
        if history.isEmpty { account.added += 1 } else { account.updated += 1 }
        var entry = MarkEntry(
          id: request.making == nil ? randomIDs.removeLast() : "", mark: marks[position].id,
          time: marks[position].time ?? now, author: request.author, values: news)
        if request.making != nil {
          entry.id = ImportedMark.id(kind: "entry", key: history.map(\.id).joined() + entry.json.text)
        }
        entry.isImport = true
        entry.list = list
        entries.append(entry)
      }
    }
    if !request.isDryRun { try reader.log.append(entries, at: now) }
    account.warnings += objections.prefix(Self.mostObjections)
    return account
  }

  /// The values that differ from what the last import set.
  static func news(in values: [MarkValue], since history: [MarkEntry], legend: Legend) -> [MarkValue] {
    guard !history.isEmpty else { return values.filter { !$0.clears } }
    let imports = history.contains(where: \.isImport) ? history.filter(\.isImport) : history
    let before = Dictionary(imports.flatMap(\.values).map { ($0.key, $0) }) { _, later in later }
    let restatesStatus = needsRestating(values.first(where: \.isStatus), since: history, legend: legend)
    return values.filter { value in
      if value.isStatus, restatesStatus { return true }
      guard let old = before[value.key] else { return !value.clears }
      guard let place = value.place, let oldPlace = old.place else { return value != old }
      if place.ground != nil { return place.ground != oldPlace.ground }
      return !place.isSameSpot(as: oldPlace) || place.signature.fileHash != oldPlace.signature.fileHash
    }
  }

  /// Whether a status is to be written though the table has not changed it: where an import by release 1.0 left a
  /// column that has now been overruled.
  private static func needsRestating(_ status: MarkValue?, since history: [MarkEntry], legend: Legend) -> Bool {
    guard let status, history.contains(where: { $0.isImport && $0.list == nil }) else { return false }
    let claims = Mark(history: history, legend: legend).claims.standing
    let claim = claims.first { $0.source == .tableOfReleaseOne && $0.condition != .working }
    return claim.map { status != .status($0.status) } ?? false
  }
}

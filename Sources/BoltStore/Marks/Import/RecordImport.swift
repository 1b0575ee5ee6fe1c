import BoltBase
import BoltMarks
import BoltSearch
import BoltTables

/// Imports pre-plans, which are known by their address, and equipment, which is known by its number.
extension MarkRecorder {
  package static let recordKinds = [MarkKind.prePlan, MarkKind.equipment]

  package func rows(inTable file: String, _ request: ImportRequest) throws -> [RecordRow] {
    try RecordRow.all(
      in: TableFile(path: file, options: request.table).read(), request, area: reader.edition.withMapEvidence(\.area))
  }

  /// What one `source` said before is replaced. The lines that crews and other sources have added to a field stay.
  package func importRecords(
    _ rows: [RecordRow], from source: String, _ request: ImportRequest, search: ([String]) throws -> [SearchResult]
  ) throws -> ImportSummary {
    let headings = Headings(of: request.kind, in: legend)
    let queries = rows.flatMap(\.addresses).distinct
    let found = Dictionary(uniqueKeysWithValues: zip(queries, try search(queries)))
    var plan = RecordPlan(
      kind: request.kind, known: try reader.log.allMarks(ofKind: request.kind.id), headings: headings, rows: rows)
    for row in rows {
      plan.add(row, found: row.addresses.compactMap { address in found[address].map { (address, $0) } })
    }
    let list = "\(request.kind.id) \(source)"
    return try reader.log.reading { store in
      let marks = try plan.drafts.map { try $0.mark(after: store.history(of: $0.id), list: list, legend: legend) }
      let account = try merge(marks, list: list, request, into: store, adding: plan.account)
      if !request.isDryRun { try reader.log.append(plan.drafts.flatMap { $0.pictureEntries(by: request.author) }) }
      return account
    }
  }
}

/// The marks that some rows make. The rows of a building's units make one.
private struct RecordPlan {
  private(set) var drafts: [RecordDraft] = []
  private(set) var account = ImportSummary()

  private let kind: MarkKind
  private let headings: Headings
  private let known: [String: [Mark]]
  private let days: [String: DayColumn]
  private var positions: [String: Int] = [:]

  init(kind: MarkKind, known: [Mark], headings: Headings, rows: [RecordRow]) {
    (self.kind, self.headings) = (kind, headings)
    self.known = Dictionary(grouping: known) { Self.key(ref: $0.ref, place: $0.place, of: kind) ?? "" }
    let columns = Dictionary(grouping: rows.flatMap(\.cells), by: \.heading)
    days = columns.filter { headings.field(for: $0.key)?.input == .date }.mapValues { DayColumn($0.map(\.value)) }
    account.fieldColumns = rows.flatMap(\.cells).map(\.heading).distinct.map { ($0, headings.field(for: $0)?.name) }
  }

  private static func key(ref: String?, place: MarkPlace?, of kind: MarkKind) -> String? {
    guard kind.id == MarkKind.prePlan else { return ref.map { AssetNumber.key(of: $0) } }
    return place.flatMap { $0.address ?? $0.ground?.inWords }
  }

  mutating func add(_ row: RecordRow, found: [(query: String, result: SearchResult)]) {
    let sure = found.compactMap { $0.result.surePlace }.distinct(by: \.title)
    guard sure.count <= 1 else { return skip(row, "it names both \(sure.map(\.title).listed())") }
    let place = sure.first.flatMap { try? MarkPlace(at: $0, query: "") } ?? row.ground.map(MarkPlace.init(ground:))
    guard let key = Self.key(ref: row.ref, place: place, of: kind) else {
      let cause = found.last.map { "“\($0.query)” is no sure place on these maps. \($0.result.advice ?? "")".trimmed }
      return skip(row, kind.id == MarkKind.prePlan ? cause ?? "it has no address" : "it has no number")
    }
    let id = id(for: key, at: place)
    if positions[id] == nil {
      positions[id] = drafts.count
      var draft = RecordDraft(id: id, origin: row.origin)
      (draft.change.kind, draft.change.ref, draft.change.place, draft.change.status) = (
        kind.id, row.ref, place, row.status
      )
      drafts.append(draft)
    } else if kind.id != MarkKind.prePlan {
      return skip(row, "another row has its number")
    }
    var cells = row.cells.map { cell in
      (heading: cell.heading, value: days[cell.heading]?.day(of: cell.value) ?? cell.value)
    }
    if sure.isEmpty, let address = row.addresses.last { cells.append(("listed address", address)) }
    let unit = row.unit ?? found.lazy.compactMap(\.result.unit).first
    drafts[positions[id] ?? 0].add(headings.lines(of: cells), unit: unit, pictures: row.pictures)
  }

  private func id(for key: String, at place: MarkPlace?) -> String {
    guard kind.id == MarkKind.prePlan, let place, let new = PrePlan.id(at: place) else {
      return known[key]?.first?.id ?? ImportedMark.id(kind: kind.id, key: key)
    }
    return known[key]?.first { PrePlan($0)?.belongs(to: place) == true }?.id ?? new
  }

  private mutating func skip(_ row: RecordRow, _ cause: String) {
    account.skipped += 1
    account.warnings.append("\(row.origin): skipped: \(cause)")
  }
}

private struct RecordDraft {
  let id: String, origin: String
  var change = MarkChange()
  private var fields: [(name: String, lines: [String])] = []
  private var pictures: [(photo: String, caption: String)] = []

  init(id: String, origin: String) { (self.id, self.origin) = (id, origin) }

  mutating func add(
    _ more: [(name: String, lines: [String])], unit: String?, pictures: [(photo: String, caption: String)]
  ) {
    self.pictures += pictures
    for (name, lines) in more {
      let isOfUnit = [MarkField.hazards, MarkField.contacts, MarkField.keyBox, MarkField.shutOffs].contains(name)
      if !fields.contains(where: { $0.name == name }) { fields.append((name, [])) }
      guard let index = fields.firstIndex(where: { $0.name == name }) else { continue }
      fields[index].lines += lines.map { line in
        (isOfUnit && !PrePlan.saysNothing(line) ? unit : nil).map { "Unit \($0): \(line)" } ?? line
      }
    }
  }

  func mark(after history: [MarkEntry], list: String, legend: Legend) -> ImportedMark {
    let current = Mark(history: history, legend: legend)
    var mark = ImportedMark(id: id, change: change, origin: origin)
    mark.change.fields = fields.compactMap { name, lines in
      let settings = history.filter { $0.values.contains { $0.key == MarkValue.fieldPrefix + name } }
      switch legend[field: name].input {
      case .lines, .contacts:
        let own = Self.lines(firstSetBy: list, in: settings, field: name)
        let kept = (current[field: name]?.lines ?? []).filter { lines.contains($0) || !own.contains($0) }
        return (name, (kept + lines).distinct.joined(separator: "\n"))
      case _ where lines.isEmpty && settings.last?.list != list: return nil
      // A building is only as well reviewed as its least reviewed unit.
      case .date: return (name, lines.min() ?? "")
      default: return (name, lines.distinct.joined(separator: "; "))
      }
    }
    return mark
  }

  private static func lines(firstSetBy list: String, in settings: [MarkEntry], field: String) -> Set<String> {
    let all = settings.flatMap { entry in
      (entry.values.first { $0.key == MarkValue.fieldPrefix + field }?.words?.lines ?? []).map {
        (line: $0, list: entry.list)
      }
    }
    return Set(all.distinct(by: \.line).filter { $0.list == list }.map(\.line))
  }

  /// Each has the same id whenever it is imported, so the log takes it once.
  func pictureEntries(by author: String) -> [MarkEntry] {
    pictures.distinct(by: \.photo).map { photo, caption in
      var entry = MarkEntry(
        id: ImportedMark.id(kind: id, key: photo), mark: id, time: .now, author: author, comment: caption)
      entry.commentPhoto = photo
      return entry
    }
  }
}

import BoltBase
import BoltMarks
import BoltStore
import BoltSystem

extension Command {
  static let markImport = Command(
    name: "mark import", arguments: "[FILE] [BINDER]", summary: "Make marks from a table, or from a symbol on the maps",
    details:
      "It ends with an account of the columns and statuses that it understood, and a few rows as it read them. Importing again updates the same marks, and keeps what crews changed. A hydrant or water source that has left its list is no longer offered. Pre-plans are placed by their addresses, and FILE may be a folder of PDFs. Exits 1 if a row was skipped.",
    examples: [
      "bolt mark import hydrants.csv --kind hydrant Maps",
      "bolt mark import water.gdb --layer wHydrant --kind hydrant --dry-run Maps",
      "bolt mark import --symbol 22ae9e --kind hydrant Book",
    ],
    options: [
      .kind, Option("symbol", "ID", "A symbol that `bolt symbols` lists, in place of FILE"),
    ] + Option.hydrantColumns + [.ignoreColumn] + Option.placeColumns + [
      Option("number-column", "NAME", "Of pre-plans: the file's column of house numbers"),
      Option("street-column", "NAME", "Of pre-plans: its column of streets, or of whole addresses"),
      Option("by-id", nil, "Let a row's id decide which mark it is, however far that moves it"),
      Option("retire-missing", nil, "Take the marks that it lacks out of service, even if the file seems partial"),
      .dryRun, .author, .json,
    ]
  ) { call in
    let (words, path) = try call.arguments(call.has("symbol") ? 0 : 1)
    let binder = try call.open(path)
    let request = try call.importRequest(kind: binder.settings.legend.kind(named: call.required("kind")).get())
    var account: ImportSummary
    if let id = call["symbol"] {
      guard let symbol = try MapSymbol.named(id.lowercased(), in: binder.loader) else {
        throw BoltError(id, "the maps have no such symbol", "`bolt symbols` lists them with their ids.")
      }
      account = try binder.recorder().importSymbol(symbol, request)
    } else if MarkRecorder.recordKinds.contains(request.kind.id) {
      account = try binder.importRecords(from: words[0], request)
    } else {
      account = try binder.recorder().importTable(words[0], request)
    }
    account.warnings += account.lessons(for: request.kind)
    for warning in account.warnings { Console.warn("bolt: " + warning) }
    if call.has("json") {
      try Console.print(json: MarkImportOutput(account, isDryRun: request.isDryRun))
    } else {
      printAccount(account, of: request, isOfTable: !call.has("symbol"))
    }
    return ExitStatus(succeeded: account.skipped == 0)
  }
}

extension Invocation {
  func flowUnit() throws -> Flow.Unit? {
    try self["flow-unit"].map { name in
      guard let unit = Flow.Unit(in: name) else {
        throw BoltError("--flow-unit \(name)", "it is no unit of flow", "Use gpm, L/min, L/s or m3/h.")
      }
      return unit
    }
  }

  fileprivate func importRequest(kind: MarkKind) throws -> ImportRequest {
    var request = ImportRequest(kind: kind, author: author)
    request.table = tableOptions
    request.table.flowUnit = try flowUnit()
    request.isDryRun = has("dry-run")
    request.trustsNumbers = has("by-id")
    request.retiresMissing = has("retire-missing")
    return request
  }
}

private func printAccount(_ account: ImportSummary, of request: ImportRequest, isOfTable: Bool) {
  let isHydrant = request.kind.id == MarkKind.hydrant
  let skipped = account.skipped > 0 ? ", \(account.skipped) skipped" : ""
  Console.print(
    "\(request.kind.name): \(account.added) added, \(account.updated) updated, \(account.unchanged) unchanged\(skipped)."
  )
  var rows = [["place", account.placeColumns], ["id", account.idColumn ?? "no column; each is known by its place"]]
  if isHydrant || !account.statusColumns.isEmpty {
    rows.append(["status", account.statusColumns.listed().nonEmpty ?? "no column; all count as working"])
  }
  let mostStatuses = 12
  rows += account.statuses.prefix(mostStatuses).map {
    [
      "",
      "\(String($0.count).leftPadded(to: 6))  \($0.words.nonEmpty ?? "(empty)"): \($0.condition.inWords(for: request.kind))",
    ]
  }
  if account.statuses.count > mostStatuses { rows.append(["", "and \(account.statuses.count - mostStatuses) more"]) }
  if isHydrant { rows.append(["flow", account.flowInWords]) }
  if account.suctionPointCount > 0 {
    rows.append(["suction", "\(account.suctionPointCount.counted("row")) imported as water sources"])
  }
  if MarkRecorder.recordKinds.contains(request.kind.id) {
    let unknown = "a field of its own" + (request.kind.isPrivate ? ", which is private" : "")
    Console.print(table: account.fieldColumns.map { [$0.name, $0.field ?? unknown] }, indent: "  ")
  } else if isOfTable {
    Console.print(table: rows, indent: "  ")
    Console.print("Some rows, as understood:")
    Console.print(table: account.examples.map { $0.cells(for: request.kind) }, indent: "  ")
  }
  let retired = Set(account.retired.map(\.id))
  let fates: KeyValuePairs = [
    "Retired": account.retired,
    "Kept as they are; --retire-missing takes them out of service": account.missing.filter { !retired.contains($0.id) },
  ]
  for (fate, marks) in fates where !marks.isEmpty {
    Console.print("No longer in the file: \(marks.map { $0.ref ?? $0.shortID }.listed(most: 20)). \(fate).")
  }
  if request.isDryRun { Console.print("Nothing was changed.") }
}

extension Condition {
  fileprivate func inWords(for kind: MarkKind) -> String {
    switch self {
    case .working: kind.id == MarkKind.hydrant ? "working" : "current"
    case .notWorking: kind.id == MarkKind.hydrant ? "not working" : "out of use"
    case .notUnderstood: "NOT UNDERSTOOD, so never offered"
    }
  }

  fileprivate var key: String {
    switch self {
    case .working: "working"
    case .notWorking: "not_working"
    case .notUnderstood: "not_understood"
    }
  }
}

extension ImportSummary.Example {
  fileprivate var flow: String? { change.fields.last { $0.name == Flow.field }?.value.nonEmpty }

  fileprivate func cells(for kind: MarkKind) -> [String] {
    let isWater = MarkKind.waterSupplies.contains(kind.id)
    let flowInWords = flow.map { Flow($0)?.inWords(inFeet: nil) ?? "no class" }
    return [
      change.ref ?? "(no id)", "\(ground.lat.fixed(6)), \(ground.lon.fixed(6))", change.kind ?? "",
      isWater ? (condition == .working ? "offered" : "passed over") : condition.inWords(for: kind), flowInWords ?? "",
      String((condition == .working ? change.text : change.status)?.lines.first?.prefix(70) ?? ""),
    ]
  }
}

extension ImportSummary {
  fileprivate var unitsInUse: [Flow.Unit] { Flow.Unit.allCases.filter { flowUnits[$0] != nil } }

  fileprivate var flowInWords: String {
    guard !flowColumns.isEmpty else { return "no column" }
    let counts = unitsInUse.map { "\(flowUnits[$0] ?? 0) in \($0.rawValue)" }.listed().nonEmpty ?? "none has a class"
    return "\(flowColumns.joined(separator: ", then ")): \(counts)"
      + (isFlowUnitAssumed ? " (assumed; --flow-unit overrules that)" : "")
  }

  /// Names each status that was not understood, with the lines that teach it.
  func lessons(for kind: MarkKind) -> [String] {
    let unknown = statuses.filter { $0.condition == .notUnderstood }
    guard !unknown.isEmpty else { return [] }
    let counted = unknown.map { "\"\($0.words)\" (\($0.count.counted("row")))" }.listed(most: 50)
    // In bolt.ini a comma ends a word, and the others may start a comment.
    let words = unknown.prefix(50).map { $0.words.filter { !",;#".contains($0) } }.joined(separator: ", ")
    return [
      "not understood as a status, and so never offered: \(counted).",
      "to teach Bolt, put each in one of these lines of bolt.ini, under [kind \(kind.id)]:", "  working = \(words)",
      "  not_working = \(words)",
    ]
  }
}

private struct MarkImportOutput: Encodable {
  struct Status: Encodable { let status: String, meaning: String, count: Int }

  struct Missing: Encodable {
    let id: String
    @Nullable var ref: String?
  }

  struct Example: Encodable {
    let origin: String
    @Nullable var ref: String?
    let kind: String, lon: Double, lat: Double
    @Nullable var status: String?
    let meaning: String
    @Nullable var flow: String?
    @Nullable var text: String?
  }

  let addedCount: Int, updatedCount: Int, unchangedCount: Int, skippedCount: Int
  @Nullable var idColumn: String?
  let statusColumns: [String]
  let statuses: [Status]
  @Nullable var flowColumn: String?
  let flowUnits: [String]
  let suctionPointCount: Int
  let examples: [Example]
  let missing: [Missing]
  let retiredCount: Int
  let dryRun: Bool
  let warnings: [String]

  init(_ account: ImportSummary, isDryRun: Bool) {
    addedCount = account.added
    updatedCount = account.updated
    unchangedCount = account.unchanged
    skippedCount = account.skipped
    idColumn = account.idColumn
    statusColumns = account.statusColumns
    statuses = account.statuses.map { Status(status: $0.words, meaning: $0.condition.key, count: $0.count) }
    flowColumn = account.flowColumns.first
    suctionPointCount = account.suctionPointCount
    examples = account.examples.map { row in
      Example(
        origin: row.origin, ref: row.change.ref, kind: row.change.kind ?? "", lon: row.ground.lon, lat: row.ground.lat,
        status: row.change.status?.nonEmpty, meaning: row.condition.key, flow: row.flow, text: row.change.text?.nonEmpty
      )
    }
    flowUnits = account.unitsInUse.map(\.rawValue)
    retiredCount = account.retired.count
    missing = account.missing.map { Missing(id: $0.id, ref: $0.ref) }
    dryRun = isDryRun
    warnings = account.warnings
  }
}

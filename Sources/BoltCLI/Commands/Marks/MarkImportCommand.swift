import BoltCore
import BoltKit
import BoltMarks

extension Command {
  static let markImport = Command(
    name: "mark import", arguments: "[FILE] [BINDER]",
    summary: "Make marks from a CSV or GeoJSON file, or from a symbol on the maps",
    details:
      "A row's id becomes the mark's ref, and importing it again updates that mark and keeps its comments. Exits 1 if a row was skipped.",
    examples: [
      "bolt mark import hydrants.csv --kind hydrant Maps", "bolt mark import --symbol 4be1f0 --kind hydrant Maps",
    ],
    options: [
      .kind, Option("symbol", "ID", "A symbol that `bolt symbols` lists, in place of FILE"),
      Option("id-column", "NAME", "The file's column of ids"),
    ] + Option.placeColumns + [.author, .json]
  ) { call in
    let (words, path) = try call.arguments(call.has("symbol") ? 0 : 1)
    let binder = try call.open(path)
    let kind = try binder.settings.legend.kind(named: call.required("kind")).get()
    let account: ImportAccount
    if let id = call["symbol"] {
      guard let symbol = try binder.symbols().first(where: { $0.id == id.lowercased() }) else {
        throw BoltError(id, "the maps have no such symbol", "`bolt symbols` lists them with their ids.")
      }
      account = try binder.recorder.importSymbol(symbol, kind: kind.id, author: call.author)
    } else {
      account = try binder.recorder.importTable(words[0], kind: kind.id, columns: call.columnNames, author: call.author)
    }
    for warning in account.warnings { Console.warn("bolt: " + warning) }
    if call.has("json") {
      try Console.print(json: MarkImportOutput(account))
    } else {
      Console.print("\(kind.name): \(account.added) added, \(account.updated) updated, \(account.unchanged) unchanged.")
    }
    return ExitStatus(succeeded: account.skipped == 0)
  }
}

private struct MarkImportOutput: Encodable {
  let addedCount: Int, updatedCount: Int, unchangedCount: Int, skippedCount: Int
  let warnings: [String]

  init(_ account: ImportAccount) {
    addedCount = account.added
    updatedCount = account.updated
    unchangedCount = account.unchanged
    skippedCount = account.skipped
    warnings = account.warnings
  }
}

import BoltCore
import BoltSystem
import BoltUpkeep

extension Command {
  static let `import` = Command(
    name: "import", arguments: "SOURCE", summary: "Turn a raw export into a binder",
    details:
      "SOURCE is a folder of prefixed files, or one PDF of many pages. Pages are named by --names, bookmarks, page labels, or the part of the title that changes. Exits 1 if a page could not be named.",
    examples: ["bolt import atlas.pdf --out Raw", "bolt import Export --dry-run"],
    options: [
      Option("out", "DIR", "The new binder's folder"),
      Option("names", "FILE", "A sheet name for each page, one a line"), .dryRun, .json, .jobs,
    ]
  ) { call in
    guard call.words.count == 1 else { throw call.misuse("it needs one SOURCE") }
    let out = call.has("dry-run") ? nil : try call.required("out")
    let source = try call.open(call.words[0])
    if let out { try source.folder.requireOutside(out) }
    let plan = try ImportPlan(source.survey, namesFile: call["names"])
    if let out { try plan.write(to: out) }
    let count = plan.items.count.counted("sheet")
    if call.has("json") {
      try Console.print(json: ImportOutput(sheets: plan.items.map(ImportOutput.Row.init), warnings: plan.problems))
    } else if let out {
      Console.print("Wrote \(count) to \(out).")
    } else {
      Console.print(table: plan.items.map(\.cells))
      Console.print("\(count) would be written.")
    }
    for problem in plan.problems { Console.warn("bolt: " + problem) }
    return ExitStatus(succeeded: plan.problems.isEmpty)
  }
}

extension ImportPlan.Item {
  fileprivate var cells: [String] {
    [source + (page.map { " page \($0)" } ?? ""), "→ " + file, namedBy.map { "by \($0)" } ?? "unnamed"]
  }
}

private struct ImportOutput: Encodable {
  struct Row: Encodable {
    let name: String
    let file: String
    let source: String
    @Nullable var page: Int?
    @Nullable var namedBy: String?

    init(_ item: ImportPlan.Item) {
      name = item.file.fileName.withoutExtension
      file = item.file
      source = item.source
      page = item.page
      namedBy = item.namedBy
    }
  }

  let sheets: [Row]
  let warnings: [String]
}

import BoltCore
import BoltKit
import BoltModel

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
    if let out { try source.requireOutside(out) }
    let plan = try ImportPlan(source, namesFile: call["names"])
    if let out { try plan.write(to: out) }
    let rows = plan.items.map {
      JSON([
        "name": $0.file.fileName.withoutExtension, "file": $0.file, "source": $0.source, "page": $0.page,
        "named_by": $0.namedBy,
      ])
    }
    try call.emit("sheets", rows, columns: [], also: ["warnings": plan.problems]) {
      if out == nil {
        Console.print(
          table: plan.items.map {
            [
              $0.source + ($0.page.map { " page \($0)" } ?? ""), "→ " + $0.file,
              $0.namedBy.map { "by \($0)" } ?? "unnamed",
            ]
          })
      }
      Console.print(
        out.map { "Wrote \(plan.items.count.counted("sheet")) to \($0)." }
          ?? "\(plan.items.count.counted("sheet")) would be written.")
    }
    for problem in plan.problems { Console.warn("bolt: " + problem) }
    return ExitStatus(succeeded: plan.problems.isEmpty)
  }
}

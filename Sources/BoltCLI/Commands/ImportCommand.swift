import BoltAuthoring
import BoltSystem

extension Command {
  static let `import` = Command(
    name: "import", arguments: "SOURCE", summary: "Turn a raw export into a binder",
    details:
      "SOURCE is a folder of PDFs or scans (JPEG, PNG, TIFF), or one such file. Pages are named by --names, bookmarks, page labels, or the part of the title that changes. Blank pages are left out, and pages of text go into Documents. Exits 1 if a page could not be named or read.",
    examples: ["bolt import atlas.pdf --out Raw", "bolt import Export --overview Book_Front.pdf --dry-run"],
    options: [
      Option("out", "DIR", "The new binder's folder"),
      .overview, .names, .dryRun, .json, .jobs,
    ]
  ) { call in
    guard call.words.count == 1 else { throw call.misuse("it needs one SOURCE") }
    let out = call.has("dry-run") ? nil : try call.required("out")
    let source = try call.open(call.words[0], mayBeEmpty: true)
    if let out { try source.folder.requireOutside(out) }
    var plan = try ImportPlan(source.loader, options: call.importOptions)
    if let out { try plan.write(to: out) } else { try plan.tryScans() }
    let count = plan.items.count.counted("sheet")
    if call.has("json") {
      try Console.print(json: ImportOutput(plan))
    } else if let out {
      Console.print(lines: ["Wrote \(count) to \(out)."] + plan.account + ["Next: " + plan.nextStep(for: out)])
    } else {
      Console.print(table: plan.items.map(\.cells))
      Console.print(lines: ["\(count) would be written."] + plan.account)
    }
    for warning in plan.problems + plan.notes { Console.warn("bolt: " + warning) }
    return ExitStatus(succeeded: plan.problems.isEmpty)
  }
}

extension Option {
  static let overview = Option("overview", "FILE", "The file whose first page is the overview")
  static let names = Option("names", "FILE", "A sheet name for each page, one a line")
}

extension Invocation {
  var importOptions: ImportOptions {
    var options = ImportOptions()
    options.namesFile = self["names"]
    options.overview = self["overview"]
    return options
  }
}

extension ImportPlan {
  /// What became of whatever is no plain map.
  fileprivate var account: [String] {
    let documents = items.filter(\.isDocument).map(\.file.fileName.withoutExtension)
    let blanks = blankPages.map { "\($0.source) page \($0.page)" }
    let scanCount = items.count(where: \.isScan)
    return [
      items.first(where: \.isOverview).map { "The overview is \($0.origin)." },
      scanCount > 0 ? "\(scanCount.counted("sheet")) came from scans." : nil,
      documents.isEmpty ? nil : "Kept as documents, which are no maps: \(documents.listed()).",
      blanks.isEmpty ? nil : "Left out as blank: \(blanks.listed(most: 5)).",
    ].compactMap { $0 }
  }

  fileprivate func nextStep(for out: String) -> String {
    let binder = out.asShellWord
    let later = "; for a later edition, bolt link --from LAST --out NEW \(binder)"
    if hasLinks { return "bolt validate \(binder)" + later }
    if !needsPlacing { return "bolt link --out NEW \(binder)" + later }
    let maps = items.filter { !$0.isDocument }
    if maps.count(where: \.isScan) * 2 > maps.count { return "bolt place --points POINTS.csv \(binder)" }
    return "bolt place --scale SHEET=1:N \(binder), with any one sheet's scale"
  }
}

extension String {
  /// As it has to be typed.
  var asShellWord: String {
    let isPlain = utf8.allSatisfy { $0.isLetter || $0.isDigit || "_-./".utf8.contains($0) }
    return isPlain ? self : "'" + substituting("'", "'\\''") + "'"
  }
}

extension ImportPlan.Item {
  fileprivate var cells: [String] { [origin, "→ " + file, namedBy.map { "by \($0)" } ?? "unnamed"] }
}

private struct ImportOutput: Encodable {
  struct Row: Encodable {
    let name: String
    let file: String
    let source: String
    @Nullable var page: Int?
    @Nullable var namedBy: String?
    let isDocument: Bool

    init(_ item: ImportPlan.Item) {
      name = item.file.fileName.withoutExtension
      file = item.file
      source = item.source
      page = item.pages?.first
      isDocument = item.isDocument
      namedBy = item.namedBy
    }
  }

  struct BlankPage: Encodable { let source: String, page: Int }

  let sheets: [Row]
  let blankPages: [BlankPage]
  let warnings: [String]

  init(_ plan: ImportPlan) {
    sheets = plan.items.map(Row.init)
    blankPages = plan.blankPages.map { BlankPage(source: $0.source, page: $0.page) }
    warnings = plan.problems + plan.notes
  }
}

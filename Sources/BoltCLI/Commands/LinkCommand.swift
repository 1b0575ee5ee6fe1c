import BoltAuthoring
import BoltBase

extension Command {
  static let link = Command(
    name: "link", arguments: "[BINDER]",
    summary: "Write a copy of the binder with its links made, carried over or repaired",
    details:
      "Each cell gets a box on the overview, and each plate one on its cell, from where the sheets lie. Links that are already there stay. Exits 1 if a sheet is still without a link.",
    examples: [
      "bolt link --out Maps Raw", "bolt link --from LastMonth --out Maps Raw",
      "bolt link --rect 40,60,760,540 --rows AA,A-E --columns 1-8 --out Maps Raw",
    ],
    options: [
      Option("out", "DIR", "The new binder's folder"),
      Option("from", "OLD", "Carry over the last edition's links, hand-drawn ones too, with its marks and settings"),
    ] + Option.linking + [.dryRun, .json, .jobs]
  ) { call in
    let out = call.has("dry-run") ? nil : try call.required("out")
    let binder = try call.binder()
    if let out { try binder.folder.requireOutside(out) }
    var options = try call.linkOptions()
    let lastEdition = try call["from"].map { try call.open($0) }
    options.lastEdition = lastEdition?.loader
    let plan = try LinkPlan(binder.loader, options: options)
    if let out { try binder.write(plan, to: out, lastEdition: lastEdition) }
    if call.has("json") {
      try Console.print(json: LinkOutput(plan))
    } else if let out {
      Console.print("Wrote \(out): \(plan.summary).")
    } else {
      Console.print(
        table: plan.changes.map {
          [pageName($0.sheet, $0.edit.page), $0.edit.rect.spot, "→ " + $0.edit.target, $0.reason.rawValue]
        })
      Console.print("The plan: \(plan.summary).")
    }
    for warning in plan.warnings { Console.warn("bolt: " + warning) }
    if !plan.unlinked.isEmpty {
      let remedy = "Run `bolt place`, export with georeferencing, or use --from or --index."
      Console.warn("bolt: nothing tells where to link \(plan.unlinked.listed(most: 20)). \(remedy)")
    }
    return ExitStatus(
      succeeded: try reportUnreadable(binder.load(.sheets).series.sheets) == .success && plan.unlinked.isEmpty)
  }
}

extension Option {
  static let linking = [
    Option("index", "FILE", "An index layer with a named polygon for each sheet"),
    Option("name-column", "NAME", "The index layer's column of sheet names"), .layer, .crs,
    Option("rect", "X0,Y0,X1,Y1", "Where the grid lies on the overview, in points from the top left"),
    Option("rows", "LIST", "The grid's rows from the top, such as AA,A-E"),
    Option("columns", "LIST", "The grid's columns from the left, such as 1-8"),
    Option("neighbors", nil, "Also link each cell's edges to its neighbors"),
    Option("repair", nil, "Mend absolute paths, wrong case and wrong targets"),
    Option("gotor", nil, "Write GoToR actions instead of Launch"),
  ]
}

extension Invocation {
  func linkOptions() throws -> LinkOptions {
    var options = LinkOptions()
    options.layout = try layout(self)
    options.addsNeighbors = has("neighbors")
    options.repairs = has("repair")
    options.action = has("gotor") ? .gotor : .launch
    return options
  }
}

private func layout(_ call: Invocation) throws -> SheetLayout {
  let rect = try call.numbers("rect", count: 4).map { Rect($0[0], $0[1], $0[2], $0[3]) }
  try call.allowOne(of: "index", "rows")
  guard rect?.area != 0 else { throw call.misuse("--rect has no area") }
  if let path = call["index"] {
    var options = call.tableOptions
    options.id = call["name-column"]
    return .index(path: path, options: options, rect: rect)
  }
  guard rect != nil || call.has("rows") || call.has("columns") else { return .measured }
  guard let rect, let rows = call["rows"], let columns = call["columns"] else {
    throw call.misuse("--rect, --rows and --columns go together")
  }
  return .table(rect: rect, rows: rows, columns: columns)
}

extension LinkPlan {
  fileprivate var summary: String {
    let words: KeyValuePairs<Change.Reason, String> = [
      .made: "made", .carried: "carried over", .repaired: "repaired", .neighbor: "made to neighbors",
    ]
    let counts = changes.map(\.reason).tally
    let parts = words.compactMap { reason, word in counts[reason].map { "\($0.counted("link")) \(word)" } }
    return parts.isEmpty ? "no link needs changing" : parts.listed()
  }
}

private struct LinkOutput: Encodable {
  struct Row: Encodable { let sheet: String, page: Int, rect: [Double], written: String, reason: String }

  let links: [Row]
  let warnings: [String]
  let unlinked: [String]

  init(_ plan: LinkPlan) {
    links = plan.changes.map {
      Row(
        sheet: $0.sheet, page: $0.edit.page, rect: $0.edit.rect.roundedNumbers, written: $0.edit.target,
        reason: $0.reason.rawValue)
    }
    warnings = plan.warnings
    unlinked = plan.unlinked
  }
}

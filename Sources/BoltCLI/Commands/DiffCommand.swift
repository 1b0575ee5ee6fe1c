import BoltCore
import BoltKit
import BoltModel

extension Command {
  static let diff = Command(
    name: "diff", arguments: "OLD NEW", summary: "Say what changed between two editions, and which sheets to reprint",
    details:
      "New bytes with the same map are no change, and a change in the margin is told apart. Exits 1 if anything differs.",
    examples: ["bolt diff LastMonth Maps", "bolt diff --report changes.html --reprint reprint.pdf LastMonth Maps"],
    options: [
      Option("report", "FILE", "Also write one HTML page, with before and after"),
      Option("reprint", "FILE", "Also write the sheets to reprint as one PDF"), .json, .csv, .jobs,
    ]
  ) { call in
    guard call.words.count == 2 else { throw call.misuse("it needs OLD and NEW") }
    try call.allowOne(of: "json", "csv")
    let (old, new) = (try call.open(call.words[0]), try call.open(call.words[1]))
    let diff = try BinderDiff(old: old, new: new)
    let lines: [(sheet: String, change: String, details: [String])] =
      diff.unread.map { ($0.sheet, "not compared", [$0.reason]) } + diff.added.map { ($0, "added", []) }
      + diff.removed.map { ($0, "removed", []) }
      + diff.changed.map { ($0.sheet, "changed", $0.descriptions) }
      + diff.linkDescriptions.map { ($0.sheet, "links", [$0.text]) }
    if call.has("json") {
      let changed = diff.changed.map {
        JSON([
          "sheet": $0.sheet, "gained": $0.gained, "lost": $0.lost,
          "regions": $0.regions.map { JSON(["page": $0.page, "rect": $0.rect]) },
        ])
      }
      let links = diff.links.map {
        JSON(["sheet": $0.sheet, "added": $0.added, "removed": $0.removed, "moved": $0.moved])
      }
      Console.print(
        json: JSON([
          "added": diff.added, "removed": diff.removed, "changed": changed, "margin_only": diff.marginOnly.map(\.sheet),
          "links": links, "unread": diff.unread.map(\.sheet), "reprint": diff.reprint,
        ]))
    } else if call.has("csv") {
      let all = lines + diff.marginOnly.map { ($0.sheet, "margin only", $0.descriptions) }
      Console.print(
        csv: all.map { JSON(["sheet": $0.sheet, "change": $0.change, "details": $0.details.joined(separator: "; ")]) },
        columns: ["sheet", "change", "details"])
    } else {
      Console.print(
        table: lines.flatMap { line in
          [[line.sheet, line.change, line.details.first ?? ""]] + line.details.dropFirst().map { ["", "", $0] }
        })
      for (text, sheets) in Dictionary(grouping: diff.marginOnly, by: \.descriptions[0]).sorted(by: {
        $0.value[0].sheet.precedesNaturally($1.value[0].sheet)
      }) {
        Console.print(lines: ["Margin only on \(sheets.map(\.sheet).listed(most: 12)):", "  " + text])
      }
      Console.print([(diff.summary, .bold)])
    }
    if let path = call["report"] { try call.write(Array(diff.report().utf8), to: path, beside: old, new) }
    if let path = call["reprint"] {
      if diff.reprint.isEmpty {
        Console.warn("There is nothing to reprint, so \(path) was not written.")
      } else {
        _ = try call.write(book: new.book(only: diff.reprint), to: path, beside: old, new)
      }
    }
    return ExitStatus(succeeded: diff.isEmpty)
  }

  static let book = Command(
    name: "book", arguments: "[BINDER]", summary: "Bind everything into one PDF that works in any viewer",
    details:
      "The overview comes first, links become links between its pages, and bookmarks and the street index are added.",
    examples: ["bolt book --out book.pdf Maps"],
    options: [Option("out", "FILE", "The PDF to write")] + Option.addressFile + [.json, .jobs]
  ) { call in
    let path = try call.required("out")
    let binder = try call.binder()
    let book = try binder.book(addresses: call.addressFile(for: binder))
    let status = try call.write(book: book, to: path, beside: binder, binder)
    if call.has("json") {
      Console.print(json: JSON(["file": path, "page_count": book.pages, "unread": book.leftOut.map(\.subject)]))
    }
    return status
  }
}

extension Invocation {
  fileprivate func write(
    book: (bytes: [UInt8], pages: Int, leftOut: [BoltError]), to path: String, beside first: Binder, _ second: Binder
  ) throws -> ExitStatus {
    try write(book.bytes, to: path, beside: first, second)
    for problem in book.leftOut { Console.warn("bolt: \(problem)") }
    return ExitStatus(succeeded: book.leftOut.isEmpty)
  }
}

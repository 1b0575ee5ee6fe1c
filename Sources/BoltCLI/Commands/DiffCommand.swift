import BoltAuthoring
import BoltBase
import BoltReports

extension Command {
  static let diff = Command(
    name: "diff", arguments: "OLD NEW", summary: "Say what changed between two editions, and which sheets to reprint",
    details:
      "New bytes with the same map are no change, and a change in the margin is told apart. Address points and centerlines are compared too. Exits 1 if anything differs.",
    examples: ["bolt diff LastMonth Maps", "bolt diff --report changes.html --reprint reprint.pdf LastMonth Maps"],
    options: [
      Option("report", "FILE", "Also write one HTML page, with before and after"),
      Option("reprint", "FILE", "Also write the sheets to reprint as one PDF"), .json, .csv, .jobs,
    ]
  ) { call in
    guard call.words.count == 2 else { throw call.misuse("it needs OLD and NEW") }
    let format = try call.format()
    let old = try call.open(call.words[0])
    let new = try call.open(call.words[1])
    let diff = try BinderDiff(old: old.loader, new: new.loader)
    switch format {
    case .json: try Console.print(json: DiffOutput(diff))
    case .csv:
      let inMargins = diff.marginOnly.map { DiffLine(sheet: $0.sheet, change: "margin only", details: $0.descriptions) }
      Console.print(csv: diff.lines + inMargins, DiffLine.columns)
    case .text: printDiff(diff)
    }
    if let path = call["report"] {
      let report = DiffReport(diff, series: try new.load(.sheets).series, old: old.cropper, new: new.cropper)
      try call.write(Array(report.html(binderTitle: new.folder.title).utf8), to: path, beside: old, new)
    }
    if let path = call["reprint"] {
      if diff.reprint.isEmpty {
        Console.warn("There is nothing to reprint, so \(path) was not written.")
      } else {
        try call.write(to: path, beside: [old, new]) { try new.writeBook(to: $0, only: diff.reprint) }.warnOfLeftOut()
      }
    }
    return ExitStatus(succeeded: diff.isEmpty)
  }
}

func printDiff(_ diff: BinderDiff) {
  let rows = diff.lines.flatMap { line in
    [[line.sheet, line.change, line.details.first ?? ""]] + line.details.dropFirst().map { ["", "", $0] }
  }
  Console.print(table: rows)
  // A new date in the title block is the same change on every sheet.
  let alike = Dictionary(grouping: diff.marginOnly, by: \.descriptions[0])
  for (text, changes) in alike.naturallySorted(by: \.value[0].sheet) {
    Console.print(lines: ["Margin only on \(changes.map(\.sheet).listed(most: 12)):", "  " + text])
  }
  Console.print([(diff.summary, .bold)])
}

private struct DiffLine {
  let sheet: String
  let change: String
  var details: [String] = []

  static var columns: [CSV.Column<DiffLine>] {
    [.init("sheet", \.sheet), .init("change", \.change), .init("details") { $0.details.joined(separator: "; ") }]
  }
}

extension BinderDiff {
  fileprivate var lines: [DiffLine] {
    var lines = unread.map { DiffLine(sheet: $0.sheet, change: "not compared", details: [$0.reason]) }
    lines += added.map { DiffLine(sheet: $0, change: "added") }
    lines += removed.map { DiffLine(sheet: $0, change: "removed") }
    lines += changed.map { DiffLine(sheet: $0.sheet, change: "changed", details: $0.descriptions) }
    lines += tables.map { DiffLine(sheet: $0.table.title, change: "changed", details: $0.descriptions) }
    return lines + linkDescriptions.map { DiffLine(sheet: $0.sheet, change: "links", details: [$0.text]) }
  }
}

struct DiffOutput: Encodable {
  struct Region: Encodable { let page: Int, rect: [Double] }
  struct Changed: Encodable { let sheet: String, gained: [String], lost: [String], regions: [Region] }
  struct Links: Encodable { let sheet: String, added: [String], removed: [String], moved: [String] }
  struct Table: Encodable {
    let table: String, added: [String], removed: [String], changed: [String], problems: [String]
  }

  let added: [String]
  let removed: [String]
  let changed: [Changed]
  let marginOnly: [String]
  let links: [Links]
  let tables: [Table]
  let unread: [String]
  let reprint: [String]

  init(_ diff: BinderDiff) {
    added = diff.added
    removed = diff.removed
    changed = diff.changed.map { change in
      let regions = change.regions.map { Region(page: $0.page, rect: $0.rect.roundedNumbers) }
      return Changed(sheet: change.sheet, gained: change.gained, lost: change.lost, regions: regions)
    }
    marginOnly = diff.marginOnly.map(\.sheet)
    links = diff.links.map { Links(sheet: $0.sheet, added: $0.added, removed: $0.removed, moved: $0.moved) }
    tables = diff.tables.map {
      Table(table: $0.table.rawValue, added: $0.added, removed: $0.removed, changed: $0.changed, problems: $0.problems)
    }
    unread = diff.unread.map(\.sheet)
    reprint = diff.reprint
  }
}

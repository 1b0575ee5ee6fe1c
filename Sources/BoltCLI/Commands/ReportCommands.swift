import BoltBase
import BoltKit
import BoltMarks
import BoltSystem
import BoltViewModel

extension Option {
  fileprivate static let reportOutput = [
    Option("out", "FILE", "A .pdf or .csv to write"),
    Option("private", nil, "Put contacts, codes and other private things into CSV and files too"), units, json, csv,
  ]
}

extension Command {
  static let report = Command(
    name: "report", arguments: "NAME [BINDER]", summary: "List a round, what is due, or what was tested",
    details:
      "NAME is \(Legend().reports.map(\.id).listed(or: true)), or a [report NAME] of bolt.ini.",
    examples: [
      "bolt report round --sheet B2 Maps", "bolt report hydrants --out hydrants.pdf Maps",
      "bolt report rising --from \"214 Cedar St\" Maps",
    ],
    options: [
      .sheet, Option("district", "NAME", "Only the marks whose district or zone field is this"),
      Option("from", "ADDRESS", "Where a round starts, and distances are measured from"),
    ] + Option.reportOutput
  ) { call in
    let (words, path) = try call.arguments(1)
    let binder = try call.open(path)
    let layouts = binder.settings.legend.reports
    guard let layout = layouts.first(where: { $0.id == MarkWords.kind(words[0]) }) else {
      throw BoltError(words[0], "there is no such report", "Use \(layouts.map(\.id).listed(or: true, most: 30)).")
    }
    var request = ListReport.Request()
    request.sheet = try call.sheet(in: binder)
    request.district = call["district"]
    request.origin = try call["from"].map { try binder.lookup(addresses: nil).locate($0).get() }
    request.inFeet = try call.usesFeet(in: binder)
    request.includesPrivate = call.includesPrivate
    let report = try binder.marks(on: .roads).withMap { map in
      if let district = request.district, case let known = ListReport.districts(of: layout.kind, on: map),
        !known.contains(where: { $0.squashed == district.squashed })
      {
        throw BoltError(
          "--district \(district)", "no mark has it",
          known.isEmpty ? "Give them a field named district." : "Use \(known.listed(or: true, most: 30)).")
      }
      return ListReport(layout, request, on: map).report
    }
    return try call.deliver(report, of: binder)
  }

  static let markPrint = Command(
    name: "mark print", arguments: "ID [BINDER]", summary: "Print a pre-plan, an incident's report or any other mark",
    details:
      "ID may also be the address of a pre-plan. A file leaves out its contacts, codes, notes and pictures, unless --private is given.",
    examples: [
      "bolt mark print \"214 Cedar St\" --private --out plan.pdf Maps", "bolt mark print F26-1 --out report.pdf Maps",
    ],
    options: Option.reportOutput
  ) { call in
    let (binder, placed) = try call.binderAndMark()
    let comments = try binder.markLog.comments(on: [placed.mark])[placed.mark.id] ?? []
    let inFeet = try call.usesFeet(in: binder)
    let report = try binder.marks(on: .roads).withMap {
      MarkReport(placed.mark, comments: comments, on: $0, inFeet: inFeet, includesPrivate: call.includesPrivate)?.report
    }
    guard let report else { throw BoltError(placed.title, "it is private", "Give --private to print it all the same.") }
    return try call.deliver(report, of: binder)
  }
}

private struct ReportOutput: Encodable {
  struct Fact: Encodable { let label: String, value: String }

  let title: String
  var facts: [Fact] = []
  /// Each has its columns, and the `id` of its mark.
  let rows: [[String: String]]
  @Nullable var file: String?

  init(_ report: Report, file: String?) {
    (title, self.file) = (report.title, file)
    for case .fact(let label, let value, _) in report.blocks { facts.append(Fact(label: label, value: value)) }
    let columns = (report.table?.columns ?? []) + ["id"]
    rows = (report.table?.rows ?? []).map { Dictionary(zip(columns, $0.cells + [$0.mark ?? ""])) { _, later in later } }
  }
}

extension Invocation {
  /// A file is passed on, so it gets what is private only on request.
  fileprivate var includesPrivate: Bool { has("private") || !(has("out") || has("csv")) }

  fileprivate func deliver(_ report: Report, of binder: Binder) throws -> ExitStatus {
    let format = try format()
    if let path = self["out"] {
      guard ["pdf", "csv"].contains(path.fileExtension) else {
        throw BoltError(path, "a report is a PDF or a CSV file", "End the name in .pdf or .csv.")
      }
      try write(path.fileExtension == "pdf" ? binder.pdf(of: report) : Array(report.csv.utf8), to: path, beside: binder)
    }
    switch format {
    case .json: try Console.print(json: ReportOutput(report, file: self["out"]))
    case .csv: Console.print(csv: report.asTable.rows, report.asTable.csvColumns)
    case .text where !has("out"):
      for run in report.lines.split(whereSeparator: { $0 == [""] }).enumerated() {
        if run.offset > 0 { Console.print() }
        Console.print(table: Array(run.element))
      }
    case .text: break
    }
    return .success
  }
}

import BoltBase
import BoltKit
import BoltLayout
import BoltReports
import BoltSystem

extension Command {
  static let validate = Command(
    name: "validate", arguments: "[BINDER]", summary: "Prove a binder right, or show where it is wrong",
    details: "Exits 1 on an error. Rules can be silenced or re-graded in bolt.ini.",
    examples: ["bolt validate Maps", "bolt validate --strict --report report.html Maps"],
    options: [
      Option("strict", nil, "Exit 1 on a warning too"),
      Option("report", "FILE", "Also write one HTML page, with a picture of each finding"),
      Option("verbose", nil, "Also print the findings that only inform"), Option("rules", nil, "List the rules"),
      .json, .csv, Option("junit", nil, "Print JUnit XML"), .jobs,
    ]
  ) { call in
    try call.allowOne(of: "json", "csv", "junit")
    guard !call.has("rules") else { return try listRules(as: call.format()) }
    let binder = try call.binder()
    let (findings, silencedCount) = try binder.validation()
    let sheetCount = binder.sheetNames.count
    func fails(_ finding: Finding) -> Bool {
      finding.severity == .error || (finding.severity == .warning && call.has("strict"))
    }
    switch try call.format() {
    case .json:
      try Console.print(
        json: ValidateOutput(
          findings: findings.map(FindingOutput.init), sheetCount: sheetCount, silencedCount: silencedCount))
    case .csv: Console.print(csv: findings, Finding.columns)
    case .text where call.has("junit"):
      Console.print(raw: JUnit.document(findings, sheets: binder.sheetNames, fails: fails))
    case .text:
      // Someone who has not split an atlas should hear of it unasked.
      let shown = findings.filter { $0.severity != .info || $0.rule == "many-pages" || call.has("verbose") }
      let hiddenCount = findings.count - shown.count
      printFindings(shown)
      Console.print([
        (Finding.tally(findings, sheets: sheetCount), findings.contains(where: fails) ? .red : .green),
        (silencedCount > 0 ? " bolt.ini silences \(silencedCount.counted("finding"))." : "", .yellow),
        (hiddenCount > 0 ? " --verbose shows \(hiddenCount.counted("note"))." : "", .faint),
      ])
    }
    if let path = call["report"] {
      let report = ValidationReport(findings, series: try binder.load(.sheets).series, cropper: binder.cropper)
      try call.write(Array(report.html(binderTitle: binder.folder.title).utf8), to: path, beside: binder)
    }
    return ExitStatus(succeeded: !findings.contains(where: fails))
  }
}

private func listRules(as format: OutputFormat) throws -> ExitStatus {
  struct Row: Encodable { let rule: String, severity: String, summary: String }
  struct Output: Encodable { let rules: [Row] }
  let rows = Rule.all.map { Row(rule: $0.name, severity: $0.severity.rawValue, summary: $0.summary) }
  switch format {
  case .json: try Console.print(json: Output(rules: rows))
  case .csv:
    Console.print(csv: rows, [.init("rule", \.rule), .init("severity", \.severity), .init("summary", \.summary)])
  case .text: Console.print(table: rows.map { [$0.rule, $0.severity, $0.summary] })
  }
  return .success
}

/// Grouped by sheet, each with its fix beneath.
func printFindings(_ findings: [Finding]) {
  let colors: [Severity: Console.Color] = [.error: .red, .warning: .yellow, .info: .blue]
  for (index, finding) in findings.enumerated() {
    let page = finding.page.flatMap { $0 > 1 ? "page \($0)" : nil }
    let place = [page, finding.rect.map { "at \($0.spot)" }].compactMap { $0 }.joined(separator: ", ")
    Console.print([
      ("\(finding.file ?? finding.sheet ?? "binder"): ", .bold),
      ("\(finding.severity.rawValue): ", colors[finding.severity]),
      (finding.message + (place.isEmpty ? "" : " (\(place))"), nil), (" [\(finding.rule)]", .faint),
    ])
    Console.print("    " + finding.fix)
    let endsGroup = index + 1 == findings.count || findings[index + 1].sheet != finding.sheet
    if endsGroup { Console.print() }
  }
}

private struct ValidateOutput: Encodable {
  let findings: [FindingOutput]
  let sheetCount: Int
  let silencedCount: Int
}

struct FindingOutput: Encodable {
  let rule: String
  let severity: String
  @Nullable var sheet: String?
  @Nullable var file: String?
  @Nullable var page: Int?
  @Nullable var rect: [Double]?
  let message: String
  let fix: String

  init(_ finding: Finding) {
    rule = finding.rule
    severity = finding.severity.rawValue
    sheet = finding.sheet
    file = finding.file
    page = finding.page
    rect = finding.rect?.roundedNumbers
    message = finding.message
    fix = finding.fix
  }
}

extension Finding {
  fileprivate static var columns: [CSV.Column<Finding>] {
    [
      .init("rule", \.rule), .init("severity", \.severity.rawValue), .init("sheet", \.sheet), .init("page", \.page),
      .init(rect: \.rect), .init("message", \.message), .init("fix", \.fix),
    ]
  }
}

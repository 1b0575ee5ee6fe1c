import BoltCore
import BoltKit
import BoltModel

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
    guard !call.has("rules") else {
      let rows = Rule.all.map { JSON(["rule": $0.name, "severity": $0.severity.rawValue, "summary": $0.summary]) }
      try call.emit("rules", rows, columns: ["rule", "severity", "summary"]) {
        Console.print(table: Rule.all.map { [$0.name, $0.severity.rawValue, $0.summary] })
      }
      return .success
    }
    let binder = try call.binder()
    let (findings, silencedCount) = try binder.validation()
    func fails(_ finding: Finding) -> Bool {
      finding.severity == .error || (finding.severity == .warning && call.has("strict"))
    }
    try call.emit(
      "findings", findings.map(\.json), columns: ["rule", "severity", "sheet", "page", "rect", "message", "fix"],
      also: ["sheet_count": binder.sheetNames.count, "silenced_count": silencedCount]
    ) {
      if call.has("junit") {
        return Console.print(raw: Array(JUnit.document(findings, sheets: binder.sheetNames, fails: fails).utf8))
      }
      let shown = findings.filter { $0.severity != .info || $0.rule == "many-pages" || call.has("verbose") }
      printFindings(shown)
      let hidden = findings.count - shown.count
      Console.print([
        (Finding.tally(findings, sheets: binder.sheetNames.count), findings.contains(where: fails) ? .red : .green),
        (silencedCount > 0 ? " bolt.ini silences \(silencedCount.counted("finding"))." : "", .yellow),
        (hidden > 0 ? " --verbose shows \(hidden.counted("note"))." : "", .faint),
      ])
    }
    if let path = call["report"] {
      try call.write(Array(binder.validationReport(findings).utf8), to: path, beside: binder)
    }
    return ExitStatus(succeeded: !findings.contains(where: fails))
  }
}

/// Grouped by sheet, each with its fix beneath.
func printFindings(_ findings: [Finding]) {
  for (index, finding) in findings.enumerated() {
    let color: Console.Color = finding.severity == .error ? .red : finding.severity == .warning ? .yellow : .blue
    let place = [finding.page.flatMap { $0 > 1 ? "page \($0)" : nil }, finding.rect.map { "at \($0.spot)" }].compactMap
    { $0 }.joined(separator: ", ")
    Console.print([
      ("\(finding.file ?? finding.sheet ?? "binder"): ", .bold), ("\(finding.severity.rawValue): ", color),
      (finding.message + (place.isEmpty ? "" : " (\(place))"), nil), (" [\(finding.rule)]", .faint),
    ])
    Console.print("    " + finding.fix)
    if index + 1 == findings.count || findings[index + 1].sheet != finding.sheet { Console.print() }
  }
}

/// One test case for each sheet, as CI servers show them.
enum JUnit {
  static func document(_ findings: [Finding], sheets: [String], fails: (Finding) -> Bool) -> String {
    let bySheet = Dictionary(grouping: findings) { $0.sheet ?? "(binder)" }
    let names = (sheets + bySheet.keys.sorted()).distinct
    func text(_ findings: [Finding]) -> String {
      findings.map { "\($0.severity.rawValue): \($0.message) [\($0.rule)]\n\($0.fix)" }.joined(separator: "\n")
    }
    let cases = names.map { name -> Markup in
      let failing = (bySheet[name] ?? []).filter(fails)
      let others = (bySheet[name] ?? []).filter { !fails($0) }
      let failure: Markup =
        failing.first.map { #"<failure type="\#($0.rule)" message="\#($0.message)">\#(text(failing))</failure>"# } ?? ""
      let notes: Markup = others.isEmpty ? "" : "<system-out>\(text(others))</system-out>"
      return #"<testcase classname="binder" name="\#(name)">\#(failure)\#(notes)</testcase>"#
    }
    let failures = bySheet.values.count { $0.contains(where: fails) }
    let document: Markup = """
      <?xml version="1.0" encoding="UTF-8"?>
      <testsuites><testsuite name="bolt validate" tests="\(names.count)" failures="\(failures)" errors="0">
      \(cases)
      </testsuite></testsuites>
      """
    return document.text
  }
}

import BoltLayout
import BoltSystem

/// One test case for each sheet, as CI servers show them.
package enum JUnit {
  package static func document(_ findings: [Finding], sheets: [String], fails: (Finding) -> Bool) -> String {
    let bySheet = Dictionary(grouping: findings) { $0.sheet ?? "(binder)" }
    let names = (sheets + bySheet.keys.sorted()).distinct
    let cases = names.map { testCase(named: $0, findings: bySheet[$0] ?? [], fails: fails) }
    let failures = bySheet.values.count { $0.contains(where: fails) }
    let document: Markup = """
      <?xml version="1.0" encoding="UTF-8"?>
      <testsuites><testsuite name="bolt validate" tests="\(names.count)" failures="\(failures)" errors="0">
      \(cases)
      </testsuite></testsuites>
      """
    return document.text
  }

  private static func testCase(named name: String, findings: [Finding], fails: (Finding) -> Bool) -> Markup {
    let failure = failure(findings.filter(fails))
    let notes = notes(findings.filter { !fails($0) })
    return #"<testcase classname="binder" name="\#(name)">\#(failure)\#(notes)</testcase>"#
  }

  private static func failure(_ findings: [Finding]) -> Markup {
    guard let first = findings.first else { return "" }
    return #"<failure type="\#(first.rule)" message="\#(first.message)">\#(text(of: findings))</failure>"#
  }

  private static func notes(_ findings: [Finding]) -> Markup {
    findings.isEmpty ? "" : "<system-out>\(text(of: findings))</system-out>"
  }

  private static func text(of findings: [Finding]) -> String {
    findings.map { "\($0.severity.rawValue): \($0.message) [\($0.rule)]\n\($0.fix)" }.joined(separator: "\n")
  }
}

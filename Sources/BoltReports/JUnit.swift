import BoltCore
import BoltModel

/// One test case for each sheet, as CI servers show them.
package enum JUnit {
  package static func document(_ findings: [Finding], sheets: [String], fails: (Finding) -> Bool) -> String {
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

import Testing

@testable import BoltBase
@testable import BoltLayout
@testable import BoltReports

extension Finding {
  fileprivate init(_ severity: Severity, on sheet: String? = nil, _ message: String = "it is odd") {
    self.init(message, fix: "Mend it.")
    self.severity = severity
    self.sheet = sheet
    rule = "some-rule"
  }
}

struct JUnitTests {
  private func document(_ findings: [Finding]) -> String {
    JUnit.document(findings, sheets: ["A1", "A2"]) { $0.severity == .error }
  }

  @Test func eachSheetIsACaseAndSoIsTheBinder() {
    let expected = """
      <?xml version="1.0" encoding="UTF-8"?>
      <testsuites><testsuite name="bolt validate" tests="3" failures="1" errors="0">
      <testcase classname="binder" name="A1"></testcase>
      <testcase classname="binder" name="A2"><failure type="some-rule" message="one">error: one [some-rule]
      Mend it.
      error: two [some-rule]
      Mend it.</failure></testcase>
      <testcase classname="binder" name="(binder)"><system-out>warning: three [some-rule]
      Mend it.</system-out></testcase>
      </testsuite></testsuites>
      """
    let findings = [Finding(.warning, "three"), Finding(.error, on: "A2", "one"), Finding(.error, on: "A2", "two")]
    #expect(document(findings) == expected)
  }

  @Test(arguments: [("<A&B>", "&#60;A&#38;B&#62;"), (#""Mill""#, "&#34;Mill&#34;"), ("a\u{1B}b", "a\u{FFFD}b")])
  func textStaysText(text: String, escaped: String) {
    let document = document([Finding(.error, on: text, text)])
    #expect(document.has(#"name="\#(escaped)"><failure type="some-rule" message="\#(escaped)">error: \#(escaped) "#))
  }
}

struct ReportPageTests {
  @Test(arguments: [
    ([], "no errors or warnings"), ([Severity.info], "no errors or warnings"),
    ([.error, .warning, .warning, .info], "1 error, 2 warnings"),
  ])
  func notesAreNotCounted(severities: [Severity], counts: String) {
    #expect(Finding.tally(severities.map { Finding($0) }, sheets: 7) == "7 sheets: \(counts).")
  }

  @Test func aTitleStaysText() {
    let page = ReportPage.document(title: "<b>", summary: "A & B", isGood: false, body: "<p>kept</p>")
    #expect(page.has(#"<h1>&#60;b&#62;</h1><p class="summary error">A &#38; B</p>"#))
    #expect(page.has("<p>kept</p>"))
  }

  @Test func aBoxWithoutAreaStillShows() {
    let box = ReportPage.box(Rect(1.234, 2, 1.234, 12), state: "error", title: "A1")
    #expect(box.text == #"<rect class="error" x="1.23" y="2" width="1" height="10"><title>A1</title></rect>"#)
  }
}

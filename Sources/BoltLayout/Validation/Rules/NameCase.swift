extension Rule {
  static let nameCase = Rule(
    name: "name-case", severity: .warning, summary: "A link works only where letter case is ignored"
  ) { binder in
    binder.findings(for: .wrongCase) { written in
      "the link to \(written) works only where letter case is ignored"
    } fix: { right in
      "Change it to \(right ?? "the file's own spelling"); `bolt link --repair` does that."
    }
  }
}

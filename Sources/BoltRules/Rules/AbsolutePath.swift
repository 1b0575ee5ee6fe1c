extension Rule {
  static let absolutePath = Rule(
    name: "absolute-path", severity: .error, summary: "A link names a place on one computer"
  ) { binder in
    binder.findings(for: .absolute) { written, right in
      (
        "the link to \(written) works only on the computer it was made on",
        right.map { "Change it to \($0); `bolt link --repair` does that." }
          ?? "Put the file in the binder, and link to it by its name alone."
      )
    }
  }
}

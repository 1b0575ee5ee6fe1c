extension Rule {
  static let absolutePath = Rule(
    name: "absolute-path", severity: .error, summary: "A link names a place on one computer"
  ) { binder in
    binder.findings(for: .absolute) { written in
      "the link to \(written) works only on the computer it was made on"
    } fix: { right in
      guard let right else { return "Put the file in the binder, and link to it by its name alone." }
      return "Change it to \(right); `bolt link --repair` does that."
    }
  }
}

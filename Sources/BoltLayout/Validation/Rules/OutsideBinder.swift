extension Rule {
  static let outsideBinder = Rule(
    name: "outside-binder", severity: .error, summary: "A link's target lies outside the folder"
  ) { binder in
    binder.findings(for: .outside) { written in
      "the link to \(written) leads out of the binder"
    } fix: { right in
      guard let right else { return "Put the file in the binder, and link to it there." }
      return "Did you mean \(right)? Point the link there."
    }
  }
}

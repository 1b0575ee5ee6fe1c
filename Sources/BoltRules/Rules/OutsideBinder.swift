import BoltCore

extension Rule {
  static let outsideBinder = Rule(
    name: "outside-binder", severity: .error, summary: "A link's target lies outside the folder"
  ) { binder in
    binder.findings(for: .outside) { written, right in
      (
        "the link to \(written) leads out of the binder",
        right.map { "Did you mean \($0)? Point the link there." } ?? "Put the file in the binder, and link to it there."
      )
    }
  }
}

import BoltJobs

extension Rule {
  static let damagedPage = Rule(
    name: "damaged-page", severity: .error, summary: "A file opens, but part of a page cannot be drawn"
  ) { binder in
    binder.findingsOnPages { _, page in
      guard !page.damage.isEmpty else { return nil }
      let mostCauses = 3
      let causes = page.damage.prefix(mostCauses).joined(separator: "; ")
      return Finding("part of the page cannot be drawn: \(causes)", fix: "Export the sheet again.")
    }
  }
}

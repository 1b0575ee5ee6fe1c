import BoltModel

extension Rule {
  static let damagedPage = Rule(
    name: "damaged-page", severity: .error, summary: "A file opens, but part of a page cannot be drawn"
  ) { binder in
    binder.findingsOnPages { _, page in
      page.damage.isEmpty
        ? nil
        : Finding(
          "part of the page cannot be drawn: \(page.damage.prefix(3).joined(separator: "; "))",
          fix: "Export the sheet again.")
    }
  }
}

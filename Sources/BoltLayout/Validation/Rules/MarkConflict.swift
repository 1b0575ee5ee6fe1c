import BoltMarks

extension Rule {
  static let markConflict = Rule(
    name: "mark-conflict", severity: .warning,
    summary: "A mark was changed in two places that had not seen each other"
  ) { binder in
    binder.marks.conflicted.map { mark in
      // Reports are passed around, and must not carry a code.
      var accounts = mark.conflicts.map { $0.inWords(hidingValues: binder.marks.legend[mark.kind].isPrivate) }
      if !accounts.isEmpty { accounts.append(mark.isRemoved ? "it stays removed" : "the first of these shows") }
      if !mark.claims.conflict.isEmpty {
        accounts.append("\(mark.claims.conflict.inWords); for safety it counts as \(mark.status ?? "having no status")")
      }
      return Finding(
        "\(mark.kind) \(mark.ref ?? mark.shortID): \(accounts.joined(separator: "; "))",
        fix: "Find out which is true. Set it with `bolt mark edit \(mark.shortID)`, or keep what shows with --settle."
      ).onFile("Marks")
    }
  }
}

extension Rule {
  static let conflictedCopy = Rule(
    name: "conflicted-copy", severity: .error, summary: "A sync tool's leftover lies among the sheets"
  ) { binder in
    binder.sheets.compactMap { sheet in
      guard let original = sheet.originalOfConflict else { return nil }
      let isSame = binder.sheets.contains { $0.file == original && $0.hash == sheet.hash }
      let fix =
        isSame
        ? "Delete it: the two are the same."
        : "Compare the two with `bolt diff`, since this one may be the newer, and keep the right one as \(original)."
      return Finding("a sync tool left this copy of \(original)", fix: fix).on(sheet)
    }
  }
}

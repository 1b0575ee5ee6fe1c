import BoltBase

extension Rule {
  static let unreadable = Rule(
    name: "unreadable", severity: .error, summary: "A file is empty, cut short, not a PDF, or needs a password"
  ) { binder in
    binder.countedSheets.compactMap { sheet in
      guard let trouble = sheet.info.unreadable else { return nil }
      let fix = trouble.remedy.nonEmpty ?? "Copy or export it again."
      return Finding("cannot be read: \(trouble.cause)", fix: fix).on(sheet)
    }
  }
}

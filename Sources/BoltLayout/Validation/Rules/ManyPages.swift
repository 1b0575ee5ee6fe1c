import BoltJobs

extension Rule {
  /// A plate may have a page for each floor, so this informs and no more.
  static let manyPages = Rule(
    name: "many-pages", severity: .info,
    summary: "One PDF holds several pages, where a binder has a file for each sheet"
  ) { binder in
    binder.counted.filter { binder.series.kind(of: $0) != .document }.map { binder.sheets[$0] }.filter {
      $0.info.pages.count > 1
    }.map { sheet in
      Finding(
        "it holds \(sheet.info.pages.count) pages; all were read, but a link opens only the first",
        fix: "If each page is a sheet, split it with `bolt import`."
      ).on(sheet)
    }
  }
}

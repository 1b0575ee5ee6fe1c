import BoltJobs

extension Rule {
  /// Even a sheet of open water has a frame or a title.
  static let blankSheet = Rule(name: "blank-sheet", severity: .error, summary: "A sheet draws nothing at all") {
    binder in
    let sheets = binder.counted.filter { $0 != binder.series.overview }.map { binder.sheets[$0] }
    return sheets.filter(\.info.isBlank).map { sheet in
      Finding("it is blank", fix: "Export the sheet again, or remove it.").on(sheet, page: 1)
    }
  }
}

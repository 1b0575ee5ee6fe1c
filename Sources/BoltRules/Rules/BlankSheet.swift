import BoltCore
import BoltModel

extension Rule {
  /// Even a sheet of open water has a frame or a title.
  static let blankSheet = Rule(name: "blank-sheet", severity: .error, summary: "A sheet draws nothing at all") {
    binder in
    binder.counted.filter { $0 != binder.atlas.overview }.map { binder.sheets[$0] }.filter(\.facts.isBlank).map {
      Finding("it is blank", fix: "Export the sheet again, or remove it.").on($0, page: 1)
    }
  }
}

import BoltJobs

extension Rule {
  /// The overview is exempt: nobody looks up an address on it.
  static let noText = Rule(
    name: "no-text", severity: .warning,
    summary: "A map's labels are pixels, or cannot all be read, so a search may miss a house"
  ) { binder in
    binder.findingsOnPages { sheet, page in
      guard sheet != binder.series.overview, page.damage.isEmpty else { return nil }
      if page.hasSecondMap {
        return Finding(
          "it has a second map of the same size, whose houses a search misses",
          fix: "Export each map on a page of its own.")
      }
      guard !page.lettering.isSearchable else { return nil }
      let (cause, fix) =
        switch page.lettering {
        case .outlines:
          (
            "the map's labels are outlines that cannot all be read",
            "Export text as text (in QGIS: Always Export Text as Text Objects)"
          )
        case .pixels: ("the map is a picture", "Export it as vectors, without transparency above the labels")
        default: ("the map's fonts do not say which letters they draw", "Export it with its fonts embedded")
        }
      return Finding("\(cause), so a search may miss its houses", fix: fix + ", or search with --addresses.")
    }
  }
}

import BoltBase
import BoltMarks
import BoltPlaces

extension Rule {
  /// A mark with a place on the ground follows the map by itself, and is not looked at.
  static let staleMark = Rule(
    name: "stale-mark", severity: .warning, summary: "A mark is tied to a sheet that has changed or gone"
  ) { binder in
    let finder = DrawingFinder(binder.series.mapPages)
    return binder.marks.sheetBound.compactMap { finding(for: $0, on: finder.find($0.place).first, in: binder) }
  }

  /// In points: the box that a finding draws around a mark.
  private static let sideOfMark = 16.0

  /// `drawing` is the page that now shows the map that the mark was put on.
  private static func finding(for mark: Mark, on drawing: MapPage?, in binder: Inspection) -> Finding? {
    guard let name = mark.place.sheet else { return nil }
    let subject = "the \(mark.kind) \(mark.shortID)"
    let fix = "Check its place, then confirm or move it: bolt mark edit \(mark.shortID) --sheet SHEET --at X,Y"
    guard let index = binder.series.index(of: drawing?.sheet ?? name) else {
      return Finding("\(subject) is on \(name), which is no longer in the binder, so it is unplaced", fix: fix)
        .onMissingSheet(name)
    }
    let sheet = binder.sheets[index]
    guard sheet.info.isWhole else { return nil }
    let spot = mark.place.point.map { Rect(around: $0, side: sideOfMark) }
    guard let drawing else {
      return Finding("it no longer shows the map that \(subject) was put on, so that is unplaced", fix: fix)
        .on(sheet, page: min(mark.place.page, sheet.info.pages.count), rect: spot)
    }
    let isAboutWholeSheet = spot == nil && drawing.isNamed(by: mark.place)
    guard !isAboutWholeSheet, !drawing.isUnchanged(since: mark.place) else { return nil }
    let renaming = drawing.sheet == name ? "" : ", when it was called \(name)"
    return Finding("the map has changed since \(subject) was put on it\(renaming)", fix: fix)
      .on(sheet, page: drawing.number, rect: spot)
  }
}

import BoltCore
import BoltModel

extension Rule {
  /// A mark with a place on the ground follows the map by itself, and is not looked at.
  static let staleMark = Rule(
    name: "stale-mark", severity: .warning, summary: "A mark is tied to a sheet that has changed or gone"
  ) { binder in
    let finder = DrawingFinder(binder.atlas.mapPages)
    return binder.marks.sheetBound.compactMap { mark in
      guard let name = mark.place.sheet else { return nil }
      let subject = "the \(mark.kind) \(mark.shortID)"
      let fix = "Check its place, then confirm or move it: bolt mark edit \(mark.shortID) --sheet SHEET --at X,Y"
      let drawing = finder.find(mark.place).first
      guard let sheet = binder.atlas.index(of: drawing?.sheet ?? name).map({ binder.sheets[$0] }) else {
        var finding = Finding("\(subject) is on \(name), which is no longer in the binder, so it is unplaced", fix: fix)
        finding.sheet = name
        return finding
      }
      guard sheet.facts.isWhole else { return nil }
      let spot = mark.place.point.map { Rect(around: $0, width: 16, height: 16) }
      guard let drawing else {
        return Finding("it no longer shows the map that \(subject) was put on, so that is unplaced", fix: fix)
          .on(sheet, page: min(mark.place.page, sheet.facts.pages.count), rect: spot)
      }
      guard !drawing.isUnchanged(since: mark.place), spot != nil || !drawing.isNamed(by: mark.place) else { return nil }
      let renaming = drawing.sheet == name ? "" : ", when it was called \(name)"
      return Finding("the map has changed since \(subject) was put on it\(renaming)", fix: fix)
        .on(sheet, page: drawing.number, rect: spot)
    }
  }
}

import BoltAuthoring
import BoltBase
import BoltLayout
import BoltStore
import BoltSystem

extension BinderDiff {
  package var summary: String {
    if isEmpty { return "No changes." }
    if reprint.isEmpty { return "Nothing to reprint." }
    return "Reprint \(reprint.count.counted("sheet")): \(reprint.joined(separator: " "))"
  }

  package var linkDescriptions: [(sheet: String, text: String)] {
    links.map { change in
      let groups: KeyValuePairs = ["added": change.added, "removed": change.removed, "moved": change.moved]
      let phrases = groups.filter { !$0.value.isEmpty }.map { fate, targets in "\(fate) \(targets.listed())" }
      return (change.sheet, phrases.joined(separator: "; "))
    }
  }
}

/// One HTML page: each changed map before and after, with the changes boxed.
package struct DiffReport {
  private let diff: BinderDiff
  /// The new edition's.
  private let series: MapSeries
  private let old: Cropper, new: Cropper

  /// More sheets than this are listed without pictures, to keep the page small enough to send.
  private static let mostPictured = 40
  private static let pictureAspect = 1.5
  private static let picturePixels = 1300.0
  /// In points: between the changes and the picture's edge, and between a change and its box.
  private static let roomAroundChanges = 40.0, roomInBox = 3.0

  package init(_ diff: BinderDiff, series: MapSeries, old: Cropper, new: Cropper) {
    self.diff = diff
    self.series = series
    self.old = old
    self.new = new
  }

  package func html(binderTitle: String) throws -> String {
    ReportPage.document(
      title: "Changes to \(binderTitle)", summary: diff.summary, isGood: diff.reprint.isEmpty && diff.unread.isEmpty,
      body: try body())
  }

  func body() throws -> Markup {
    var body = [
      ReportPage.list("Not compared", state: "error", diff.unread.map { ($0.sheet, $0.reason) }),
      ReportPage.list("Added", state: "good", diff.added.map { ($0, "") }),
      ReportPage.list("Removed", state: "error", diff.removed.map { ($0, "") }),
    ]
    body += diff.tables.map {
      ReportPage.list("The " + $0.table.title, state: "info", $0.descriptions.map { ("", $0) })
    }
    for (position, change) in diff.changed.enumerated() {
      let paragraphs = change.descriptions.map { "<p>\($0)</p>" as Markup }
      body.append("<h2>\(change.sheet)</h2>\(paragraphs)")
      guard position < Self.mostPictured else { continue }
      body += try change.regions.map(\.page).distinct.sorted().compactMap { try pictures(of: change, page: $0) }
    }
    body += [
      ReportPage.list("Links", state: "info", diff.linkDescriptions.map { ($0.sheet, $0.text) }),
      ReportPage.list(
        "Changed in the margin only", state: "info", diff.marginOnly.map { ($0.sheet, $0.descriptions[0]) }),
    ]
    return "\(body)"
  }

  /// Nil if only the page's margin changed.
  private func pictures(of change: SheetChange, page: Int) throws -> Markup? {
    guard let sheet = series.index(of: change.sheet) else { return nil }
    let info = series.sheets[sheet].info.pages[page - 1]
    let changes = change.regions.filter { $0.page == page && $0.rect.touches(info.frame) }.map(\.rect)
    guard !changes.isEmpty else { return nil }
    let area = Rect(enclosing: changes.flatMap(\.corners)).grown(by: Self.roomAroundChanges)
    let width = max(area.width, area.height * Self.pictureAspect, info.bounds.width / 3)
    let window = area.window(width: width, height: width / Self.pictureAspect, on: info.bounds)
    let boxes = changes.map { ReportPage.box($0.grown(by: Self.roomInBox), state: "error outline") }
    func figure(_ title: String, of sheet: String, by cropper: Cropper) throws -> Markup {
      let request = Crop.Request(sheet: sheet, page: page, rect: window, pixels: Self.picturePixels)
      guard let crop = try? cropper.crop(request) else { return "<p>\(title): cannot be drawn</p>" }
      return "<div><small>\(title)</small>\(try ReportPage.figure(crop, description: title, shapes: boxes))</div>"
    }
    let figures = try [figure("Before", of: change.oldSheet, by: old), figure("After", of: change.sheet, by: new)]
    return #"<div class="pair">\#(figures)</div>"#
  }
}

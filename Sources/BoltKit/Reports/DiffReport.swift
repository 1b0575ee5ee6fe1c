import BoltCore
import BoltModel

extension BinderDiff {
  /// More sheets than this are listed without pictures, to keep the page small enough to send.
  private static let mostPictured = 40

  package var summary: String {
    isEmpty
      ? "No changes."
      : reprint.isEmpty
        ? "Nothing to reprint." : "Reprint \(reprint.count.counted("sheet")): \(reprint.joined(separator: " "))"
  }

  package var linkDescriptions: [(sheet: String, text: String)] {
    links.map { change in
      (
        change.sheet,
        [("added", change.added), ("removed", change.removed), ("moved", change.moved)].filter { !$1.isEmpty }.map {
          "\($0) \($1.listed())"
        }.joined(separator: "; ")
      )
    }
  }

  /// One HTML page: each changed map before and after, with the changes boxed.
  package func report() throws -> String {
    func list(_ title: String, _ state: String, _ rows: [(String, String)]) -> Markup {
      rows.isEmpty
        ? ""
        : #"<h2>\#(title)</h2><article class="\#(state)"><div>\#(rows.map { "<p><b>\($0)</b> \($1)</p>" as Markup })</div></article>"#
    }
    let atlas = try new.atlas()
    var body = [
      list("Not compared", "error", unread.map { ($0.sheet, $0.reason) }),
      list("Added", "good", added.map { ($0, "") }), list("Removed", "error", removed.map { ($0, "") }),
    ]
    for (position, change) in changed.enumerated() {
      body.append("<h2>\(change.sheet)</h2>\(change.descriptions.map { "<p>\($0)</p>" as Markup })")
      guard position < Self.mostPictured, let sheet = atlas.index(of: change.sheet).map({ atlas.sheets[$0] }) else {
        continue
      }
      for (page, regions) in Dictionary(grouping: change.regions, by: \.page).sorted(by: { $0.key < $1.key }) {
        let facts = sheet.facts.pages[page - 1]
        let onMap = regions.map(\.rect).filter { $0.touches(facts.frame) }
        let area = Rect(enclosing: onMap.flatMap(\.corners)).grown(by: 40)
        let width = max(area.width, area.height * 1.5, facts.bounds.width / 3)
        let window = area.window(width: width, height: width / 1.5, on: facts.bounds)
        let figures = try [(old, change.oldSheet, "Before"), (new, change.sheet, "After")].map {
          binder, name, title -> Markup in
          guard let crop = try? binder.crop(Crop.Request(sheet: name, page: page, rect: window, pixels: 1300)) else {
            return "<p>\(title): cannot be drawn</p>"
          }
          return
            "<div><small>\(title)</small>\(try ReportPage.figure(crop, description: title, shapes: onMap.map { ReportPage.box($0.grown(by: 3), state: "error outline") }))</div>"
        }
        if !onMap.isEmpty { body.append(#"<div class="pair">\#(figures)</div>"#) }
      }
    }
    body += [
      list("Links", "info", linkDescriptions),
      list("Changed in the margin only", "info", marginOnly.map { ($0.sheet, $0.descriptions[0]) }),
    ]
    return ReportPage.document(
      title: "Changes to \(new.title)", summary: summary, isGood: reprint.isEmpty && unread.isEmpty, body: "\(body)")
  }
}

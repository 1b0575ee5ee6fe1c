import BoltCore
import BoltModel

extension Finding {
  /// The closing count.
  package static func tally(_ findings: [Finding], sheets: Int) -> String {
    let errors = findings.count { $0.severity == .error }
    let warnings = findings.count { $0.severity == .warning }
    return "\(sheets.counted("sheet")): "
      + (errors + warnings == 0
        ? "no errors or warnings." : "\(errors.counted("error")), \(warnings.counted("warning")).")
  }
}

extension Binder {
  /// More would make the page too large to send.
  private static let mostPictures = 80

  /// One HTML page: the overview with each link in its state, and each finding with a crop of the place.
  package func validationReport(_ findings: [Finding]) throws -> String {
    let atlas = try atlas()
    let ordered = Severity.allCases.flatMap { severity in findings.filter { $0.severity == severity } }
    let requests = ordered.enumerated().compactMap { index, finding -> (index: Int, request: Crop.Request)? in
      guard finding.severity != .info, let sheet = finding.sheet.flatMap(atlas.index).map({ atlas.sheets[$0] }),
        let page = sheet.facts.pages.dropFirst((finding.page ?? 1) - 1).first
      else { return nil }
      let window = finding.rect?.intersection(page.bounds).map { rect in
        let width = max(rect.width * 2.2, rect.height * 3.4, page.bounds.width / 4)
        return rect.window(width: width, height: width * 0.6, on: page.bounds)
      }
      return (index, Crop.Request(sheet: sheet.name, page: finding.page ?? 1, rect: window ?? page.bounds, pixels: 900))
    }.prefix(Self.mostPictures)
    let pictures = Dictionary(uniqueKeysWithValues: zip(requests.map(\.index), try crops(requests.map(\.request))))
    var body = [try overviewFigure(atlas, findings: ordered)]
    for (index, finding) in ordered.enumerated() {
      let state = finding.severity.rawValue
      if index == 0 || ordered[index - 1].severity != finding.severity {
        body.append(
          "<h2>\(finding.severity == .error ? "Errors" : finding.severity == .warning ? "Warnings" : "Notes")</h2>")
      }
      let figure = try (try? pictures[index]?.get()).map {
        try ReportPage.figure(
          $0, description: "The place on \(finding.sheet ?? "")",
          shapes: finding.rect.map { [ReportPage.box($0, state: state)] } ?? [])
      }
      body.append(
        """
        <article class="\(state)" id="f\(index)"><div><p><b>\(finding.file ?? finding.sheet ?? "The binder")</b> <small>\(finding.page ?? 1 > 1 ? "page \(finding.page ?? 1), " : "")\(finding.rule)</small></p>
        <p>\(finding.message)</p><p><strong>Fix:</strong> \(finding.fix)</p></div>\(figure ?? "")</article>
        """)
    }
    return ReportPage.document(
      title: "Validation of \(title)", summary: Finding.tally(findings, sheets: atlas.sheets.count),
      isGood: findings.allSatisfy { $0.severity == .info }, body: "\(body)")
  }

  private func overviewFigure(_ atlas: Atlas, findings: [Finding]) throws -> Markup {
    guard let overview = atlas.overview, case let sheet = atlas.sheets[overview], let page = sheet.firstPage,
      let picture = try? crop(Crop.Request(sheet: sheet.name, page: 1, rect: page.bounds, pixels: 2000))
    else { return "" }
    let shapes = atlas.links.filter { $0.sheet == overview && $0.page == 1 }.compactMap { link -> Markup? in
      guard let rect = link.link.rect else { return nil }
      let target = link.target.map { atlas.sheets[$0].name }
      let worst = findings.firstIndex {
        $0.severity != .info
          && (($0.sheet == sheet.name && $0.annotation == link.link.annotation)
            || (target != nil && $0.sheet == target))
      }
      guard let worst else { return ReportPage.box(rect, state: "good", title: link.link.written ?? "") }
      return
        ##"<a href="#f\##(worst)">\##(ReportPage.box(rect, state: findings[worst].severity.rawValue, title: "\(findings[worst].file ?? ""): \(findings[worst].message)"))</a>"##
    }
    return """
      <h2>The overview's links</h2>
      <p class="key"><span class="good">sound</span><span class="warning">warning</span><span class="error">error in the link or its sheet; click for details</span></p>
      \(try ReportPage.figure(picture, description: "The overview", shapes: shapes))
      """
  }
}

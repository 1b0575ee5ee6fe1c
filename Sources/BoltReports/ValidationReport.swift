import BoltLayout
import BoltStore
import BoltSystem

extension Finding {
  /// The closing count.
  package static func tally(_ findings: [Finding], sheets: Int) -> String {
    let errors = findings.count { $0.severity == .error }
    let warnings = findings.count { $0.severity == .warning }
    let counts =
      errors + warnings == 0 ? "no errors or warnings" : "\(errors.counted("error")), \(warnings.counted("warning"))"
    return "\(sheets.counted("sheet")): \(counts)."
  }
}

/// One HTML page: the overview with each link in its state, and each finding with a crop of the place.
package struct ValidationReport {
  /// The gravest first. A finding's position here is its anchor in the page.
  private let findings: [Finding]
  private let series: MapSeries
  private let cropper: Cropper

  /// More would make the page too large to send.
  private static let mostPictures = 80
  private static let findingPixels = 900.0, overviewPixels = 2000.0
  private static let headings: [Severity: String] = [.error: "Errors", .warning: "Warnings", .info: "Notes"]

  package init(_ findings: [Finding], series: MapSeries, cropper: Cropper) {
    self.findings = Severity.allCases.flatMap { severity in findings.filter { $0.severity == severity } }
    self.series = series
    self.cropper = cropper
  }

  package func html(binderTitle: String) throws -> String {
    ReportPage.document(
      title: "Validation of \(binderTitle)", summary: Finding.tally(findings, sheets: series.sheets.count),
      isGood: findings.allSatisfy { $0.severity == .info }, body: "\([try overviewFigure(), try articles()])")
  }

  func articles() throws -> Markup {
    let pictures = try pictures()
    var body: [Markup] = []
    for (index, finding) in findings.enumerated() {
      let startsGroup = index == 0 || findings[index - 1].severity != finding.severity
      if startsGroup { body.append("<h2>\(Self.headings[finding.severity] ?? "")</h2>") }
      body.append(try article(on: finding, anchor: index, picture: pictures[index]))
    }
    return "\(body)"
  }

  /// By position in `findings`.
  private func pictures() throws -> [Int: Crop] {
    let all = findings.indices.compactMap { index in request(for: findings[index]).map { (index: index, request: $0) } }
    let wanted = all.prefix(Self.mostPictures)
    var pictures: [Int: Crop] = [:]
    for (index, crop) in zip(wanted.map(\.index), try cropper.crops(wanted.map(\.request))) {
      pictures[index] = try? crop.get()
    }
    return pictures
  }

  private func request(for finding: Finding) -> Crop.Request? {
    guard finding.severity != .info, let index = finding.sheet.flatMap(series.index) else { return nil }
    let number = finding.page ?? 1
    guard let bounds = series.sheets[index].info.pages.dropFirst(number - 1).first?.bounds else { return nil }
    let window = finding.rect?.intersection(bounds).map { rect in
      // About twice the finding's size each way.
      let width = max(rect.width * 2.2, rect.height * 3.4, bounds.width / 4)
      return rect.window(width: width, height: width * 0.6, on: bounds)
    }
    return Crop.Request(
      sheet: series.sheets[index].name, page: number, rect: window ?? bounds, pixels: Self.findingPixels)
  }

  private func article(on finding: Finding, anchor: Int, picture: Crop?) throws -> Markup {
    let state = finding.severity.rawValue
    let boxes = finding.rect.map { [ReportPage.box($0, state: state)] } ?? []
    let figure = try picture.map {
      try ReportPage.figure($0, description: "The place on \(finding.sheet ?? "")", shapes: boxes)
    }
    let subject = finding.file ?? finding.sheet ?? "The binder"
    let page = finding.page.flatMap { $0 > 1 ? "page \($0), " : nil } ?? ""
    return """
      <article class="\(state)" id="f\(anchor)"><div><p><b>\(subject)</b> <small>\(page)\(finding.rule)</small></p>
      <p>\(finding.message)</p><p><strong>Fix:</strong> \(finding.fix)</p></div>\(figure ?? "")</article>
      """
  }

  func overviewFigure() throws -> Markup {
    guard let overview = series.overview, let page = series.sheets[overview].firstPage else { return "" }
    let request = Crop.Request(
      sheet: series.sheets[overview].name, page: 1, rect: page.bounds, pixels: Self.overviewPixels)
    guard let picture = try? cropper.crop(request) else { return "" }
    let shapes = series.links.filter { $0.sheet == overview && $0.page == 1 }.compactMap(shape)
    return """
      <h2>The overview's links</h2>
      <p class="key"><span class="good">sound</span><span class="warning">warning</span><span class="error">error in the link or its sheet; click for details</span></p>
      \(try ReportPage.figure(picture, description: "The overview", shapes: shapes))
      """
  }

  /// A box in the state of the gravest finding on the link or on the sheet that it opens.
  private func shape(of link: ResolvedLink) -> Markup? {
    guard let rect = link.link.rect else { return nil }
    let target = link.target.map { series.sheets[$0].name }
    let gravest = findings.firstIndex { finding in
      let isOnLink = finding.sheet == series.sheets[link.sheet].name && finding.annotation == link.link.annotation
      let isOnTarget = target != nil && finding.sheet == target
      return finding.severity != .info && (isOnLink || isOnTarget)
    }
    guard let gravest else { return ReportPage.box(rect, state: "good", title: link.link.written ?? "") }
    let finding = findings[gravest]
    let box = ReportPage.box(rect, state: finding.severity.rawValue, title: "\(finding.file ?? ""): \(finding.message)")
    return ##"<a href="#f\##(gravest)">\##(box)</a>"##
  }
}

import BoltBase
import BoltLayout
import BoltMarks
import BoltPlaces
import BoltSearch
import BoltStore
import BoltSystem

/// What Bolt made of a book: the jobs that it can do, with pictures of what it read.
package struct AbilityReport {
  package let abilities: [Ability]
  private let edition: Edition
  private let cropper: Cropper

  /// What `edition` has to be loaded with.
  package static let parts: Edition.Parts = [.sheets, .wholeIndex, .search]

  private static let pixels = 1100.0
  /// In font sizes of the numbers, and at least in points: the width of the part of a sheet that is shown close up.
  private static let closeUp = 55.0, narrowestCloseUp = 300.0

  /// `binder` is its path, for the commands that are suggested.
  package init(of edition: Edition, marks: MarkLog, named binder: String, cropper: Cropper) throws {
    self.edition = edition
    self.cropper = cropper
    let hydrantCount = try marks.allMarks(ofKind: MarkKind.hydrant).count { !$0.isRemoved && $0.isAvailable(at: .now) }
    abilities = try Abilities(of: edition, named: binder, hydrantCount: hydrantCount).all()
  }

  package var summary: String {
    "Bolt can do \(abilities.count(where: \.isAble)) of \(abilities.count) jobs on this book."
  }

  package func html(binderTitle: String) throws -> String {
    ReportPage.document(
      title: "What Bolt made of \(binderTitle)", summary: summary, isGood: true, body: try articles())
  }

  func articles() throws -> Markup {
    let page = samplePage()
    let figures = try [
      "houses": page.flatMap(labelFigure), "routes": page.flatMap(roadFigure), "distances": layoutFigure,
    ]
    let articles = abilities.map { ability -> Markup in
      let step: Markup = ability.nextStep.map { "<p><i>Next:</i> \($0)</p>" } ?? ""
      return """
        <article class="\(ability.isAble ? "good" : "warning")"><div><p><b>\(ability.isAble ? "Yes" : "No"):
        \(ability.title)</b></p><p>\(ability.evidence)</p>\(step)</div>\(figures[ability.name].flatMap { $0 } ?? "")</article>
        """
    }
    return "\(articles)"
  }

  /// The map that draws the most.
  private func samplePage() -> MapPage? {
    let series = edition.series
    let maps = series.mapPages.filter {
      $0.number == 1 && !$0.isDamaged && series.index(of: $0.sheet).map(series.isSearched) == true
    }
    return maps.least { page in -(series.index(of: page.sheet).flatMap { series.sheets[$0].firstPage?.detail } ?? 0) }
  }

  private func figure(_ rect: Rect, of page: MapPage, caption: String, shapes: [Markup]) throws -> Markup? {
    let request = Crop.Request(sheet: page.sheet, page: page.number, rect: rect, pixels: Self.pixels)
    guard case .success(let crop)? = try cropper.crops([request]).first else { return nil }
    return "<div>\(try ReportPage.figure(crop, description: caption, shapes: shapes))<small>\(caption)</small></div>"
  }

  private func labelFigure(on page: MapPage) throws -> Markup? {
    guard let sheet = edition.series.index(of: page.sheet).map({ edition.series.sheets[$0] }) else { return nil }
    let numbers = try edition.withGazetteer { $0.labels(.any, onSheet: page.sheet) }.filter { $0.page.isSame(as: page) }
      .map(\.item)
    let streets = try edition.content(of: sheet, page: 1).streetLabels(in: page.frame)
    let boxes = numbers.map(\.rect).nonEmpty ?? streets.map(\.rect)
    let width = max(Self.narrowestCloseUp, Self.closeUp * (boxes.map { min($0.width, $0.height) }.median ?? 0))
    let windows = boxes.sample(50).map { $0.window(width: width, height: 0.7 * width, on: page.frame) }
    let window = windows.least { window in -boxes.count(where: window.touches) } ?? page.frame
    let shapes =
      numbers.filter { window.touches($0.rect) }.map {
        ReportPage.box(
          $0.rect.grown(by: 1),
          state: $0.mayBeNoHouse ? "outline error" : $0.street == nil ? "outline warning" : "outline good",
          title: [$0.text, $0.street].compactMap { $0 }.joined(separator: " "))
      } + streets.map { ReportPage.line($0.spine, state: "name info", width: 1.2 * $0.size) }
    let caption =
      "Part of \(page.sheet). Green: houses whose street is sure. Orange: other houses. Red: other numbers. Blue: street names."
    return try figure(window, of: page, caption: caption, shapes: shapes)
  }

  private func roadFigure(on page: MapPage) throws -> Markup? {
    let lines = try edition.withNetwork { network, _ in
      network.allStretches().map { stretch in stretch.points.compactMap { network.plane.spot(of: $0, on: page) } }
    }
    let shown = lines.filter { $0.count > 1 && Rect(enclosing: $0).touches(page.frame) }
    guard !shown.isEmpty else { return nil }
    return try figure(
      page.frame, of: page, caption: "The roads that routes follow on \(page.sheet).",
      shapes: shown.map { ReportPage.line($0, state: "info", width: page.frame.width / 200) })
  }

  private var layoutFigure: Markup? {
    let placed = edition.series.mapPages.filter { $0.number == 1 && $0.kind.isDetailedMap }.compactMap { page in
      page.placement.map { (name: page.sheet, box: $0(page.frame)) }
    }
    guard placed.count > 1 else { return nil }
    let extent = Rect(enclosing: placed.flatMap(\.box.corners))
    let shapes = placed.map { name, box -> Markup in
      let size = min(extent.diagonal / 45, box.height / 3, 1.5 * box.width / Double(max(2, name.count)))
      return """
        \(ReportPage.box(box, state: "good", title: name))<text x="\(box.center.x)" y="\(box.center.y)"
        font-size="\(size)" text-anchor="middle" dominant-baseline="middle">\(name)</text>
        """
    }
    return """
      <div><svg class="layout" role="img" aria-label="Where the maps lie"
      viewBox="\(extent.x0) \(extent.y0) \(extent.width) \(extent.height)">\(shapes)</svg><small>Where the maps lie.</small></div>
      """
  }
}

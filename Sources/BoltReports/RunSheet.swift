import BoltCore
import BoltRenderer

/// One letter page to hand a crew: the house, its hydrants, and what to know before going in.
package struct RunSheet {
  private struct Row {
    let placed: PlacedMark
    let text: String
  }

  private let picture: HitPicture
  private let briefing: Briefing
  private let inFeet: Bool?
  private let canvas: Canvas
  private var hit: Hit { picture.hit }
  /// The baseline of what was written last.
  private var y = 0.0

  // The layout, in points.
  private static let margin = 36.0, width = 540.0
  private static let mapTop = 92.0, mapHeight = 360.0
  private static let textLeft = 56.0, textWidth = 518.0, textBottom = 740.0, footerBaseline = 768.0
  private static let textSize = 10.5, leading = 13.0, badgeRadius = 6.5
  private static let mostLinesInRow = 4
  private static let dotsPerInch = 200.0

  package init(_ picture: HitPicture, briefing: Briefing, asPDF: Bool, inFeet: Bool?) {
    self.picture = picture
    self.briefing = briefing
    self.inFeet = inFeet
    let paper = Rect.letterPaper
    let scale = Self.dotsPerInch / 72
    canvas =
      asPDF
      ? Canvas(pdfPage: paper)
      : Canvas(on: Bitmap(width: (paper.width * scale).whole, height: (paper.height * scale).whole), scale: scale)
  }

  /// The PDF or PNG. `binderTitle` goes in the footer.
  package consuming func draw(binderTitle: String) throws -> [UInt8] {
    drawHeading()
    try drawMap()
    let noHydrant =
      briefing.canMeasure
      ? "No working hydrant is marked." : "Unknown: the sheet has neither georeferencing nor a scale."
    drawSection("Nearest hydrants", hydrantRows, otherwise: noHydrant)
    drawSection("Alerts, hazards and notes nearby", noteRows, otherwise: "None is marked.")
    let footer =
      "\(binderTitle)  ·  printed \(Timestamp.now.local)  ·  Distances are straight lines; the hose lay will be longer."
    canvas.text(footer, at: Point(Self.margin, Self.footerBaseline), size: 8, color: Ink.faint)
    return try canvas.finish()
  }

  // MARK: What it says

  private var hydrantRows: [Row] {
    func row(_ lead: String, _ near: NearbyMark) -> Row {
      let placed = near.placed
      let place = "\(near.directions(inFeet: inFeet)): \(placed.title) on \(placed.spots.first?.sheet ?? "no sheet")"
      return Row(placed: placed, text: "\(lead):  \(place)" + (placed.summary.nonEmpty.map { "; \($0)" } ?? ""))
    }
    var rows = zip(1..., briefing.hydrants.usable).map { row("No. \($0)", $1) }
    rows += briefing.hydrants.passedOver.map { row("Passed over", $0) }
    guard let first = briefing.unplacedHydrants.first else { return rows }
    let count = briefing.unplacedHydrants.count.counted("hydrant")
    let sheets = briefing.unplacedHydrants.compactMap(\.unplacedFrom).distinct.naturallySorted.listed(most: 5)
    return rows + [Row(placed: first, text: "UNPLACED:  \(count) from an earlier \(sheets). One may be nearer.")]
  }

  private var noteRows: [Row] {
    briefing.notes.map {
      Row(placed: $0.placed, text: "\($0.whereabouts(inFeet: inFeet)): \($0.placed.title). \($0.placed.summary)")
    }
  }

  // MARK: Drawing

  private func drawHeading() {
    let largest = 26.0
    let fitting = largest * Self.width / max(1, canvas.width(of: hit.title, size: largest, bold: true))
    canvas.text(hit.title, at: Point(Self.margin, 58), size: min(largest, fitting), bold: true)
    let isDoubtful = hit.certainty == .possible
    let parts = [
      "Sheet \(hit.sheet), \(hit.region)", hit.plate.map { "see \($0)" },
      isDoubtful ? "POSSIBLE ONLY: check the street" : hit.certainty.rawValue,
    ]
    canvas.text(
      parts.compactMap { $0 }.joined(separator: "  ·  "), at: Point(Self.margin, 79), size: 13,
      color: isDoubtful ? Ink.warning : Ink.black)
  }

  private mutating func drawMap() throws {
    let hydrants = briefing.hydrants.usable.map(\.placed.mark.id)
    let hydrantPoints = briefing.marksOnPage.filter { hydrants.contains($0.mark.id) }.compactMap(\.spots[0].point)
    let crop = try picture.surroundings(aspect: Self.width / Self.mapHeight, including: hydrantPoints)
    let width = min(Self.width, Self.mapHeight * crop.rect.width / crop.rect.height)
    let height = min(Self.mapHeight, Self.width * crop.rect.height / crop.rect.width)
    let map = Rect(Self.margin, Self.mapTop, Self.margin + width, Self.mapTop + height)
    let toMap = Transform(from: crop.rect, to: map)
    canvas.picture(crop.bitmap, in: map)
    canvas.polygon(map.corners, stroke: Ink.black)
    for placed in briefing.marksOnPage {
      guard let point = placed.spots[0].point, crop.rect.contains(point) else { continue }
      let wouldHideNumber = point.distance(to: hit.rect.center) < 8
      let center = toMap(point) + (wouldHideNumber ? Point(15, -15) : Point())
      canvas.badge(placed, at: center, radius: Self.badgeRadius)
      if let index = hydrants.firstIndex(of: placed.mark.id) { drawRank(index + 1, beside: center) }
    }
    canvas.highlight(toMap(hit.rect), unit: 1.2)
    y = map.y1 + 6
  }

  private func drawRank(_ rank: Int, beside badge: Point) {
    let center = badge + Point(10, -8)
    canvas.circle(center, radius: 6, fill: Ink.black)
    canvas.text(String(rank), at: center + Point(0, 3.2), size: 9, bold: true, color: Ink.white, alignment: 0.5)
  }

  private mutating func drawSection(_ title: String, _ rows: [Row], otherwise: String) {
    write(title, after: 24, size: 12, bold: true)
    if rows.isEmpty { write(otherwise, after: 16) }
    for (index, row) in rows.enumerated() {
      let lines = lines(of: row)
      guard y + Self.leading * Double(lines.count) < Self.textBottom else {
        let rest = "\(rows.count - index) more: see the viewer or `bolt mark list --sheet \(hit.sheet)`."
        return write(rest, after: 16, bold: true)
      }
      canvas.badge(row.placed, at: Point(Self.margin + 7, y + Self.leading), radius: Self.badgeRadius)
      y += 4
      for line in lines { write(line, after: Self.leading, left: Self.textLeft) }
    }
  }

  private func lines(of row: Row) -> [String] {
    let all = canvas.wrap(row.text, size: Self.textSize, limit: Self.textWidth)
    guard all.count > Self.mostLinesInRow else { return all }
    return all.prefix(Self.mostLinesInRow - 1) + ["… see the rest with `bolt mark show \(row.placed.mark.shortID)`"]
  }

  private mutating func write(
    _ text: String, after gap: Double, left: Double = margin, size: Double = textSize, bold: Bool = false
  ) {
    y += gap
    canvas.text(text, at: Point(left, y), size: size, bold: bold)
  }
}

import BoltBase
import BoltGraphics
import BoltMarks
import BoltPlaces
import BoltRouting
import BoltViewModel

/// A letter page to hand a crew: the house, the way in, its hydrants, and what to know before going in.
/// Nothing is dropped to fit: a PDF goes on to further pages, and a PNG grows longer.
package struct RunSheet {
  /// What was asked, and what could not be looked into.
  package struct Context {
    let message: String
    /// How the message was read, if it held more than its place.
    let reading: String?
    let gaps: [String]
    /// By mark, the newest first.
    let comments: [String: [MarkComment]]

    package init(message: String, reading: String?, gaps: [String], comments: [String: [MarkComment]]) {
      self.message = message
      self.reading = reading
      self.gaps = gaps
      self.comments = comments
    }
  }

  private struct Row {
    let placed: PlacedMark
    let text: String
    var showsComments = true
  }

  /// One line of the text below the map.
  private struct Line {
    let text: String
    /// From the baseline before.
    var gap = RunSheet.leading
    var left = RunSheet.margin
    var size = RunSheet.textSize
    var isBold = false
    var color = Ink.black
    var badge: PlacedMark?
  }

  private let picture: HitPicture
  private let context: Context
  private let briefing: Briefing
  private let surroundings: Surroundings
  /// Nil where nothing says where the engine starts.
  private let route: Result<Route, BoltError>?
  private let approach: Approach
  private let inFeet: Bool?
  private var hit: Hit { picture.hit }

  // The layout, in points.
  private static let margin = 36.0, width = 540.0
  private static let mapTop = 108.0, tallestMap = 350.0, shortestMap = 240.0
  private static let textLeft = 56.0, textWidth = 518.0, textBottom = 745.0, footerBaseline = 768.0
  private static let textSize = 10.5, leading = 13.0, badgeRadius = 6.5
  private static let dotsPerInch = 200.0
  /// Cairo draws no taller picture than 32,767 pixels.
  private static let longestPicture = 11_000.0

  package init(
    _ picture: HitPicture, context: Context, briefing: Briefing, surroundings: Surroundings,
    route: Result<Route, BoltError>?,
    approach: Approach,
    inFeet: Bool?
  ) {
    self.context = context
    self.route = route
    self.approach = approach
    self.picture = picture
    self.briefing = briefing
    self.surroundings = surroundings
    self.inFeet = inFeet
  }

  /// The PDF or PNG. `binderTitle` goes in the footer.
  package func draw(asPDF: Bool, binderTitle: String) throws -> [UInt8] {
    let lines = lines()
    let textHeight = lines.map(\.gap).reduce(0, +)
    let mapHeight = max(Self.shortestMap, min(Self.tallestMap, Self.textBottom - Self.mapTop - textHeight))
    let extraLength = asPDF ? 0 : max(0, Self.mapTop + mapHeight + textHeight - Self.textBottom)
    let paper = Rect(0, 0, Rect.letterPaper.width, Rect.letterPaper.height + extraLength)
    guard paper.height < Self.longestPicture else {
      throw BoltError(hit.title, "it has too many marks for one picture", "Write the run sheet as a PDF.")
    }
    let scale = Self.dotsPerInch / 72
    let canvas =
      asPDF
      ? Canvas(pdfPage: paper)
      : Canvas(on: Bitmap(width: (paper.width * scale).whole, height: (paper.height * scale).whole), scale: scale)
    let measure =
      briefing.hydrants.areByRoad
      ? "Hose lays run along the roads, and lengths reach the door."
      : "Distances are straight lines; the hose lay will be longer."
    let footer = "\(binderTitle)  ·  printed \(Timestamp.now.local)  ·  \(measure)"
    func drawFooter() {
      canvas.text(footer, at: Point(Self.margin, Self.footerBaseline + extraLength), size: 8, color: Ink.faint)
    }
    drawHeading(on: canvas)
    var y = try drawMap(on: canvas, height: mapHeight)
    for line in lines {
      if y + line.gap > Self.textBottom + extraLength + 1 {
        canvas.text(
          "MORE ON THE NEXT PAGE", at: Point(Self.margin, Self.textBottom + 12), size: 9, bold: true, color: Ink.warning
        )
        drawFooter()
        canvas.turnPage()
        drawHeading(on: canvas)
        y = Self.mapTop
      }
      y += line.gap
      if let badge = line.badge { canvas.badge(badge, at: Point(Self.margin + 7, y - 4), radius: Self.badgeRadius) }
      canvas.text(line.text, at: Point(line.left, y), size: line.size, bold: line.isBold, color: line.color)
    }
    drawFooter()
    return try canvas.finish()
  }

  // MARK: What it says

  private func lines() -> [Line] {
    let ruler = Canvas(on: Bitmap(width: 1, height: 1), scale: Self.dotsPerInch / 72)
    func section(_ title: String, _ rows: [Row], otherwise: String) -> [Line] {
      let body = rows.isEmpty ? [Line(text: otherwise, gap: 16)] : rows.flatMap { lines(of: $0, ruler: ruler) }
      return [Line(text: title, gap: 24, size: 12, isBold: true)] + body
    }
    let noHydrant =
      briefing.canMeasure
      ? "No working hydrant is marked." : "Unknown: the sheet has neither georeferencing nor a scale."
    var hydrants = section("Nearest hydrants", hydrantRows, otherwise: noHydrant)
    if briefing.hydrants.usable.isEmpty, !hydrantRows.isEmpty {
      hydrants.insert(Line(text: noHydrant, gap: 16, isBold: true), at: 1)
    }
    hydrants += briefing.hydrantWarnings(inFeet: inFeet).flatMap { small($0, ruler: ruler) }
    let noNote = context.gaps.isEmpty ? "None is marked." : "None is known."
    return contextLines(ruler: ruler) + hydrants
      + section("Alerts, hazards and notes nearby", noteRows, otherwise: noNote)
      + routeLines(ruler: ruler)
  }

  private func contextLines(ruler: Canvas) -> [Line] {
    func paragraph(_ text: String, isBold: Bool = false, color: Int = Ink.black) -> [Line] {
      ruler.wrap(text, size: Self.textSize, bold: isBold, limit: Self.width).enumerated().map {
        Line(text: $1, gap: Self.leading + ($0 == 0 ? 4 : 0), isBold: isBold, color: color)
      }
    }
    let gaps = (context.gaps + [hit.caveat].compactMap { $0 }).flatMap {
      paragraph($0, isBold: true, color: Ink.warning)
    }
    guard context.message.plainWords != hit.title.plainWords else { return gaps }
    return gaps + paragraph("Message: " + context.message, isBold: true) + small(context.reading ?? "", ruler: ruler)
  }

  private func routeLines(ruler: Canvas) -> [Line] {
    func heading(_ text: String) -> [Line] {
      ruler.wrap(text, size: 12, bold: true, limit: Self.width).enumerated().map {
        Line(text: $1, gap: $0 == 0 ? 24 : 15, size: 12, isBold: true)
      }
    }
    switch route {
    case nil: return []
    case .failure(let error): return heading("No route") + small(error.description, ruler: ruler)
    case .success(let route):
      let turns = route.lastTurns(inFeet: inFeet).flatMap { ruler.wrap($0, size: Self.textSize, limit: Self.width) }
      return heading("\(route.heading(inFeet: inFeet)): the last turns") + turns.map { Line(text: $0, gap: 14) }
        + small(route.remarks(inFeet: inFeet).joined(separator: " "), ruler: ruler)
    }
  }

  private func small(_ text: String, ruler: Canvas) -> [Line] {
    ruler.wrap(text, size: 9, limit: Self.width).map { Line(text: $0, size: 9) }
  }

  private func lines(of row: Row, ruler: Canvas) -> [Line] {
    let comments = row.showsComments ? context.comments[row.placed.mark.id] ?? [] : []
    // A pre-plan's pages are on its own printout.
    let said = comments.filter { $0.photo == nil || PrePlan(row.placed.mark) == nil }.map {
      "\($0.time.localDay), \($0.author): " + ($0.text.nonEmpty.map { "“\($0)”" } ?? "a photo")
    }
    let texts = ([row.text] + said).flatMap { ruler.wrap($0, size: Self.textSize, limit: Self.textWidth) }
    var lines = texts.map { Line(text: $0, left: Self.textLeft) }
    lines[0].gap += 4
    lines[0].badge = row.placed
    return lines
  }

  private var hydrantRows: [Row] {
    func row(_ lead: String, _ near: NearbyMark) -> Row {
      let placed = near.placed
      var way = near.directions(withHose: placed.isAvailable ? approach.hose : nil, inFeet: inFeet)
      if briefing.hydrants.areByRoad, near.lay == nil { way += ", no road to it is known" }
      let place = "\(way): \(placed.title) on \(placed.spots.first?.sheet ?? "no sheet")"
      let summary = placed.summary(inFeet: inFeet, isBrief: true)
      let whereabouts = placed.isAvailable ? briefing.whereabouts(of: near, on: try? route?.get(), inFeet: inFeet) : nil
      return Row(
        placed: placed,
        text: "\(lead):  " + [whereabouts, place, summary.nonEmpty].compactMap { $0 }.joined(separator: "; "))
    }
    return briefing.hydrants.waterSources.map { row("Nearer water", $0) }
      + zip(1..., briefing.hydrants.usable).map { row("No. \($0)", $1) }
      + briefing.hydrants.nearerInLine.map { row("Nearer in a straight line", $0) }
      + briefing.hydrants.passedOver.map { row("Passed over", $0) } + unplacedRows
  }

  private var unplacedRows: [Row] {
    guard let first = briefing.unplacedHydrants.first else { return [] }
    let count = briefing.unplacedHydrants.count.counted("hydrant")
    let sheets = briefing.unplacedHydrants.compactMap(\.unplacedFrom).distinct.naturallySorted.listed(most: 5)
    let text = "UNPLACED:  \(count) from an earlier \(sheets). One may be nearer."
    return [Row(placed: first, text: text, showsComments: false)]
  }

  private var noteRows: [Row] {
    briefing.notes.map { note in
      let isTold = note.isForPaper
      let place = [note.location(inFeet: inFeet), note.owner.inWords].compactMap { $0 }.joined(separator: ". ")
      let details = note.plan?.inWords ?? (isTold ? note.placed.summary(inFeet: inFeet) : nil)
      let what =
        details.map { "\(note.placed.title). \($0)" }
        ?? "\(note.placed.kind.name). Not known to be this house's, so not printed."
      return Row(placed: note.placed, text: "\(place): \(what)", showsComments: isTold)
    }
  }

  // MARK: Drawing

  private func drawHeading(on canvas: Canvas) {
    func write(_ text: String, baseline: Double, largest: Double, bold: Bool = false, color: Int = Ink.black) {
      let fitting = largest * Self.width / max(1, canvas.width(of: text, size: largest, bold: bold))
      canvas.text(text, at: Point(Self.margin, baseline), size: min(largest, fitting), bold: bold, color: color)
    }
    write(hit.title, baseline: 58, largest: 26, bold: true)
    let isDoubtful = hit.certainty == .possible
    let parts = [
      "Sheet \(hit.sheet), \(hit.region)", hit.plate.map { "see \($0)" },
      hit.doubt.map { "POSSIBLE ONLY: \($0)" } ?? hit.certainty.rawValue,
    ]
    write(
      parts.compactMap { $0 }.joined(separator: "  ·  "), baseline: 79, largest: 13,
      color: isDoubtful ? Ink.warning : Ink.black)
    if let corner = surroundings.cornerInWords(inFeet: inFeet) {
      write("Nearest corner on this sheet: \(corner)", baseline: 97, largest: 13)
    }
  }

  /// Returns where it ends.
  private func drawMap(on canvas: Canvas, height room: Double) throws -> Double {
    let hydrants = briefing.hydrants.usable.map(\.placed.mark.id)
    let hydrantPoints = briefing.marksOnPage.filter { hydrants.contains($0.mark.id) }.compactMap(\.spots[0].point)
    let lay = approach.onPage(briefing.hydrants.usable.first?.lay?.line ?? [])
    let crop = try picture.surroundings(aspect: Self.width / room, including: hydrantPoints + lay)
    let width = min(Self.width, room * crop.rect.width / crop.rect.height)
    let height = min(room, Self.width * crop.rect.height / crop.rect.width)
    let map = Rect(Self.margin, Self.mapTop, Self.margin + width, Self.mapTop + height)
    let toMap = Transform(from: crop.rect, to: map)
    canvas.picture(crop.bitmap, in: map)
    canvas.draw(within: map) {
      if case .success(let route) = route { canvas.route(approach.onPage(route.line).map { toMap($0) }, width: 6) }
      canvas.line(lay.map { toMap($0) }, color: Ink.hose, width: 2.2, dash: 4)
    }
    canvas.polygon(map.corners, stroke: Ink.black)
    // On the side away from the house.
    let isHouseLeft = toMap(hit.rect.center).x < map.center.x
    let furniture = MapFurniture(canvas: canvas, map: map, isOnRight: isHouseLeft)
    if let north = surroundings.north { furniture.drawNorthArrow(toward: north) }
    if let meters = surroundings.metersPerPoint {
      furniture.drawScaleBar(metersPerPoint: meters / toMap.scale, inFeet: inFeet)
    }
    var tags: [(number: Int, center: Point)] = []
    var nextAside = Point(15, -15)
    for placed in briefing.marksOnPage {
      guard let point = placed.spots[0].point, crop.rect.contains(point) else { continue }
      // A hydrant stays on its own corner.
      let standsAside = hit.kind == .address && !placed.isHydrant && point.distance(to: hit.rect.center) < 8
      let center = toMap(point) + (standsAside ? nextAside : Point())
      // Side by side, so that a key box hides no hazard.
      if standsAside, center.x + 3 * Self.badgeRadius < map.x1 { nextAside.x += 2 * Self.badgeRadius }
      canvas.badge(placed, at: center, radius: Self.badgeRadius)
      if let index = hydrants.firstIndex(of: placed.mark.id) { tags.append((index + 1, center + Point(10, -8))) }
    }
    for (number, center) in tags { canvas.tag(String(number), at: center, radius: 6) }
    canvas.highlight(toMap(hit.rect), unit: 1.2)
    return map.y1
  }
}

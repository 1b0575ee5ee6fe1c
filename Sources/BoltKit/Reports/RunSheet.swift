import BoltCore
import BoltModel
import BoltRenderer
import BoltSystem

extension Canvas {
  /// A mark's badge. One that is out of service is gray and struck through.
  func badge(_ placed: PlacedMark, at center: Point, radius: Double) {
    let color = placed.color
    let isLight = (color >> 16) * 3 + (color >> 8 & 255) * 6 + (color & 255) > 1500
    circle(center, radius: radius, fill: color, stroke: 0xFFFFFF, width: radius / 4)
    text(
      placed.kind.symbol, at: center + Point(0, radius * 0.42),
      size: radius * (placed.kind.symbol.count > 1 ? 0.9 : 1.2), bold: true, color: isLight ? 0 : 0xFFFFFF,
      alignment: 0.5)
    if !placed.mark.isAvailable() {
      polygon(
        [center + Point(-radius, radius), center + Point(radius, -radius)], stroke: 0xC62828, width: radius / 3.5)
    }
  }
}

extension Binder {
  /// Marks farther than this from an address, in meters, are not about it.
  private static let neighborhood = 100.0

  /// One letter page to hand a crew: the house, its hydrants, and what to know before going in.
  package func runSheet(for hit: Hit, asPDF: Bool, inFeet: Bool?) throws -> [UInt8] {
    let canMeasure = hit.place != nil || settings.metersPerPoint != nil
    let (hydrants, dead) =
      canMeasure ? try nearest(to: hit, matching: MarkFilter(kinds: ["hydrant"]), limit: 3) : ([], [])
    var filter = MarkFilter()
    filter.sheet = hit.sheet
    let onSheet = try marks(matching: filter).filter { $0.spots[0].page == hit.page }
    let unplaced = try unplacedMarks()
    let notes = try notes(near: hit, onSheet: onSheet, unplaced: unplaced, canMeasure: canMeasure, inFeet: inFeet)

    let paper = Rect(0, 0, 612, 792)
    let scale = 200.0 / 72
    let canvas =
      asPDF
      ? Canvas(pdfPage: paper)
      : Canvas(on: Bitmap(width: (paper.width * scale).whole, height: (paper.height * scale).whole), scale: scale)
    canvas.text(
      hit.title, at: Point(36, 58), size: min(26, 26 * 540 / max(1, canvas.width(of: hit.title, size: 26, bold: true))),
      bold: true)
    let doubt = hit.certainty == .possible ? "POSSIBLE ONLY: check the street" : hit.certainty.rawValue
    canvas.text(
      "Sheet \(hit.sheet), \(hit.region)\(hit.plate.map { "  ·  see \($0)" } ?? "")  ·  \(doubt)", at: Point(36, 79),
      size: 13, color: hit.certainty == .possible ? 0xC62828 : 0)

    let near = Set(hydrants.map(\.placed.mark.id))
    let crop = try surroundings(
      of: hit, aspect: 540 / 360, including: onSheet.filter { near.contains($0.mark.id) }.compactMap(\.spots[0].point))
    let map = Rect(
      36, 92, 36 + min(540, 360 * crop.rect.width / crop.rect.height),
      92 + min(360, 540 * crop.rect.height / crop.rect.width))
    let toMap = Transform(from: crop.rect, to: map)
    canvas.picture(crop.bitmap, in: map)
    canvas.polygon(map.corners, stroke: 0)
    for placed in onSheet {
      guard let point = placed.spots[0].point, crop.rect.contains(point) else { continue }
      let center = toMap(point) + (point.distance(to: hit.rect.center) < 8 ? Point(15, -15) : Point())
      canvas.badge(placed, at: center, radius: 6.5)
      guard let rank = hydrants.firstIndex(where: { $0.placed.mark.id == placed.mark.id }) else { continue }
      canvas.circle(center + Point(10, -8), radius: 6, fill: 0)
      canvas.text(String(rank + 1), at: center + Point(10, -4.8), size: 9, bold: true, color: 0xFFFFFF, alignment: 0.5)
    }
    canvas.highlight(toMap(hit.rect), unit: 1.2)

    var y = map.y1 + 6
    func section(_ title: String, _ rows: [(placed: PlacedMark, text: String)], none: String) {
      y += 24
      canvas.text(title, at: Point(36, y), size: 12, bold: true)
      if rows.isEmpty {
        y += 16
        canvas.text(none, at: Point(36, y), size: 10.5)
      }
      for (index, row) in rows.enumerated() {
        let all = canvas.wrap(row.text, size: 10.5, limit: 518)
        let lines =
          all.count > 4 ? all.prefix(3) + ["… see the rest with `bolt mark show \(row.placed.mark.shortID)`"] : all
        guard y + 13 * Double(lines.count) < 740 else {
          y += 16
          return canvas.text(
            "\(rows.count - index) more: see the viewer or `bolt mark list --sheet \(hit.sheet)`.", at: Point(36, y),
            size: 10.5, bold: true)
        }
        canvas.badge(row.placed, at: Point(43, y + 13), radius: 6.5)
        y += 4
        for line in lines {
          y += 13
          canvas.text(line, at: Point(56, y), size: 10.5)
        }
      }
    }
    func describe(_ near: NearbyMark) -> String {
      "\(near.directions(inFeet: inFeet)): \(near.placed.title) on \(near.placed.spots.first?.sheet ?? "no sheet")"
        + (near.placed.summary.isEmpty ? "" : "; \(near.placed.summary)")
    }
    section(
      "Nearest hydrants",
      hydrants.enumerated().map { ($1.placed, "No. \($0 + 1):  " + describe($1)) }
        + dead.prefix(3).map { ($0.placed, "Passed over:  " + describe($0)) }
        + Self.rowCountingHydrants(among: unplaced),
      none: canMeasure ? "No working hydrant is marked." : "Unknown: the sheet has neither georeferencing nor a scale.")
    section("Alerts, hazards and notes nearby", notes, none: "None is marked.")
    canvas.text(
      "\(title)  ·  printed \(Timestamp.now.local)  ·  Distances are straight lines; the hose lay will be longer.",
      at: Point(36, 768), size: 8, color: 0x555555)
    return try canvas.finish()
  }

  private static func rowCountingHydrants(among unplaced: [PlacedMark]) -> [(placed: PlacedMark, text: String)] {
    let hydrants = unplaced.filter { $0.mark.kind == "hydrant" }
    let sheets = hydrants.compactMap(\.unplacedFrom).distinct.naturallySorted.listed(most: 5)
    return hydrants.prefix(1).map {
      ($0, "UNPLACED:  \(hydrants.count.counted("hydrant")) from an earlier \(sheets). One may be nearer.")
    }
  }

  /// Alerts and hazards first, so that a full page drops the least urgent.
  private func notes(near hit: Hit, onSheet: [PlacedMark], unplaced: [PlacedMark], canMeasure: Bool, inFeet: Bool?)
    throws -> [(placed: PlacedMark, text: String)]
  {
    let near =
      canMeasure
      ? try marks(within: Self.neighborhood, of: hit, matching: MarkFilter()).map {
        (placed: $0.placed, place: $0.meters < 8 ? "Here" : $0.directions(inFeet: inFeet))
      } : []
    var filter = MarkFilter()
    filter.sheet = hit.plate
    let onPlate = hit.plate == nil ? [] : try marks(matching: filter)
    // What cannot be measured from the house may be right there.
    let wide = (onSheet + onPlate).filter { placed in
      let isOffTheGround = hit.place != nil && placed.mark.place.ground == nil
      return placed.spots[0].point == nil || !canMeasure || isOffTheGround || placed.mark.kind == "alert"
    }.map { (placed: $0, place: "On \($0.spots[0].sheet)") }
    let strays = unplaced.filter { $0.isStrayWarning || [hit.sheet, hit.plate].contains($0.unplacedFrom) }.map {
      (placed: $0, place: "UNPLACED, was on \($0.unplacedFrom ?? "")")
    }
    let rows = (near + wide + strays).distinct(by: \.placed.mark.id).filter {
      $0.placed.mark.isAvailable() && !["hydrant", "vehicle"].contains($0.placed.mark.kind)
    }
    func urgency(_ placed: PlacedMark) -> Int {
      // What is known to be here comes before what may be anywhere.
      let urgentKinds = ["alert", "hazard", "key-box"]
      if placed.isStrayWarning { return urgentKinds.count }
      return urgentKinds.firstIndex(of: placed.mark.kind) ?? urgentKinds.count + 1
    }
    return rows.enumerated().sorted {
      (urgency($0.element.placed), $0.offset) < (urgency($1.element.placed), $1.offset)
    }.map { ($1.placed, "\($1.place): \($1.placed.title). \($1.placed.summary)") }
  }

  /// A PNG of a whole sheet with these marks on it, and their legend below.
  package func picture(ofSheet name: String, marks: [PlacedMark]) throws -> [UInt8] {
    let sheet = try read([listing.sheet(name)])[0]
    guard let page = sheet.firstPage?.bounds, sheet.facts.isWhole else {
      throw BoltError(sheet.file, UnreadSheet(sheet)?.reason ?? "", "Export it again.")
    }
    let crop = try crop(
      Crop.Request(
        sheet: sheet.name, page: 1, rect: page, pixels: min(5000, max(page.width, page.height) * settings.dpi / 72)))
    let shown = marks.filter { $0.spots[0].page == 1 && $0.spots[0].point != nil }
    let unit = page.width / 800
    func legendName(_ placed: PlacedMark) -> String {
      placed.kind.name
        + (placed.mark.isAvailable()
          ? placed.readings.first.map { ", " + $0.band.name } ?? "" : ", " + (placed.mark.status ?? "expired"))
    }
    let unplaced = try unplacedMarks().filter { $0.unplacedFrom == sheet.name }
    let entries =
      Dictionary(grouping: shown, by: legendName).sorted { $0.key < $1.key }
      + Dictionary(grouping: unplaced) { "\($0.kind.name), UNPLACED" }.sorted { $0.key < $1.key }
    let height = page.height + (Double((entries.count + 3) / 4) * 22 + 14) * unit
    let canvas = Canvas(on: Bitmap(width: crop.bitmap.width, height: (height * crop.scale).whole), scale: crop.scale)
    canvas.picture(crop.bitmap, in: crop.rect)
    for placed in shown {
      let aboveNumber = Point(0, placed.mark.place.address == nil ? 0 : -8 - 6 * unit)
      canvas.badge(placed, at: (placed.spots[0].point ?? Point()) + aboveNumber, radius: 6 * unit)
    }
    for (index, (name, members)) in entries.enumerated() {
      let center = Point((44 + Double(index % 4) * 185) * unit, page.height + (10 + Double(index / 4) * 22) * unit)
      canvas.badge(members[0], at: center, radius: 7 * unit)
      canvas.text("\(name) (\(members.count))", at: center + Point(12, 3.5) * unit, size: 10 * unit)
    }
    return try canvas.finish()
  }
}

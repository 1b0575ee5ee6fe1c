import BoltCore
import BoltIndex
import BoltModel
import BoltRenderer

extension Binder {
  /// A PNG of a hit, highlighted, with enough streets around it to find it.
  package func picture(of hit: Hit) throws -> [UInt8] {
    let crop = try surroundings(of: hit, aspect: 4 / 3)
    let canvas = crop.canvas()
    let unit = crop.rect.width / 400
    canvas.highlight(hit.rect, unit: unit)
    let caption = "\(hit.title)  ·  \(hit.sheet), \(hit.region)  ·  \(hit.certainty.rawValue)"
    // The caption takes whichever edge the house is farther from.
    let top = hit.rect.center.y > crop.rect.center.y + crop.rect.height / 4 ? crop.rect.y0 : crop.rect.y1 - 15 * unit
    canvas.polygon(Rect(crop.rect.x0, top, crop.rect.x1, top + 15 * unit).corners, fill: 0x14181F, opacity: 0.92)
    canvas.text(
      caption, at: Point(crop.rect.x0 + 5 * unit, top + 10.5 * unit), size: 8 * unit, bold: true, color: 0xFFFFFF)
    return try canvas.finish()
  }

  /// The crop widens until it shows the names of the house's street and of the nearest other, and the points in `including`.
  func surroundings(of hit: Hit, aspect: Double, including: [Point] = []) throws -> Crop {
    let sheet = try read([listing.sheet(hit.sheet)])[0]
    guard sheet.facts.pages.indices.contains(hit.page - 1) else {
      throw BoltError(sheet.file, "it changed while it was being read", "Run this again.")
    }
    let page = sheet.facts.pages[hit.page - 1]
    let center = hit.rect.center
    let own = hit.street.map { StreetName($0).core }
    let streets = try content(of: sheet, page: hit.page).streetLabels(in: page.frame).sorted {
      $0.rect.center.distance(to: center) < $1.rect.center.distance(to: center)
    }
    let wanted =
      [streets.first { StreetName($0.text).core == own }, streets.first { StreetName($0.text).core != own }].compactMap
    { $0?.rect } + including.map { Rect(enclosing: [$0]) }
    let area = wanted.reduce(hit.rect.grown(by: 70)) { $0.union($1.grown(by: 24)) }
    let width = max(area.width, area.height * aspect, page.frame.width / 3)
    return try crop(
      Crop.Request(
        sheet: hit.sheet, page: hit.page, rect: area.window(width: width, height: width / aspect, on: page.bounds),
        pixels: 1600))
  }
}

extension Canvas {
  /// A ring that stands out on any map, in color or on a gray printer, and leaves the number readable.
  func highlight(_ rect: Rect, unit: Double) {
    let radius = max(7 * unit, Point(rect.width, rect.height).length / 2 + 2 * unit)
    circle(rect.center, radius: radius, fill: 0xFFE100, opacity: 0.3, stroke: 0xFFFFFF, width: 4 * unit)
    circle(rect.center, radius: radius, stroke: 0xD7191C, width: 2 * unit)
  }
}

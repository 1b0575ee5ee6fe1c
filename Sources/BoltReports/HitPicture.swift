import BoltBase
import BoltGraphics
import BoltJobs
import BoltPlaces
import BoltStore

/// A hit with enough streets around it to find it.
package struct HitPicture {
  let hit: Hit
  private let page: PageInfo
  private let streetLabels: [Label]
  private let cropper: Cropper

  /// In points: the room around the hit, and around all else that must show.
  private static let roomAroundHit = 70.0, roomAroundOthers = 24.0
  private static let pixels = 1600.0
  /// What is drawn on the picture is measured in parts of its width, to look the same however much it shows.
  private static let unitsAcross = 400.0

  /// `page` and `content` are those of the hit's page.
  package init(_ hit: Hit, page: PageInfo, content: PageContent, cropper: Cropper) {
    self.hit = hit
    self.page = page
    self.cropper = cropper
    streetLabels = content.streetLabels(in: page.frame)
  }

  package var streetNames: [String] { streetLabels.map(\.text) }

  /// Highlighted, with a caption.
  package func png() throws -> [UInt8] {
    let crop = try surroundings(aspect: 4 / 3)
    let canvas = crop.canvas()
    let unit = crop.rect.width / Self.unitsAcross
    canvas.highlight(hit.rect, unit: unit)
    drawCaption(on: canvas, covering: crop.rect, unit: unit)
    return try canvas.finish()
  }

  /// In a bar along the bottom, or along the top where that would hide the hit.
  private func drawCaption(on canvas: Canvas, covering area: Rect, unit: Double) {
    let caption = "\(hit.title)  ·  \(hit.sheet), \(hit.region)  ·  \(hit.certainty.rawValue)"
    let height = 15 * unit
    let isHitNearBottom = hit.rect.center.y > area.center.y + area.height / 4
    let top = isHitNearBottom ? area.y0 : area.y1 - height
    let bar = Rect(area.x0, top, area.x1, top + height)
    let baseline = Point(area.x0 + 5 * unit, top + 0.7 * height)
    canvas.polygon(bar.corners, fill: Ink.slate, opacity: 0.92)
    canvas.text(caption, at: baseline, size: 8 * unit, bold: true, color: Ink.white)
  }

  /// The crop widens until it shows the names of the house's street and of the nearest other, and the points in `including`.
  func surroundings(aspect: Double, including: [Point] = []) throws -> Crop {
    let center = hit.rect.center
    let ownStreet = hit.street.map { StreetName($0).core }
    let nearestFirst = streetLabels.sorted { $0.rect.center.distance(to: center) < $1.rect.center.distance(to: center) }
    let ownLabel = nearestFirst.first { StreetName($0.text).core == ownStreet }
    let otherLabel = nearestFirst.first { StreetName($0.text).core != ownStreet }
    let wanted = [ownLabel, otherLabel].compactMap { $0?.rect } + including.map { Rect(enclosing: [$0]) }
    let area = wanted.reduce(hit.rect.grown(by: Self.roomAroundHit)) { $0.union($1.grown(by: Self.roomAroundOthers)) }
    let width = max(area.width, area.height * aspect, page.frame.width / 3)
    let window = area.window(width: width, height: width / aspect, on: page.bounds)
    return try cropper.crop(Crop.Request(sheet: hit.sheet, page: hit.page, rect: window, pixels: Self.pixels))
  }
}

import BoltCore
import BoltModel
import BoltPictures

/// A hit with enough streets around it to find it.
package struct HitPicture {
  let hit: Hit
  private let page: PageFacts
  private let streetLabels: [Label]
  private let cropper: Cropper

  /// In points: the room around the hit, and around all else that must show.
  private static let roomAroundHit = 70.0, roomAroundOthers = 24.0
  private static let pixels = 1600.0

  /// `page` and `content` are those of the hit's page.
  package init(_ hit: Hit, page: PageFacts, content: PageContent, cropper: Cropper) {
    self.hit = hit
    self.page = page
    self.cropper = cropper
    streetLabels = content.streetLabels(in: page.frame)
  }

  /// Highlighted, with a caption.
  package func png() throws -> [UInt8] {
    let crop = try surroundings(aspect: 4 / 3)
    let area = crop.rect
    let canvas = crop.canvas()
    let unit = area.width / 400
    canvas.highlight(hit.rect, unit: unit)
    let caption = "\(hit.title)  ·  \(hit.sheet), \(hit.region)  ·  \(hit.certainty.rawValue)"
    let height = 15 * unit
    let isHitNearBottom = hit.rect.center.y > area.center.y + area.height / 4
    let top = isHitNearBottom ? area.y0 : area.y1 - height
    canvas.polygon(Rect(area.x0, top, area.x1, top + height).corners, fill: 0x14181F, opacity: 0.92)
    canvas.text(
      caption, at: Point(area.x0 + 5 * unit, top + 0.7 * height), size: 8 * unit, bold: true, color: Ink.white)
    return try canvas.finish()
  }

  /// The crop widens until it shows the names of the house's street and of the nearest other, and the points in `including`.
  func surroundings(aspect: Double, including: [Point] = []) throws -> Crop {
    let center = hit.rect.center
    let own = hit.street.map { StreetName($0).core }
    let nearestFirst = streetLabels.sorted { $0.rect.center.distance(to: center) < $1.rect.center.distance(to: center) }
    let ownLabel = nearestFirst.first { StreetName($0.text).core == own }
    let otherLabel = nearestFirst.first { StreetName($0.text).core != own }
    let wanted = [ownLabel, otherLabel].compactMap { $0?.rect } + including.map { Rect(enclosing: [$0]) }
    let area = wanted.reduce(hit.rect.grown(by: Self.roomAroundHit)) { $0.union($1.grown(by: Self.roomAroundOthers)) }
    let width = max(area.width, area.height * aspect, page.frame.width / 3)
    let window = area.window(width: width, height: width / aspect, on: page.bounds)
    return try cropper.crop(Crop.Request(sheet: hit.sheet, page: hit.page, rect: window, pixels: Self.pixels))
  }
}

import BoltBase
import BoltGraphics
import BoltPlaces
import BoltRouting
import BoltStore

/// Lays sheets side by side, without their margins, as the ground for a picture.
package struct Mosaic {
  /// A picture to draw on, in units of which its longer side has about a thousand.
  struct View {
    let canvas: Canvas
    /// The part that is map. The caption goes below it.
    let map: Rect
    let fromPlane: Transform

    func line(_ points: [Point]) -> [Point] { points.map { fromPlane($0) } }

    /// Its lines are no wider than the picture.
    func caption(_ lines: [String]) {
      canvas.polygon(Rect(0, map.y1, map.x1, map.y1 + Mosaic.captionHeight).corners, fill: Ink.slate)
      for (row, text) in lines.enumerated() {
        let (size, isBold) = (row == 0 ? 17.0 : 13.0, row == 0)
        let fitting = size * (map.width - 24) / max(1, canvas.width(of: text, size: size, bold: isBold))
        canvas.text(
          text, at: Point(12, map.y1 + 23 + 21 * Double(row)), size: min(size, fitting), bold: isBold, color: Ink.white)
      }
    }
  }

  let pages: [MapPage]
  private let toPlane: (MapPage) -> Transform?
  private let cropper: Cropper

  private static let longerSide = 1000.0, pixelsPerUnit = 2.0, captionHeight = 54.0
  /// The picture is no narrower or flatter than this share of its longer side.
  private static let leastAspect = 0.6
  /// More would be too small to read, and slow to draw.
  private static let mostPages = 64, mostDetails = 9
  private static let noSheet = 0xECEFF1

  init(pages: [MapPage], cropper: Cropper, toPlane: @escaping (MapPage) -> Transform?) {
    self.pages = pages
    self.cropper = cropper
    self.toPlane = toPlane
  }

  package init(plane: RoadPlane, pages: [MapPage], cropper: Cropper) {
    self.init(pages: pages, cropper: cropper) { page in
      Transform(fitting: page.frame.corners, to: page.frame.corners.compactMap { plane.point($0, on: page) })
    }
  }

  /// From a page to the plane; nil for a page that has no place.
  func placement(of page: MapPage) -> Transform? { toPlane(page) }

  /// It shows these points of the plane with a margin in its units, and is turned as `upright` is, or else to the north.
  /// `sheets` are those to draw first, if not all can be.
  func view(
    of points: [Point], margin: Double, upright: MapPage?, only: [MapPage]? = nil, preferring sheets: [String] = []
  ) throws -> View {
    let turned = upright.flatMap(placement)?.inverse ?? Transform()
    var window = Rect(enclosing: points.map { turned($0) }).grown(by: margin * turned.scale)
    let side = max(window.width, window.height)
    window = window.union(Rect(around: window.center, side: Self.leastAspect * side))
    let map = Rect(0, 0, Self.longerSide * window.width / side, Self.longerSide * window.height / side)
    let bitmap = Bitmap(
      width: (map.width * Self.pixelsPerUnit).whole,
      height: ((map.height + Self.captionHeight) * Self.pixelsPerUnit).whole)
    let view = View(
      canvas: Canvas(on: bitmap, scale: Self.pixelsPerUnit), map: map,
      fromPlane: turned.then(Transform(from: window, to: map)))
    view.canvas.polygon(map.corners, fill: Self.noSheet)
    try draw(only ?? backdrop(of: view, preferring: sheets), on: view)
    return view
  }

  /// The cells that it shows, under their details if those are few, or in a binder without cells the other sheets.
  private func backdrop(of view: View, preferring sheets: [String]) -> [MapPage] {
    let shown = pages.filter { placement(of: $0)?.then(view.fromPlane)($0.frame).touches(view.map) ?? false }
    let kind = shown.min { $0.precedes($1) }?.kind
    let chosen = shown.filter { $0.kind == kind }
    let details = shown.filter { $0.core != nil }
    if details.count <= Self.mostDetails, chosen.count <= Self.mostPages { return chosen + details }
    if chosen.count <= Self.mostPages { return chosen }
    let overview = shown.filter { $0.kind == .overview }
    return overview + chosen.filter { sheets.suffix(Self.mostPages).contains($0.sheet) }
  }

  private func draw(_ pages: [MapPage], on view: View) throws {
    let parts = pages.compactMap { page -> (page: MapPage, shown: Rect, toView: Transform)? in
      guard let toView = placement(of: page)?.then(view.fromPlane),
        let shown = toView.inverse(view.map).intersection(page.frame), shown.area > 1
      else { return nil }
      return (page, shown, toView)
    }
    let crops = try cropper.crops(
      parts.map { page, shown, toView in
        let pixels = max(shown.width, shown.height) * toView.scale * Self.pixelsPerUnit
        return Crop.Request(sheet: page.sheet, page: page.number, rect: shown, pixels: max(1, pixels))
      })
    // One that cannot be drawn stays gray, under its name.
    for (part, crop) in zip(parts, crops) {
      guard case .success(let crop) = crop else { continue }
      view.canvas.draw(within: part.shown, movedBy: part.toView) { view.canvas.picture(crop.bitmap, in: crop.rect) }
    }
    guard parts.count > 1 else { return }
    for (page, shown, toView) in parts {
      view.canvas.polygon(page.frame.corners.map { toView($0) }, stroke: Ink.outline, width: 0.7)
      drawName(page.sheet, in: toView(shown), on: view.canvas)
    }
  }

  private func drawName(_ name: String, in box: Rect, on canvas: Canvas) {
    let size = 12.0
    let plate = Rect(box.x0 + 4, box.y0 + 4, box.x0 + 12 + canvas.width(of: name, size: size, bold: true), box.y0 + 22)
    guard box.contains(Point(plate.x1, plate.y1)) else { return }
    canvas.polygon(plate.corners, fill: Ink.slate, opacity: 0.8)
    canvas.text(name, at: Point(plate.x0 + 4, plate.y1 - 4.5), size: size, bold: true, color: Ink.white)
  }
}

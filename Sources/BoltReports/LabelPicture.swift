import BoltBase
import BoltGraphics
import BoltJobs
import BoltLayout
import BoltStore

/// A sheet's first page with each label that was read tinted, and spelled out above it. What is not tinted was missed.
package enum LabelPicture {
  private static let pixelsPerPoint = 4.0, mostPixels = 7000.0
  /// A label below this confidence gets a dashed rim besides.
  private static let fairConfidence = 0.75

  package static func png(of sheet: Sheet, labels: [Label], cropper: Cropper) throws -> [UInt8] {
    guard let page = sheet.firstPage?.bounds else {
      throw BoltError(sheet.file, sheet.info.fault ?? "it is blank", "Export it again.")
    }
    let pixels = min(mostPixels, max(page.width, page.height) * pixelsPerPoint)
    let canvas = try cropper.crop(Crop.Request(sheet: sheet.name, page: 1, rect: page, pixels: pixels)).canvas()
    for label in labels where label.road.count > 1 {
      canvas.line(label.road, color: Ink.hose, width: 0.2 * label.size, opacity: 0.6)
    }
    for label in labels { draw(label, on: canvas) }
    return try canvas.finish()
  }

  private static func draw(_ label: Label, on canvas: Canvas) {
    let spine = label.spine.count > 1 ? label.spine : [label.rect.center, label.rect.center + Point(0.01, 0)]
    canvas.line(spine, color: Ink.route, width: 1.1 * label.size, opacity: 0.25)
    if label.confidence < fairConfidence {
      canvas.line(
        label.rect.corners + label.rect.corners.prefix(1), color: Ink.warning, width: 0.07 * label.size,
        dash: 0.3 * label.size)
    }
    let along = Point(degrees: label.angle)
    let base = spine.point(at: spine.length / 2) + along.normal * (0.6 * label.size)
    let turn = Transform(along.x, along.y, -along.y, along.x, base.x, base.y)
    canvas.draw(within: Rect(around: Point(), side: 2 * (label.rect.diagonal + label.size)), movedBy: turn) {
      canvas.text(label.text, at: Point(), size: 0.7 * label.size, bold: true, color: Ink.route, alignment: 0.5)
    }
  }
}

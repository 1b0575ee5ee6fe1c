import BoltBase
import BoltGraphics

/// A north arrow and a scale bar, in the corners of one side of a map. Sizes are in points.
struct MapFurniture {
  let canvas: Canvas
  let map: Rect
  let isOnRight: Bool

  private static let inset = 6.0, arrowRadius = 17.0, longestBar = 110.0, barRow = 13.0, labelWidth = 44.0

  /// `north` is one point long.
  func drawNorthArrow(toward north: Point) {
    let reach = Self.inset + Self.arrowRadius
    let center = Point(isOnRight ? map.x1 - reach : map.x0 + reach, map.y0 + reach)
    canvas.circle(center, radius: Self.arrowRadius, fill: Ink.white, opacity: 0.9, stroke: Ink.outline, width: 0.5)
    let arrow = [north * 15, north * 1 + north.normal * 5.5, north * 4, north * 1 - north.normal * 5.5]
    canvas.polygon(arrow.map { center + $0 }, fill: Ink.black)
    canvas.text("N", at: center - north * 7 + Point(0, 3.6), size: 10, bold: true, alignment: 0.5)
  }

  /// One bar for each unit, where none was chosen.
  func drawScaleBar(metersPerPoint: Double, inFeet: Bool?) {
    let units = [(name: "ft", meters: Distance.metersPerFoot), (name: "m", meters: 1)].filter {
      inFeet == nil || inFeet == ($0.name == "ft")
    }
    let size = Point(Self.longestBar + Self.labelWidth + 2 * Self.inset, Self.barRow * Double(units.count) + 4)
    let corner = Point(isOnRight ? map.x1 - Self.inset - size.x : map.x0 + Self.inset, map.y1 - Self.inset - size.y)
    canvas.polygon(
      Rect(enclosing: [corner, corner + size]).corners, fill: Ink.white, opacity: 0.9, stroke: Ink.outline, width: 0.5)
    for (row, unit) in units.enumerated() {
      let count = Distance.roundNumber(atMost: Self.longestBar * metersPerPoint / unit.meters)
      let start = corner + Point(Self.inset, 7 + Self.barRow * Double(row))
      let end = start + Point(Double(count) * unit.meters / metersPerPoint, 3)
      canvas.polygon(Rect(enclosing: [start, end]).corners, fill: Ink.black)
      canvas.text("\(count) \(unit.name)", at: end + Point(4, 1.5), size: 8.5)
    }
  }

}

import BoltBase
import BoltGraphics
import BoltJobs

extension PrintedSymbol {
  /// In points: all of it lies this near its center.
  var radius: Double { [.badge, .warning].contains(shape) ? 5.5 : 3.9 }

  func draw(at center: Point, on canvas: Canvas, typesetter: Typesetter) {
    func polygon(corners: Int, first degrees: Double, radius: Double) {
      let points = (0..<corners).map { center + Point(degrees: degrees + 360 * Double($0) / Double(corners)) * radius }
      canvas.polygon(points, fill: color, stroke: Ink.text, width: 0.6)
    }
    switch shape {
    case .diamond: polygon(corners: 4, first: 90, radius: 4.1)
    case .square: polygon(corners: 4, first: 45, radius: 3.8)
    case .triangle: polygon(corners: 3, first: -90, radius: 4.2)
    case .circle: canvas.circle(center, radius: 3.1, fill: color, stroke: Ink.text, width: 0.6)
    case .ring:
      canvas.circle(center, radius: 2.9, fill: Ink.paper, stroke: color, width: 1)
      canvas.circle(center, radius: 1.1, fill: color)
    case .cross:
      let arms = [45.0, 135].map { [center + Point(degrees: $0) * 4, center - Point(degrees: $0) * 4] }
      canvas.circle(center, radius: 2.7, fill: Ink.paper, stroke: color, width: 0.7)
      canvas.lines(arms, color: Ink.text, width: 1.2)
    case .badge: polygon(corners: 4, first: 45, radius: 6)
    case .warning: polygon(corners: 3, first: 90, radius: 6.4)
    }
    guard !letter.isEmpty else { return }
    let line = typesetter.line(letter, TextStyle(size: 7, weight: .bold, color: shape == .badge ? Ink.paper : Ink.text))
    line.draw(on: canvas, at: center + Point(0, shape == .badge ? 2.5 : 2.1), alignment: 0.5)
  }
}

/// A one-way arrow, or the bar across a dead end.
struct RoadSign {
  let center: Point
  /// Along the road, one point long.
  let heading: Point

  static let arrowLength = 9.0

  func drawArrow(on canvas: Canvas) {
    let tip = Self.arrowLength / 2
    let half = [Point(-tip, 0.4), Point(tip - 3.6, 0.4), Point(tip - 3.6, 1.8)]
    let outline = half + [Point(tip, 0)] + half.reversed().map { Point($0.x, -$0.y) }
    canvas.polygon(outline.map { center + heading * $0.x + heading.normal * $0.y }, fill: Ink.oneWay)
  }

  func drawBar(width: Double, on canvas: Canvas) {
    let reach = heading.normal * (width / 2 + 1)
    canvas.lines([[center - reach, center + reach]], color: Ink.deadEnd, width: 1.5)
  }
}

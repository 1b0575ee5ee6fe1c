import BoltBase
import CPageWalker

/// The filled shapes and short strokes of a page, some of which may be lettering.
package struct PageOutlines {
  /// In the order of drawing.
  let fills: [Fill]
  let strokes: [PenStroke]
  /// The characters that were read as text already.
  package let text: [Glyph]
  let frame: Rect
}

/// What was made of them.
package struct OutlineReading {
  let glyphs: [Glyph]
  /// The map has more lettering than these.
  let isPartial: Bool

  package init(glyphs: [Glyph] = [], isPartial: Bool = false) {
    self.glyphs = glyphs
    self.isPartial = isPartial
  }
}

/// One filled path.
package struct Fill {
  let vertices: [BoltVertex]
  /// 0xRRGGBB.
  let color: UInt32
  let clip: Clip

  func shows(_ point: Point) -> Bool { clip.shows(point) }

  var contours: [Contour] {
    var contours: [Contour] = []
    for vertex in vertices {
      if vertex.startsSubpath || contours.isEmpty {
        contours.append(Contour(from: vertex.point))
      } else {
        contours[contours.count - 1].add(vertex.point, isControl: vertex.isControl)
      }
    }
    return contours
  }
}

/// A thin line that is small enough to be part of a letter.
struct PenStroke {
  let points: [Point]
  let box: Rect
  /// As a `Stroke`'s.
  let style: UInt64
  let color: UInt32
  let isVisible: Bool

  var isLoop: Bool { points[0].distance(to: points[points.count - 1]) < 0.02 * box.diagonal }
}

/// A closed line of straight steps and cubic curves.
package struct Contour {
  /// With the curves' control points.
  package private(set) var points: [Point]
  private(set) var box: Rect
  private var controls: [Int] = []

  /// Where along a curve the points lie that stand in for it.
  private static let curveSamples = [0.25, 0.5, 0.75]

  package init(from start: Point) {
    points = [start]
    box = Rect(around: start, side: 0)
  }

  init(polygon: [Point]) {
    points = polygon
    box = Rect(enclosing: polygon)
  }

  mutating func add(_ point: Point, isControl: Bool) {
    if isControl { controls.append(points.count) }
    points.append(point)
    box.include(point)
  }

  var isCurved: Bool { !controls.isEmpty }

  /// As a polygon.
  var ring: [Point] {
    var ring: [Point] = []
    var done = 0
    for first in controls where first >= done && first + 2 < points.count {
      let curve = (points[first - 1], points[first], points[first + 1], points[first + 2])
      ring += points[done..<first]
      ring += Self.curveSamples.map { Point(curve: curve, at: $0) }
      done = first + 2
    }
    return ring + points[done...]
  }
}

struct Clip {
  var box: Rect
  /// The innermost clip path that is not an upright rectangle.
  var outline: [Point]?

  func shows(_ point: Point) -> Bool {
    guard box.contains(point), box.area > 0 else { return false }
    return outline.map(point.isInside) ?? true
  }
}

/// A rectangle in points from the top left of the page as displayed, so that pixel = point × dpi / 72.
public struct Rect: Hashable, Sendable {
  public var x0 = 0.0, y0 = 0.0, x1 = 0.0, y1 = 0.0

  @usableFromInline package init() {}
  package init(_ x0: Double, _ y0: Double, _ x1: Double, _ y1: Double) {
    self.x0 = min(x0, x1)
    self.y0 = min(y0, y1)
    self.x1 = max(x0, x1)
    self.y1 = max(y0, y1)
  }
}

extension Rect {
  package init(around center: Point, width: Double, height: Double) {
    self.init(center.x - width / 2, center.y - height / 2, center.x + width / 2, center.y + height / 2)
  }

  package init(around center: Point, side: Double) { self.init(around: center, width: side, height: side) }

  package init(enclosing points: [Point]) {
    let first = points.first ?? Point()
    self.init(first.x, first.y, first.x, first.y)
    for point in points { include(point) }
  }

  package var width: Double { x1 - x0 }
  package var height: Double { y1 - y0 }
  package var area: Double { width * height }
  package var center: Point { Point((x0 + x1) / 2, (y0 + y1) / 2) }
  /// As output has it: x0, y0, x1 and y1, to a hundredth of a point.
  package var roundedNumbers: [Double] { [x0, y0, x1, y1].map { $0.rounded(places: 2) } }
  /// Clockwise from the top left.
  package var corners: [Point] { [Point(x0, y0), Point(x1, y0), Point(x1, y1), Point(x0, y1)] }

  package mutating func include(_ point: Point) {
    x0 = min(x0, point.x)
    y0 = min(y0, point.y)
    x1 = max(x1, point.x)
    y1 = max(y1, point.y)
  }

  package func contains(_ point: Point) -> Bool { point.x >= x0 && point.x <= x1 && point.y >= y0 && point.y <= y1 }
  package func contains(_ other: Rect) -> Bool { x0 <= other.x0 && other.x1 <= x1 && y0 <= other.y0 && other.y1 <= y1 }
  package func touches(_ other: Rect) -> Bool { x0 <= other.x1 && other.x0 <= x1 && y0 <= other.y1 && other.y0 <= y1 }
  package func grown(by margin: Double) -> Rect { Rect(x0 - margin, y0 - margin, x1 + margin, y1 + margin) }
  package func union(_ other: Rect) -> Rect {
    Rect(min(x0, other.x0), min(y0, other.y0), max(x1, other.x1), max(y1, other.y1))
  }

  package func intersection(_ other: Rect) -> Rect? {
    touches(other) ? Rect(max(x0, other.x0), max(y0, other.y0), min(x1, other.x1), min(y1, other.y1)) : nil
  }

  /// A window of at least this size around the rectangle, slid and cut to stay on the page.
  package func window(width leastWidth: Double, height leastHeight: Double, on page: Rect) -> Rect {
    let wide = min(page.width, max(leastWidth, width))
    let tall = min(page.height, max(leastHeight, height))
    let x = min(max(center.x - wide / 2, page.x0), page.x1 - wide)
    let y = min(max(center.y - tall / 2, page.y0), page.y1 - tall)
    return Rect(x, y, x + wide, y + tall)
  }

  /// Shared area over joint area: 1 for the same box, 0 for boxes apart.
  package func likeness(to other: Rect) -> Double {
    guard let shared = intersection(other)?.area, shared > 0 else { return 0 }
    return shared / (area + other.area - shared)
  }

  /// How far inside the point lies from the nearest edge; negative outside.
  package func depth(of point: Point) -> Double { min(point.x - x0, x1 - point.x, point.y - y0, y1 - point.y) }

  /// The ninth of the rectangle that holds the point, in words.
  package func region(of point: Point) -> String {
    func third(_ offset: Double, _ size: Double) -> Int {
      if offset < size / 3 { return 0 }
      return offset < size * 2 / 3 ? 1 : 2
    }
    let names = [
      ["top left", "top", "top right"], ["left", "center", "right"], ["bottom left", "bottom", "bottom right"],
    ]
    return names[third(point.y - y0, height)][third(point.x - x0, width)]
  }
}

extension Rect: Packable {
  @usableFromInline package mutating func exchange(with wire: inout Wire) { wire.pass(&x0, &y0, &x1, &y1) }
}

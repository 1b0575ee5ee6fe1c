@testable import BoltBase
@testable import BoltJobs
@testable import BoltLayout
@testable import BoltPlaces

let pageFrame = Rect(0, 0, 600, 600)

/// Stand-ins for the hashes of fonts and pens.
enum Style {
  static let street: UInt64 = 1
  static let number: UInt64 = 2
  static let other: UInt64 = 3
  static let road: UInt64 = 4
  static let lotLine: UInt64 = 5
}

extension Label {
  init(_ text: String, at center: Point, size: Double = 8, degrees: Double = 0, style: UInt64 = Style.street) {
    self.init()
    let half = Point(degrees: degrees) * (0.3 * size * Double(text.count))
    self.text = text
    self.size = size
    self.style = style
    angle = degrees
    spine = [center - half, center + half]
    rect = Rect(enclosing: spine).grown(by: size / 2)
  }
}

extension Stroke {
  static func level(y: Double, width: Double = 10, style: UInt64 = Style.road) -> Stroke {
    Stroke(points: [Point(0, y), Point(600, y)], width: width, style: style)
  }
}

extension PageContent {
  /// Three named streets with six house numbers along the first, and an unnamed road at y = 400.
  static var town: PageContent {
    var page = PageContent()
    page.strokes = [100, 200, 300, 400].map { .level(y: $0) }
    page.labels = zip(["ASH ST", "ELM ST", "OAK ST"], [100, 200, 300]).map { Label($0, at: Point(300, $1)) }
    page.labels += (1...6).map { Label("\(100 + 2 * $0)", at: Point(Double(60 * $0), 80), style: Style.number) }
    return page
  }
}

extension Road {
  init(_ name: String?, _ points: Point..., doubt: Double = 0) {
    self.init(points: points, width: 10, name: name.map { StreetName($0) }, doubt: doubt)
  }
}

extension PageFeatures {
  /// As a page without neighbors has them.
  var ownRoads: [Road] { roads(styles: RoadStyles([styleEvidence])) }
}

@testable import BoltBase
@testable import BoltJobs
@testable import BoltLayout

extension PageInfo {
  /// A map of 1000 points each way that fills its page. `ground` is in hundredths of a degree, near the equator.
  init(showing ground: Rect?) {
    self.init()
    bounds = Rect(0, 0, 1000, 1000)
    frame = bounds
    guard let places = ground?.corners.map({ LonLat(lon: $0.x / 100, lat: -$0.y / 100) }) else { return }
    georeference = Georeference(points: frame.corners, places: places, isGeographic: false)
  }
}

extension Sheet {
  init(_ name: String, showing ground: Rect? = nil) {
    self.init(name: name, file: name + ".pdf")
    info.pages = [PageInfo(showing: ground)]
  }
}

extension Rect {
  var inWholePoints: [Int] { [x0, y0, x1, y1].map(\.whole) }
}

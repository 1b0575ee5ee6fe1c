import BoltBase
import BoltPlaces
import BoltRouting

/// What a run sheet needs to show the way in and the hose lays on its own page.
package struct Approach {
  private let plane: RoadPlane
  private let page: MapPage?
  /// One length.
  let hose: Distance

  package init(plane: RoadPlane, page: MapPage?, hose: Distance) {
    self.plane = plane
    self.page = page
    self.hose = hose
  }

  /// A line of the plane in the page's points.
  func onPage(_ line: [Point]) -> [Point] {
    guard let page else { return [] }
    return line.compactMap { plane.spot(of: $0, on: page) }
  }
}

import BoltBase
import BoltPlaces

/// The plane that a network lies in: meters east (x) and south (y), so that it reads as a page does.
/// It is the ground around some origin, or else the binder's own plane at its scale.
package struct RoadPlane {
  private let origin: LonLat?
  private let flat: FlatGround?

  /// Each makes the error a hundred times smaller within a county.
  private static let refinements = 4

  /// `pages` are asked for only if the plane is not on the ground.
  package init(_ summary: RoadSummary, pages: () -> [MapPage]) {
    origin = summary.origin
    flat = origin == nil && summary.hasScale ? FlatGround(pages()) : nil
  }

  package func point(of place: LonLat) -> Point? {
    origin.map { $0.offset(to: place) }.map { Point($0.x, -$0.y) }
  }

  package func place(of point: Point) -> LonLat? {
    guard let origin else { return nil }
    var place = origin
    for _ in 0..<Self.refinements {
      let miss = Point(point.x, -point.y) - origin.offset(to: place)
      let perDegree = place.metersPerDegree
      place = LonLat(lon: place.lon + miss.x / perDegree.x, lat: place.lat + miss.y / perDegree.y)
    }
    return LonLat(lon: place.lon.remainder(dividingBy: 360), lat: place.lat)
  }

  package func point(_ spot: Point, on page: MapPage) -> Point? {
    if let flat { return flat.placement(ofSheet: page.sheet, page: page.number)?(spot) }
    return (page.georeference?.place(of: spot)).flatMap(point(of:))
  }

  package func point(of hit: Hit) -> Point? {
    if let flat { return flat.placement(ofSheet: hit.sheet, page: hit.page)?(hit.site) }
    return hit.place.flatMap(point(of:))
  }

  /// Where a point of the plane lies on a page, whether or not its map reaches that far.
  package func spot(of point: Point, on page: MapPage) -> Point? {
    if let flat { return flat.placement(ofSheet: page.sheet, page: page.number)?.inverse(point) }
    return place(of: point).flatMap { page.georeference?.point(of: $0) }
  }

  /// Nil for a page whose place is not known well enough to take roads from it.
  package func metersPerPoint(on page: MapPage) -> Double? {
    if let flat { return flat.metersPerPoint(onSheet: page.sheet, page: page.number) }
    return origin == nil ? nil : page.georeference?.metersPerPoint
  }

  /// Where the cells and plates show a point, its owner first.
  package func spots(showing point: Point, in sheets: SheetIndex) -> [OnPage<Point>] {
    guard let flat else { return (place(of: point).map(sheets.spots) ?? []).filter { $0.page.kind != .overview } }
    return flat.spots(showing: point)
  }
}

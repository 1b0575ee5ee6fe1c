import BoltBase
import BoltPlaces

/// Says where a place lies that no sheet shows. Such a call is mutual aid, and no typing error.
struct BookEdge {
  let gazetteer: Gazetteer

  /// With the nearest point of the book among `nearby`. Nil if a sheet shows the place, or if none is georeferenced.
  func result(_ title: String, at place: LonLat) -> SearchResult? {
    guard place.isPossible, gazetteer.sheets.ownSpot(of: place) == nil else { return nil }
    let edges = gazetteer.sheets.allPages().filter { $0.kind.isDetailedMap }.compactMap { page -> Hit? in
      guard let point = page.georeference?.flatPoint(of: place) else { return nil }
      let frame = page.frame
      let edge = Point(min(max(point.x, frame.x0), frame.x1), min(max(point.y, frame.y0), frame.y1))
      var hit = page.hit("The nearest edge", at: Rect(around: edge, side: Hit.spotSide), .possible)
      hit.kind = .place
      return hit
    }
    guard let nearest = edges.least(by: { $0.place?.meters(to: place) ?? .infinity }),
      let way = nearest.place?.offset(to: place)
    else { return nil }
    let direction = Direction(bearing: 90 - way.degrees).inWords
    let distance = Distance(meters: way.length).inWordsForDriving(inFeet: nil)
    var result = SearchResult(
      message: "\(title) lies beyond this book, \(distance) \(direction) of the edge of \(nearest.sheet).")
    result.nearby = [nearest]
    return result
  }
}

import BoltBase
import BoltMarks
import BoltPlaces
import BoltRouting

/// What the screen shows, in whose coordinates all else is drawn: one whole page, or without one the `SeamlessMap`.
package struct Stage {
  /// A mark where the stage shows it.
  package struct Pin {
    let placed: PlacedMark
    let point: Point
  }

  let page: MapPage?
  let tablet: Tablet

  /// More would hide the map and slow it.
  private static let mostPins = 200
  /// In meters: the step by which a direction is carried onto the stage.
  private static let stride = 10.0

  func point(of spot: Point, on other: MapPage) -> Point? {
    guard let page else { return other.placement?(spot) }
    return page.point(of: OnPage(spot, on: other)).flatMap { page.isSame(as: other) || page.shows($0) ? $0 : nil }
  }

  package func point(of place: LonLat) -> Point? {
    let spots = tablet.sheets.spots(showing: place)
    return spots.first { spot in page.map(spot.page.isSame) ?? (spot.page.placement != nil) }.flatMap {
      point(of: $0.item, on: $0.page)
    }
  }

  func point(of placed: PlacedMark) -> Point? {
    let own = placed.spots.filter { $0.sheet == page?.sheet }
    for spot in own + placed.spots {
      guard let onPage = spot.point, let other = tablet.sheets.page(spot.page, ofSheet: spot.sheet) else { continue }
      if let point = point(of: onPage, on: other) { return point }
    }
    return nil
  }

  /// The compass bearing of a step from a point of a page. Without georeferencing, north is the top.
  func bearing(of step: Point, from spot: OnPage<Point>?) -> Double {
    let ground = spot.flatMap { $0.page.georeference?.place(of: $0.item) }
    let north = ground.flatMap { self.step(toward: 0, from: $0) } ?? Point(0, -1)
    return (north.degrees - step.degrees + 720).truncatingRemainder(dividingBy: 360)
  }

  /// One meter toward a compass bearing.
  package func step(toward bearing: Double, from place: LonLat) -> Point? {
    guard let spot = tablet.sheets.spots(showing: place).first(where: { page.map($0.page.isSame) ?? true }),
      let georeference = spot.page.georeference
    else { return nil }
    let (way, perDegree) = (Point(degrees: 90 - bearing) * Self.stride, place.metersPerDegree)
    let ahead = LonLat(lon: place.lon + way.x / perDegree.x, lat: place.lat - way.y / perDegree.y)
    let step = (georeference.point(of: ahead) - spot.item) * (1 / Self.stride)
    return page == nil ? spot.page.placement?.step(step) : step
  }

  /// A line of the roads' plane. On a page, only the parts that its map shows.
  package func lines(_ line: [Point], in plane: RoadPlane) -> [[Point]] {
    if let page {
      return line.compactMap { plane.spot(of: $0, on: page) }.clipped(to: page.frame, without: page.insets)
    }
    var last: MapPage?
    let points = line.compactMap { point -> Point? in
      let isStillShown = last.flatMap { page in plane.spot(of: point, on: page).map(page.shows) } ?? false
      if !isStillShown {
        last = plane.spots(showing: point, in: tablet.sheets).first { $0.page.placement != nil }?.page ?? last
      }
      return last.flatMap { page in plane.spot(of: point, on: page).flatMap { page.placement?($0) } }
    }
    return [points]
  }

  /// Those in view that are not of `hidden` kinds. Where they are too many, the hydrants give way, and `isThinned` says so.
  package func pins(in view: Rect, hiding hidden: [String], at now: Timestamp) -> (pins: [Pin], isThinned: Bool) {
    let pages = page.map { [$0] } ?? tablet.surface.pieces(in: view).map { $0.page }
    let reach = view.grown(by: view.width / 10)
    var pins: [Pin] = []
    var seen = Set<String>()
    for shown in pages {
      for placed in tablet.marks(onSheet: shown.sheet, at: now) where !hidden.contains(placed.mark.kind) {
        guard let spot = placed.spots.first(where: { $0.sheet == shown.sheet && $0.page == shown.number })?.point,
          let point = point(of: spot, on: shown), reach.contains(point), seen.insert(placed.mark.id).inserted
        else { continue }
        pins.append(Pin(placed: placed, point: point))
      }
    }
    let map = tablet.map(at: now)
    for placed in hidden.contains(MarkKind.vehicle) ? [] : map.lookup(MarkKind.vehicle, .everywhere).map(map.placed) {
      if let point = point(of: placed), reach.contains(point) { pins.append(Pin(placed: placed, point: point)) }
    }
    return pins.count > Self.mostPins ? (pins.filter { !$0.placed.isHydrant }, true) : (pins, false)
  }
}

extension Tablet {
  /// One whole page, or without one the surface.
  func stage(_ page: MapPage?) -> Stage { Stage(page: page, tablet: self) }
}

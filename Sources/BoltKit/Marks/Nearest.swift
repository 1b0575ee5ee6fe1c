import BoltCore
import BoltIndex
import BoltModel

/// A mark as seen from somewhere.
package struct NearbyMark {
  package let placed: PlacedMark
  /// In a straight line.
  package let meters: Double
  /// Degrees clockwise from north; on a map without georeferencing, from its top.
  package let bearing: Double

  /// `offset` is meters east and north.
  init(_ placed: PlacedMark, offset: Point) {
    (self.placed, meters, bearing) = (
      placed, offset.length, (450 - Point(offset.x, -offset.y).degrees).truncatingRemainder(dividingBy: 360)
    )
  }

  /// "85 m NE"; in both units where none was chosen.
  package func directions(inFeet: Bool?) -> String {
    Self.distance(meters, inFeet: inFeet) + " " + Direction(bearing: bearing).rawValue.uppercased()
  }

  package static func distance(_ meters: Double, inFeet: Bool?) -> String {
    let (feet, metric) = ("\((meters / 0.3048).whole) ft", "\(meters.whole) m")
    return inFeet.map { $0 ? feet : metric } ?? "\(feet) (\(metric))"
  }
}

extension NearbyMark: JSONValue {
  package var json: JSON {
    placed.json.adding([
      "meters": meters.rounded(places: 1), "feet": (meters / 0.3048).whole, "bearing": bearing.whole % 360,
    ])
  }
}

extension Binder {
  /// The nearest marks that are in service, and those nearer than the last of them that are not.
  package func nearest(to hit: Hit, matching filter: MarkFilter, limit: Int) throws -> (
    marks: [NearbyMark], passedOver: [NearbyMark]
  ) {
    var found: [NearbyMark] = []
    func isUsable(_ near: NearbyMark) -> Bool { near.placed.mark.isAvailable() || filter.status != nil }
    for radius in [150.0, 600, 2500, 10_000, 50_000, .infinity] {
      found = try marks(within: radius, of: hit, matching: filter, most: limit + 200)
      if found.count(where: isUsable) >= limit { break }
    }
    let usable = Array(found.filter(isUsable).prefix(limit))
    let reach = usable.count == limit ? usable[limit - 1].meters : .infinity
    return (usable, found.filter { !isUsable($0) && $0.meters <= reach })
  }

  /// Nearest first, across sheet edges.
  func marks(within radius: Double, of hit: Hit, matching filter: MarkFilter, most: Int = .max) throws -> [NearbyMark] {
    try withPages { gazetteer in
      var filter = filter
      if let origin = hit.place, radius.isFinite {
        let degree = origin.offset(to: LonLat(lon: origin.lon + 0.01, lat: origin.lat + 0.01)) * 100
        filter.area = Rect(
          around: Point(origin.lon, origin.lat), width: 2.1 * radius / degree.x, height: 2.1 * radius / degree.y)
      }
      let flat =
        hit.place == nil ? try FlatGround(gazetteer, metersPerPoint: settings.metersPerPoint, subject: hit.sheet) : nil
      let placer = MarkPlacer(gazetteer, legend: settings.legend)
      let offsets = try withMarks { try $0.marks(matching: filter) }.compactMap {
        mark -> (mark: Mark, offset: Point)? in
        if let origin = hit.place, let ground = mark.place.ground { return (mark, origin.offset(to: ground)) }
        guard let point = mark.place.point, let page = try placer.pages(of: mark.place).first else { return nil }
        if let flat { return flat.offset(from: hit, to: point, on: page).map { (mark, $0) } }
        guard page.facts.shows(point), let ground = page.facts.georeference?.place(of: point) else { return nil }
        return hit.place.map { (mark, $0.offset(to: ground)) }
      }
      return try offsets.filter { $0.offset.length <= radius }.sorted {
        ($0.offset.length, $0.mark.id) < ($1.offset.length, $1.mark.id)
      }.prefix(most)
        .map { NearbyMark(try placer.placed($0.mark), offset: $0.offset) }
    }
  }

  /// The addresses that are farther than `meters` from every working hydrant, with how far the nearest is.
  package func farFromHydrants(_ addresses: [Hit], meters: Double) throws -> [(address: Hit, meters: Double)] {
    var filter = MarkFilter(kinds: ["hydrant"])
    filter.onlyAvailable = true
    let hydrants = try withMarks { try $0.marks(matching: filter) }.compactMap(\.place.ground)
    guard let origin = hydrants.first else {
      throw BoltError(
        "--hydrant-distance", "the binder has no working hydrants among its marks",
        "Import them with `bolt mark import FILE --kind hydrant`.")
    }
    let grid = SpatialGrid(side: max(50, meters), boxes: hydrants.map { Rect(enclosing: [origin.offset(to: $0)]) })
    return addresses.compactMap { address in
      guard let place = address.place else { return nil }
      let found =
        [1.0, 4, 16, 1e5].lazy.compactMap { factor in
          grid.items(near: origin.offset(to: place), within: 1.1 * factor * meters).map {
            hydrants[$0].meters(to: place)
          }.min().flatMap { $0 <= factor * meters ? $0 : nil }
        }.first ?? .infinity
      return found > meters ? (address, found) : nil
    }
  }
}

/// Distances on a binder without georeferencing, from its grid and the scale in bolt.ini.
package struct FlatGround {
  /// From each sheet's first page to meters east and south.
  package private(set) var placements: [String: Transform] = [:]

  package init(_ gazetteer: Gazetteer, metersPerPoint: Double?, subject: String) throws {
    guard let metersPerPoint else {
      throw BoltError(
        subject, "it is not georeferenced, so distances on it are unknown",
        "Give the cells' scale under [binder] in bolt.ini, such as scale = 1:2400.")
    }
    let pages = try gazetteer.allPages().filter { $0.number == 1 }
    let scale = Transform(metersPerPoint, 0, 0, metersPerPoint, 0, 0)
    for page in pages {
      placements[page.sheet] = (page.placement ?? (pages.count == 1 ? Transform() : nil))?.then(scale)
    }
    // A plate lies where its link does.
    for parent in pages {
      for plate in parent.plates where placements[plate.name] == nil {
        placements[plate.name] = pages.first { $0.sheet == plate.name }.flatMap { own in
          placements[parent.sheet].map(Transform(from: own.facts.frame, to: plate.rect).then)
        }
      }
    }
  }

  func offset(from hit: Hit, to point: Point, on page: PageRecord) -> Point? {
    guard hit.page == 1, page.number == 1, let from = placements[hit.sheet]?(hit.rect.center),
      let to = placements[page.sheet]?(point)
    else { return nil }
    return Point(to.x - from.x, from.y - to.y)
  }
}

/// Distances on a binder without georeferencing, from its grid and the scale in bolt.ini.
struct FlatGround {
  /// From each sheet's first page to meters east and south.
  private var placements: [String: Transform] = [:]
  private var plates = Set<String>()
  private let pages: [MapPage]

  init(_ allPages: [MapPage], metersPerPoint: Double) {
    pages = allPages.filter { $0.number == 1 }
    let scale = Transform(metersPerPoint, 0, 0, metersPerPoint, 0, 0)
    // A lone sheet is its own plane.
    let fallback = pages.count == 1 ? Transform() : nil
    for page in pages { placements[page.sheet] = (page.placement ?? fallback)?.then(scale) }
    // A plate lies where its link does.
    for parent in pages {
      for plate in parent.plates where placements[plate.name] == nil {
        guard let own = pages.first(where: { $0.sheet == plate.name }), let onward = placements[parent.sheet] else {
          continue
        }
        plates.insert(plate.name)
        placements[plate.name] = Transform(from: own.frame, to: plate.rect).then(onward)
      }
    }
  }

  func placement(ofSheet sheet: String, page: Int) -> Transform? { page == 1 ? placements[sheet] : nil }

  /// Nil on a plate: the box of its link only hints at its scale.
  func metersPerPoint(onSheet sheet: String, page: Int) -> Double? {
    plates.contains(sheet) ? nil : placement(ofSheet: sheet, page: page)?.scale
  }

  func pages(showing point: Point) -> [OnPage<Point>] {
    pages.compactMap { page in
      guard let spot = placements[page.sheet]?.inverse(point), page.shows(spot) else { return nil }
      return OnPage(spot, on: page)
    }
  }

  /// Meters east and north.
  func offset(from hit: Hit, to point: Point, on page: MapPage) -> Point? {
    guard let from = placement(ofSheet: hit.sheet, page: hit.page)?(hit.rect.center),
      let to = placement(ofSheet: page.sheet, page: page.number)?(point)
    else { return nil }
    return Point(to.x - from.x, from.y - to.y)
  }
}

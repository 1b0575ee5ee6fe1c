/// Distances on a binder without georeferencing, from its grid and the scale in bolt.ini.
struct FlatGround {
  /// From each sheet's first page to meters east and south.
  private var placements: [String: Transform] = [:]
  private var plates: [String] = []

  init(_ allPages: [MapPage], metersPerPoint: Double) {
    let pages = allPages.filter { $0.number == 1 }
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
        plates.append(plate.name)
        placements[plate.name] = Transform(from: own.frame, to: plate.rect).then(onward)
      }
    }
  }

  /// Nil on a plate: the box of its link only hints at its scale.
  func metersPerPoint(on hit: Hit) -> Double? {
    plates.contains(hit.sheet) || hit.page > 1 ? nil : placements[hit.sheet]?.scale
  }

  /// Meters east and north.
  func offset(from hit: Hit, to point: Point, on page: MapPage) -> Point? {
    guard hit.page == 1, page.number == 1 else { return nil }
    guard let from = placements[hit.sheet]?(hit.rect.center), let to = placements[page.sheet]?(point) else {
      return nil
    }
    return Point(to.x - from.x, from.y - to.y)
  }
}

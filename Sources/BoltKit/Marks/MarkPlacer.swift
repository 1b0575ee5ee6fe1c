import BoltIndex

/// Works out where marks lie on today's edition.
final class MarkPlacer {
  private let gazetteer: Gazetteer, legend: Legend
  /// Loaded only once a mark's own sheet leaves a doubt.
  private var finder: DrawingFinder?

  init(_ gazetteer: Gazetteer, legend: Legend) {
    self.gazetteer = gazetteer
    self.legend = legend
  }

  func placed(_ mark: Mark) throws -> PlacedMark {
    PlacedMark(mark: mark, kind: legend[mark.kind], spots: try spots(of: mark.place))
  }

  /// The pages that now show the map on which a place was given, the best first.
  func pages(of place: MarkPlace) throws -> [PageRecord] {
    guard let sheet = place.sheet else { return [] }
    let named = try gazetteer.pages(ofSheet: sheet).filter { $0.number == place.page }
    let isPlain = named.map(Drawing.init).contains { $0.isUnchanged(since: place) && !$0.mayBeLeftover }
    if place.edition.isEmpty || isPlain { return named }
    if finder == nil { finder = DrawingFinder(try gazetteer.allPages().map(Drawing.init)) }
    return try (finder?.find(place) ?? []).flatMap { drawing in
      try gazetteer.pages(ofSheet: drawing.sheet).filter { $0.number == drawing.page }
    }
  }

  private func spots(of place: MarkPlace) throws -> [PlacedMark.Spot] {
    let showing = try place.ground.map(gazetteer.pages(showing:)) ?? []
    var spots = showing.filter { $0.page.kind != .overview || $0.page.sheet == place.sheet }.map {
      PlacedMark.Spot(sheet: $0.page.sheet, page: $0.page.number, point: $0.point)
    }
    if let own = spots.firstIndex(where: { $0.sheet == place.sheet }) {
      spots.swapAt(0, own)
      return spots
    }
    // Its own point stands only where georeferencing cannot say better. A plate that has lost the georeferencing
    // that gave the mark its place on the ground may be another building.
    let own = try pages(of: place).filter { page in
      place.ground == nil || (page.facts.georeference == nil && (page.kind != .plate || !place.edition.isEmpty))
    }
    return own.map { PlacedMark.Spot(sheet: $0.sheet, page: $0.number, point: place.point) } + spots
  }
}

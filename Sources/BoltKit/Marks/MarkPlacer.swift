import BoltIndex
import BoltModel

/// Works out where marks lie on today's edition.
final class MarkPlacer {
  private let gazetteer: Gazetteer, legend: Legend
  /// Loaded only once a mark's own sheet turns out to have changed.
  private var finder: DrawingFinder?

  init(_ gazetteer: Gazetteer, legend: Legend) {
    self.gazetteer = gazetteer
    self.legend = legend
  }

  func placed(_ mark: Mark) throws -> PlacedMark {
    PlacedMark(mark: mark, kind: legend[mark.kind], spots: try spots(of: mark.place))
  }

  /// The page that now shows the map on which a place was given.
  func page(of place: MarkPlace) throws -> PageRecord? {
    guard let sheet = place.sheet else { return nil }
    let named = try gazetteer.pages(ofSheet: sheet).first { $0.number == place.page }
    if place.edition.isEmpty || named.map(Drawing.init)?.isUnchanged(since: place) == true { return named }
    if finder == nil { finder = DrawingFinder(try gazetteer.allPages().map(Drawing.init)) }
    guard let drawing = finder?.find(place) else { return nil }
    return try gazetteer.pages(ofSheet: drawing.sheet).first { $0.number == drawing.page }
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
    // Its own point stands only where georeferencing cannot say better.
    guard let page = try page(of: place), place.ground == nil || page.facts.georeference == nil else { return spots }
    // The plate that gave it a place on the ground was georeferenced, so this one may be another building.
    if place.ground != nil, place.edition.isEmpty, page.kind == .plate { return spots }
    return [PlacedMark.Spot(sheet: page.sheet, page: page.number, point: place.point)] + spots
  }
}

import BoltBase
import BoltMarks
import BoltPlaces

/// The drawings of one symbol as marks. Where sheets overlap, and from one edition to the next, one thing is one mark.
struct SymbolMarks {
  private(set) var marks: [ImportedMark] = []
  /// How many of the known marks are drawn.
  private(set) var knownCount = 0

  /// Where something is: on the ground, or else in the plane that the sheets share, or else on its own page.
  private struct Position {
    /// Positions in different planes cannot be compared.
    let plane: String
    let point: Point
    /// How far from it the same thing may be drawn.
    let reach: Double
  }

  /// In meters, and in points of the coarser sheet: a symbol this near a mark is that mark.
  private static let sameThing = 2.0, sameSpot = 1.0
  private static let bucketSide = 50.0

  init(_ symbol: MapSymbol, kind: String, known: [MarkPlace], on map: MarkMap) {
    let origin = symbol.places.lazy.compactMap { $0.page.place(of: $0.item.center) }.first
    func position(_ place: MarkPlace, on page: MapPage?) -> Position? {
      Self.position(of: place, on: page, origin: origin)
    }
    var taken = known.compactMap { position($0, on: map.pages(of: $0).first) }
    let knownTotal = taken.count
    var grid = SpatialGrid(side: Self.bucketSide, boxes: taken.map { Rect(around: $0.point, side: 2 * $0.reach) })
    // For each of `taken`: where the pages that draw it do so.
    var drawings: [Int: [String: Point]] = [:]
    for drawn in Self.finestFirst(symbol.places) {
      let center = drawn.item.center
      let place = map.drawings.place(on: drawn.page, at: center)
      guard let own = position(place, on: drawn.page) else { continue }
      let page = "\(drawn.page.number) \(drawn.page.sheet)"
      let near = grid.items(near: own.point, within: own.reach).filter { other in
        // Two symbols on one sheet are two things, however near.
        let isDrawnElsewhereOnPage =
          drawings[other]?[page].map { $0.distance(to: center) > Self.sameSpot / 10 } ?? false
        return taken[other].plane == own.plane && !isDrawnElsewhereOnPage
          && taken[other].point.distance(to: own.point) < max(own.reach, taken[other].reach)
      }
      let same = near.least { taken[$0].point.distance(to: own.point) }
      drawings[same ?? taken.count, default: [:]][page] = center
      guard same == nil else { continue }
      grid.insert(taken.count, at: Rect(around: own.point, side: 2 * own.reach))
      taken.append(own)
      marks.append(Self.mark(of: kind, at: place, drawn: drawn))
    }
    marks = marks.distinct(by: \.id)
    knownCount = drawings.keys.count { $0 < knownTotal }
  }

  /// A mark belongs on the detail that owns its place. Other sheets keep their order.
  private static func finestFirst(_ places: [OnPage<Rect>]) -> [OnPage<Rect>] {
    let onDetails = places.filter { $0.page.core != nil }
    return onDetails.sorted { $0.page.ownership(of: $0.item.center) < $1.page.ownership(of: $1.item.center) }
      + places.filter { $0.page.core == nil }
  }

  private static func position(of place: MarkPlace, on page: MapPage?, origin: LonLat?) -> Position? {
    if let origin, let ground = place.ground ?? place.point.flatMap({ page?.place(of: $0) }) {
      let scale = page?.georeference?.metersPerPoint ?? 0
      return Position(plane: "", point: origin.offset(to: ground), reach: max(sameThing, sameSpot * scale))
    }
    guard let page, let point = place.point else { return nil }
    guard page.isFitted, let placement = page.placement else {
      return Position(plane: "\(page.number) \(page.sheet)", point: point, reach: sameSpot)
    }
    return Position(plane: "shared", point: placement(point), reach: sameSpot * placement.scale)
  }

  private static func mark(of kind: String, at place: MarkPlace, drawn: OnPage<Rect>) -> ImportedMark {
    let center = drawn.item.center
    let spot = "\(drawn.page.sheet) \(drawn.page.number) \(center.x.whole) \(center.y.whole)"
    var change = MarkChange()
    change.kind = kind
    change.place = place
    let id = ImportedMark.id(kind: kind, key: "\(spot) \(place.ground?.lon.fixed(4) ?? "")")
    return ImportedMark(id: id, change: change, origin: drawn.page.sheet)
  }
}

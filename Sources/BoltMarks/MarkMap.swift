import BoltBase
import BoltPlaces
import BoltRouting

/// Where marks are looked for. Those with no place on the ground are always among the answer, since they may be anywhere.
package enum MarkScope {
  case everywhere
  /// Longitudes and latitudes.
  case area(Rect)
  case offTheGround

  package func includes(_ mark: Mark) -> Bool {
    guard let ground = mark.place.ground else { return true }
    switch self {
    case .everywhere: return true
    case .area(let area): return area.contains(ground.asPoint)
    case .offTheGround: return false
    }
  }
}

/// Works out where marks lie on today's edition.
package final class MarkMap {
  /// Gives the marks of one kind, or of all, within a scope.
  package typealias Lookup = (_ kind: String?, MarkScope) -> [Mark]

  /// By which marks run out.
  package var now: Timestamp
  package let sheets: SheetIndex
  /// Nil unless they were loaded.
  package let roads: RoadNetwork?
  /// Of vehicles, by `VehiclePosition.key`. Asked only when a vehicle comes up.
  package var position: (_ key: String) -> VehiclePosition? = { _ in nil }
  /// Those that equipment may be on, where the lookup leaves some out.
  package var allVehicles: (() -> [Mark])?
  private let logged: Lookup
  package let legend: Legend
  /// By id, for marks off the ground: every question looks at all of those, and finding their spots is slow.
  private var knownSpots: [String: (place: MarkPlace, spots: [PlacedMark.Spot])] = [:]

  /// Loads every page, so it is made only once a mark's own sheet leaves a doubt.
  package lazy var drawings = DrawingFinder(sheets.allPages())
  package lazy var flatGround = FlatGround(sheets.allPages())

  package init(sheets: SheetIndex, roads: RoadNetwork?, legend: Legend, now: Timestamp, marks: @escaping Lookup) {
    self.sheets = sheets
    self.roads = roads
    self.legend = legend
    self.now = now
    logged = marks
  }

  /// With the vehicles and their equipment where they last reported, which the log does not know.
  package func lookup(_ kind: String?, _ scope: MarkScope) -> [Mark] {
    let mobile = MarkKind.mobile.filter { kind == nil || $0 == kind }
    guard !mobile.isEmpty else { return logged(kind, scope) }
    let others = kind == nil ? logged(nil, scope).filter { !mobile.contains($0.kind) } : []
    return others + moved(mobile.flatMap { logged($0, .everywhere) }).filter(scope.includes)
  }

  private func moved(_ marks: [Mark]) -> [Mark] {
    var places: [String: MarkPlace] = [:]
    if marks.contains(where: { $0.carrier != nil }) {
      for vehicle in allVehicles?() ?? logged(MarkKind.vehicle, .everywhere) {
        places[VehiclePosition.key(of: vehicle.shortName)] = moved(vehicle).place
      }
    }
    return marks.map { mark in
      guard let carrier = mark.carrier else { return moved(mark) }
      var carried = mark
      carried.place = places[VehiclePosition.key(of: carrier)] ?? MarkPlace()
      return carried
    }
  }

  package func position(of mark: Mark) -> VehiclePosition? {
    mark.kind == MarkKind.vehicle ? mark.ref.flatMap { position(VehiclePosition.key(of: $0)) } : nil
  }

  /// A place that someone gave it after its last report counts instead.
  private func moved(_ mark: Mark) -> Mark {
    guard let position = position(of: mark), position.time >= mark.placed else { return mark }
    var moved = mark
    moved.place = MarkPlace(ground: position.place)
    moved.placed = position.time
    moved.heading = position.heading
    return moved
  }

  package func placed(_ logged: Mark) -> PlacedMark {
    let mark = logged.carrier == nil ? moved(logged) : moved([logged])[0]
    return PlacedMark(
      mark: mark, kind: legend[mark.kind], isAvailable: mark.isAvailable(at: now), spots: spots(of: mark),
      ground: ground(of: mark.place))
  }

  /// A sheet may have been put on the ground after a mark was put on it.
  package func ground(of place: MarkPlace) -> LonLat? {
    place.ground ?? place.point.flatMap { pages(of: place).first?.place(of: $0)?.rounded }
  }

  /// The last changed first, each with its spot on this sheet first.
  package func marks(onSheet sheet: String) -> [PlacedMark] {
    let pages = sheets.pages(ofSheet: sheet)
    let area = pages.count == 1 ? pages[0].georeference?.bounds(of: pages[0].bounds) : nil
    var candidates = lookup(nil, area.map { .area($0) } ?? .everywhere)
    // The overview covers every mark, but shows only its own.
    if pages.first?.kind == .overview { candidates.removeAll { $0.place.ground != nil && $0.place.sheet != sheet } }
    return candidates.inListOrder.compactMap { placed($0).on(sheet) }
  }

  /// The current marks that have no place on the ground, and whose map is not in this edition.
  package func unplaced() -> [PlacedMark] {
    let current = lookup(nil, .offTheGround).filter {
      $0.kind == MarkKind.hydrant ? $0.isAvailable(at: now) : !$0.isOver(at: now)
    }
    return current.map(placed).filter { $0.unplacedFrom != nil }
  }

  /// What every crew should know wherever it goes: current alerts by priority, and warnings that have lost their place.
  package func generalNotices() -> [PlacedMark] {
    let alerts = lookup(MarkKind.alert, .everywhere).inListOrder.map(placed).filter {
      $0.isAvailable
    }
    let byPriority = alerts.sorted { $0.mark.rank(by: MarkField.priority) < $1.mark.rank(by: MarkField.priority) }
    return (byPriority + unplaced().filter { $0.isStrayWarning && $0.isAvailable }).distinct { $0.mark.id }
  }

  /// The pages that now show the map on which a place was given, the best first.
  package func pages(of place: MarkPlace) -> [MapPage] {
    guard let sheet = place.sheet else { return [] }
    let named = sheets.pages(ofSheet: sheet).filter { $0.number == place.page }
    let isPlain = named.contains { $0.isUnchanged(since: place) && !$0.mayBeLeftover }
    return place.signature.isEmpty || isPlain ? named : drawings.find(place)
  }

  private func spots(of mark: Mark) -> [PlacedMark.Spot] {
    if let known = knownSpots[mark.id], known.place == mark.place { return known.spots }
    let found = spots(of: mark.place)
    if mark.place.ground == nil { knownSpots[mark.id] = (mark.place, found) }
    return found
  }

  private func spots(of place: MarkPlace) -> [PlacedMark.Spot] {
    let showing = place.ground.map(sheets.spots) ?? []
    var spots = showing.filter { $0.page.kind != .overview || $0.page.sheet == place.sheet }.map {
      PlacedMark.Spot(sheet: $0.page.sheet, page: $0.page.number, point: $0.item)
    }
    if let own = spots.firstIndex(where: { $0.sheet == place.sheet }) {
      spots.swapAt(0, own)
      return spots
    }
    let own = pages(of: place).filter { keepsItsOwnPoint(place, on: $0) }
    if place.ground == nil, let page = own.first, let point = place.point {
      let others = self.spots(showing: point, on: page).filter { other in !own.contains(where: other.page.isSame) }
      spots = others.map { PlacedMark.Spot(sheet: $0.page.sheet, page: $0.page.number, point: $0.item) }
    }
    return own.map { PlacedMark.Spot(sheet: $0.sheet, page: $0.number, point: place.point) } + spots
  }

  /// Where the cells and plates show a point of a page.
  package func spots(showing point: Point, on page: MapPage) -> [OnPage<Point>] {
    if let place = page.place(of: point) { return sheets.spots(showing: place).filter { $0.page.kind != .overview } }
    return page.isFitted && page.shows(point) ? flatGround.spots(showing: point, on: page) : []
  }

  /// A mark's own point stands only where georeferencing cannot say better.
  private func keepsItsOwnPoint(_ place: MarkPlace, on page: MapPage) -> Bool {
    guard place.ground != nil else { return true }
    // A plate that has lost the georeferencing that gave the mark its place on the ground may be another building.
    let isKnownToBeTheSameMap = page.kind != .plate || !place.signature.isEmpty
    return page.georeference == nil && isKnownToBeTheSameMap
  }
}

import BoltBase
import BoltLayout
import BoltMarks
import BoltPlaces
import BoltRouting
import BoltSearch
import BoltViewModel

/// Answers questions about a binder's marks, by putting the log and an edition before the core's `MarkMap`.
package struct MarkReader {
  package let log: MarkLog
  let edition: Edition

  /// Routes, hose lays and briefings need an edition with its roads.
  package init(_ log: MarkLog, on edition: Edition) {
    self.log = log
    self.edition = edition
  }

  /// Runs `body` with a map of the marks that pass `filter`.
  func withMap<Result>(
    _ filter: MarkFilter = MarkFilter(), isRouting: Bool = false, _ body: (MarkMap, MarkStore) throws -> Result
  ) throws
    -> Result
  {
    try log.reading { store in
      try edition.withGazetteer { gazetteer in
        let failure = FirstFailure()
        let map = MarkMap(sheets: gazetteer.sheets, roads: gazetteer.roads, legend: edition.settings.legend, now: .now)
        {
          kind, scope in
          // What is asked of the hydrants does not open a closed road.
          var narrowed = isRouting && kind == MarkKind.closure ? MarkFilter() : filter
          if let kind, MarkKind.mobile.contains(kind), !filter.kinds.isEmpty, !filter.kinds.contains(kind) { return [] }
          if let kind { narrowed.kinds = [kind] }
          return failure.catching { try store.marks(matching: narrowed, in: scope) }
        }
        map.position = log.positions.reader
        map.allVehicles = { failure.catching { try store.marks(matching: MarkFilter(kinds: [MarkKind.vehicle])) } }
        return try failure.checking { try body(map, store) }
      }
    }
  }

  package func withMap<Result>(_ body: (MarkMap) throws -> Result) throws -> Result {
    try withMap { map, _ in try body(map) }
  }

  /// The last changed first. `sheet` is an exact name.
  package func marks(matching filter: MarkFilter = MarkFilter(), onSheet sheet: String? = nil, most: Int = .max) throws
    -> [PlacedMark]
  {
    try withMap(filter) { map, store in
      if let sheet { return Array(map.marks(onSheet: sheet).prefix(most)) }
      return try store.marks(matching: filter, most: most).inListOrder.prefix(most).map(
        map.placed)
    }
  }

  /// `found` with the marks that a query names.
  package func adding(to found: SearchResult, marksNamed query: String, options: SearchOptions) throws -> SearchResult {
    guard found.mayBeMark, let finder = MarkFinder(query) else { return found }
    var filter = MarkFilter()
    filter.text = finder.telltale.nonEmpty
    return try withMap(filter) { map, _ in finder.adding(to: found, from: map, options: options) }
  }

  /// The address marks that still hold, by street and number.
  package func corrections() throws -> [AddressCorrection] {
    let marks = try log.addressMarks()
    let all = try withMap { map, _ in
      try edition.withGazetteer { gazetteer in marks.map { AddressCorrection(map.placed($0), in: gazetteer) } }
    }
    return all.naturallySorted { "\($0.street?.folded ?? "") \($0.number)" }
  }

  /// By its id, the start of that, or its ref.
  package func mark(named name: String) throws -> PlacedMark {
    let mark = try log.mark(named: name)
    return try withMap { map, _ in map.placed(mark) }
  }

  /// The current marks that have no place on the ground, and whose map is not in this edition.
  package func unplaced() throws -> [PlacedMark] { try withMap { map, _ in map.unplaced() } }

  package func briefing(for hit: Hit) throws -> Briefing {
    try withMap(isRouting: true) { map, _ in try edition.withGazetteer { Briefing(for: hit, in: $0, on: map) } }
  }

  package func surroundings(for hit: Hit, streets: [String]) throws -> Surroundings {
    try withMap { map, _ in try edition.withGazetteer { Surroundings(for: hit, streets: streets, in: $0, on: map) } }
  }

  package func nearest(
    _ kind: String, to hit: Hit, matching filter: MarkFilter, limit: Int, byRoad: Bool = false,
    onFloor floor: Floor? = nil
  )
    throws -> NearestMarks
  {
    try withMap(filter, isRouting: byRoad) { map, _ in
      guard map.canMeasure(from: hit) else {
        throw BoltError(
          hit.sheet, "it is not georeferenced and has no place at a known scale, so distances on it are unknown",
          MapPage.scaleRemedy)
      }
      if let floor { return map.nearest(kind, to: hit, onFloor: floor, limit: limit) }
      let usingUnavailable = filter.status != nil
      return byRoad
        ? map.nearestByRoad(kind, to: hit, limit: limit, usingUnavailable: usingUnavailable)
        : map.nearest(kind, to: hit, limit: limit, usingUnavailable: usingUnavailable)
    }
  }

  package func waterSources(for hit: Hit, insteadOf hydrants: NearestMarks) throws -> [NearbyMark] {
    try withMap(isRouting: true) { map, _ in map.waterSources(for: hit, insteadOf: hydrants) }
  }

  /// Runs `body` with a router, or with the reason that there is none.
  package func withRouter<Value>(inFeet: Bool?, _ body: (Result<Router, BoltError>) throws -> Value) throws -> Value {
    try withMap(isRouting: true) { map, _ in try body(map.router(inFeet: inFeet)) }
  }

  package func hasStation() throws -> Bool { try withMap { map, _ in !map.available(MarkKind.station).isEmpty } }

  package func withRoadCover<Value>(meters: Double, _ body: (RoadCover) throws -> Value) throws -> Value {
    try withMap(isRouting: true) { map, _ in
      let cover = try map.roadCover(meters: meters, in: map.network.get())
      guard cover.hydrantCount > 0 else { throw Self.noHydrants }
      return try body(cover)
    }
  }

  package func hydrantCover(meters: Double) throws -> HydrantCover {
    var filter = MarkFilter(kinds: [MarkKind.hydrant])
    filter.onlyAvailable = true
    let hydrants = try withMap { map, store in try store.marks(matching: filter).compactMap { map.ground(of: $0.place) }
    }
    guard let cover = HydrantCover(hydrants, meters: meters) else { throw Self.noHydrants }
    return cover
  }

  private static let noHydrants = BoltError(
    "--hydrant-distance", "the binder has no working hydrants among its marks",
    "Import them with `bolt mark import FILE --kind hydrant`.")
}

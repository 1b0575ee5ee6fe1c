import BoltBase
import BoltJobs
import BoltLayout
import BoltPlaces
import BoltRouting
import BoltSystem

/// A town in its book's plane, from which each sheet takes its part.
struct TownMap {
  private(set) var data = TownData()
  /// The outlines of the area that was asked for, if any.
  private var area: [[[Point]]]
  /// Houses that are in no book.
  private(set) var strays: [AddressPoint] = []
  let origin: LonLat

  /// In meters: a road this far outside a sheet may be the street of a house on it.
  private static let deepestLot = 150.0
  /// In degrees. What lies farther from the origin is on no sheet, and may have no place in the plane.
  private static let farthest = 20.0

  /// Without an `origin`, it takes the middle of the town.
  init(_ town: TownTables, marks: [PrintedMark], origin given: LonLat?, workers: Workers) throws {
    area = town.area
    var printed = Self.printed(of: town.addresses)
    if area.isEmpty {
      let far = Strays.among(printed.map(\.place))
      strays = far.sorted().map { printed[$0] }
      if !far.isEmpty { printed = printed.indices.filter { !far.contains($0) }.map { printed[$0] } }
    }
    let middle = (area.isEmpty ? town.extent ?? Rect() : Array(area.joined()).bounds).center
    let origin = given ?? LonLat(lon: middle.x.rounded(places: 3), lat: middle.y.rounded(places: 3))
    self.origin = origin
    func isNear(_ place: Point) -> Bool {
      abs((place.x - origin.lon).remainder(dividingBy: 360)) < Self.farthest
        && abs(place.y - origin.lat) < Self.farthest
    }
    data.houses = printed.filter { isNear($0.place.asPoint) }.map(House.init)
    let roads =
      town.centerlines.lines.map { MapRoad($0, isDriven: true) }
      + town.centerlines.doubtful.map { MapRoad($0, isDriven: false) }
    data.roads = roads.filter { $0.points.allSatisfy(isNear) }.sorted {
      ($0.points[0].y, $0.points[0].x, $0.points[1].y, $0.points[1].x, $0.name ?? "") < (
        $1.points[0].y, $1.points[0].x, $1.points[1].y, $1.points[1].x, $1.name ?? ""
      )
    }
    data.features = town.features.filter { $0.parts.allSatisfy { $0.allSatisfy(isNear) } }
    data.marks = marks.filter { isNear($0.point) }
    try project(workers: workers)
  }

  /// One point for each label, in an order that does not depend on the file's. An estimate has none.
  private static func printed(of all: [AddressPoint]) -> [AddressPoint] {
    struct Address: Hashable { let number: String, street: String }
    var streetKeys: [String: String] = [:]
    var places: [Address: [LonLat]] = [:]
    // The house itself comes before its units, and a sure point before a doubtful one.
    let ranks = all.map { ($0.doubt == nil ? 0 : 2) + ($0.unit == nil ? 0 : 1) }
    let order = all.indices.filter { all[$0].doubt != .estimated }.sorted {
      let (one, other) = (
        (ranks[$0], all[$0].place.lat, all[$0].place.lon), (ranks[$1], all[$1].place.lat, all[$1].place.lon)
      )
      return one != other ? one < other : (all[$0].number, all[$0].street) < (all[$1].number, all[$1].street)
    }
    return order.map { all[$0] }.filter { point in
      let street = streetKeys[point.street] ?? StreetName(point.street).key
      streetKeys[point.street] = street
      let address = Address(number: point.number.lowercased(), street: street)
      guard places[address]?.contains(where: { $0.meters(to: point.place) <= AddressPoint.oneLabel }) != true else {
        return false
      }
      places[address, default: []].append(point.place)
      return true
    }
  }

  private mutating func project(workers: Workers) throws {
    func moveAll(by move: (Point) -> Point) {
      data.move(by: move)
      area = area.map { $0.map { $0.map(move) } }
    }
    var places: [Point] = []
    moveAll {
      places.append($0)
      return $0
    }
    let share = 500_000
    let jobs = stride(from: 0, to: places.count, by: share).map {
      PlaneJob(origin: origin, places: Array(places[$0...].prefix(share)))
    }
    var points = try workers.results(of: jobs).flatMap { try $0.mapError { $0.about("the projection") }.get().points }
      .makeIterator()
    moveAll { points.next() ?? $0 }
  }

  // MARK: What the book covers

  private func isInArea(_ point: Point) -> Bool { area.isEmpty || area.contains { $0.enclose(point) } }

  var housesInArea: [Point] { data.houses.map(\.point).filter(isInArea) }

  /// Where two streets meet. An extract's roads run on far past its edge, but meet only within it.
  var junctions: [Point] {
    var names: [Point: String] = [:]
    var found: [Point] = []
    for road in data.roads where road.kind >= .restricted {
      guard let name = road.name else { continue }
      for point in road.points where (names.updateValue(name, forKey: point) ?? name) != name { found.append(point) }
    }
    return found
  }

  /// The points that the book has to cover. A department's own addresses are all that it answers for, but an extract may
  /// have streets where nobody has entered any.
  func settlement(hasOwnAddresses: Bool) -> [Point] {
    let houses = housesInArea
    guard !hasOwnAddresses || houses.isEmpty else { return houses }
    let roads =
      junctions.filter(isInArea).nonEmpty ?? (houses.isEmpty ? data.roads.flatMap(\.points).filter(isInArea) : [])
    guard area.isEmpty else { return houses + roads }
    let perDegree = origin.metersPerDegree
    let all = houses + roads
    let far = Strays.among(
      all.map { LonLat(lon: origin.lon + $0.x / perDegree.x, lat: origin.lat - $0.y / perDegree.y) })
    return houses + roads.indices.filter { !far.contains(houses.count + $0) }.map { roads[$0] }
  }

  /// The cells of the settlement, and those among them that have a street or a hydrant. Within an area that was asked for,
  /// any such cell counts.
  func cells(of settlement: [Point], in grid: BookGrid) -> Set<GridPlace> {
    var cells = Set(settlement.lazy.map(grid.place(of:)))
    let range =
      area.isEmpty
      ? cells.map(grid.core(of:)).reduce(Rect(enclosing: [settlement[0]])) { $0.union($1) }
      : Array(area.joined()).bounds
    // A road that only grazes a cell is on its neighbor's overlap.
    let graze = Paper.overlap * grid.metersPerPoint
    func add(_ point: Point) {
      guard range.contains(point), case let place = grid.place(of: point), !cells.contains(place), isInArea(point)
      else { return }
      if grid.core(of: place).depth(of: point) > graze { cells.insert(place) }
    }
    for road in data.roads where road.kind >= .local || (road.name != nil && road.kind > .notDriven) {
      for run in road.points.clipped(to: range) {
        for (start, end) in zip(run, run.dropFirst()) {
          let steps = Int(start.distance(to: end) / graze) + 1
          for step in 0...steps { add(start + (end - start) * (Double(step) / Double(steps))) }
        }
      }
    }
    for mark in data.marks { add(mark.point) }
    return cells
  }

  /// Gives what a frame shows.
  func cutter(cellSize: Point) -> (Rect) -> TownData {
    func finder<Item>(_ items: [Item], bounds: (Item) -> Rect) -> (Rect) -> [Item] {
      let boxes = items.map(bounds)
      let grid = SpatialGrid(side: min(cellSize.x, cellSize.y) / 2, boxes: boxes)
      return { ground in grid.items(near: ground).filter { boxes[$0].touches(ground) }.map { items[$0] } }
    }
    let houses = finder(data.houses) { Rect(around: $0.point, side: 0) }
    let roads = finder(data.roads) { Rect(enclosing: $0.points).grown(by: Self.deepestLot) }
    let features = finder(data.features, bounds: \.parts.bounds)
    let marks = finder(data.marks) { Rect(around: $0.point, side: 0) }
    return { ground in
      var part = TownData()
      (part.houses, part.roads, part.features, part.marks) = (
        houses(ground), roads(ground), features(ground), marks(ground)
      )
      return part
    }
  }

  /// Without what is too small to see at its scale.
  func overview(metersPerPoint: Double) -> TownData {
    var part = TownData()
    let least: MapRoad.Kind = metersPerPoint < 60 ? .restricted : .collector
    part.roads = data.roads.filter { $0.kind >= least }
    part.features = data.features.filter { feature in
      switch feature.kind {
      case .place, .coast, .rail, .fireStation, .hospital: true
      case .water, .park, .woods, .stream: feature.parts.bounds.diagonal > 8 * metersPerPoint
      default: false
      }
    }
    part.marks = data.marks.filter { $0.symbol.letter == PrintedSymbol.fireStation.letter }
    return part
  }
}

extension House {
  fileprivate init(_ address: AddressPoint) {
    self.init()
    (number, street, point, isDoubtful) = (
      address.number, address.streetWords, address.place.asPoint, address.doubt != nil
    )
  }
}

extension MapRoad {
  fileprivate init(_ line: Centerline, isDriven: Bool) {
    self.init()
    (name, level, isOneWay) = (line.name, line.level, line.traffic != .bothWays)
    points = (line.traffic == .backward ? line.places.reversed() : line.places).map(\.asPoint)
    kind =
      switch (line.access, line.roadClass) {
      case _ where !isDriven: .notDriven
      case (.track, _): .track
      case (.pedestrian, _): .restricted
      case (_, .service): .service
      case (.open, .local): .local
      case (_, .local): .restricted
      case (_, .ramp): .ramp
      case (_, .collector): .collector
      case (_, .arterial): .arterial
      case (_, .freeway): .freeway
      }
  }
}

import BoltBase
import BoltPlaces

/// What one source says of where points of the sheets lie on the ground.
struct GroundCorrespondences {
  /// A point of a page, and the places that it may be.
  struct Observation {
    let point: Point
    let places: [LonLat]
    var subject = ""
  }

  let source: PlacedBy
  /// By sheet.
  private(set) var sightings: [Int: [Observation]] = [:]
  /// By sheet: how many things it shows that the source might have listed.
  private(set) var chances: [Int: Int] = [:]
  /// It holds anchors, which are exact and have been checked before.
  private(set) var isSettled = false

  /// A house counts only with its own street's points: the next street has the same numbers.
  init(_ points: [AddressPoint], sheets: [SheetEvidence]) {
    source = .addresses
    let numbers = Set(sheets.flatMap { $0.houses.map(\.numberKey) })
    var cores: [String: String] = [:]
    var places: [[String]: [LonLat]] = [:]
    for point in points where point.doubt == nil {
      let number = HouseNumber.key(of: point.number)
      guard numbers.contains(number) else { continue }
      let core = cores[point.streetWords] ?? StreetName(point.streetWords).core
      cores[point.streetWords] = core
      places[[number, core], default: []].append(point.place)
    }
    for (index, sheet) in sheets.enumerated() {
      chances[index] = sheet.houses.count
      sightings[index] = sheet.houses.compactMap { house in
        places[[house.numberKey, house.street.core]].map {
          Observation(point: house.center, places: $0.distinct, subject: house.street.core)
        }
      }
    }
  }

  /// A junction counts by the names of the two streets that meet there.
  init(_ lines: [Centerline], sheets: [SheetEvidence]) {
    source = .centerlines
    let drawn = Set(sheets.flatMap { $0.lines.vertices.flatMap(\.streets) })
    var streetsAt: [LonLat: Set<String>] = [:]
    for line in lines {
      guard let core = line.name.map({ StreetName($0).core }), drawn.contains(core) else { continue }
      for place in line.places { streetsAt[place.rounded, default: []].insert(core) }
    }
    var places: [[String]: [LonLat]] = [:]
    for (place, streets) in streetsAt where streets.count > 1 {
      for pair in Self.pairs(Array(streets)) { places[pair, default: []].append(place) }
    }
    for (index, sheet) in sheets.enumerated() {
      let junctions = sheet.lines.vertices.filter { $0.streets.count > 1 }
      chances[index] = junctions.count
      sightings[index] = junctions.compactMap { vertex in
        let pairs = Self.pairs(vertex.streets)
        let found = pairs.flatMap { places[$0] ?? [] }.distinct.sorted { ($0.lon, $0.lat) < ($1.lon, $1.lat) }
        return found.isEmpty
          ? nil : Observation(point: vertex.point, places: found, subject: pairs[0].joined(separator: "&"))
      }
    }
  }

  init(_ points: [ControlPoint], sheets: [SheetEvidence]) {
    source = .points
    let bySheet = Dictionary(grouping: points, by: \.sheet)
    for (index, sheet) in sheets.enumerated() {
      sightings[index] = bySheet[sheet.page.sheet]?.distinct { [$0.point, $0.place.asPoint] }.map {
        Observation(point: $0.point, places: [$0.place], subject: $0.origin)
      }
    }
  }

  /// From the sheets that are on the ground already.
  init(_ source: PlacedBy, sheets: [SheetEvidence], known: (SheetEvidence) -> Georeference?) {
    self.source = source
    isSettled = true
    for (index, sheet) in sheets.enumerated() {
      sightings[index] = known(sheet).map { ground in
        sheet.anchorPoints.map { Observation(point: $0, places: [ground.place(of: $0)], subject: sheet.page.sheet) }
      }
    }
  }

  private static func pairs(_ streets: [String]) -> [[String]] {
    let ordered = streets.sorted()
    return ordered.indices.flatMap { later in ordered[..<later].map { [$0, ordered[later]] } }
  }
}

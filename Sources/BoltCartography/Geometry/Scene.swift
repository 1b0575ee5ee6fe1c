import BoltBase
import BoltJobs
import BoltPlaces

/// The part of a town that one frame shows, in the page's points.
struct Scene {
  let frame: Rect
  /// From meters.
  let toPage: Transform
  let metersPerPoint: Double
  /// With their positions among the town's.
  private(set) var houses: [(id: Int, house: House)] = []
  /// Cut a little outside the frame.
  private(set) var roads: [MapRoad] = []
  private(set) var features: [MapFeature] = []
  private(set) var marks: [PrintedMark] = []
  private(set) var deadEnds: [(sign: RoadSign, width: Double)] = []
  /// By the keys and the cores of their names. They reach beyond the frame, as a house's street may.
  private var streets: [String: [[Point]]] = [:]

  /// In points: more than half the widest line.
  private static let bleed = 12.0
  /// In points: finer than a printer shows, and Cairo writes it in few digits.
  private static let precision = 0.25
  /// In meters: a street that is farther from a house tells nothing of how it stands.
  private static let deepestLot = 150.0

  /// `ground` is what the frame shows.
  init(_ town: TownData, ground: Rect, frame: Rect, surveyed: Rect = Rect(), geos: GEOS) {
    let toPage = Transform(from: ground, to: frame)
    (self.frame, self.toPage, metersPerPoint) = (frame, toPage, ground.width / frame.width)
    let drawn = frame.grown(by: Self.bleed)
    let near = toPage.inverse(drawn)
    func onPage(_ line: [Point]) -> [Point] { line.map { toPage($0) } }
    func tidied(_ line: [Point]) -> [Point] { Self.rounded(geos.simplified(line, tolerance: Self.precision / 2)) }

    for (id, var house) in town.houses.enumerated() where ground.contains(house.point) {
      house.point = toPage(house.point)
      houses.append((id, house))
    }
    var names: [String: StreetName] = [:]
    for var road in town.roads {
      let line = onPage(road.points)
      if let text = road.name {
        let name = names[text] ?? StreetName(text)
        names[text] = name
        for key in [name.key, name.core] { streets[key, default: []].append(line) }
      }
      for run in line.clipped(to: drawn) {
        road.points = run
        roads.append(road)
      }
    }
    for var feature in town.features where feature.parts.bounds.touches(near) {
      let parts = feature.parts.map(onPage)
      if let symbol = feature.kind.symbol, frame.contains(parts[0][0]) {
        marks.append(PrintedMark(symbol, at: parts[0][0], text: feature.name ?? ""))
      }
      if feature.kind == .building || parts[0].count == 1 {
        feature.parts = parts.map(Self.rounded)
      } else {
        feature.parts = parts.flatMap {
          feature.kind.isArea ? geos.clipped(ring: $0, to: drawn) : $0.clipped(to: drawn)
        }.map(tidied)
      }
      if !feature.parts.isEmpty, feature.kind.symbol == nil { features.append(feature) }
    }
    addSea(to: town.features.filter { $0.kind == .coast }.flatMap(\.parts).map(onPage), within: drawn, geos: geos)
    marks += town.marks.filter { ground.contains($0.point) }.map {
      PrintedMark($0.symbol, at: toPage($0.point), text: $0.text)
    }
    marks = marks.filter { $0.symbol.shape != .warning } + marks.filter { $0.symbol.shape == .warning }
    findDeadEnds(within: toPage(surveyed))
  }

  private static func rounded(_ line: [Point]) -> [Point] {
    line.map { Point(($0.x / precision).rounded(), ($0.y / precision).rounded()) * precision }
  }

  /// OpenStreetMap has no area for the sea, only a coast that keeps it on its right.
  private mutating func addSea(to coasts: [[Point]], within box: Rect, geos: GEOS) {
    let shown = coasts.flatMap { $0.clipped(to: box.grown(by: 1)) }
    guard !shown.isEmpty else { return }
    let steps = shown.flatMap { zip($0, $0.dropFirst()) }.filter { $0 != $1 }
    let probes = steps.map { (middle: ($0 + $1) * 0.5, toRight: ($1 - $0).unit.normal * -0.01) }.sample(200)
    let sea = geos.faces(between: shown + [box.corners + [box.corners[0]]]).filter { face in
      // A coast that stops short has one face on both its sides, which stays land.
      probes.contains { face.enclose($0.middle + $0.toRight) }
        && !probes.contains { face.enclose($0.middle - $0.toRight) }
    }
    features += sea.map { MapFeature(.water, parts: $0.map(Self.rounded)) }
  }

  /// Only local streets: a larger or one-way road that ends has been cut off where the data does.
  private mutating func findDeadEnds(within surveyed: Rect) {
    let touching = 1 / metersPerPoint
    let grid = SpatialGrid(side: 100, boxes: roads.map { Rect(enclosing: $0.points).grown(by: touching) })
    for (index, road) in roads.enumerated() where road.kind == .local && !road.isOneWay {
      let length = road.points.length
      for line in [road.points, road.points.reversed()] where surveyed.contains(line[0]) && frame.contains(line[0]) {
        let isJoined =
          line.dropFirst(2).contains(line[0])
          || grid.items(near: line[0], within: 0).contains {
            $0 != index && roads[$0].points.foot(of: line[0]).distance < touching
          }
        guard !isJoined else { continue }
        let width = road.width(metersPerPoint: metersPerPoint)
        let heading = line.heading(from: min(length, 5), to: 0)
        deadEnds.append((RoadSign(center: line[0] + heading * (width / 2), heading: heading), width))
      }
    }
  }

  /// Square to the nearest part of a street, and toward it. Nil if that is not near.
  func direction(from point: Point, toward street: StreetName) -> Point? {
    var best: (distance: Double, direction: Point?) = (Self.deepestLot / metersPerPoint, nil)
    for line in streets[street.key] ?? streets[street.core] ?? [] {
      for index in 1..<line.count where line[index] != line[index - 1] {
        let way = point.nearest(onSegmentFrom: line[index - 1], to: line[index]) - point
        guard way.length < best.distance else { continue }
        let normal = (line[index] - line[index - 1]).unit.normal
        best = (way.length, normal.dot(way) < 0 ? normal * -1 : normal)
      }
    }
    return best.direction
  }
}

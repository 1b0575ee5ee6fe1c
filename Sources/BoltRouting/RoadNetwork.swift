import BoltBase
import BoltPlaces

/// The point of a road at which something beside it is reached.
package final class Curb {
  package let stretch: Stretch
  /// In meters from the stretch's start.
  package let along: Double
  package let point: Point
  /// In meters, from the road to the thing itself.
  package let setback: Double

  fileprivate init(stretch: Stretch, along: Double, setback: Double) {
    self.stretch = stretch
    self.along = along
    self.setback = setback
    point = stretch.points.point(at: along)
  }
}

/// Answers questions about a binder's roads. It loads only what is asked for.
package final class RoadNetwork {
  package let summary: RoadSummary
  package let plane: RoadPlane
  package lazy var graph = tables.graph()
  package lazy var exits = Exits(graph)
  /// In meters a second.
  lazy var topSpeed = graph.edges.reduce(1) { max($0, $1.speed) }
  private let tables: any RoadTables
  private let sheets: SheetIndex
  private let endsByStreet = Memo<[Point]>()

  /// In meters: a curb this near a junction is in it, so that a one-way street does not send it around the block.
  private static let inJunction = 1.5
  /// In meters: a corner house is hardly nearer the road beyond its corner than this.
  private static let clearlyNearer = 10.0
  /// The same where no label gives that road another name.
  private static let nearer = 2.0
  /// In meters: the search for a curb widens by these steps.
  private static let reaches = [60.0, 300, 1000]

  package init(_ tables: any RoadTables, sheets: SheetIndex) {
    self.sheets = sheets
    self.tables = tables
    summary = tables.summary
    plane = RoadPlane(summary, pages: sheets.allPages)
  }

  package func stretch(_ id: Int) -> Stretch? { graph.edges.indices.contains(id) ? tables.stretch(id) : nil }

  func stretches(near box: Rect) -> [Stretch] { tables.stretches(near: box) }

  package func allStretches() -> [Stretch] { graph.edges.indices.compactMap(tables.stretch) }

  package var deadEnds: [Point] { graph.junctions.indices.filter { exits[$0].count == 1 }.map { graph.junctions[$0] } }

  package func spots(showing point: Point) -> [OnPage<Point>] { plane.spots(showing: point, in: sheets) }

  package func streets(_ cores: KeyMatch) -> [RoadStreet] { tables.streets(cores) }

  package func street(_ name: StreetName) -> RoadStreet? {
    streets(KeyMatch(name.core)).first { $0.name.key == name.key }
  }

  /// The nearest point of any road, or of the stretches with these ids.
  package func curb(of point: Point, within meters: Double, among ids: Set<Int>? = nil) -> Curb? {
    for reach in Self.reaches.filter({ $0 < meters }) + [meters] {
      let near = stretches(near: Rect(around: point, side: 2 * reach)).filter { ids?.contains($0.id) ?? true }
      let nearest = near.map { curb(of: point, on: $0) }.least { $0.setback }
      if let nearest, nearest.setback <= reach { return nearest }
    }
    return nil
  }

  /// The nearest point of the streets that answer best to a name, of those that are near.
  package func curb(of point: Point, within meters: Double, on name: StreetName) -> Curb? {
    let streets = streets(KeyMatch(name.core))
    for match in [StreetName.Match.exact, .partial, .doubtful] {
      // Either name may be the one that lacks a type or a direction.
      let answering = streets.filter { [name.match($0.name), $0.name.match(name)].contains(match) }
      guard !answering.isEmpty else { continue }
      if let found = curb(of: point, within: meters, among: Set(answering.flatMap { $0.stretches })) { return found }
    }
    return nil
  }

  /// A drawing does not show where a name ends. So where a street's name stops short of its house while the road runs
  /// on to it, the curb is on that road.
  func curb(of point: Point, runningOnFrom named: Curb) -> Curb {
    let line = named.stretch.points
    let isAtStart = named.along == 0
    guard summary.source == .drawing, isAtStart || named.along == line.length else { return named }
    guard graph.edges.indices.contains(named.stretch.id) else { return named }
    let edge = graph.edges[named.stretch.id]
    let heading = (isAtStart ? line.reversed() : line).lastHeading
    let onward = exits[Int(isAtStart ? edge.start : edge.end)].compactMap { exit -> Curb? in
      guard let next = stretch(exit.edge), case let found = curb(of: point, on: next) else { return nil }
      let nextHeading = (exit.isForward ? next.points : next.points.reversed()).firstHeading
      // The sides of a square turn its corners, and seldom is each of them labeled.
      let mayRunOn = !Turn(from: heading, into: nextHeading).needsTelling || next.isNameCarried
      let lead = next.isNameCarried || next.name == nil ? Self.nearer : Self.clearlyNearer
      return mayRunOn && found.setback < named.setback - lead ? found : nil
    }
    return onward.least { $0.setback }.map { curb(of: point, runningOnFrom: $0) } ?? named
  }

  /// The points at which two streets meet, each perhaps several times.
  package func junctions(of first: StreetName, and second: StreetName) -> [Point] {
    func ends(_ name: StreetName) -> [Point] {
      endsByStreet.value(for: name.key) {
        (street(name)?.stretches ?? []).compactMap(tables.stretch).flatMap {
          [$0.points[0], $0.points[$0.points.count - 1]]
        }
      }
    }
    return ends(first).filter(ends(second).contains)
  }

  private func curb(of point: Point, on stretch: Stretch) -> Curb {
    let foot = stretch.points.foot(of: point)
    let length = stretch.points.length
    var along = foot.along
    if min(along, length - along) < Self.inJunction { along = along < length / 2 ? 0 : length }
    return Curb(stretch: stretch, along: along, setback: foot.distance)
  }
}

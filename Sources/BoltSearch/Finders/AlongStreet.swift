import BoltBase
import BoltPlaces
import BoltRouting

/// Measures along a street from a corner.
struct AlongStreet {
  let gazetteer: Gazetteer

  /// The cosine of the widest angle at which a road still runs the way that was asked for, 60°.
  private static let sameWay = 0.5
  /// In meters: how far from its corner a street is looked for, and how long a run its direction is taken over.
  private static let reach = 30.0, firstRun = 40.0

  func result(_ offset: Proposal.Offset, from streets: [StreetChoice], in town: AskedTown?) -> SearchResult {
    var result = CrossingFinder(gazetteer: gazetteer).result(streets[0], streets[1], in: town)
    guard let corner = result.surePlace else { return result }
    guard let meters = offset.meters, let direction = offset.direction, let network = gazetteer.roads,
      let start = network.plane.point(of: corner)
    else {
      result.doubt("This is the corner; \"\(offset.words)\" it cannot be measured here.")
      return result
    }
    let heading = Point(degrees: 90 - direction.bearing)
    let ways = streets.prefix(offset.mayFollowEither ? 2 : 1).flatMap {
      departures(from: start, along: $0.widened, meters: meters, in: network)
    }
    let fitting = ways.filter { $0.line.heading(from: 0, to: Self.firstRun).dot(heading) > Self.sameWay }
    let reaching = fitting.filter { $0.line.length >= meters }
    let way = reaching.least { -$0.line.heading(from: 0, to: meters).dot(heading) }
    let spots = network.spots(showing: way?.line.point(at: meters) ?? start + heading * meters)
    guard !spots.isEmpty else {
      result.doubt("This is the corner; \"\(offset.words)\" it lies off these maps.")
      return result
    }
    result.hits = spots.map { spot in
      var hit = spot.page.hit(
        "\(offset.words) \(corner.text)", at: Rect(around: spot.item, side: Hit.spotSide), .likely)
      hit.kind = .place
      hit.ownStreet = way?.street
      return hit
    }
    if way == nil {
      result.doubt("No road of that name runs so far \(direction.inWords) from the corner, so this is a straight line.")
    } else if Set(reaching.map { $0.street }).count > 1 {
      result.doubt("Both streets run \(direction.inWords) from the corner.")
    }
    return result
  }

  /// On each sheet that shows it, the point halfway along the roads between two corners of one street.
  func middle(from first: Hit, to second: Hit) -> [OnPage<Point>]? {
    guard let network = gazetteer.roads, case .success(let from) = Stop.at(first, in: network),
      case .success(let to) = Stop.at(second, in: network),
      let way = ShortestPathSearch(.hose, from: [from.curb], toward: to.curb.point, in: network).shortestPath(
        to: to.curb)
    else { return nil }
    let middle = way.line(in: network).point(at: way.meters / 2)
    let isOnStreet = network.curb(of: middle, within: Self.reach, on: StreetName(first.ownStreet ?? "")) != nil
    return isOnStreet ? network.spots(showing: middle).nonEmpty : nil
  }

  /// Each way that the street leaves a corner, for at least `meters` or to its end.
  private func departures(from corner: Point, along choice: StreetChoice, meters: Double, in network: RoadNetwork)
    -> [(street: String, line: [Point])]
  {
    let streets = (choice.bestInCenterlines.nonEmpty ?? choice.best).compactMap(network.street)
    let own = Set(streets.flatMap { $0.stretches })
    guard let curb = network.curb(of: corner, within: Self.reach, among: own) else { return [] }
    let edge = network.graph.edges[curb.stretch.id]
    return [(edge.start, 0), (edge.end, edge.meters)].map { end, along in
      var line = curb.stretch.points.part(from: curb.along, to: along)
      var junction = Int(end)
      var taken: Set = [curb.stretch.id]
      while line.length < max(meters, Self.firstRun) {
        let onward = network.exits[junction].filter { own.contains($0.edge) && !taken.contains($0.edge) }
        let runs = onward.compactMap { exit in
          network.stretch(exit.edge).map { (exit: exit, points: exit.isForward ? $0.points : $0.points.reversed()) }
        }
        guard let next = runs.least(by: { -$0.points.firstHeading.dot(line.lastHeading) }) else { break }
        taken.insert(next.exit.edge)
        line += next.points
        let edge = network.graph.edges[next.exit.edge]
        junction = Int(next.exit.isForward ? edge.end : edge.start)
      }
      return (curb.stretch.name ?? "", line)
    }
  }
}

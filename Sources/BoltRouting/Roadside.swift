import BoltBase
import BoltPlaces

// Where a hydrant stands, as one would tell a driver.

/// In meters: nearer a road's line than this, a point tells nothing of its side.
private let middleOfRoad = 2.0

extension RoadNetwork {
  /// In meters: a hydrant this near a junction is on its corner.
  private static let cornerReach = 25.0
  /// In degrees. Between two roads that are farther apart, there is no corner but a side.
  private static let widestCorner = 140.0

  /// "Northeast corner of CEDAR ST and 2ND AVE", or "North side of CEDAR ST". Nil by no road with a name.
  package func roadside(of point: Point) -> String? {
    guard let curb = curb(of: point, within: HoseLay.farthestSetback), let own = curb.stretch.name else { return nil }
    // Without georeferencing, the top of a sheet need not be north.
    let hasSide = curb.setback > middleOfRoad && summary.origin != nil
    func compass(_ way: Point) -> String { Direction(bearing: 90 - way.degrees).inWords.capitalizingFirst }
    let side = hasSide ? "\(compass(point - curb.point)) side of \(own)" : "On \(own)"
    let edge = graph.edges[curb.stretch.id]
    let junction = Int(curb.along < edge.meters / 2 ? edge.start : edge.end)
    let offset = point - graph.junctions[junction]
    let roads = exits[junction].compactMap { exit in
      stretch(exit.edge).map {
        (name: $0.name, degrees: (exit.isForward ? $0.points : $0.points.reversed()).firstHeading.degrees)
      }
    }
    guard offset.length <= Self.cornerReach, let other = roads.compactMap({ $0.name }).first(where: { $0 != own })
    else { return side }
    let turns = roads.map { ($0.degrees - offset.degrees + 720).truncatingRemainder(dividingBy: 360) }
    let (toLeft, toRight) = (turns.min() ?? 0, 360 - (turns.max() ?? 0))
    guard hasSide, toLeft + toRight <= Self.widestCorner else { return "\(side) at \(other)" }
    return "\(compass(Point(degrees: offset.degrees + (toLeft - toRight) / 2))) corner of \(own) and \(other)"
  }
}

extension HoseLay {
  /// In meters: a curb this near a route lies on it, and one this near the house's is at the house.
  private static let onRoute = 3.0, atHouse = 8.0
  /// A lay whose ends are nearer than this share of its length turns a corner.
  private static let straightness = 0.95

  /// "on your right, 60 ft before the house". Nil where the route neither passes it nor runs on to it.
  package func approach(on route: Route, inFeet: Bool?) -> String? {
    guard line.count > 3, let arriving = route.steps.last?.lastHeading else { return nil }
    let road = Array(line.dropFirst().dropLast())
    let (hydrant, curb, way) = (line[line.count - 1], road[road.count - 1], route.line)
    func words(heading: Point, _ place: String) -> String {
      let rightward = heading.cross(hydrant - curb)
      return (abs(rightward) > middleOfRoad ? "on your \(rightward > 0 ? "right" : "left"), " : "") + place
    }
    guard distance.meters > Self.atHouse else { return words(heading: arriving, "at the house") }
    let foot = way.foot(of: curb)
    // A lay that takes a short cut is not the way back along the route.
    if foot.distance < Self.onRoute, abs(way.length - foot.along - distance.meters) < Self.atHouse {
      return words(
        heading: way.heading(from: foot.along - 3, to: foot.along + 3),
        "\(distance.inWords(inFeet: inFeet)) before the house")
    }
    let isDirect = road[0].distance(to: curb) > Self.straightness * distance.meters
    let runsOn =
      isDirect && [road.firstHeading, road.lastHeading].allSatisfy { !Turn(from: arriving, into: $0).needsTelling }
    return runsOn ? words(heading: road.lastHeading, "\(distance.inWords(inFeet: inFeet)) past the house") : nil
  }
}

import BoltBase
import BoltPlaces

extension RoadNetwork {
  /// In meters: a street is followed so far each way for a corner.
  private static let farthestCorner = 1500.0

  /// "Between 2ND AVE and 3RD AVE", or "Off 2ND AVE" where only one is known. Nil unless the house is surely on its road.
  package func crossStreets(of hit: Hit) -> String? {
    guard hit.certainty != .possible, case .success(let stop) = Stop.at(hit, in: self), stop.doubt == nil else {
      return nil
    }
    let corners = [false, true].compactMap { crossStreet(from: stop.curb.stretch, isForward: $0) }.distinct
    guard let first = corners.first else { return nil }
    return corners.count > 1 ? "Between \(first) and \(corners[1])" : "Off \(first)"
  }

  /// Past alleys and driveways, to the first road of another name.
  private func crossStreet(from own: Stretch, isForward: Bool) -> String? {
    let street = graph.edges[own.id].street
    var way = Exits.Exit(edge: own.id, isForward: isForward)
    var meters = 0.0
    while meters < Self.farthestCorner {
      let edge = graph.edges[way.edge]
      let onward = exits[Int(way.isForward ? edge.end : edge.start)].filter { $0.edge != way.edge }
      let crossing = onward.first { ![street, RoadGraph.Edge.unnamed].contains(graph.edges[$0.edge].street) }
      if let crossing { return stretch(crossing.edge)?.name }
      guard let next = onward.first(where: { graph.edges[$0.edge].street == street }) else { return nil }
      way = next
      meters += max(1, graph.edges[next.edge].meters)
    }
    return nil
  }
}

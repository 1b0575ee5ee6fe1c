import BoltBase
import BoltPlaces
import BoltRouting

/// What the marks mean to routing: closures, stations, and the hydrants that cover a road.
extension MarkMap {
  /// It fails, saying why, where there is none.
  package var network: Result<RoadNetwork, BoltError> {
    guard let roads else { return .failure(BoltError("", "The roads have not been loaded.")) }
    return roads.summary.whyEmpty.map { .failure(BoltError("", $0)) } ?? .success(roads)
  }

  /// It goes by time. It fails, saying why, where there is no network.
  package func router(inFeet: Bool?) -> Result<Router, BoltError> {
    network.map { network in
      var router = Router(
        network: network, closures: closures(in: network), stations: stationStops(in: network), inFeet: inFeet)
      router.hazards = lookup(MarkKind.hazard, .everywhere).filter { !$0.isOver(at: now) }.compactMap { mark in
        let words = mark.text.lines.first?.nonEmpty.map { "Hazard: " + $0 } ?? "Hazard"
        return point(of: mark.place, in: network.plane).map { Obstacle(id: mark.id, words: words, point: $0) }
      }
      router.goesByTime = true
      return router
    }
  }

  package func roadCover(meters: Double, in network: RoadNetwork) -> RoadCover {
    let hydrants = available(MarkKind.hydrant).map { point(of: $0.place, in: network.plane) }
    return RoadCover(meters: meters, from: hydrants, in: network)
  }

  /// Those of one kind that are in service, or in force.
  package func available(_ kind: String) -> [Mark] { lookup(kind, .everywhere).filter { $0.isAvailable(at: now) } }

  func closures(in network: RoadNetwork) -> Closures {
    let closures = available(MarkKind.closure).map { mark in
      Closure(
        id: mark.id, reason: mark.text.lines.first?.nonEmpty ?? mark.shortID,
        point: point(of: mark.place, in: network.plane),
        sheets: placed(mark).spots.map { $0.sheet })
    }
    return Closures(closures, in: network)
  }

  private func stationStops(in network: RoadNetwork) -> Result<[Stop], BoltError> {
    let marks = available(MarkKind.station)
    let stops = marks.compactMap { mark -> Stop? in
      guard let point = point(of: mark.place, in: network.plane) else { return nil }
      let title = mark.text.lines.first?.nonEmpty ?? placed(mark).title
      let street = mark.place.address.flatMap { AddressPoint(fullAddress: $0, place: LonLat())?.street }
      guard case .success(let stop) = Stop.at(point, titled: title, on: street, in: network) else { return nil }
      return stop
    }
    guard stops.isEmpty else { return .success(stops) }
    let cause = marks.isEmpty ? "The route has no start" : "No station that is marked lies by a road that is known"
    let remedy = "Give --from, add a mark of the kind station, or set station under [roads] in bolt.ini."
    return .failure(BoltError("", cause, remedy))
  }

  /// Nil for a mark on a whole sheet, and for one that has no place in this plane.
  func point(of place: MarkPlace, in plane: RoadPlane) -> Point? {
    if let point = place.ground.flatMap(plane.point(of:)) { return point }
    guard let spot = place.point, let page = pages(of: place).first else { return nil }
    return plane.point(spot, on: page)
  }
}

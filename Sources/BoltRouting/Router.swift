import BoltBase
import BoltPlaces

/// Finds routes on a network, around its closures. It gives none rather than cross a gap.
package struct Router {
  private let network: RoadNetwork
  private let inFeet: Bool?
  private let closures: Closures
  /// Where a route starts unless it is told otherwise, or why there is no such place.
  private let stations: Result<[Stop], BoltError>
  package var obeysOneWays = true
  /// The fastest way, where the roads have speeds, and not the shortest.
  package var goesByTime = false
  /// Those in force, wherever they are.
  package var hazards: [Obstacle] = []
  package var plane: RoadPlane { network.plane }

  /// In meters: a place farther from its road than this is worth a word.
  private static let deepSetback = 60.0
  /// In meters: how near a route a closure is worth a word, if it closes another road and if it closes none.
  private static let besideRoute = 25.0, nearRoute = 150.0

  package init(network: RoadNetwork, closures: Closures, stations: Result<[Stop], BoltError>, inFeet: Bool?) {
    self.network = network
    self.closures = closures
    self.stations = stations
    self.inFeet = inFeet
  }

  /// Without a `start`, it leaves from the station that is nearest by road.
  package func route(from start: Hit?, to end: Hit) -> Result<Route, BoltError> {
    let starts = start.map { Stop.at($0, in: network).map { [$0] } } ?? stations
    return starts.flatMap { starts in Stop.at(end, in: network).flatMap { route(from: starts, to: $0) } }
  }

  private func route(from starts: [Stop], to end: Stop) -> Result<Route, BoltError> {
    func path(around closures: Closures) -> RoadPath? {
      path(around: closures, mayOppose: false) ?? (obeysOneWays ? path(around: closures, mayOppose: true) : nil)
    }
    func path(around closures: Closures, mayOppose: Bool) -> RoadPath? {
      let profile = ShortestPathSearch.Profile(
        obeysOneWays: obeysOneWays, avoidsTurns: true, goesByTime: goesByTime && network.summary.hasSpeeds,
        mayOppose: mayOppose)
      return ShortestPathSearch(
        profile, from: starts.map { $0.curb }, toward: end.curb.point, in: network, around: closures
      )
      .shortestPath(to: end.curb)
    }
    let isJoined = starts.contains { $0.curb.stretch.piece == end.curb.stretch.piece }
    guard isJoined, let direct = path(around: Closures()) else {
      let cause = "no road that is known joins it to \(starts.map { $0.title }.listed(or: true, most: 3))"
      return .failure(
        BoltError(end.title, cause + missingSheets, "`bolt roads --image` shows where the roads break off."))
    }
    let inForce = closures.except(at: end.curb)
    let inTheWay = inForce.blocking(direct, in: network.graph)
    guard let open = inTheWay.isEmpty ? direct : path(around: inForce) else {
      let cause = "every way to it is closed; the shortest by \(inTheWay.map(Self.describe).listed())"
      return .failure(BoltError(end.title, cause, "If a road is open again, give its mark the status cleared."))
    }
    let steps = Directions(network: network).steps(of: open)
    var route = Route(start: starts[open.start], end: end, steps: steps)
    let opposed = obeysOneWays ? open.legs.filter { !network.graph.allows($0) } : []
    route.isAgainstTraffic = !opposed.isEmpty
    route.seconds = network.summary.hasSpeeds ? seconds(along: open, turnCount: steps.count - 1) : nil
    route.hazards = route.passes(hazards)
    route.notes =
      notes(onOpposing: opposed) + notes(onClosuresNear: route, path: open, avoided: inTheWay)
      + notes(onAccessAlong: open) + doubts(about: route)
      + limits
    route.generalNote = network.summary.oneWayDoubt
    route.closures = closures.barriers.map { $0.closure }
    return .success(route)
  }

  private func seconds(along path: RoadPath, turnCount: Int) -> Double {
    let turning = Double(max(0, turnCount)) * ShortestPathSearch.secondsForTurn
    return path.legs.reduce(turning) { $0 + $1.meters / network.graph.edges[$1.stretch].speed }
  }

  // MARK: Notes

  private func notes(onOpposing legs: [Leg]) -> [String] {
    guard !legs.isEmpty else { return [] }
    let names = legs.map { network.stretch($0.stretch)?.name ?? "an unnamed road" }.distinct
    let distance = Distance(meters: legs.reduce(0) { $0 + $1.meters }).inWordsForDriving(inFeet: inFeet)
    return ["AGAINST TRAFFIC for \(distance) on \(names.listed(most: 4)): no legal route is open."]
  }

  private func notes(onClosuresNear route: Route, path: RoadPath, avoided: [Closures.Barrier]) -> [String] {
    let line = route.line
    return closures.barriers.compactMap { barrier in
      let name = Self.describe(barrier)
      if avoided.contains(where: { $0.closure.id == barrier.closure.id }) { return "It goes around \(name)." }
      guard let point = barrier.closure.point else {
        let sheets = barrier.closure.sheets
        let mayMatter = sheets.isEmpty || route.steps.contains { $0.sheets.contains(where: sheets.contains) }
        return mayMatter ? "NOT AVOIDED: \(name) has no spot on a road." : nil
      }
      let distance = line.foot(of: point).distance
      guard let curb = barrier.curb else {
        return distance < Self.nearRoute ? "NOT AVOIDED: \(name) is near, and on no road that is known." : nil
      }
      let isOnItsBlock = path.legs.contains { $0.stretch == curb.stretch.id }
      return isOnItsBlock || distance < Self.besideRoute ? "It comes near \(name)." : nil
    }
  }

  /// There may be a gate or a bollard.
  private func notes(onAccessAlong path: RoadPath) -> [String] {
    let limited = path.legs.filter { $0.meters > 0 }.compactMap { network.stretch($0.stretch) }.filter {
      $0.access != .open
    }
    return limited.map { $0.access }.distinct.map { access in
      let names = limited.filter { $0.access == access }.compactMap { $0.name }.distinct
      return "It uses \(access.inWords)" + (names.isEmpty ? "." : ": \(names.listed(most: 4)).")
    }
  }

  private func doubts(about route: Route) -> [String] {
    [route.start, route.end].flatMap { stop in
      let setback = Distance(meters: stop.curb.setback).inWords(inFeet: inFeet)
      let isDeep = stop.curb.setback > Self.deepSetback
      return [stop.doubtAboutPlace, stop.doubt, isDeep ? "\(stop.title) lies \(setback) from the road." : nil]
        .compactMap { $0 }
    }
  }

  private var limits: [String] {
    let missing = network.summary.missingSheets
    let gap =
      missing.isEmpty ? nil : "The roads of \(missing.listed(most: 6)) are not known, and may give a shorter way."
    return [gap, obeysOneWays ? network.summary.oneWayDoubt : "It ignores one-way streets."].compactMap { $0 }
  }

  private var missingSheets: String {
    let sheets = network.summary.missingSheets
    return sheets.isEmpty ? "" : " (the roads of \(sheets.listed(most: 6)) are not known)"
  }

  /// "the closure on OAK ST (water main)".
  private static func describe(_ barrier: Closures.Barrier) -> String {
    let street = barrier.curb?.stretch.name.map { " on \($0)" } ?? ""
    return "the closure\(street) (\(barrier.closure.reason))"
  }
}

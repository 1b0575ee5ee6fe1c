import BoltBase
import BoltPlaces
import BoltRouting

/// Where a device is.
package struct Fix {
  package let place: LonLat
  /// In meters.
  let accuracy: Double
  /// A compass bearing, while it moves.
  let heading: Double?

  package init(_ place: LonLat, accuracy: Double, heading: Double? = nil) {
    self.place = place
    self.accuracy = accuracy
    self.heading = heading
  }
}

/// Keeps an engine's place along its route, and finds a new route when it strays.
package struct Guidance {
  /// Nil where nothing tells where the engine starts.
  private(set) var route: Result<Route, BoltError>?
  /// Why the engine's position is not followed, though it is known.
  private(set) var doubt: String?
  /// In meters along the route. Nil unless the engine is known to be on it.
  private var along: Double?
  private var isFacingAway = false
  private var strayFixes = 0
  private let end: Hit
  private let router: Router?

  /// In meters: how far from the route a fix may lie, how vague it may be, and how near the end is there.
  private static let widestMiss = 30.0, vaguest = 100.0, arrived = 25.0
  /// One fix alone may be a reflection.
  private static let fewestStrayFixes = 2
  /// The cosine of 135°.
  private static let opposed = -0.7

  init(to end: Hit, fromStation route: Result<Route, BoltError>?, router: Router?) {
    self.end = end
    self.route = route
    self.router = router
  }

  /// Nil when the position is lost: the route stays, but no distance to a turn is claimed.
  mutating func follow(_ fix: Fix?) {
    doubt = nil
    guard let fix, let router, let point = router.plane.point(of: fix.place) else {
      along = nil
      return
    }
    guard fix.accuracy <= Self.vaguest else {
      doubt = "Your position is too vague to follow."
      along = nil
      return
    }
    let foot = found?.line.foot(of: point)
    let isAtHouse =
      along != nil && found.map { $0.end.point.distance(to: point) < $0.end.curb.setback + Self.widestMiss } == true
    if let foot, foot.distance <= max(Self.widestMiss, fix.accuracy) || isAtHouse {
      strayFixes = 0
      along = foot.along
    } else {
      strayFixes += 1
      if along == nil || strayFixes >= Self.fewestStrayFixes { start(at: fix.place, by: router) }
    }
    guard let along, let line = found?.line, let heading = fix.heading else {
      isFacingAway = false
      return
    }
    isFacingAway = line.heading(from: along, to: along + Self.arrived).dot(Point(degrees: 90 - heading)) < Self.opposed
  }

  private mutating func start(at place: LonLat, by router: Router) {
    let here = Hit(at: place, titled: "your position")
    strayFixes = 0
    along = nil
    switch router.route(from: here, to: end) {
    case .success(let new):
      route = .success(new)
      along = 0
    case .failure(let error): doubt = "No route from here. \(error.subject): \(error.cause)."
    }
  }

  var found: Route? { if case .success(let route) = route { route } else { nil } }

  /// In the `RoadPlane`, without what has been driven.
  var lineAhead: [Point] { found.map { $0.line.part(from: along ?? 0, to: $0.meters) } ?? [] }

  /// "In 300 ft, turn left onto CEDAR ST". Without a position, the first step from the start.
  func next(inFeet: Bool) -> (turn: Turn?, words: String)? {
    guard let route = found else { return nil }
    guard let along else { return route.steps.first.map { (.start, $0.instruction) } ?? (nil, route.arrival) }
    func ahead(_ meters: Double) -> String { "In \(Self.roughly(meters, inFeet: inFeet)), " }
    if route.meters - along < Self.arrived { return (nil, route.arrival) }
    if isFacingAway { return (.around, "Turn around") }
    var start = 0.0
    for step in route.steps {
      if start > along {
        return (
          step.turn, ahead(start - along) + step.instruction.prefix(1).lowercased() + step.instruction.dropFirst()
        )
      }
      start += step.meters
    }
    return (
      .straight, ahead(route.meters - along) + (route.side == nil ? "arrive at \(route.end.title)" : route.arrival)
    )
  }

  /// A fix is good to a few meters at best.
  private static func roughly(_ meters: Double, inFeet: Bool) -> String {
    let step = inFeet ? 50 * Distance.metersPerFoot : 10
    return Distance(meters: max(1, (meters / step).rounded()) * step).inWordsForDriving(inFeet: inFeet)
  }

  /// "From Station 1, 1.2 km", or "900 m to go".
  func summary(inFeet: Bool) -> String? {
    guard let route = found else { return nil }
    return along.map { Self.roughly(route.meters - $0, inFeet: inFeet) + " to go" }
      ?? route.heading(inFeet: inFeet)
  }
}

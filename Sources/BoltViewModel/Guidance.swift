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

  private static let slowest = 1.0

  package init(_ place: LonLat, accuracy: Double, heading: Double? = nil) {
    self.place = place
    self.accuracy = accuracy
    self.heading = heading
  }

  /// `speed` is in meters a second. Some receivers tell none.
  package func isMoving(at speed: Double?, after last: Fix?) -> Bool {
    speed.map { $0 > Self.slowest } ?? last.map { $0.place.meters(to: place) > accuracy } ?? false
  }
}

/// Keeps an engine's place along its route, and finds a new route when it strays.
package struct Guidance {
  package struct Announcement { package let key: String, words: String }

  /// Nil where nothing tells where the engine starts.
  private(set) var route: Result<Route, BoltError>?
  /// Why the engine's position is not followed, though it is known.
  private(set) var doubt: String?
  /// In meters along the route. Nil unless the engine is known to be on it.
  private var along: Double?
  /// The engine has had a position, so the first turn from the station is no longer its own.
  private var hasSetOut = false
  package private(set) var hasArrived = false
  private var isFacingAway = false
  private var strayFixes = 0
  private let end: Hit
  private let router: Router?

  /// In meters: how far from the route a fix may lie, how vague it may be, and how near the end is there.
  private static let widestMiss = 30.0, vaguest = 50.0, arrived = 25.0
  /// In meters: an engine that has arrived may go this far for its water.
  private static let scene = 150.0
  /// In meters: how far ahead a turn is spoken again, and a hazard is announced.
  private static let lastCall = 100.0, warning = 300.0
  /// One fix alone may be a reflection.
  private static let fewestStrayFixes = 2
  /// The cosine of 135°.
  private static let opposed = -0.7

  init(to end: Hit, fromStation route: Result<Route, BoltError>?, router: Router?) {
    self.end = end
    self.route = route
    self.router = router
  }

  /// A call is worked out again at each change of the marks.
  mutating func carryOn(from earlier: Guidance) {
    (hasSetOut, hasArrived) = (earlier.hasSetOut, earlier.hasArrived)
    guard hasSetOut, let start = earlier.found?.start, let place = router?.plane.place(of: start.point),
      let new = try? router?.route(from: Hit(at: place, titled: start.title), to: end).get()
    else { return }
    route = .success(new)
  }

  /// Nil when the position is lost: the route stays, but no turn is given.
  mutating func follow(_ fix: Fix?) {
    doubt = nil
    guard let fix, let router, let point = router.plane.point(of: fix.place) else {
      if hasSetOut, !hasArrived { doubt = "POSITION LOST, so no turn is given." }
      along = nil
      return
    }
    hasSetOut = true
    guard fix.accuracy <= Self.vaguest else {
      if !hasArrived { doubt = "POSITION TOO ROUGH, so no turn is given." }
      along = nil
      return
    }
    if hasArrived, let end = found?.end, end.point.distance(to: point) < end.curb.setback + Self.scene { return }
    defer { hasArrived = along.flatMap { along in found.map { $0.meters - along < Self.arrived } } ?? false }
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

  /// What to do next, and in how many meters. Before there is any position, the first step from the start.
  package var next: (turn: Turn?, meters: Double?, words: String)? {
    guard let route = found else { return nil }
    if hasArrived { return (nil, nil, route.arrival) }
    guard let along else {
      return hasSetOut ? nil : route.steps.first.map { (.start, nil, $0.instruction) } ?? (nil, nil, route.arrival)
    }
    // It may have left the route, and the turn would be wrong.
    guard strayFixes == 0 else { return nil }
    if isFacingAway { return (.around, nil, "Turn around") }
    var start = 0.0
    for step in route.steps {
      if start > along { return (step.turn, start - along, step.instruction) }
      start += step.meters
    }
    return (.straight, route.meters - along, route.arrival)
  }

  /// The engine is known to be on its way.
  package var isDriving: Bool { along != nil && !hasArrived }

  /// The hazards and closures that it is about to reach.
  package var obstaclesAhead: [(obstacle: Obstacle, meters: Double)] {
    guard let route = found, let along, !hasArrived else { return [] }
    return (route.hazards + route.closuresPassed).map { ($0.obstacle, $0.along - along) }
      .filter { (-Self.arrived...Self.warning).contains($0.1) }.sorted { $0.1 < $1.1 }
  }

  /// What to say now. Each is said once for its key: a turn when it becomes the next, and again just before it.
  package func announcements(inFeet: Bool) -> [Announcement] {
    func ahead(_ meters: Double?, _ words: String) -> String {
      (meters.map { "In \(Self.roughly($0, inFeet: inFeet)), " } ?? "") + words
    }
    guard hasSetOut else { return [] }
    var all = obstaclesAhead.map { Announcement(key: $0.obstacle.id, words: ahead($0.meters, $0.obstacle.words)) }
    if isDriving, found?.isAgainstTraffic == true {
      all.append(Announcement(key: "opposing", words: "This route runs against the traffic"))
    }
    if let next {
      let stage = next.meters.map { $0 > Self.lastCall ? "far" : "near" } ?? "now"
      all.append(Announcement(key: "\(next.words) \(stage)", words: ahead(next.meters, next.words)))
    } else if let doubt {
      all.append(Announcement(key: doubt, words: doubt))
    }
    return all
  }

  /// A fix is good to a few meters at best.
  static func roughly(_ meters: Double, inFeet: Bool) -> String {
    let step = inFeet ? 50 * Distance.metersPerFoot : 10
    return Distance(meters: max(1, (meters / step).rounded()) * step).inWordsForDriving(inFeet: inFeet)
  }

  /// "From Station 1, 1.2 km", or "900 m to go".
  func summary(inFeet: Bool) -> String? {
    guard let route = found else { return nil }
    guard !hasArrived else { return "Arrived" }
    return along.map { Self.roughly(route.meters - $0, inFeet: inFeet) + " to go" }
      ?? (hasSetOut ? nil : route.heading(inFeet: inFeet))
  }
}

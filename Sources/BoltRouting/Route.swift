import BoltBase

/// A hazard or a closure that a driver should hear of.
package struct Obstacle {
  /// Its mark's.
  package let id: String
  package let words: String
  /// In the `RoadPlane`.
  let point: Point

  package init(id: String, words: String, point: Point) { (self.id, self.words, self.point) = (id, words, point) }
}

/// How to drive from one place to another.
package struct Route {
  package enum Side: String, Sendable { case left, right }

  package let start: Stop, end: Stop
  package let steps: [Step]
  /// What a driver should know of it.
  package var notes: [String] = []
  /// The one of them that holds for every route on its roads.
  package var generalNote: String?
  /// Those in force, wherever they are.
  package var closures: [Closure] = []
  /// In the order of passing, each with its meters from the start.
  package var hazards: [(obstacle: Obstacle, along: Double)] = []
  /// No legal route is open, and this one runs the wrong way along a one-way street.
  package var isAgainstTraffic = false
  /// Nil unless the roads have speeds.
  package var seconds: Double?

  /// In meters: nearer the road's line than this, a place is on neither side.
  private static let halfRoad = 3.0
  private static let lastTurnCount = 3
  /// In meters: a hazard this near the route is on the way.
  private static let wayside = 30.0

  package var meters: Double { steps.reduce(0) { $0 + $1.meters } }
  /// In the `RoadPlane`.
  package var line: [Point] { [start.curb.point] + steps.flatMap { $0.line.dropFirst() } }

  /// Those that lie by the way, in order.
  package func passes(_ obstacles: [Obstacle]) -> [(obstacle: Obstacle, along: Double)] {
    let line = line
    let near = Rect(enclosing: line).grown(by: Self.wayside)
    let feet = obstacles.filter { near.contains($0.point) }.map { (obstacle: $0, foot: line.foot(of: $0.point)) }
    return feet.filter { $0.foot.distance <= Self.wayside }.map { ($0.obstacle, $0.foot.along) }.sorted { $0.1 < $1.1 }
  }

  /// The closures that lie by the way, which block another road or its far end.
  package var closuresPassed: [(obstacle: Obstacle, along: Double)] {
    passes(
      closures.compactMap { closure in
        closure.point.map { Obstacle(id: closure.id, words: "Closure: " + closure.reason, point: $0) }
      })
  }

  /// Its notes, and then its hazards, for paper.
  package func remarks(inFeet: Bool?) -> [String] {
    notes
      + hazards.map { "After \(Distance(meters: $0.along).inWordsForDriving(inFeet: inFeet)): \($0.obstacle.words)." }
  }

  /// Nil for a place on the road, straight ahead, or at the start.
  package var side: Side? {
    guard let heading = steps.last?.lastHeading else { return nil }
    let offset = end.point - end.curb.point
    let rightward = heading.cross(offset)
    guard abs(rightward) > max(Self.halfRoad, offset.length / 2) else { return nil }
    return rightward > 0 ? .right : .left
  }

  /// "From Station 1, 1.2 km".
  package func heading(inFeet: Bool?) -> String {
    "From \(start.title), \(Distance(meters: meters).inWordsForDriving(inFeet: inFeet))"
      + (seconds.map { ", \(max(1, ($0 / 60).whole)) min" } ?? "")
  }

  /// What a crew that knows its district still needs.
  package func lastTurns(inFeet: Bool?) -> [String] {
    steps.suffix(Self.lastTurnCount).map { $0.inWords(inFeet: inFeet) } + [arrival]
  }

  /// "214 CEDAR ST is on the right".
  package var arrival: String { side.map { "\(end.title) is on the \($0.rawValue)" } ?? "Arrive at \(end.title)" }
}

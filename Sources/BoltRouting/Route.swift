import BoltBase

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

  /// In meters: nearer the road's line than this, a place is on neither side.
  private static let halfRoad = 3.0
  private static let lastTurnCount = 3

  package var meters: Double { steps.reduce(0) { $0 + $1.meters } }
  /// In the `RoadPlane`.
  package var line: [Point] { [start.curb.point] + steps.flatMap { $0.line.dropFirst() } }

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
  }

  /// What a crew that knows its district still needs.
  package func lastTurns(inFeet: Bool?) -> [String] {
    steps.suffix(Self.lastTurnCount).map { $0.inWords(inFeet: inFeet) } + [arrival]
  }

  /// "214 CEDAR ST is on the right".
  package var arrival: String { side.map { "\(end.title) is on the \($0.rawValue)" } ?? "Arrive at \(end.title)" }
}

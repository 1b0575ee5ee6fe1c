import BoltBase

/// What a driver does at the start of a step.
package enum Turn: String, Sendable {
  case start, straight, left, right
  case bearLeft = "bear-left"
  case bearRight = "bear-right"
  case sharpLeft = "sharp-left"
  case sharpRight = "sharp-right"
  case around = "u-turn"

  /// From one heading into the next.
  init(from before: Point, into after: Point) {
    let leftward = (after.degrees - before.degrees).remainder(dividingBy: 360)
    self =
      switch abs(leftward) {
      case ..<20: .straight
      case ..<50: leftward > 0 ? .bearLeft : .bearRight
      case ..<135: leftward > 0 ? .left : .right
      case ..<165: leftward > 0 ? .sharpLeft : .sharpRight
      default: .around
      }
  }

  /// A driver who is told nothing follows a street through anything gentler.
  var needsTelling: Bool { ![.straight, .bearLeft, .bearRight].contains(self) }

  var inWords: String {
    switch self {
    case .start: "Head"
    case .straight: "Continue"
    case .left: "Turn left"
    case .right: "Turn right"
    case .bearLeft: "Bear left"
    case .bearRight: "Bear right"
    case .sharpLeft: "Turn sharp left"
    case .sharpRight: "Turn sharp right"
    case .around: "Make a U-turn"
    }
  }
}

/// A road's line in the `RoadPlane`.
extension [Point] {
  /// In meters: the run over which a heading is taken, so that the curve of a corner does not count.
  private static let lookAhead = 15.0

  package var firstHeading: Point { heading(from: 0, to: Self.lookAhead) }
  package var lastHeading: Point { heading(from: length - Self.lookAhead, to: length) }
}

/// The eight points of the compass, clockwise.
package enum Direction: String, CaseIterable, Sendable {
  case n, ne, e, se, s, sw, w, nw

  private static let degreesApart = 45.0

  /// The nearest of the eight to a compass bearing in degrees.
  package init(bearing: Double) {
    let count = Self.allCases.count
    let steps = (bearing / Self.degreesApart).whole % count
    self = Self.allCases[(steps + count) % count]
  }

  package var bearing: Double { Double(Self.allCases.firstIndex(of: self) ?? 0) * Self.degreesApart }

  /// "northeast".
  package var inWords: String {
    let names: [Character: String] = ["n": "north", "e": "east", "s": "south", "w": "west"]
    return rawValue.compactMap { names[$0] }.joined()
  }

  /// To the next cell of a grid, whose rows count downward.
  package var step: (columns: Int, rows: Int) {
    switch self {
    case .n: (0, -1)
    case .ne: (1, -1)
    case .e: (1, 0)
    case .se: (1, 1)
    case .s: (0, 1)
    case .sw: (-1, 1)
    case .w: (-1, 0)
    case .nw: (-1, -1)
    }
  }
}

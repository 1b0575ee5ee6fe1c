import BoltBase
import BoltPlaces

/// A line of road on a page.
struct Road {
  struct End {
    var point: Point
    /// The direction in which the road runs out here.
    var outward: Point

    func extended(by length: Double) -> Point { point + outward * length }
  }

  /// What each way of coming by a name adds to a road's `doubt`.
  enum Doubt {
    static let sheetEdge = 0.05
    static let straightOn = 0.1
    static let bend = 0.4
    static let corner = 1.5
    /// The label lies on no line.
    static let guessedLine = 0.5
    /// The line carries another name too, and nothing shows where one gives way to the other.
    static let sharedLine = 1.0

    /// From here on, a name is too doubtful for a house to be likely on it.
    static let unsure = 1.0
    /// From here on, a name is carried no farther.
    static let limit = 3.0
  }

  var points: [Point]
  var width: Double
  /// By its style alone: its name may tell too.
  var isFreeway = false
  var name: StreetName?
  /// Zero under its own label, and more for each junction and sheet edge that the name was carried across.
  var doubt = 0.0
  /// No line was found under the label, so its baseline stands in for one.
  var isGuessed = false
  /// Drawn at less than half the width of its page's streets.
  var isNarrow = false

  /// A back lane, a driveway or a parking aisle, from which a house seldom takes its address.
  var isAlley: Bool { isNarrow && name == nil }

  /// In points: an end's direction is measured over more than this, so that a tiny last segment cannot turn it.
  private static let shortestHeading = 6.0

  var start: End { Self.end(leading: points) }
  var finish: End { Self.end(leading: points.reversed()) }
  var ends: [End] { [start, finish] }

  func moved(by transform: Transform) -> Road {
    var road = self
    road.points = points.map { transform($0) }
    road.width = width * transform.scale
    return road
  }

  private static func end(leading line: [Point]) -> End {
    let tip = line[0]
    let behind = line.first { $0.distance(to: tip) > shortestHeading } ?? line[line.count - 1]
    return End(point: tip, outward: (tip - behind).unit)
  }
}

extension Road: Packable {
  init() { self.init(points: [], width: 0) }

  mutating func exchange(with wire: inout Wire) {
    wire.pass(plain: &points)
    wire.pass(&width, &isFreeway, &name, &doubt, &isGuessed, &isNarrow)
  }
}

extension Road {
  /// In font sizes: how far a guessed road runs on beyond each end of its label.
  private static let guessedRun = 25.0

  /// The road that a label on no line suggests. Its spine must have two points or more.
  init(guessedFrom street: StreetLabel) {
    let label = street.label
    self.init(points: label.spine, width: label.size, name: street.name, doubt: Doubt.guessedLine, isGuessed: true)
    guard label.road.isEmpty else {
      points = label.road
      return
    }
    let run = Self.guessedRun * label.size
    points = [start.extended(by: run)] + points + [finish.extended(by: run)]
  }
}

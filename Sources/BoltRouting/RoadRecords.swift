import BoltBase
import BoltPlaces

/// Why a road that an engine may use is not for everyone. Of two reasons, the later is told.
package enum RoadAccess: Sendable, Comparable, PackableCase {
  case open, track, restricted, privateRoad, pedestrian, emergency

  package var inWords: String {
    switch self {
    case .open: "an open road"
    case .track: "a track"
    case .restricted: "a restricted road"
    case .privateRoad: "a private road"
    case .pedestrian: "a pedestrian street"
    case .emergency: "an emergency lane"
    }
  }
}

/// A road from one junction, dead end or change of name to the next. Its points lie in the `RoadPlane`.
package struct Stretch: Sendable, Packable {
  package var id = 0
  package var name: String?
  package var points: [Point] = []
  /// The same for stretches that are joined. The longest piece is 0.
  package var piece = 0
  package var access = RoadAccess.open
  /// No label lies on it: its name comes from a road that runs on into it.
  package var isNameCarried = false

  package init() {}

  package mutating func exchange(with wire: inout Wire) {
    wire.pass(&id, &name, &points, &piece)
    wire.pass(&access, &isNameCarried)
    wire.require(points.count > 1)
  }
}

/// The house numbers along one side of a centerline.
package struct AddressRange: Sendable, Packable {
  /// In the `RoadPlane`.
  package var line: [Point] = []
  var isOnLeft = false
  /// At the line's start and at its end.
  package var first = 0, last = 0

  package init() {}

  package init(line: [Point], isOnLeft: Bool, first: Int, last: Int) {
    self.line = line
    self.isOnLeft = isOnLeft
    self.first = first
    self.last = last
  }

  /// In meters: how far from the line a house is taken to stand.
  private static let setback = 12.0

  /// Where a number would lie if the houses were evenly spaced. Nil if it is not in the range.
  package func point(of number: Int) -> Point? {
    let keepsParity = (last - first).isMultiple(of: 2)
    guard (min(first, last)...max(first, last)).contains(number) else { return nil }
    guard !keepsParity || (number - first).isMultiple(of: 2) else { return nil }
    // Each number stands in the middle of its lot, so the first is not in the crossing.
    let share = Double(abs(number - first) + 1) / Double(abs(last - first) + 2)
    let along = share * line.length
    let leftward = line.heading(from: along - 1, to: along + 1).normal
    return line.point(at: along) + leftward * (isOnLeft ? Self.setback : -Self.setback)
  }

  package mutating func exchange(with wire: inout Wire) {
    wire.pass(&line, &isOnLeft, &first, &last)
    wire.require(line.count > 1)
  }
}

/// All of the network that has one name.
package struct RoadStreet: Sendable, Packable {
  package var name = StreetName()
  package var stretches: [Int] = []
  package var ranges: [AddressRange] = []

  package init() {}
  package init(_ name: StreetName) { self.name = name }

  package mutating func exchange(with wire: inout Wire) { wire.pass(&name, &stretches, &ranges) }
}

/// Where a network comes from, and what it does not know.
package struct RoadSummary: Sendable, Packable {
  package enum Source: String, Sendable, PackableCase { case drawing, centerlines }

  package var source = Source.drawing
  /// Of the plane: a place on the ground, and whether it can be measured without one.
  package var origin: LonLat?
  package var hasScale = false
  /// Its roads have classes or limits, so that a route can go by time.
  package var hasSpeeds = false
  package var stretchCount = 0
  /// Why a route on it may run against the traffic.
  package var oneWayDoubt: String?
  /// Sheets whose roads are not in it: they cannot be read, have no place, or do not show how their streets join.
  package var missingSheets: [String] = []

  package init() {}

  /// Nil if there is a network.
  package var whyEmpty: String? {
    if stretchCount > 0 { return nil }
    if origin == nil, !hasScale {
      return "The sheets have neither georeferencing nor a scale, so their roads cannot be measured. "
        + MapPage.scaleRemedy
    }
    return "The sheets draw no network of named roads, or do not show which crossings are junctions. "
      + "The department's centerlines can stand in: give --centerlines FILE, or set centerlines under [roads] in bolt.ini."
  }

  package mutating func exchange(with wire: inout Wire) {
    wire.pass(&source, &origin, &hasScale, &stretchCount, &oneWayDoubt, &missingSheets)
    wire.pass(&hasSpeeds)
  }
}

/// A whole network as plain lists, as it is built and as the tablet is sent it.
package struct RoadLists: Sendable, Packable {
  package var summary = RoadSummary()
  package var graph = RoadGraph()
  /// By id.
  package var stretches: [Stretch] = []
  package var streets: [RoadStreet] = []

  package init() {}

  package mutating func exchange(with wire: inout Wire) { wire.pass(&summary, &graph, &stretches, &streets) }
}

import BoltBase
import BoltRouting
import BoltSystem

/// One line of a department's own street file.
package struct Centerline: Sendable {
  /// The numbers at a line's start and at its end, on one side.
  package struct Numbers: Sendable, Equatable {
    package let first: Int, last: Int

    package init(first: Int, last: Int) {
      self.first = first
      self.last = last
    }
  }

  package enum Class: Sendable { case service, local, ramp, collector, arterial, freeway }

  package var places: [LonLat] = []
  package var name: String?
  package var roadClass = Class.local
  /// In kilometers an hour.
  package var speedLimit: Double?
  package var traffic = Traffic.bothWays
  package var access = RoadAccess.open
  /// Of the whole line. Lines on different levels pass over each other, unless one ends there.
  package var level = 0
  /// Where a file cuts its lines at every bridge, these tell which of the ends there meet.
  package var startLevel: Int?, endLevel: Int?
  package var left: Numbers?, right: Numbers?

  package init() {}

  /// In meters a second: its limit, or else what an engine usually makes on such a road.
  var speed: Double {
    let usual: Double =
      switch roadClass {
      case _ where access != .open: 15
      case .service: 15
      case .local: 30
      case .ramp, .collector: 45
      case .arterial: 55
      case .freeway: 85
      }
    return (speedLimit ?? usual) / 3.6
  }
}

/// What was read of a file of centerlines.
package struct CenterlineList: Sendable {
  package var lines: [Centerline] = []
  /// Those with a value that is not understood. They are drawn, and never driven.
  package var doubtful: [Centerline] = []
  package var tellsOneWays = false
  package var reading = TableReading()
  /// When the first of its roads opens or expires.
  package var validUntil: Timestamp?
  /// Why a route on them may run against the traffic, or take a detour.
  package var oneWayDoubt: String?
  package var warnings: [String] = []

  package init() {}
}

import BoltBase

/// A line that a page draws as a road, in the page's points.
package struct TracedRoad: Sendable, Packable {
  package var points: [Point] = []
  package var name: String?
  /// Zero under its own label, and more the farther its name was carried.
  var doubt = 0.0
  /// It is drawn as one, though no name says so.
  var isFreeway = false

  package init() {}

  package init(points: [Point], name: String?, doubt: Double, isFreeway: Bool) {
    self.points = points
    self.name = name
    self.doubt = doubt
    self.isFreeway = isFreeway
  }

  package mutating func exchange(with wire: inout Wire) { wire.pass(&points, &name, &doubt, &isFreeway) }
}

import BoltCore

/// A line that a page draws as a road, in the page's points.
package struct TracedRoad: Sendable, Packable {
  package var points: [Point] = []
  package var name: String?
  /// Zero under its own label, and more the farther its name was carried.
  package var doubt = 0.0
  /// Its stroke's.
  package var style: UInt64 = 0

  package init() {}

  package init(points: [Point], name: String?, doubt: Double, style: UInt64) {
    self.points = points
    self.name = name
    self.doubt = doubt
    self.style = style
  }

  package mutating func exchange(with wire: inout Wire) { wire.pass(&points, &name, &doubt, &style) }
}

import BoltBase

/// A point of a sheet whose place on the ground someone has looked up.
package struct ControlPoint: Sendable {
  package let sheet: String
  let point: Point
  package let place: LonLat
  /// Its file and line, for messages.
  package let origin: String

  package init(sheet: String, point: Point, place: LonLat, origin: String) {
    self.sheet = sheet
    self.point = point
    self.place = place
    self.origin = origin
  }
}

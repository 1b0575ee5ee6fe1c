import BoltBase

/// A feature's geometry.
struct FeatureShape {
  /// The vertices of each line or ring.
  var parts: [[Point]] = []
  var isArea = false

  var center: Point? { parts.isEmpty ? nil : Rect(enclosing: Array(parts.joined())).center }
}

import BoltBase

/// A feature's geometry.
struct FeatureShape {
  /// The vertices of each line or ring.
  var parts: [[Point]] = []
  var isArea = false

  /// Of a building, it lies on the roof and not in the court.
  var center: Point? { parts.isEmpty ? nil : isArea ? parts.interiorPoint : parts.bounds.center }
}

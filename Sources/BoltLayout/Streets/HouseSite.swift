import BoltBase

/// A house number where its map prints it.
struct HouseSite {
  var value: Int
  var center: Point
  /// The way its number reads.
  var direction: Point
  /// The font size.
  var size: Double
}

extension Array {
  /// At most `most` of them, evenly spaced.
  @inlinable package func sample(_ most: Int) -> [Element] {
    count <= most ? self : (0..<most).map { self[$0 * count / most] }
  }
}

extension Rect {
  package var diagonal: Double { Point(width, height).length }
}

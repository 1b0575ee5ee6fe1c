import BoltBase

extension PageInfo {
  /// An edit leaves a map at least this like what it was, and its neighbors are less so.
  private static let sameMap = 0.2

  /// From 0 to 1: the share of their ground that both show, or without georeferencing of their drawing.
  /// Nil for two different pictures that nothing places.
  package func likeness(to other: PageInfo) -> Double? {
    if mapHash == other.mapHash, georeference == other.georeference { return 1 }
    if let georeference, let theirs = other.georeference {
      return georeference.rect(frame, on: theirs).likeness(to: other.frame)
    }
    if mapHash == other.mapHash { return 1 }
    return lettering == .pixels || other.lettering == .pixels ? nil : sketch.likeness(to: other.sketch)
  }

  /// Whether the two are editions of one map. Nil if nothing tells.
  package func showsSameMap(as other: PageInfo) -> Bool? { likeness(to: other).map { $0 >= Self.sameMap } }
}

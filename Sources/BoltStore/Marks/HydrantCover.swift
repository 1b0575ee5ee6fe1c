import BoltBase

/// The ground that lies within some distance of a hydrant, in a straight line.
package struct HydrantCover {
  private let hydrants: [LonLat]
  private let meters: Double
  /// In meters from the first hydrant.
  private let grid: SpatialGrid

  /// The search for the nearest hydrant widens by these multiples of the distance.
  private static let widenings = [1.0, 4, 16, 1e5]
  /// Far from the first hydrant, the grid's meters are not quite the ground's.
  private static let slack = 1.1

  /// Nil without hydrants.
  init?(_ hydrants: [LonLat], meters: Double) {
    guard let origin = hydrants.first else { return nil }
    self.hydrants = hydrants
    self.meters = meters
    grid = SpatialGrid(side: max(50, meters), boxes: hydrants.map { Rect(enclosing: [origin.offset(to: $0)]) })
  }

  /// How far the nearest hydrant is, for a place that is not covered.
  package func gap(at place: LonLat) -> Distance? {
    let nearest = metersToNearest(from: place)
    return nearest > meters ? Distance(meters: nearest) : nil
  }

  private func metersToNearest(from place: LonLat) -> Double {
    for reach in Self.widenings.map({ $0 * meters }) {
      let near = grid.items(near: hydrants[0].offset(to: place), within: Self.slack * reach)
      if let nearest = near.map({ hydrants[$0].meters(to: place) }).min(), nearest <= reach { return nearest }
    }
    return .infinity
  }
}

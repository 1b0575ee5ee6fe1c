import BoltBase
import BoltPlaces

/// The plain look-ups behind a `RoadNetwork`. Like `PlaceTables`, they hold no rule and cannot fail.
package protocol RoadTables: AnyObject {
  var summary: RoadSummary { get }

  func graph() -> RoadGraph
  func stretch(_ id: Int) -> Stretch?
  /// At least those that touch a box of the plane, by id.
  func stretches(near box: Rect) -> [Stretch]
  func streets(_ cores: KeyMatch) -> [RoadStreet]
}

package final class MemoryRoads: RoadTables {
  private let lists: RoadLists
  private var streetsByCore = KeyedRows<RoadStreet>()
  private lazy var grid = SpatialGrid(side: Self.blockSide, boxes: lists.stretches.map { Rect(enclosing: $0.points) })

  /// In meters.
  private static let blockSide = 200.0

  package init(_ lists: RoadLists) {
    self.lists = lists
    for street in lists.streets { streetsByCore.add(street, under: street.name.core) }
  }

  package var summary: RoadSummary { lists.summary }

  package func graph() -> RoadGraph { lists.graph }
  package func stretch(_ id: Int) -> Stretch? { lists.stretches[id] }
  package func stretches(near box: Rect) -> [Stretch] { grid.items(near: box).map { lists.stretches[$0] } }
  package func streets(_ cores: KeyMatch) -> [RoadStreet] { streetsByCore.rows(cores) }
}

import BoltCore
import BoltModel

struct RoadStyles {
  mutating func count(_ roads: [TracedRoad]) {}
  func isRoad(_ road: TracedRoad) -> Bool { true }
  static func isNetwork(_ lists: RoadLists) -> Bool { true }
}

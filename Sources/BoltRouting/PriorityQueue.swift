/// Gives back its items with the lowest priority first.
struct PriorityQueue {
  private var entries: [(priority: Double, item: Int)] = []

  /// Infinite when it is empty.
  var lowestPriority: Double { entries.first?.priority ?? .infinity }

  mutating func add(_ item: Int, priority: Double) {
    entries.append((priority, item))
    var child = entries.count - 1
    while child > 0, case let parent = (child - 1) / 2, entries[child].priority < entries[parent].priority {
      entries.swapAt(child, parent)
      child = parent
    }
  }

  mutating func removeLowest() -> Int? {
    guard !entries.isEmpty else { return nil }
    entries.swapAt(0, entries.count - 1)
    let lowest = entries.removeLast()
    var parent = 0
    while case var child = 2 * parent + 1, child < entries.count {
      if child + 1 < entries.count, entries[child + 1].priority < entries[child].priority { child += 1 }
      guard entries[child].priority < entries[parent].priority else { break }
      entries.swapAt(child, parent)
      parent = child
    }
    return lowest.item
  }
}

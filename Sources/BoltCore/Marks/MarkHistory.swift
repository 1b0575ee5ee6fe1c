/// A mark's entries in their one order, and which of them each author had seen. Entries are named by position.
struct MarkHistory {
  let entries: [MarkEntry]
  /// Those that no other has seen.
  private(set) var heads: [Int] = []
  private var positions: [String: Int] = [:]
  private var countsBySequence: [Int: Int] = [:]
  private var hasSeenAllEarlier: [Bool] = []

  init(_ unordered: [MarkEntry]) {
    entries = unordered.sorted { $0.precedes($1) }
    for position in entries.indices {
      positions[entries[position].id] = position
      countsBySequence[entries[position].sequence, default: 0] += 1
    }
    for position in entries.indices {
      hasSeenAllEarlier.append(false)
      heads = heads.filter { !hasSeen(position, $0) }
      hasSeenAllEarlier[position] = heads.isEmpty
      heads.append(position)
    }
  }

  var hasChangesMadeApart: Bool { hasSeenAllEarlier.contains(false) }

  func areMadeApart(_ first: Int, _ second: Int) -> Bool {
    first != second && !hasSeen(max(first, second), min(first, second))
  }

  /// By key, the entries that set it and that no later setting of it has seen.
  var standingChanges: [String: [Int]] {
    var standing: [String: [Int]] = [:]
    for position in entries.indices {
      for value in entries[position].values {
        standing[value.key] = (standing[value.key] ?? []).filter { !hasSeen(position, $0) } + [position]
      }
    }
    return standing
  }

  private func hasSeen(_ later: Int, _ earlier: Int) -> Bool {
    var waiting = [later]
    var visited = Set<Int>()
    while let position = waiting.popLast() {
      if position == earlier { return true }
      guard entries[position].sequence > entries[earlier].sequence, visited.insert(position).inserted else { continue }
      if hasSeenAllEarlier[position] { return true }
      let named = entries[position].follows
      let known = (named ?? []).compactMap { positions[$0] }
      if known.count != named?.count, seemsToHaveSeen(position, earlier) { return true }
      waiting += known
    }
    return false
  }

  /// For an entry that does not say what it follows, as none did before release 1.2, or whose forerunner has not
  /// arrived. It came after one entry of each lower sequence; where there are several, the clock decides.
  private func seemsToHaveSeen(_ later: Int, _ earlier: Int) -> Bool {
    countsBySequence[entries[earlier].sequence] == 1 || entries[earlier].time <= entries[later].time
  }
}

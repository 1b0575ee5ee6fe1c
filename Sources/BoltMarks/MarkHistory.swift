/// A mark's entries in their one order, and which of them each author had seen. Entries are named by position.
///
/// It keeps a vector clock for each entry. The log names no devices, so chains stand in for them: runs of entries of
/// which each has seen the one before.
struct MarkHistory {
  let entries: [MarkEntry]
  private var positions: [String: Int] = [:]
  private var countsBySequence: [Int: Int] = [:]
  private var chains: [[Int]] = []
  private var chainOfEntry: [Int] = []
  /// For each entry, the last position of each chain that it has seen, itself included.
  private var vectorClocks: [[Int]] = []

  private static let nothing = -1

  init(_ unordered: [MarkEntry]) {
    entries = unordered.sorted { $0.precedes($1) }
    for position in entries.indices {
      positions[entries[position].id] = position
      countsBySequence[entries[position].sequence, default: 0] += 1
    }
    for position in entries.indices { addToChain(position) }
  }

  var hasChangesMadeApart: Bool { chains.count > 1 }

  /// Those that no other has seen.
  var heads: [Int] {
    let ends = chains.compactMap { $0.last }
    return ends.filter { end in !ends.contains { $0 != end && hasSeen($0, end) } }.sorted(by: <)
  }

  func position(of id: String) -> Int? { positions[id] }

  func hasSeen(_ viewer: Int, _ other: Int) -> Bool {
    let chain = chainOfEntry[other]
    return chain < vectorClocks[viewer].count && vectorClocks[viewer][chain] >= other
  }

  func areMadeApart(_ first: Int, _ second: Int) -> Bool { !hasSeen(first, second) && !hasSeen(second, first) }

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

  private mutating func addToChain(_ position: Int) {
    var seen = chains.map { _ in Self.nothing }
    for parent in parents(of: position) {
      for (chain, last) in vectorClocks[parent].enumerated() { seen[chain] = max(seen[chain], last) }
    }
    let chain = chains.indices.first { chains[$0].last == seen[$0] } ?? chains.count
    if chain == chains.count {
      chains.append([])
      seen.append(Self.nothing)
    }
    chains[chain].append(position)
    chainOfEntry.append(chain)
    seen[chain] = position
    vectorClocks.append(seen)
  }

  private func parents(of position: Int) -> [Int] {
    let entry = entries[position]
    let named = (entry.follows ?? []).compactMap { positions[$0] }.filter { entries[$0].sequence < entry.sequence }
    guard named.count != entry.follows?.count else { return named }
    return named + chains.compactMap { $0.last { isPresumedSeen(entries[$0], by: entry) } }
  }

  /// For an entry that does not say what it follows, as none did before release 1.2, or whose parent has not
  /// arrived. It came after one entry of each lower sequence. Where there are several, the clock decides only for those
  /// of earlier releases, so that their logs read as they did.
  private func isPresumedSeen(_ earlier: MarkEntry, by entry: MarkEntry) -> Bool {
    guard earlier.sequence < entry.sequence else { return false }
    return countsBySequence[earlier.sequence] == 1 || (earlier.follows == nil && earlier.time <= entry.time)
  }
}

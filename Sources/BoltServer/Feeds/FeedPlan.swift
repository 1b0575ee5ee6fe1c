import BoltBase
import BoltMarks
import BoltSystem

/// What one fetch is to add to the log.
package struct FeedPlan {
  private(set) var changes: [(mark: String, change: MarkChange, time: Timestamp)] = []
  package private(set) var added: Set<String> = [], updated: Set<String> = []
  /// What was not understood, and so left out.
  package var warnings: [String] = []

  /// The same on every machine, so that two that poll one feed make one mark.
  static func markID(_ kind: String, _ key: String) -> String { String(SHA256.hex(of: "\(kind) \(key)").prefix(16)) }

  mutating func add(_ change: MarkChange, to mark: String, at time: Timestamp) {
    changes.append((mark, change, time))
    if change.kind != nil { added.insert(mark) } else if !added.contains(mark) { updated.insert(mark) }
  }

  /// One bad item does not stop the rest, but a feed of nothing else is a bad feed.
  mutating func readable<Item>(among results: [Result<Item, any Error>]) throws -> [Item] {
    let items = results.compactMap { try? $0.get() }
    for case .failure(let error) in results {
      guard !items.isEmpty else { throw error }
      warnings.append("Left out, since \(BoltError(wrapping: error).cause).")
    }
    warnings = warnings.distinct
    return items
  }
}

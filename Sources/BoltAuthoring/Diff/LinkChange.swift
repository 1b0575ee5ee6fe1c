import BoltLayout

/// The targets of one sheet's links that are new, gone, or in another place.
package struct LinkChange {
  package let sheet: String
  package let added: [String]
  package let removed: [String]
  package let moved: [String]

  /// In points: a link whose corners shift by less than this has not moved.
  private static let stillness = 3.0

  /// Nil if nothing changed.
  init?(on sheet: String, from old: [ResolvedLink], to new: [ResolvedLink]) {
    let gone = Self.targets(of: old, missingFrom: new)
    let fresh = Self.targets(of: new, missingFrom: old)
    guard !(gone + fresh).isEmpty else { return nil }
    self.sheet = sheet
    added = fresh.surplus(over: gone)
    removed = gone.surplus(over: fresh)
    moved = fresh.filter(gone.contains).distinct
  }

  private static func targets(of links: [ResolvedLink], missingFrom others: [ResolvedLink]) -> [String] {
    let othersByTarget = Dictionary(grouping: others, by: target)
    let missing = links.filter { link in
      !othersByTarget[target(of: link), default: []].contains { areInOnePlace($0, link) }
    }
    return missing.map(target)
  }

  private static func target(of resolved: ResolvedLink) -> String {
    let link = resolved.link
    return link.written ?? link.targetPage.map { "page \($0)" } ?? link.action.rawValue
  }

  private static func areInOnePlace(_ a: ResolvedLink, _ b: ResolvedLink) -> Bool {
    guard a.page == b.page else { return false }
    guard let first = a.link.rect, let second = b.link.rect else { return true }
    return zip(first.corners, second.corners).allSatisfy { $0.distance(to: $1) < stillness }
  }
}

extension [String] {
  /// What this has more often than `other`, in natural order.
  func surplus(over other: [String]) -> [String] {
    var unmatched = other.tally
    var surplus: [String] = []
    for text in self {
      if unmatched[text, default: 0] > 0 {
        unmatched[text, default: 0] -= 1
      } else {
        surplus.append(text)
      }
    }
    return surplus.naturallySorted
  }
}

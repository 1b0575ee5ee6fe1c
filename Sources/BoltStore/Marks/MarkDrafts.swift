import BoltBase
import BoltMarks

/// The entries for one mark that are about to be written.
struct MarkDrafts: Sendable {
  /// Among all the drafts.
  private var positions: [Int]
  /// As the log has it so far: none or one. An array keeps this small where there is none.
  private let stored: [Mark]

  /// Leaves out the drafts that the log has already.
  static func grouped(_ drafts: [MarkEntry], in store: MarkStore) throws -> [MarkDrafts] {
    var groups: [MarkDrafts] = []
    var places = [String: Int](minimumCapacity: drafts.count)
    let mayHave = try store.mayHave(oneOf: drafts.count)
    for position in drafts.indices {
      let id = drafts[position].mark
      let place = places[id] ?? groups.count
      if place == groups.count {
        places[id] = place
        groups.append(MarkDrafts(positions: [], stored: try mayHave(id) ? store.mark(id).map { [$0] } ?? [] : []))
      }
      if try groups[place].stored.isEmpty || !store.has(drafts[position]) { groups[place].positions.append(position) }
    }
    groups.removeAll(where: \.positions.isEmpty)
    return groups
  }

  /// Drafts with what depends on the log so far, which is their sequence and what they have seen, and the marks that they
  /// leave.
  struct Completed: Sendable {
    private(set) var lines = MarkFile.Lines()
    private(set) var entries = MarkStore.EntryRows()
    private(set) var marks = MarkStore.MarkRows()
    /// Only its whole history tells a mark's comments, and what becomes of changes that were made apart.
    private(set) var needingReplay: [String] = []

    init(_ groups: ArraySlice<MarkDrafts>, of drafts: [MarkEntry], legend: Legend) {
      for group in groups {
        var mark = group.stored.first ?? Mark()
        var wasChangedApart = false
        for position in group.positions {
          var entry = drafts[position]
          entry.sequence = mark.sequence + 1
          entry.seen = entry.setsStatus ? entry.seen ?? mark.claims.ids : nil
          entry.follows = mark.sequence > 0 ? entry.follows ?? mark.heads : nil
          if mark.hasConflict || entry.follows ?? [] != mark.heads { wasChangedApart = true }
          mark.apply(entry, legend: legend)
          let line = entry.json.bytes
          lines.append(line)
          entries.append(entry, line: line)
        }
        if wasChangedApart || mark.commentCount > 0 {
          needingReplay.append(mark.id)
        } else {
          marks.append(mark)
        }
      }
    }
  }
}

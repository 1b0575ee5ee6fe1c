import BoltCore
import BoltModel

extension Rule {
  /// Reports only the first sheet of each cut-off chain, and none whose way in is lost to a fault reported elsewhere.
  static let unreachableSheet = Rule(
    name: "unreachable-sheet", severity: .error, summary: "No chain of links from the overview opens a sheet"
  ) { binder in
    let atlas = binder.atlas
    guard let overview = atlas.overview, binder.sheets[overview].facts.unreadable == nil, !atlas.isLoneFile else {
      return []
    }
    var onward: [Int: [Int]] = [:]
    for (index, link) in binder.links.enumerated() {
      onward[link.sheet, default: []] += [link.meant, binder.misdirected[index]?.rightSheet].compactMap { $0 }
    }
    if binder.counted.count > 3,
      !binder.links.contains(where: { $0.sheet == overview && $0.link.written != nil && $0.outcome != .elsewhere })
    {
      let message =
        "the overview has no links to sheets, so none of the other \(binder.counted.count - 1) can be opened"
      return [
        Finding(message, fix: "`bolt link --out NEW` makes them, or carries them over with --from OLD.").on(
          binder.sheets[overview], page: 1)
      ]
    }
    var reached = Set<Int>()
    func reach(from start: Int) {
      var waiting = [start]
      while let sheet = waiting.popLast() { if reached.insert(sheet).inserted { waiting += onward[sheet] ?? [] } }
    }
    for sheet in [overview] + binder.misnamed.keys
      + binder.counted.filter({ binder.sheets[$0].facts.unreadable != nil })
    { reach(from: sheet) }
    let twins = DuplicateSheet.caseTwins(in: binder)
    for group in twins where group.contains(where: reached.contains) { for sheet in group { reach(from: sheet) } }
    let isCellLost =
      binder.counted.contains { atlas.kind(of: $0) == .cell && binder.sheets[$0].facts.unreadable != nil }
      || binder.links.contains { $0.sheet == overview && $0.outcome == .missingFile && $0.meant == nil }
    let linkedTo = Set(onward.flatMap { sheet, targets in targets.filter { $0 != sheet } })
    let ordered = binder.counted.sorted {
      (atlas.kind(of: $0) == .cell ? 0 : 1, linkedTo.contains($0) ? 1 : 0, $0) < (
        atlas.kind(of: $1) == .cell ? 0 : 1, linkedTo.contains($1) ? 1 : 0, $1
      )
    }
    return ordered.compactMap { sheet in
      guard !reached.contains(sheet) else { return nil }
      reach(from: sheet)
      let isCell = atlas.kind(of: sheet) == .cell
      let holder = isCell ? overview : atlas.cell(holding: sheet)
      // The link to a plate may be on the very cell that is missing.
      if holder == nil, isCellLost { return nil }
      let fix =
        "Add a link to it on \(holder.map { binder.sheets[$0].file } ?? "the cell that holds it"), which `bolt link` can do; or remove it."
      return Finding("no link opens this \(isCell ? "cell" : "sheet")", fix: fix).on(binder.sheets[sheet])
    }
  }
}

extension Atlas {
  /// The cell whose map shows the middle of a plate.
  func cell(holding plate: Int) -> Int? {
    guard let page = sheets[plate].firstPage, let place = page.georeference?.place(of: page.frame.center) else {
      return nil
    }
    return grid.places.keys.sorted().compactMap { cell -> (cell: Int, depth: Double)? in
      guard let facts = sheets[cell].firstPage, let point = facts.georeference?.point(of: place),
        facts.frame.contains(point)
      else { return nil }
      return (cell, facts.frame.depth(of: point))
    }.least { -$0.depth }?.cell
  }
}

import BoltBase

/// Sheets that lie in one plane.
struct SheetGroup {
  /// From each sheet's page to the plane.
  var placements: [Int: Transform]

  var sheets: [Int] { placements.keys.sorted() }
}

/// Lays sheets together by their matches, and leaves out those whose matches contradict each other.
struct BlockAdjustment {
  /// The largest first. A sheet that fits no other is a group by itself.
  private(set) var groups: [SheetGroup] = []
  /// For each sheet that was left out, the sheets that disagree about it.
  private(set) var disputed: [Int: [Int]] = [:]
  /// By sheet: those that hold.
  private(set) var matches: [Int: [SheetMatch]] = [:]
  private let sheets: [LineWork]

  /// In points of the coarser sheet: a match that misses by more tells of another place.
  private static let mostMiss = 8.0
  private static let sweeps = 30
  /// A sheet stays if this many times more speaks for its place than against it.
  private static let clearMajority = 3
  /// Sheets of one level that share this much of their ground must draw it alike.
  private static let telltaleOverlap = 0.3, sameLevel = 1.5

  init(_ sheets: [LineWork], matches found: [SheetMatch]) {
    self.sheets = sheets
    var standing = found
    while true {
      matches = [:]
      for match in standing { for sheet in [match.sheet, match.other] { matches[sheet, default: []].append(match) } }
      groups = grownGroups()
      let losers = groups.flatMap(losers)
      if losers.isEmpty { break }
      for (sheet, others) in losers { disputed[sheet] = others }
      standing.removeAll { disputed[$0.sheet] != nil || disputed[$0.other] != nil }
    }
    for group in groups {
      for sheet in group.sheets { matches[sheet] = matches[sheet]?.filter { holds($0, in: group) } }
    }
  }

  /// In points of the sheet: how far its points typically lie from the other sheets' drawings of them.
  func error(of sheet: Int, in group: SheetGroup) -> Double? {
    guard let own = group.placements[sheet],
      case let tiePoints = tiePoints(of: sheet, by: matches[sheet] ?? [], in: group),
      !tiePoints.isEmpty
    else { return nil }
    return tiePoints.map { $0.miss(under: own) / own.scale }.median
  }

  private func grownGroups() -> [SheetGroup] {
    var taken = Set<Int>()
    var groups: [SheetGroup] = []
    let strengths = sheets.indices.map { matches[$0, default: []].map(\.strength).reduce(0, +) }
    for first in sheets.indices.sorted(by: { strengths[$0] > strengths[$1] }) where !taken.contains(first) {
      groups.append(adjusted(group(from: first)))
      taken.formUnion(groups[groups.count - 1].placements.keys)
    }
    return groups.sorted { $0.placements.count > $1.placements.count }
  }

  /// Takes the best matched sheet next, by its strongest match alone. Fitting each to all that are there would carry a
  /// bend onward and multiply it from row to row.
  private func group(from first: Int) -> SheetGroup {
    var group = SheetGroup(placements: [:])
    var waiting = [first: 0]
    while let next = waiting.max(by: { ($0.value, $1.key) < ($1.value, $0.key) })?.key {
      waiting[next] = nil
      let own = matches[next, default: []]
      let toPlaced = own.filter { group.placements[$0.partner(of: next)] != nil }
      let strongest = toPlaced.least { -$0.strength }.map { [$0] } ?? []
      group.placements[next] = tiePoints(of: next, by: strongest, in: group).similarity ?? Transform()
      for match in own where group.placements[match.partner(of: next)] == nil {
        waiting[match.partner(of: next), default: 0] += match.strength
      }
    }
    return group
  }

  private func adjusted(_ rough: SheetGroup) -> SheetGroup {
    var group = rough
    let holding = group.sheets.map { sheet in (sheet, matches[sheet, default: []].filter { holds($0, in: rough) }) }
    for _ in 0..<Self.sweeps { for (sheet, own) in holding { refit(sheet, by: own, in: &group) } }
    return group
  }

  private func refit(_ sheet: Int, by matches: [SheetMatch], in group: inout SheetGroup) {
    if let fitted = tiePoints(of: sheet, by: matches, in: group).similarity { group.placements[sheet] = fitted }
  }

  /// From the sheet's page to the plane. Those with a coarser sheet count for less.
  private func tiePoints(of sheet: Int, by matches: [SheetMatch], in group: SheetGroup) -> [TiePoint] {
    matches.flatMap { match -> [TiePoint] in
      guard let theirs = group.placements[match.partner(of: sheet)] else { return [] }
      let ownScale = group.placements[sheet]?.scale ?? 0
      let weight = 1 / (theirs.scale * theirs.scale + ownScale * ownScale)
      return match.tiePoints(from: sheet).map { TiePoint(from: $0.from, to: theirs($0.to), weight: weight) }
    }
  }

  private func holds(_ match: SheetMatch, in group: SheetGroup) -> Bool {
    guard let own = group.placements[match.sheet], let theirs = group.placements[match.other] else { return false }
    return match.tiePoints.miss(under: own.then(theirs.inverse)) < Self.mostMiss
  }

  /// Of two sheets that disagree, the one that less else speaks for is left out, and both if that is not clear.
  private func losers(in group: SheetGroup) -> [(sheet: Int, others: [Int])] {
    var support: [Int: Int] = [:]
    var quarrels = unlikeOverlaps(in: group)
    for sheet in group.sheets {
      for match in matches[sheet, default: []] {
        if holds(match, in: group) {
          support[sheet, default: 0] += match.strength
        } else {
          quarrels.append((sheet, match.partner(of: sheet), match.strength))
        }
      }
    }
    let quarrelsBySheet = Dictionary(grouping: quarrels, by: \.sheet)
    // A sheet that quarrels with many is the likelier one to be wrong.
    func standing(_ sheet: Int) -> Int { support[sheet, default: 0] / (quarrelsBySheet[sheet]?.count ?? 1) }
    return quarrelsBySheet.compactMap { sheet, against in
      let weighty = against.filter { standing(sheet) < Self.clearMajority * standing($0.other) }
      guard support[sheet, default: 0] < Self.clearMajority * weighty.map(\.strength).reduce(0, +) else { return nil }
      return (sheet, weighty.map(\.other).distinct.sorted())
    }
  }

  /// Sheets that the matches lay on one another, although they draw different things.
  private func unlikeOverlaps(in group: SheetGroup) -> [(sheet: Int, other: Int, strength: Int)] {
    let members = group.placements.sorted { $0.key < $1.key }
    let boxes = members.map { $0.value(sheets[$0.key].frame) }
    let grid = SpatialGrid(side: boxes.map(\.width).median ?? 1, boxes: boxes)
    return members.indices.flatMap { position in
      let (sheet, own) = members[position]
      return grid.items(near: boxes[position]).compactMap { near -> (Int, Int, Int)? in
        let (other, theirs) = members[near]
        let shared = boxes[position].intersection(boxes[near])?.area ?? 0
        guard other != sheet, max(own.scale / theirs.scale, theirs.scale / own.scale) < Self.sameLevel,
          shared > Self.telltaleOverlap * boxes[position].area,
          !matches[sheet, default: []].contains(where: { $0.partner(of: sheet) == other })
        else { return nil }
        let strength = Overlap(of: sheets[sheet], on: sheets[other], by: own.then(theirs.inverse)).contradiction
        return strength > 0 ? (sheet, other, strength) : nil
      }
    }
  }
}

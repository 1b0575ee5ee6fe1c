import BoltPlaces

extension Rule {
  /// Reports only the first sheet of each cut-off chain, and none whose way in is lost to a fault reported elsewhere.
  static let unreachableSheet = Rule(
    name: "unreachable-sheet", severity: .error, summary: "No chain of links from the overview opens a sheet"
  ) { binder in
    guard let overview = binder.series.overview, binder.isReadable(overview), !binder.series.isLoneFile else {
      return []
    }
    let check = UnreachableSheet(binder: binder, overview: overview)
    if let finding = check.findingForRawExport() { return [finding] }
    return check.headsOfCutOffChains().compactMap(check.finding)
  }
}

private struct UnreachableSheet {
  let binder: Inspection
  let overview: Int

  /// Up to this many sheets, a finding for each is no flood.
  private static let fewSheets = 3

  func findingForRawExport() -> Finding? {
    let hasLinks = binder.links.contains { $0.sheet == overview && $0.isMeantForAnotherFile }
    guard !hasLinks, binder.counted.count > Self.fewSheets else { return nil }
    let finding = Finding(
      "the overview has no links to sheets, so none of the other \(binder.counted.count - 1) can be opened",
      fix: "`bolt link --out NEW` makes them, or carries them over with --from OLD.")
    return finding.on(binder.sheets[overview], page: 1)
  }

  func headsOfCutOffChains() -> [Int] {
    var walk = Walk(binder)
    let reportedElsewhere = binder.misnamed.keys + binder.counted.filter { !binder.isReadable($0) }
    let documents = binder.counted.filter { binder.series.kind(of: $0) == .document }
    walk.visit([overview] + reportedElsewhere + documents)
    for twins in DuplicateSheet.caseTwins(in: binder) where twins.contains(where: walk.reached.contains) {
      walk.visit(twins)
    }
    // The likeliest heads first: cells, and sheets that nothing links to.
    let linkedTo = walk.linkedTo
    func rank(_ sheet: Int) -> (Int, Int, Int) {
      (binder.isCell(sheet) ? 0 : 1, linkedTo.contains(sheet) ? 1 : 0, sheet)
    }
    var heads: [Int] = []
    for sheet in binder.counted.sorted(by: { rank($0) < rank($1) }) where !walk.reached.contains(sheet) {
      heads.append(sheet)
      walk.visit([sheet])
    }
    return heads
  }

  func finding(for sheet: Int) -> Finding? {
    let isCell = binder.isCell(sheet)
    let holder = isCell ? overview : binder.series.cell(holding: sheet)
    // The link to a plate may be on the very cell that is missing.
    if holder == nil, isAnyCellLost { return nil }
    let place = holder.map { binder.sheets[$0].file } ?? "the cell that holds it"
    let finding = Finding(
      "no link opens this \(isCell ? "cell" : "sheet")",
      fix: "Add a link to it on \(place), which `bolt link` can do; or remove it.")
    return finding.on(binder.sheets[sheet])
  }

  private var isAnyCellLost: Bool {
    if binder.counted.contains(where: { binder.isCell($0) && !binder.isReadable($0) }) { return true }
    return binder.links.contains { $0.sheet == overview && $0.outcome == .missingFile && $0.meant == nil }
  }
}

/// Follows links to what they are meant to open, as if every other fault were mended.
private struct Walk {
  private var onward: [Int: [Int]] = [:]
  private(set) var reached = Set<Int>()

  init(_ binder: Inspection) {
    for (index, link) in binder.links.enumerated() {
      onward[link.sheet, default: []] += [link.meant, binder.misdirected[index]?.rightSheet].compactMap { $0 }
    }
  }

  /// By any other sheet, reached or not.
  var linkedTo: Set<Int> { Set(onward.flatMap { sheet, targets in targets.filter { $0 != sheet } }) }

  mutating func visit(_ starts: [Int]) {
    var waiting = starts
    while let sheet = waiting.popLast() {
      if reached.insert(sheet).inserted { waiting += onward[sheet] ?? [] }
    }
  }
}

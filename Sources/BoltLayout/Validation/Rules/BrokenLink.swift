import BoltBase

extension Rule {
  /// One missing file is one finding, however many links lead to it.
  static let brokenLink = Rule(name: "broken-link", severity: .error, summary: "A link's target is missing") { binder in
    let check = BrokenLink(binder)
    let toMissingFiles = check.linksByMissingFile().compactMap(check.finding(forMissingFile:))
    let toMissingPages = binder.links.filter { $0.outcome == .missingPage }.map(check.finding(forMissingPage:))
    return toMissingFiles + toMissingPages
  }
}

private struct BrokenLink {
  /// What has to be mended.
  private enum Cause: Hashable {
    case file(String)
    /// By position in the binder's links.
    case link(Int)
  }

  private let binder: Inspection
  /// Sheets that no link is meant for, so that a misspelled one may be.
  private let unlinked: [Int]
  private var series: MapSeries { binder.series }

  init(_ binder: Inspection) {
    self.binder = binder
    let reached = Set(binder.links.compactMap(\.meant))
    unlinked = binder.counted.filter { !reached.contains($0) && $0 != binder.series.overview }
  }

  /// Positions in the binder's links. A link whose right target is known is a group of its own.
  func linksByMissingFile() -> [[Int]] {
    let broken = binder.links.indices.filter { binder.links[$0].outcome == .missingFile }
    let groups = Dictionary(grouping: broken) { index -> Cause in
      guard certainTarget(of: index) == nil, let name = binder.links[index].wantedName else { return .link(index) }
      return .file(name.lowercased())
    }
    return groups.values.sorted { $0[0] < $1[0] }
  }

  func finding(forMissingFile group: [Int]) -> Finding? {
    let index = group.first { binder.links[$0].sheet == series.overview } ?? group[0]
    let link = binder.links[index]
    guard let written = link.link.written, !written.isEmpty, let name = link.wantedName else {
      return binder.finding(
        at: link, "a link names no file", fix: "Give it a file to open, or delete it.",
        target: binder.misdirected[index]?.rightSheet)
    }
    guard !isMissingOverview(name) else { return nil }
    let message = "the link to \(written) opens nothing: there is no such file" + others(in: group, besides: link.sheet)
    if let renamed = binder.misnamed.filter({ $0.value.lowercased() == name.lowercased() }).keys.min() {
      let fix = "Did you mean \(binder.sheets[renamed].file)? Rename that file to \(name).pdf."
      return binder.finding(at: link, message, fix: fix)
    }
    let certain = certainTarget(of: index)
    guard let likely = certain ?? guessedTarget(named: name) else {
      return binder.finding(at: link, message, fix: "Add \(name).pdf to the binder, or delete the link.")
    }
    let fix = "Did you mean \(binder.path(from: link.sheet, to: likely))? Point the link there."
    return binder.finding(at: link, message, fix: fix, target: certain)
  }

  func finding(forMissingPage link: ResolvedLink) -> Finding {
    let part = link.link.destination.map { "the place named \"\($0)\" in" } ?? "page \(link.link.targetPage ?? 1) of"
    let place = link.link.written.map { "\(part) \($0)" } ?? "a place in this file"
    return binder.finding(
      at: link, "a link opens \(place), which does not exist", fix: "Point it at a page that does, or delete it.")
  }

  /// Links back to a missing overview are that rule's to report.
  private func isMissingOverview(_ name: String) -> Bool {
    binder.lacksOverview && name.lowercased() == binder.expectedOverview.withoutExtension.lowercased()
  }

  private func others(in group: [Int], besides sheet: Int) -> String {
    let names = group.map { binder.links[$0].sheet }.filter { $0 != sheet }.distinct.map { binder.sheets[$0].name }
    guard !names.isEmpty else { return "" }
    return " (\(names.listed()) \(names.count == 1 ? "links" : "link") to it too)"
  }

  private func certainTarget(of index: Int) -> Int? {
    binder.misdirected[index]?.rightSheet ?? binder.links[index].meant
  }

  private func guessedTarget(named name: String) -> Int? {
    // One cell's name is always a typo away from another's, so a well-formed name gets no guess among cells.
    let isWellFormed = CellName(name).flatMap { series.grid.naming?.accepts($0) } == true
    let candidates = isWellFormed ? unlinked.filter { !binder.isCell($0) } : unlinked
    return name.closest(among: candidates.map { binder.sheets[$0].name }).flatMap(series.index)
  }
}

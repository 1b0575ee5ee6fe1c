import BoltCore
import BoltModel

extension Rule {
  /// One missing file is one finding, however many links lead to it.
  static let brokenLink = Rule(name: "broken-link", severity: .error, summary: "A link's target is missing") { binder in
    let missing = binder.links.indices.filter { binder.links[$0].outcome == .missingFile }
    let files = Dictionary(grouping: missing) { index in
      let link = binder.links[index]
      return link.meant == nil && binder.misdirected[index]?.rightSheet == nil
        ? link.wantedName?.lowercased() ?? "\(index)" : "\(index)/"
    }
    let reached = Set(binder.links.compactMap(\.meant))
    let unlinked = binder.counted.filter { !reached.contains($0) && $0 != binder.atlas.overview }
    let gone = files.values.sorted { $0[0] < $1[0] }.compactMap { group -> Finding? in
      let index = group.first { binder.links[$0].sheet == binder.atlas.overview } ?? group[0]
      let link = binder.links[index]
      guard let written = link.link.written, !written.isEmpty, let name = link.wantedName else {
        return binder.finding(
          at: link, "a link names no file", fix: "Give it a file to open, or delete it.",
          target: binder.misdirected[index]?.rightSheet)
      }
      // Links back to a missing overview are that rule's to report.
      if binder.atlas.overview == nil, !binder.atlas.isLoneFile,
        name.lowercased() == (binder.overviewName ?? "grid").withoutExtension.lowercased()
      {
        return nil
      }
      let others = group.map { binder.links[$0].sheet }.filter { $0 != link.sheet }.distinct.map {
        binder.sheets[$0].name
      }
      let message =
        "the link to \(written) opens nothing: there is no such file"
        + (others.isEmpty ? "" : " (\(others.listed()) link\(others.count == 1 ? "s" : "") to it too)")
      if let renamed = binder.misnamed.filter({ $0.value.lowercased() == name.lowercased() }).keys.min() {
        return binder.finding(
          at: link, message, fix: "Did you mean \(binder.sheets[renamed].file)? Rename that file to \(name).pdf.")
      }
      let certain = binder.misdirected[index]?.rightSheet ?? link.meant
      // One cell's name is always a typo away from another's, so a well-formed name gets no guess among cells.
      let isWellFormed = CellName(name).map { binder.atlas.grid.scheme?.accepts($0) == true } == true
      let guess =
        certain
        ?? name.closest(
          among: unlinked.filter { !isWellFormed || binder.atlas.kind(of: $0) != .cell }.map { binder.sheets[$0].name }
        ).flatMap(binder.atlas.index)
      let fix =
        guess.map { "Did you mean \(binder.path(from: link.sheet, to: $0))? Point the link there." }
        ?? "Add \(name).pdf to the binder, or delete the link."
      return binder.finding(at: link, message, fix: fix, target: certain)
    }
    return gone
      + binder.links.filter { $0.outcome == .missingPage }.map { link in
        let part =
          link.link.destination.map { "the place named \"\($0)\" in" } ?? "page \(link.link.targetPage ?? 1) of"
        let place = link.link.written.map { "\(part) \($0)" } ?? "a place in this file"
        return binder.finding(
          at: link, "a link opens \(place), which does not exist", fix: "Point it at a page that does, or delete it.")
      }
  }
}

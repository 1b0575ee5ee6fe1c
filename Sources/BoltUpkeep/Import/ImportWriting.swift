import BoltCore
import BoltJobs
import BoltModel
import BoltSystem

extension ImportPlan {
  /// Links between pages, and to renamed files, become links to the new files.
  package func write(to out: String) throws {
    try survey.folder.requireOutside(out)
    let itemsBySheet = Dictionary(grouping: items, by: \.sheet)
    let linksBySheet = Dictionary(grouping: atlas.links, by: \.sheet)
    try Files.createFolder(out) { folder in
      var relinks: [RelinkJob] = []
      var splits: [AssembleJob] = []
      for item in items {
        let source = SourceFile(survey.folder.root / item.source)
        let output = folder / item.file
        let links = linksBySheet[item.sheet, default: []].filter { item.holds(page: $0.page) }
        let edits = links.compactMap { item.redirect($0, among: itemsBySheet) }.distinct { [$0.page, $0.annotation] }
        if let page = item.page {
          let toPages = links.filter { $0.link.action == .goto }.map(\.link.annotation)
          let part = AssembleJob.Part(file: source, pages: [page], disarmed: [toPages + edits.compactMap(\.annotation)])
          splits.append(AssembleJob(parts: [part], links: edits, output: output))
        } else if edits.isEmpty {
          try Files.copy(source.path, to: output)
        } else {
          relinks.append(RelinkJob(file: source, edits: edits, output: output))
        }
      }
      try survey.workers.runAll(relinks, task: "Linking", reporter: survey.reporter) { $0.file.path }
      try survey.workers.runAll(splits, task: "Splitting", reporter: survey.reporter) {
        "\($0.parts[0].file.path) page \($0.parts[0].pages[0])"
      }
      try survey.folder.copy(survey.folder.filesBesideSheets(), to: folder)
    }
  }
}

extension ImportPlan.Item {
  private var isSplitOff: Bool { page != nil }

  fileprivate func holds(page sourcePage: Int) -> Bool { page == nil || page == sourcePage }

  /// Its own number for a page of the source.
  private func number(of sourcePage: Int) -> Int { isSplitOff ? 1 : sourcePage }

  /// Nil for a link on this item that still leads where it did, or that led nowhere.
  fileprivate func redirect(_ link: ResolvedLink, among itemsBySheet: [Int: [Self]]) -> LinkEdit? {
    let targetPage = link.link.targetPage ?? 1
    guard let rect = link.link.rect, let targetSheet = link.target else { return nil }
    guard let target = itemsBySheet[targetSheet]?.first(where: { $0.holds(page: targetPage) }) else { return nil }
    let path = target.file.relative(to: file.folder)
    let action: Link.Action
    if target.file == file {
      guard isSplitOff else { return nil }
      action = .goto
    } else {
      guard target.isSplitOff || path != link.link.written else { return nil }
      action = link.link.action == .gotor ? .gotor : .launch
    }
    return LinkEdit(
      page: number(of: link.page), annotation: link.link.annotation, rect: rect, action: action, target: path,
      targetPage: target.number(of: targetPage))
  }
}

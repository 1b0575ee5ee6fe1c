import BoltCore
import BoltJobs
import BoltModel
import BoltSurvey
import BoltSystem

/// How a raw export becomes a binder.
package struct ImportPlan {
  package struct Item {
    package let source: String
    /// Nil for a file that is taken whole.
    package let page: Int?
    /// Its path in the new binder.
    package let file: String
    /// Where the name came from; nil for a page that could not be named.
    package let namedBy: String?
    fileprivate let sheet: Int
  }

  package private(set) var items: [Item] = []
  /// What the user has to look into. The rest is imported all the same.
  package private(set) var problems: [String] = []
  private let survey: Survey, atlas: Atlas

  package init(_ survey: Survey, namesFile: String? = nil) throws {
    (self.survey, atlas) = (survey, try survey.atlas())
    let sheets = atlas.sheets
    let stems = SheetNaming.droppingSharedPrefix(sheets.map { $0.file.fileName.withoutExtension })
    if sheets.count == 1, let trouble = sheets[0].facts.unreadable {
      throw trouble.about(survey.folder.path(of: sheets[0]))
    }
    let atlases = sheets.indices.filter { sheets[$0].facts.pages.count > 1 || sheets.count == 1 }
    guard namesFile == nil || atlases.count == 1 else {
      throw BoltError(
        "--names", "it names the pages of one PDF, and the source has \(atlases.count) of several pages",
        "Import that PDF by itself.")
    }
    for (index, sheet) in sheets.enumerated() {
      let whole = Item(
        source: sheet.file, page: nil, file: sheet.file.folder / (stems[index].trimmed + ".pdf"), namedBy: "file name",
        sheet: index)
      let pages = sheet.facts.pages
      if let cause = sheet.facts.unreadable?.cause ?? pages.flatMap(\.damage).first {
        problems.append("\(sheet.file): \(cause). Export it again.")
      }
      guard atlases.contains(index), pages.count > 1 || namesFile != nil else {
        items.append(whole)
        continue
      }
      let naming =
        try namesFile.map { (try SheetNaming.names(in: $0, pageCount: pages.count), "--names") }
        ?? SheetNaming.names(
          for: pages,
          labels: pages.indices.map {
            try survey.content(of: sheet, page: $0 + 1).labels.filter {
              $0.zone == .margin || pages[0].frame == pages[0].bounds
            }
          })
      guard sheets.count == 1 || naming.0.contains(where: { $0 != nil }) else {
        problems.append(
          "\(sheet.file): its \(pages.count) pages could not be named, so it stays one file. To split it, import it by itself with --names."
        )
        items.append(whole)
        continue
      }
      for (name, page) in zip(naming.0, 1...) {
        let file =
          (name ?? (sheets.count == 1 ? "Unnamed page \(page)" : "Unnamed page \(page) of \(stems[index])")) + ".pdf"
        if name == nil {
          problems.append(
            "\(sheet.file) page \(page): nothing on it gives it a name of its own, so it is \(file). Rename it, or use --names."
          )
        }
        items.append(
          Item(source: sheet.file, page: page, file: file, namedBy: name == nil ? nil : naming.1, sheet: index))
      }
    }
    if let clash = Dictionary(grouping: items, by: \.file.caseless).values.filter({ $0.count > 1 }).least(
      by: \.[0].file)
    {
      throw BoltError(
        clash.map { $0.source + ($0.page.map { " page \($0)" } ?? "") }.listed(),
        "they would all become \(clash[0].file)", "Remove or rename all but one.")
    }
  }

  /// Links between pages, and to renamed files, become links to the new files.
  package func write(to out: String) throws {
    try survey.folder.requireOutside(out)
    let places = Dictionary(grouping: items, by: \.sheet)
    let links = Dictionary(grouping: atlas.links, by: \.sheet)
    func redirect(_ link: ResolvedLink, on item: Item) -> LinkEdit? {
      let page = link.link.targetPage ?? 1
      guard let target = link.target.flatMap({ places[$0] })?.first(where: { $0.page == nil || $0.page == page }),
        let rect = link.link.rect
      else { return nil }
      let path = target.file.relative(to: item.file.folder)
      let isSelf = target.file == item.file
      guard isSelf ? item.page != nil : path != link.link.written || target.page != nil else { return nil }
      return LinkEdit(
        page: item.page == nil ? link.page : 1, annotation: link.link.annotation, rect: rect,
        action: isSelf ? .goto : link.link.action == .gotor ? .gotor : .launch, target: path,
        targetPage: target.page == nil ? page : 1)
    }
    try Files.createFolder(out) { folder in
      var relinks: [RelinkJob] = []
      var splits: [AssembleJob] = []
      for item in items {
        let source = SourceFile(survey.folder.root / item.source)
        let own = (links[item.sheet] ?? []).filter { item.page == nil || $0.page == item.page }
        let edits = own.compactMap { redirect($0, on: item) }.distinct { [$0.page, $0.annotation] }
        if let page = item.page {
          let disarmed = own.filter { $0.link.action == .goto }.map(\.link.annotation) + edits.compactMap(\.annotation)
          splits.append(
            AssembleJob(
              parts: [.init(file: source, pages: [page], disarmed: [disarmed])], links: edits,
              output: folder / item.file))
        } else if edits.isEmpty {
          try Files.copy(source.path, to: folder / item.file)
        } else {
          relinks.append(RelinkJob(file: source, edits: edits, output: folder / item.file))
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

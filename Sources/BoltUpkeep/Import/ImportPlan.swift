import BoltCore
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
    /// The source's position in the atlas.
    let sheet: Int
  }

  package private(set) var items: [Item] = []
  /// What the user has to look into. The rest is imported all the same.
  package private(set) var problems: [String] = []
  let survey: Survey
  let atlas: Atlas

  private var isOneFile: Bool { atlas.sheets.count == 1 }

  package init(_ survey: Survey, namesFile: String? = nil) throws {
    self.survey = survey
    atlas = try survey.atlas()
    let sheets = atlas.sheets
    if isOneFile, let trouble = sheets[0].facts.unreadable { throw trouble.about(survey.folder.path(of: sheets[0])) }
    let multipageCount = sheets.count { $0.facts.pages.count > 1 }
    guard namesFile == nil || isOneFile || multipageCount == 1 else {
      throw BoltError(
        "--names", "it names the pages of one PDF, and the source has \(multipageCount) of several pages",
        "Import that PDF by itself.")
    }
    let stems = SheetNaming.droppingSharedPrefix(sheets.map { $0.file.fileName.withoutExtension })
    for (index, stem) in stems.enumerated() { try add(index, stem: stem, namesFile: namesFile) }
    try requireDistinctNames()
  }

  /// `stem` is the file's name without what all files share.
  private mutating func add(_ index: Int, stem: String, namesFile: String?) throws {
    let sheet = atlas.sheets[index]
    let pageCount = sheet.facts.pages.count
    if let cause = sheet.facts.fault { problems.append("\(sheet.file): \(cause). Export it again.") }
    let isSplit = pageCount > 1 || (isOneFile && namesFile != nil)
    guard isSplit else { return addWhole(index, stem: stem) }
    let naming = try pageNames(of: sheet, namesFile: namesFile)
    guard isOneFile || naming.namedCount > 0 else {
      problems.append(
        "\(sheet.file): its \(pageCount) pages could not be named, so it stays one file. "
          + "To split it, import it by itself with --names.")
      return addWhole(index, stem: stem)
    }
    for (name, page) in zip(naming.names, 1...) {
      if let name {
        items.append(Item(source: sheet.file, page: page, file: name + ".pdf", namedBy: naming.source, sheet: index))
      } else {
        addUnnamed(page: page, of: index, stem: stem)
      }
    }
  }

  private mutating func addWhole(_ index: Int, stem: String) {
    let source = atlas.sheets[index].file
    let file = source.folder / (stem.trimmed + ".pdf")
    items.append(Item(source: source, page: nil, file: file, namedBy: "file name", sheet: index))
  }

  private mutating func addUnnamed(page: Int, of index: Int, stem: String) {
    let source = atlas.sheets[index].file
    let file = isOneFile ? "Unnamed page \(page).pdf" : "Unnamed page \(page) of \(stem).pdf"
    items.append(Item(source: source, page: page, file: file, namedBy: nil, sheet: index))
    problems.append(
      "\(source) page \(page): nothing on it gives it a name of its own, so it is \(file). Rename it, or use --names.")
  }

  private func pageNames(of sheet: Sheet, namesFile: String?) throws -> SheetNaming.PageNames {
    let pages = sheet.facts.pages
    if let namesFile {
      let text = String(utf8: try Files.readText(namesFile))
      let names = try NameList.names(in: text, path: namesFile, pageCount: pages.count)
      return SheetNaming.PageNames(names: names, source: "--names")
    }
    let hasNoMargin = pages[0].frame == pages[0].bounds
    let labels = try (1...pages.count).map { page in
      try survey.content(of: sheet, page: page).labels.filter { hasNoMargin || $0.zone == .margin }
    }
    return SheetNaming.names(for: pages, labels: labels)
  }

  private func requireDistinctNames() throws {
    let clashes = Dictionary(grouping: items, by: \.file.caseless).values.filter { $0.count > 1 }
    guard let clash = clashes.least(by: { $0[0].file }) else { return }
    let sources = clash.map { item in item.page.map { "\(item.source) page \($0)" } ?? item.source }
    throw BoltError(sources.listed(), "they would all become \(clash[0].file)", "Remove or rename all but one.")
  }
}

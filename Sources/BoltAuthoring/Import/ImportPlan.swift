import BoltBase
import BoltJobs
import BoltLayout
import BoltStore
import BoltSystem

package struct ImportOptions {
  package var namesFile: String?
  /// The file whose first page is the overview.
  package var overview: String?

  package init() {}
}

/// How a raw export becomes a binder.
package struct ImportPlan {
  package struct Item {
    package let source: String
    /// Nil for a file that is taken whole.
    package var pages: [Int]?
    /// Its path in the new binder.
    package let file: String
    /// Where the name came from; nil for a page that could not be named.
    package let namedBy: String?
    /// The source's position in the series; nil for a scan.
    let sheet: Int?
    var isPlacedScan = false

    package var isDocument: Bool { file.hasPrefix(MapSeries.documentsFolder + "/") }
    package var isOverview: Bool { file == ImportPlan.overviewFile }
    package var isScan: Bool { sheet == nil }
  }

  package var items: [Item] = []
  package private(set) var blankPages: [(source: String, page: Int)] = []
  /// What the user has to look into. The rest is imported all the same.
  package var problems: [String] = []
  /// What the user should know, though nothing failed.
  package var notes: [String] = []
  let loader: EditionLoader
  let series: MapSeries
  private let options: ImportOptions
  private var sources: [SourcePages] = []
  /// The path of the file that the options name.
  private var overviewSource: String?

  static let overviewFile = "grid.pdf"

  private var isOneFile: Bool { series.sheets.count == 1 }

  package init(_ loader: EditionLoader, options: ImportOptions = ImportOptions()) throws {
    self.loader = loader
    self.options = options
    let isLoneScan = loader.folder.isLoneFile && ScanJob.extensions.contains(loader.folder.location.fileExtension)
    series = isLoneScan ? MapSeries(sheets: []) : try loader.load(.sheets).series
    let sheets = series.sheets
    let scans = isLoneScan ? [loader.folder.location.fileName] : scans()
    if scans.isEmpty { try loader.folder.requireSheets() }
    if isOneFile, scans.isEmpty, let trouble = sheets[0].info.unreadable {
      throw trouble.about(loader.folder.path(of: sheets[0]))
    }
    let multipageCount = sheets.count { $0.info.pages.count > 1 }
    guard options.namesFile == nil || isOneFile || multipageCount == 1 else {
      throw BoltError(
        "--names", "it names the pages of one PDF, and the source has \(multipageCount) of several pages",
        "Import that PDF by itself.")
    }
    let files = sheets.map(\.file) + scans
    overviewSource = try options.overview.map { try Self.file(named: $0, among: files) }
    sources = try sheets.map { try SourcePages($0, in: loader.load(.sheets)) }
    let stems = SheetNaming.droppingSharedPrefix(files.map(\.fileName.withoutExtension)).map(\.trimmed)
    let titles = titlesAcrossFiles()
    for index in sheets.indices { try add(index, stem: stems[index], titles: titles[index] ?? [:]) }
    for (scan, stem) in zip(scans, stems.dropFirst(sheets.count)) {
      let isOverview = scan == overviewSource
      let file = isOverview ? Self.overviewFile : scan.folder / (stem + ".pdf")
      items.append(Item(source: scan, file: file, namedBy: isOverview ? "--overview" : "file name", sheet: nil))
    }
    try requireDistinctNames()
  }

  /// Whether the new binder's sheets will need `bolt place` before they can be linked.
  package var needsPlacing: Bool {
    let maps = items.filter { !$0.isDocument }
    let georeferenced = maps.count { item in
      item.sheet.flatMap { series.sheets[$0].info.pages.dropFirst((item.pages?.first ?? 1) - 1).first?.georeference }
        != nil || item.isPlacedScan
    }
    return georeferenced * 2 < maps.count
  }

  mutating func dropDrawnOverview() {
    let sheets = series.sheets
    items.removeAll { $0.sheet.map { sheets[$0].isDrawnOverview } == true }
  }

  package var hasLinks: Bool { series.links.contains { $0.target != nil } }

  /// A picture that a link opens is an attachment, and one with a PDF's name is a picture of that.
  private func scans() -> [String] {
    let targets = series.links.compactMap { $0.link.path(from: series.sheets[$0.sheet].file.folder) }
    let linked = Set(targets.flatMap(\.candidates).map(\.caseless))
    let stems = Set(series.sheets.map(\.file.fileName.withoutExtension.caseless))
    return loader.folder.listing.otherFiles.filter {
      ScanJob.extensions.contains($0.fileExtension) && !linked.contains($0.caseless)
        && !stems.contains($0.fileName.withoutExtension.caseless)
    }.naturallySorted
  }

  private static func file(named name: String, among files: [String]) throws -> String {
    if files.contains(name) { return name }
    let wanted = name.fileName.caseless
    let matches = files.filter { [$0.fileName, $0.fileName.withoutExtension].map(\.caseless).contains(wanted) }
    guard matches.count != 1 else { return matches[0] }
    guard matches.isEmpty else {
      throw BoltError("--overview", "\(name) could be \(matches.listed(or: true))", "Give its path within the source.")
    }
    throw BoltError("--overview", "the source has no file \(name)", name.fileName.suggestion(among: files))
  }

  /// By file and page. A file with a single map cannot show which part of its title is the name, but the book can.
  private func titlesAcrossFiles() -> [Int: [Int: String]] {
    guard !isOneFile, sources.contains(where: { $0.count > 1 && !$0.isDocument }) else { return [:] }
    let maps = sources.indices.filter { !sources[$0].isDocument }.flatMap { file in
      sources[file].pages(.map).map { (file: file, page: $0) }
    }
    let names = SheetNaming.differingParts(PageTitles.find(in: maps.map { sources[$0.file].margins[$0.page - 1] }))
    return zip(maps, names).reduce(into: [:]) { $0[$1.0.file, default: [:]][$1.0.page] = $1.1 }
  }

  // MARK: One PDF

  /// `stem` is the file's name without what all files share.
  private mutating func add(_ index: Int, stem: String, titles: [Int: String]) throws {
    let source = sources[index]
    let sheet = source.sheet
    if let cause = sheet.info.fault { problems.append("\(sheet.file): \(cause). Export it again.") }
    if let namesFile = options.namesFile, source.count > 1 || isOneFile { return try add(index, namedIn: namesFile) }
    let isOverview = sheet.file == overviewSource
    if isOverview { add(pages: [1], of: index, as: Self.overviewFile, namedBy: "--overview") }
    let others = Array(1..<source.count + 1).dropFirst(isOverview ? 1 : 0)
    guard source.count > 1 else { return isOverview ? () : addSingle(index, stem: stem, title: titles[1]) }
    guard !source.isDocument else { return addDocument(Array(others), of: index, stem: stem) }

    let framed = source.framed.filter(others.contains)
    var naming = SheetNaming.names(for: sheet.info.pages, labels: source.margins, chosen: framed)
    if sources.count(where: { $0.count > 1 && !$0.isDocument }) > 1 { naming = naming.besideOthers }
    let maps = source.pages(.map).filter(others.contains)
    guard isOneFile || naming.namedCount > 0 || maps.contains(where: { titles[$0] != nil }) || maps.count <= 1 else {
      problems.append(
        "\(sheet.file): its \(source.count) pages could not be named, so it stays one file. "
          + "To split it, import it by itself with --names.")
      return add(pages: Array(others), of: index, as: sheet.file.folder / (stem + ".pdf"), namedBy: "file name")
    }
    for page in others {
      let nature = source.natures[page - 1]
      if let name = naming.names[page - 1] {
        add(pages: [page], of: index, as: name + ".pdf", namedBy: naming.source)
      } else if let name = titles[page] {
        add(pages: [page], of: index, as: name + ".pdf", namedBy: "title")
      } else if nature == .map, maps.count == 1, !isOneFile {
        add(pages: [page], of: index, as: stem + ".pdf", namedBy: "file name")
      } else if nature == .map {
        addUnnamed(page: page, of: index, stem: stem)
      } else if nature != .text {
        blankPages.append((sheet.file, page))
      }
    }
    addDocument(source.pages(.text).filter(others.contains), of: index, stem: stem)
  }

  private mutating func add(_ index: Int, namedIn namesFile: String) throws {
    let source = sources[index]
    let text = try Files.readLines(namesFile).joined(separator: "\n")
    for (name, page) in zip(try NameList.names(in: text, path: namesFile, pageCount: source.count), 1...) {
      let isOverview = page == 1 && source.sheet.file == overviewSource
      let file = isOverview ? Self.overviewFile : name + ".pdf"
      items.append(Item(source: source.sheet.file, pages: [page], file: file, namedBy: "--names", sheet: index))
    }
  }

  /// A file that a link opens, or that is named like a cell, stays what it is meant as.
  private mutating func addSingle(_ index: Int, stem: String, title: String?) {
    let source = sources[index]
    let isMeantAsMap =
      CellName(stem) != nil || index == series.overview || isOneFile || series.linkedSheets.contains(index)
    if !isMeantAsMap, source.natures == [.blank] { return blankPages.append((source.sheet.file, 1)) }
    if !isMeantAsMap, source.isDocument { return addDocument([1], of: index, stem: stem) }
    let name = title.flatMap { !isMeantAsMap && stem.has($0) ? $0 : nil }
    let file = source.sheet.file.folder / ((name ?? stem) + ".pdf")
    items.append(
      Item(source: source.sheet.file, file: file, namedBy: name == nil ? "file name" : "title", sheet: index))
  }

  private mutating func addDocument(_ pages: [Int], of index: Int, stem: String) {
    let source = sources[index]
    let blank = pages.filter { source.natures[$0 - 1] == .blank }
    blankPages += blank.map { (source.sheet.file, $0) }
    add(
      pages: pages.filter { !blank.contains($0) }, of: index, as: MapSeries.documentsFolder / (stem + ".pdf"),
      namedBy: "file name")
  }

  private mutating func add(pages: [Int], of index: Int, as file: String, namedBy: String?) {
    guard !pages.isEmpty else { return }
    let isWhole = pages.count >= sources[index].count
    items.append(
      Item(source: sources[index].sheet.file, pages: isWhole ? nil : pages, file: file, namedBy: namedBy, sheet: index))
  }

  private mutating func addUnnamed(page: Int, of index: Int, stem: String) {
    let file = isOneFile ? "Unnamed page \(page).pdf" : "Unnamed page \(page) of \(stem).pdf"
    add(pages: [page], of: index, as: file, namedBy: nil)
    problems.append(
      "\(sources[index].sheet.file) page \(page): nothing on it gives it a name of its own, so it is \(file). "
        + "Rename it, or use --names.")
  }

  private func requireDistinctNames() throws {
    let clashes = Dictionary(grouping: items, by: \.file.caseless).values.filter { $0.count > 1 }
    guard let clash = clashes.least(by: { $0[0].file }) else { return }
    throw BoltError(
      clash.map(\.origin).listed(), "they would all become \(clash[0].file)", "Remove or rename all but one.")
  }
}

extension ImportPlan.Item {
  /// "atlas.pdf page 3".
  package var origin: String {
    guard let pages else { return source }
    return pages.count == 1 ? "\(source) page \(pages[0])" : "\(source), \(pages.count) pages"
  }
}

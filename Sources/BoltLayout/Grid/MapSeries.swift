import BoltBase
import BoltJobs
import BoltPlaces

/// One PDF of a binder.
package struct Sheet: Sendable {
  /// The file name without its extension; with its folder too, if two sheets would otherwise share a name.
  package var name: String
  /// The path within the binder.
  package var file: String
  package var hash = ""
  package var info = SheetInfo()
  /// What `bolt place` found for its first page.
  package var placement: Placement?
  /// The georeferencing among its first page's info is not the PDF's own.
  package var isGeoreferencedByPlacement = false
  /// A sheet of its name was placed, but that drew something else.
  package var hasLostItsPlacement = false

  /// What sync tools write in parentheses after a copy's name, and what they append without any.
  private static let conflictPhrases = [
    "conflicted copy", "case conflict", "sync conflict", "in konflikt stehende", "copie en conflit",
    "copia en conflicto", "(conflict",
  ]
  private static let conflictSuffixes = [".sync-conflict-", "_conflict-"]

  package init(name: String, file: String) {
    self.name = name
    self.file = file
  }

  package var firstPage: PageInfo? { info.pages.first }

  /// The file that this is a sync tool's leftover copy of.
  package var originalOfConflict: String? {
    let stem = file.fileName.withoutExtension
    let lower = Array(stem.lowercased().utf8)
    let phrase = Self.conflictPhrases.lazy.compactMap { lower.offset(of: $0) }.first
    let parenthesis = phrase.flatMap { lower[...$0].lastIndex(of: "(") }
    let suffix = Self.conflictSuffixes.lazy.compactMap { lower.offset(of: $0) }.first
    guard let end = parenthesis ?? suffix, end > 0 else { return nil }
    return file.folder / (String(utf8: stem.utf8.prefix(end)).trimmed + ".pdf")
  }
}

/// A binder as a whole: which sheet is which, what each link opens, and how the cells lie.
/// Sheets are referred to by their position in `sheets`.
package struct MapSeries: Sendable {
  /// In natural order.
  package let sheets: [Sheet]
  package let overview: Int?
  /// Why a sheet other than the expected one serves as the overview.
  package let overviewReason: String?
  package let links: [ResolvedLink]
  package let grid: Grid
  /// A lone PDF is not held to the rules of a whole binder.
  package let isLoneFile: Bool
  /// Of the plane that the sheets share, if a scale was given.
  package private(set) var metersPerUnit: Double?
  private let documents: Set<Int>
  private let positions: [String: Int]

  /// The PDFs in it are no maps.
  package static let documentsFolder = "Documents"

  /// `otherFiles` are the paths that links may open although they are no sheets.
  /// `cellScale` is in meters for each point.
  package init(
    sheets: [Sheet], otherFiles: [String] = [], settings: GridSettings = GridSettings(), cellScale: Double? = nil,
    isLoneFile: Bool = false
  ) {
    self.sheets = sheets
    self.isLoneFile = isLoneFile
    positions = Dictionary(sheets.enumerated().map { ($1.name, $0) }) { first, _ in first }
    links = LinkResolver(sheets: sheets, otherFiles: otherFiles).resolveAll()
    let found = Overview(among: sheets, named: settings.overview)
    overview = found?.sheet
    overviewReason = found?.reason
    documents = Self.documents(among: sheets, links: links)
    grid = Grid(sheets: sheets, overview: overview, documents: documents, links: links, settings: settings)
    metersPerUnit = findMetersPerUnit(cellScale: cellScale)
  }

  /// A sheet that is georeferenced, or that a link on a map opens, is a map in whatever folder.
  private static func documents(among sheets: [Sheet], links: [ResolvedLink]) -> Set<Int> {
    let filed = Set(
      sheets.indices.filter {
        sheets[$0].file.caseless.hasPrefix(documentsFolder.caseless + "/") && sheets[$0].firstPage?.georeference == nil
      })
    guard filed.count < sheets.count else { return [] }
    let onMaps = links.filter { link in
      guard !filed.contains(link.sheet), let center = link.link.rect?.center else { return false }
      return sheets[link.sheet].info.pages[link.page - 1].shows(center)
    }
    return filed.subtracting(onMaps.compactMap(\.target))
  }

  package func index(of name: String) -> Int? { positions[name] }

  package func kind(of sheet: Int) -> SheetKind {
    if sheet == overview { return .overview }
    if documents.contains(sheet) { return .document }
    return grid.places[sheet] == nil ? .plate : .cell
  }

  /// Those that a link on another sheet opens.
  package var linkedSheets: Set<Int> {
    Set(links.filter { $0.target != $0.sheet && !$0.link.isHidden }.compactMap(\.target))
  }

  /// The overview, then the cells row by row, then the plates, then the documents.
  package var readingOrder: [Int] {
    func rank(_ sheet: Int) -> (Int, Int, Int) {
      let kindOrder = SheetKind.allCases.firstIndex(of: kind(of: sheet)) ?? 0
      let letterOrder = grid.places[sheet].flatMap { grid.scheme?.letterOrder(of: $0) } ?? 0
      return (kindOrder, letterOrder, sheet)
    }
    return sheets.indices.sorted { rank($0) < rank($1) }
  }
}

import BoltCore

/// One PDF of a binder.
package struct Sheet: Sendable {
  /// The file name without its extension; with its folder too, if two sheets would otherwise share a name.
  package var name: String
  /// The path within the binder.
  package var file: String
  package var hash = ""
  package var facts = SheetFacts()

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

  package var firstPage: PageFacts? { facts.pages.first }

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
package struct Atlas: Sendable {
  /// In natural order.
  package let sheets: [Sheet]
  package let overview: Int?
  /// Why a sheet other than the expected one serves as the overview.
  package let overviewReason: String?
  package let links: [ResolvedLink]
  package let grid: Grid
  /// A lone PDF is not held to the rules of a whole binder.
  package let isLoneFile: Bool
  private let positions: [String: Int]

  /// `otherFiles` are the paths that links may open although they are no sheets.
  package init(
    sheets: [Sheet], otherFiles: [String] = [], settings: GridSettings = GridSettings(), isLoneFile: Bool = false
  ) {
    self.sheets = sheets
    self.isLoneFile = isLoneFile
    positions = Dictionary(sheets.enumerated().map { ($1.name, $0) }) { first, _ in first }
    links = LinkResolver(sheets: sheets, otherFiles: otherFiles).resolveAll()
    let found = Overview(among: sheets, named: settings.overview)
    overview = found?.sheet
    overviewReason = found?.reason
    grid = Grid(sheets: sheets, overview: overview, links: links, settings: settings)
  }

  package func index(of name: String) -> Int? { positions[name] }

  package func kind(of sheet: Int) -> SheetKind {
    if sheet == overview { return .overview }
    return grid.places[sheet] == nil ? .plate : .cell
  }

  /// Those that a link on another sheet opens.
  package var linkedSheets: Set<Int> {
    Set(links.filter { $0.target != $0.sheet && !$0.link.isHidden }.compactMap(\.target))
  }

  /// The overview, then the cells row by row, then the plates.
  package var readingOrder: [Int] {
    let kinds: [SheetKind] = [.overview, .cell, .plate]
    func rank(_ sheet: Int) -> (Int, Int, Int) {
      let kindOrder = kinds.firstIndex(of: kind(of: sheet)) ?? 0
      let letterOrder = grid.places[sheet].flatMap { grid.scheme?.letterOrder(of: $0) } ?? 0
      return (kindOrder, letterOrder, sheet)
    }
    return sheets.indices.sorted { rank($0) < rank($1) }
  }

  /// Lays a page in the plane that all placed sheets share: by georeferencing, or else by the grid.
  package func placement(of sheet: Int, page: Int) -> Transform? {
    let facts = sheets[sheet].facts.pages[page - 1]
    if let ground = grid.ground {
      guard let own = facts.georeference else { return nil }
      let corners = facts.frame.corners
      return Transform(fitting: corners, to: corners.map { ground.flatPoint(of: own.place(of: $0)) })
    }
    guard page == 1, let place = grid.places[sheet], let size = grid.cellSize else { return nil }
    let corner = Point(Double(place.column) * size.x, Double(place.row) * size.y)
    return Transform(from: facts.frame, to: Rect(corner.x, corner.y, corner.x + size.x, corner.y + size.y))
  }
}

import BoltCore

/// One PDF of a binder.
package struct Sheet: Sendable {
  /// The file name without its extension; with its folder too, if two sheets would otherwise share a name.
  package var name: String
  /// The path within the binder.
  package var file: String
  package var hash = ""
  package var facts = SheetFacts()

  package init(name: String, file: String) { (self.name, self.file) = (name, file) }

  package var firstPage: PageFacts? { facts.pages.first }

  /// The file that this is a sync tool's leftover copy of.
  package var originalOfConflict: String? {
    let stem = file.fileName.withoutExtension
    let lower = Array(stem.lowercased().utf8)
    let signs = [
      "conflicted copy", "case conflict", "sync conflict", "in konflikt stehende", "copie en conflit",
      "copia en conflicto", "(conflict",
    ]
    let bracket = signs.lazy.compactMap { lower.offset(of: $0) }.first.flatMap { lower[...$0].lastIndex(of: "(") }
    guard let end = bracket ?? lower.offset(of: ".sync-conflict-") ?? lower.offset(of: "_conflict-"), end > 0 else {
      return nil
    }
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
    (self.sheets, self.isLoneFile) = (sheets, isLoneFile)
    positions = Dictionary(sheets.enumerated().map { ($1.name, $0) }) { first, _ in first }
    links = LinkResolver(sheets: sheets, otherFiles: otherFiles).resolveAll()
    (overview, overviewReason) = Self.findOverview(sheets, named: settings.overview)
    grid = Grid(sheets: sheets, overview: overview, links: links, settings: settings)
  }

  package func index(of name: String) -> Int? { positions[name] }

  package func kind(of sheet: Int) -> SheetKind {
    sheet == overview ? .overview : grid.places[sheet] != nil ? .cell : .plate
  }

  /// Those that a link on another sheet opens.
  package var linkedSheets: Set<Int> {
    Set(links.filter { $0.target != $0.sheet && !$0.link.isHidden }.compactMap(\.target))
  }

  /// The overview, then the cells row by row, then the plates.
  package var readingOrder: [Int] {
    func rank(_ sheet: Int) -> (Int, Int, Int) {
      let place = grid.places[sheet]
      return (
        sheet == overview ? 0 : place != nil ? 1 : 2, place.flatMap { grid.scheme?.letterOrder(of: $0) } ?? 0, sheet
      )
    }
    return sheets.indices.sorted { rank($0) < rank($1) }
  }

  /// Lays a page in the plane that all placed sheets share: by georeferencing, or else by the grid.
  package func placement(of sheet: Int, page: Int) -> Transform? {
    let facts = sheets[sheet].facts.pages[page - 1]
    if let reference = grid.ground {
      return facts.georeference.flatMap { own in
        Transform(
          fitting: facts.frame.corners, to: facts.frame.corners.map { reference.flatPoint(of: own.place(of: $0)) })
      }
    }
    guard page == 1, let place = grid.places[sheet], let size = grid.cellSize else { return nil }
    let corner = Point(Double(place.column) * size.x, Double(place.row) * size.y)
    return Transform(from: facts.frame, to: Rect(corner.x, corner.y, corner.x + size.x, corner.y + size.y))
  }

  private static func findOverview(_ sheets: [Sheet], named: String?) -> (Int?, String?) {
    let wanted = (named ?? "grid").lowercased()
    let matches = sheets.indices.filter {
      [sheets[$0].file, sheets[$0].file.withoutExtension, sheets[$0].name].contains { $0.lowercased() == wanted }
    }
    if let exact = matches.least(by: { sheets[$0].file.parts("/").count }) { return (exact, nil) }
    guard named == nil else { return (nil, nil) }
    func fileLinks(_ sheet: Int) -> Int { Set(sheets[sheet].facts.pages.flatMap(\.links).compactMap(\.written)).count }
    let likely = sheets.indices.filter { sheet in
      let name = sheets[sheet].name.lowercased()
      return ["index", "overview", "grid", "key map", "keymap"].contains(where: name.has)
        && sheets[sheet].originalOfConflict == nil && fileLinks(sheet) >= max(2, sheets.count / 3)
    }
    guard let best = likely.least(by: { -fileLinks($0) }) else { return (nil, nil) }
    return (
      best,
      "\(sheets[best].file) is taken as the overview: there is no grid.pdf, and it links to \(fileLinks(best)) files"
    )
  }
}

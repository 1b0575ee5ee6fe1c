import BoltBase
import BoltPlaces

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
  private(set) var metersPerUnit: Double?
  /// In a book of one map, beside any documents and an overview that Bolt drew.
  package let soleMap: Int?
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
    let maps = sheets.indices.filter { [documents] in !documents.contains($0) && !sheets[$0].isDrawnOverview }
    soleMap = maps.count == 1 ? maps[0] : nil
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

  /// Whether houses and streets are looked for on it: a cell, a plate, or an overview that is all there is.
  package func isSearched(_ sheet: Int) -> Bool { kind(of: sheet).isDetailedMap || sheets.count == 1 }

  /// Those that a link on another sheet opens.
  package var linkedSheets: Set<Int> {
    Set(links.filter { $0.target != $0.sheet && !$0.link.isHidden }.compactMap(\.target))
  }

  /// The first sheet with links to at least half the binder, as an overview has.
  package var hub: Int? {
    let linkCounts = links.filter { $0.target != nil && $0.target != $0.sheet }.map(\.sheet).tally
    return linkCounts.filter { $0.value * 2 >= sheets.count }.keys.min()
  }

  /// The overview, then the cells row by row, then the plates, then the documents.
  package var readingOrder: [Int] {
    func rank(_ sheet: Int) -> (Int, Int, Int) {
      let kindOrder = SheetKind.allCases.firstIndex(of: kind(of: sheet)) ?? 0
      let letterOrder = grid.places[sheet].flatMap { grid.naming?.letterOrder(of: $0) } ?? 0
      return (kindOrder, letterOrder, sheet)
    }
    return sheets.indices.sorted { rank($0) < rank($1) }
  }
}

extension MapSeries {
  /// Lays a page in the plane that all placed sheets share.
  func placement(of sheet: Int, page: Int = 1) -> Transform? {
    guard kind(of: sheet) != .document else { return nil }
    if let plane = grid.plane { return plane.placement(of: sheets[sheet], page: page) }
    guard page == 1, let frame = sheets[sheet].firstPage?.frame else { return nil }
    // A lone sheet is its own plane.
    if sheet == soleMap { return Transform() }
    guard let place = grid.places[sheet], let size = grid.cellSize, grid.borneOut.contains(sheet) else { return nil }
    let corner = Point(Double(place.column) * size.x, Double(place.row) * size.y)
    return Transform(from: frame, to: Rect(corner.x, corner.y, corner.x + size.x, corner.y + size.y))
  }

  /// Of the plane, from the scale of any sheet in it, or else from the one that bolt.ini gives for the cells.
  func findMetersPerUnit(cellScale: Double?) -> Double? {
    if let ground = grid.plane?.ground { return cellScale == nil ? nil : ground.metersPerPoint }
    for (index, sheet) in sheets.enumerated() {
      if let own = sheet.placement?.metersPerPoint, let placed = placement(of: index) { return own / placed.scale }
    }
    guard grid.plane != nil else { return cellScale }
    // Among sheets at many scales, nothing tells which of them one scale is meant for.
    let scales = grid.places.keys.compactMap { placement(of: $0)?.scale }
    guard let cellScale, let usual = scales.median, !hasLevels else { return nil }
    return scales.allSatisfy { MeasuredPlane.isScale($0, near: usual) } ? cellScale / usual : nil
  }

  /// Whether the cells' ground is shown again by a series of detail sheets, as a township's is by its sections.
  var hasLevels: Bool { grid.naming == nil && grid.footprints.all.keys.contains(where: isDetailOfSeries) }
}

extension MapSeries {
  /// A plate that is the map to use where it reaches, and no supplement to a named cell.
  package func isDetailOfSeries(_ sheet: Int) -> Bool {
    grid.naming == nil && kind(of: sheet) == .plate
      && grid.footprints.holders(of: sheet).contains { grid.places[$0] != nil }
  }
}

import BoltCore

/// Which sheets are cells, and where each lies among the others.
package struct Grid: Sendable {
  /// By sheet.
  package private(set) var places: [Int: GridPlace] = [:]
  package private(set) var sheetAt: [GridPlace: Int] = [:]
  /// Nil where names say nothing of position.
  package private(set) var scheme: Scheme?
  /// What was inferred, and why.
  package private(set) var notes: [String] = []
  /// The georeferencing whose page serves as the binder's common plane, if most cells have any.
  package private(set) var ground: Georeference?
  /// The usual size of a cell's map frame, in points.
  package private(set) var cellSize: Point?

  /// Scales that differ by less than this share are one scale.
  private static let scaleTolerance = 0.05
  /// A detail covers less ground for each point than this share of what its parent covers.
  private static let detailScale = 0.8
  /// As a share of the frame: links to neighbors lie within this of its edge.
  private static let edgeBand = 0.1

  package func neighbor(of sheet: Int, _ direction: Direction) -> Int? {
    places[sheet].flatMap { sheetAt[$0.moved(direction.step.columns, direction.step.rows)] }
  }

  /// The columns and rows that the cells span.
  package var extent: (columns: ClosedRange<Int>, rows: ClosedRange<Int>)? {
    let columns = sheetAt.keys.map(\.column)
    let rows = sheetAt.keys.map(\.row)
    guard let left = columns.min(), let right = columns.max() else { return nil }
    guard let top = rows.min(), let bottom = rows.max() else { return nil }
    return (left...right, top...bottom)
  }

  /// The middle of a sheet's map in the common plane.
  package func groundCenter(of sheet: Sheet) -> Point? {
    guard let page = sheet.firstPage, let own = page.georeference else { return nil }
    return ground?.flatPoint(of: own.place(of: page.frame.center))
  }

  init(sheets: [Sheet], overview: Int?, links: [ResolvedLink], settings: GridSettings) {
    let candidates = sheets.indices.filter { $0 != overview && sheets[$0].originalOfConflict == nil }
    let boxes = OverviewBoxes(overview: overview, sheets: sheets, links: links)
    let namedLikeCells = candidates.compactMap { sheet in
      CellName(sheets[sheet].file.fileName.withoutExtension).map { (sheet: sheet, name: $0) }
    }
    var inference = SchemeInference(names: namedLikeCells.map(\.name), settings: settings)
    let details = Self.details(sheets, links: links, overview: overview)
    let named = namedLikeCells.filter { inference.scheme.accepts($0.name) && !details.contains($0.sheet) }

    // A few such names, among many more sheets on the overview, are chance.
    let namesGivePlaces = named.count * 3 > boxes.bySheet.count
    let cells = namesGivePlaces ? named.map(\.sheet) : Self.unnamedCells(among: candidates, of: sheets, boxes: boxes)
    let cellPages = cells.compactMap { sheets[$0].firstPage }
    cellSize = cellPages.map(\.frame).medianSize
    ground = Self.commonGround(of: cellPages.isEmpty ? candidates.flatMap { sheets[$0].facts.pages } : cellPages)
    let layout = layout(of: cells, in: sheets, boxes: boxes)

    if namesGivePlaces {
      let names = named.map(\.name)
      inference.orient(names: names, layout: layout)
      scheme = inference.scheme
      notes = inference.notes
      put(cells, at: inference.scheme.places(of: names))
    } else if let layout {
      notes = ["Names say nothing of position, so neighbors come from \(layout.source)"]
      put(cells, at: layout.places())
    }
  }

  /// Of two cells at one place, the first holds it.
  private mutating func put(_ cells: [Int], at found: [GridPlace?]) {
    for (sheet, place) in zip(cells, found) {
      guard let place else { continue }
      places[sheet] = place
      if sheetAt[place] == nil { sheetAt[place] = sheet }
    }
  }

  private func layout(of cells: [Int], in sheets: [Sheet], boxes: OverviewBoxes) -> CellLayout? {
    guard ground != nil else { return CellLayout(cells: cells, boxes: boxes) }
    return CellLayout(groundCenters: cells.map { groundCenter(of: sheets[$0]) }, frameSize: cellSize ?? Point(1, 1))
  }

  /// That of the middle page of the usual scale, if at least half the pages have any.
  private static func commonGround(of pages: [PageFacts]) -> Georeference? {
    let references = pages.compactMap(\.georeference)
    guard references.count * 2 >= pages.count, let usual = references.map(\.metersPerPoint).median else { return nil }
    let typical = references.filter { isScale($0.metersPerPoint, near: usual) }
    return typical.isEmpty ? nil : typical[typical.count / 2]
  }

  /// Where names do not tell, the cells are the sheets on the overview, or else those of the usual scale.
  private static func unnamedCells(among candidates: [Int], of sheets: [Sheet], boxes: OverviewBoxes) -> [Int] {
    guard boxes.bySheet.isEmpty else { return boxes.bySheet.keys.sorted() }
    let scales = candidates.compactMap { sheet in
      sheets[sheet].firstPage?.georeference.map { (sheet: sheet, scale: $0.metersPerPoint) }
    }
    guard let usual = scales.map(\.scale).median else { return [] }
    return scales.filter { isScale($0.scale, near: usual) }.map(\.sheet)
  }

  private static func isScale(_ scale: Double, near usual: Double) -> Bool { abs(scale / usual - 1) < scaleTolerance }

  /// Sheets such as `P1` that only look like cells: the overview has no link to them, and another sheet shows
  /// them as a detail in the midst of its own map.
  private static func details(_ sheets: [Sheet], links: [ResolvedLink], overview: Int?) -> Set<Int> {
    let onOverview = Set(links.filter { $0.sheet == overview }.compactMap(\.meant))
    var details = Set<Int>()
    for link in links where onOverview.contains(link.sheet) {
      guard let target = link.target, !onOverview.contains(target), let box = link.link.rect else { continue }
      let parent = sheets[link.sheet].facts.pages[link.page - 1]
      if isDetail(sheets[target], of: parent, linkedAt: box) { details.insert(target) }
    }
    return details
  }

  private static func isDetail(_ sheet: Sheet, of parent: PageFacts, linkedAt box: Rect) -> Bool {
    if let outer = parent.georeference, let inner = sheet.firstPage?.georeference {
      return inner.metersPerPoint < detailScale * outer.metersPerPoint
    }
    return parent.frame.depth(of: box.center) > edgeBand * min(parent.frame.width, parent.frame.height)
  }
}

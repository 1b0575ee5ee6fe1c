import BoltBase
import BoltJobs

/// Which sheets are cells, and where each lies among the others.
package struct Grid: Sendable {
  /// By sheet.
  package private(set) var places: [Int: GridPlace] = [:]
  package private(set) var sheetAt: [GridPlace: Int] = [:]
  /// Nil where names say nothing of position.
  package private(set) var naming: CellNaming?
  /// What was inferred, and why.
  package private(set) var notes: [String] = []
  /// Nil unless most cells are georeferenced or fitted to one another.
  private(set) var plane: MeasuredPlane?
  private(set) var footprints = Footprints()
  /// The usual size of a cell's map in the plane.
  private(set) var cellSize: Point?
  /// Without a plane: the cells whose places in the grid are borne out, and which have the usual scale.
  private(set) var borneOut = Set<Int>()

  /// It takes this many measured cells to show that names say nothing of position.
  private static let fewestToRefuteNames = 3
  /// A detail covers less ground for each point than this share of what its parent covers.
  private static let detailScale = 0.8
  /// As a share of the frame: links to neighbors lie within this of its edge.
  private static let edgeBand = 0.1

  /// By its place in the grid alone.
  func neighbor(of sheet: Int, _ direction: Direction) -> Int? {
    places[sheet].flatMap { sheetAt[$0.moved(direction.step.columns, direction.step.rows)] }
  }

  /// The columns and rows that the cells span.
  var extent: (columns: ClosedRange<Int>, rows: ClosedRange<Int>)? {
    let columns = sheetAt.keys.map(\.column)
    let rows = sheetAt.keys.map(\.row)
    guard let left = columns.min(), let right = columns.max() else { return nil }
    guard let top = rows.min(), let bottom = rows.max() else { return nil }
    return (left...right, top...bottom)
  }

  /// The middle of a sheet's map in the measured plane.
  func center(of sheet: Int) -> Point? { footprints.all[sheet]?.box.center }

  /// Whether a cell lies in a direction from another, less than a cell's width beyond its edge.
  func liesToward(_ direction: Direction, _ cell: Int, from other: Int) -> Bool {
    guard naming != nil, let to = center(of: cell), let from = center(of: other), let size = cellSize else {
      return false
    }
    let step = Point((to.x - from.x) / size.x, (to.y - from.y) / size.y)
    return max(abs(step.x), abs(step.y)) < 1.75 && Direction(bearing: 90 - step.degrees) == direction
  }

  init(sheets: [Sheet], overview: Int?, documents: Set<Int>, links: [ResolvedLink], settings: GridSettings) {
    let maps = sheets.indices.filter {
      $0 != overview && !documents.contains($0) && sheets[$0].originalOfConflict == nil
    }
    let boxes = OverviewBoxes(overview: overview, sheets: sheets, links: links)
    let namedLikeCells = maps.compactMap { sheet in
      CellName(sheets[sheet].file.fileName.withoutExtension).map { (sheet: sheet, name: $0) }
    }
    var inference = NamingInference(names: namedLikeCells.map(\.name), settings: settings)
    let details = Self.details(sheets, links: links, overview: overview)
    let named = namedLikeCells.filter { inference.naming.accepts($0.name) && !details.contains($0.sheet) }

    // A few such names, among many more sheets on the overview, are chance.
    if named.count * 3 > boxes.bySheet.count {
      let cells = named.map(\.sheet)
      let names = named.map(\.name)
      measure(maps, in: sheets, deciding: cells, typical: cells)
      let layout = layOut(cells, in: sheets, boxes: boxes)
      inference.orient(names: names, layout: layout)
      if plane == nil || !inference.isRefuted(byAtLeast: Self.fewestToRefuteNames, names: names) {
        naming = inference.naming
        notes = inference.notes
        put(cells, at: inference.naming.places(of: names))
        weighEvidence(for: cells, in: sheets, layout: layout, boxes: boxes)
        return
      }
    }
    let onOverview = boxes.bySheet.keys.sorted()
    measure(maps, in: sheets, deciding: onOverview.isEmpty ? maps : onOverview, typical: maps)
    let cells = onOverview.isEmpty ? footprints.outermost : onOverview
    guard let layout = layOut(cells, in: sheets, boxes: boxes) else { return }
    notes = ["Names say nothing of position, so neighbors come from \(layout.source)"]
    put(cells, at: layout.places())
    weighEvidence(for: cells, in: sheets, layout: layout, boxes: boxes)
  }

  private mutating func weighEvidence(for cells: [Int], in sheets: [Sheet], layout: CellLayout?, boxes: OverviewBoxes) {
    guard plane == nil else { return }
    borneOut = GridEvidence(sheets: sheets, grid: self).borneOut(cells, layout: layout, boxes: boxes)
  }

  private mutating func measure(_ maps: [Int], in sheets: [Sheet], deciding: [Int], typical: [Int]) {
    // An overview by itself is still on the ground.
    func chosen(_ indices: [Int]) -> [Sheet] { maps.isEmpty ? sheets : indices.map { sheets[$0] } }
    plane = MeasuredPlane(deciding: chosen(deciding), typical: chosen(typical))
    footprints = Footprints(of: maps, among: sheets, in: plane)
  }

  /// Of two cells at one place, the first holds it.
  private mutating func put(_ cells: [Int], at found: [GridPlace?]) {
    for (sheet, place) in zip(cells, found) {
      guard let place else { continue }
      places[sheet] = place
      if sheetAt[place] == nil { sheetAt[place] = sheet }
    }
  }

  private mutating func layOut(_ cells: [Int], in sheets: [Sheet], boxes: OverviewBoxes) -> CellLayout? {
    guard let plane else {
      cellSize = cells.compactMap { sheets[$0].firstPage?.frame }.medianSize
      return CellLayout(cells: cells, boxes: boxes)
    }
    cellSize = cells.compactMap { footprints.all[$0]?.box }.medianSize
    return CellLayout(measuredBy: plane.source, centers: cells.map(center), frameSize: cellSize ?? Point(1, 1))
  }

  /// Sheets such as `P1` that only look like cells: the overview has no link to them, and another sheet shows
  /// them as a detail in the midst of its own map.
  private static func details(_ sheets: [Sheet], links: [ResolvedLink], overview: Int?) -> Set<Int> {
    let onOverview = Set(links.filter { $0.sheet == overview }.compactMap(\.meant))
    var details = Set<Int>()
    for link in links where onOverview.contains(link.sheet) {
      guard let target = link.target, !onOverview.contains(target), let box = link.link.rect else { continue }
      let parent = sheets[link.sheet].info.pages[link.page - 1]
      if isDetail(sheets[target], of: parent, linkedAt: box) { details.insert(target) }
    }
    return details
  }

  private static func isDetail(_ sheet: Sheet, of parent: PageInfo, linkedAt box: Rect) -> Bool {
    if let outer = parent.georeference, let inner = sheet.firstPage?.georeference {
      return inner.metersPerPoint < detailScale * outer.metersPerPoint
    }
    return parent.frame.depth(of: box.center) > edgeBand * min(parent.frame.width, parent.frame.height)
  }
}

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

  package func neighbor(of sheet: Int, _ direction: Direction) -> Int? {
    places[sheet].flatMap { sheetAt[$0.moved(direction.step.columns, direction.step.rows)] }
  }

  /// The columns and rows that the cells span.
  package var extent: (columns: ClosedRange<Int>, rows: ClosedRange<Int>)? {
    let columns = sheetAt.keys.map(\.column)
    let rows = sheetAt.keys.map(\.row)
    guard let left = columns.min(), let right = columns.max(), let top = rows.min(), let bottom = rows.max() else {
      return nil
    }
    return (left...right, top...bottom)
  }

  /// The middle of a sheet's map in the common plane.
  package func groundCenter(of sheet: Sheet) -> Point? {
    guard let page = sheet.firstPage, let own = page.georeference else { return nil }
    return ground?.flatPoint(of: own.place(of: page.frame.center))
  }

  init(sheets: [Sheet], overview: Int?, links: [ResolvedLink], settings: GridSettings) {
    let candidates = sheets.indices.filter { $0 != overview && sheets[$0].originalOfConflict == nil }
    let boxes = links.filter { link in
      link.sheet == overview && link.page == 1 && link.link.written != nil
        && link.link.rect.map { sheets[link.sheet].firstPage?.shows($0.center) == true } == true
    }
    var boxOf: [Int: Rect] = [:]
    for box in boxes.reversed() { if let sheet = box.meant { boxOf[sheet] = box.link.rect } }
    let named = candidates.compactMap { sheet in
      CellName(sheets[sheet].file.fileName.withoutExtension).map { (sheet: sheet, name: $0) }
    }
    var inference = SchemeInference(names: named.map(\.name), settings: settings)
    let details = Self.details(sheets, links: links, overview: overview)
    let cells = named.filter { inference.scheme.accepts($0.name) && !details.contains($0.sheet) }
    let namesTell = !cells.isEmpty && cells.count * 3 > boxOf.count
    let members =
      namesTell ? cells.map(\.sheet) : boxOf.isEmpty ? Self.ofCommonScale(candidates, sheets) : boxOf.keys.sorted()
    measure(members.compactMap { sheets[$0].firstPage }, otherwise: candidates.flatMap { sheets[$0].facts.pages })

    let boxSize = Self.medianSize(boxes.compactMap(\.link.rect)) ?? Point(1, 1)
    let centers = members.map { ground != nil ? groundCenter(of: sheets[$0]) : boxOf[$0]?.center }
    let size = ground != nil ? cellSize ?? Point(1, 1) : boxSize
    let source = centers.count { $0 != nil } < 2 ? nil : ground != nil ? "georeferencing" : "the overview"
    if namesTell {
      inference.orient(names: cells.map(\.name), centers: centers, size: size, source: source)
      (scheme, notes) = (inference.scheme, inference.notes)
      for (sheet, place) in zip(members, inference.scheme.places(of: cells.map(\.name))) { put(sheet, at: place) }
    } else if let source {
      // Not a key path: Swift 6.3 copies overlapping memory when one chains through an optional.
      let all = ground != nil ? centers.compactMap { $0 } : boxes.compactMap { $0.link.rect?.center }
      placeByGeometry(members, centers: centers, step: Self.spacing(of: all, size: size, mayBeWider: ground == nil))
      notes = ["Names say nothing of position, so neighbors come from \(source)"]
    }
  }

  private mutating func put(_ sheet: Int, at place: GridPlace?) {
    guard let place else { return }
    places[sheet] = place
    if sheetAt[place] == nil { sheetAt[place] = sheet }
  }

  private mutating func measure(_ cells: [PageFacts], otherwise others: [PageFacts]) {
    cellSize = Self.medianSize(cells.map(\.frame))
    let pages = cells.isEmpty ? others : cells
    let placed = pages.compactMap(\.georeference)
    guard placed.count * 2 >= pages.count, let scale = placed.map(\.metersPerPoint).median else { return }
    let typical = placed.filter { abs($0.metersPerPoint / scale - 1) < 0.05 }
    ground = typical.isEmpty ? nil : typical[typical.count / 2]
  }

  /// Walks from neighbor to neighbor, so that a slight turn or curve of the grid never adds up.
  private mutating func placeByGeometry(_ members: [Int], centers: [Point?], step: Point) {
    let located = zip(members, centers).compactMap { sheet, center in
      center.map { (sheet: sheet, at: Point($0.x / step.x, $0.y / step.y)) }
    }
    let nearby = SpatialGrid(side: 2, boxes: located.map { Rect(enclosing: [$0.at]) })
    var found: [Int: GridPlace] = [:]
    for first in located.indices where found[first] == nil {
      let fromOrigin = located[first].at - located[0].at
      found[first] = GridPlace(column: fromOrigin.x.whole, row: fromOrigin.y.whole)
      var waiting = [first]
      while let current = waiting.popLast() {
        for other in nearby.items(near: located[current].at, within: 1.3) where found[other] == nil {
          let offset = located[other].at - located[current].at
          guard abs(offset.x - offset.x.rounded()) < 0.3, abs(offset.y - offset.y.rounded()) < 0.3 else { continue }
          found[other] = found[current]?.moved(offset.x.whole, offset.y.whole)
          waiting.append(other)
        }
      }
    }
    for index in located.indices { put(located[index].sheet, at: found[index]) }
  }

  /// The usual distance to the next center across and down. Frames may overlap; a link may cover only a cell's name.
  private static func spacing(of centers: [Point], size: Point, mayBeWider: Bool) -> Point {
    func along(_ axis: Point, _ extent: Double) -> Double {
      let gaps = centers.prefix(200).compactMap { center in
        centers.map { $0 - center }.filter { $0.dot(axis) > 0.4 * extent && $0.unit.dot(axis) > 0.97 }.map(\.length)
          .min()
      }
      return max(1e-6, gaps.median.flatMap { mayBeWider || $0 < 1.2 * extent ? $0 : nil } ?? extent)
    }
    return Point(along(Point(1, 0), size.x), along(Point(0, 1), size.y))
  }

  private static func medianSize(_ rects: [Rect]) -> Point? {
    guard let width = rects.map(\.width).median, let height = rects.map(\.height).median, width > 0, height > 0 else {
      return nil
    }
    return Point(width, height)
  }

  private static func ofCommonScale(_ candidates: [Int], _ sheets: [Sheet]) -> [Int] {
    let scales = candidates.compactMap { sheet in
      sheets[sheet].firstPage?.georeference.map { (sheet: sheet, scale: $0.metersPerPoint) }
    }
    let usual = scales.map(\.scale).median ?? 1
    return scales.filter { abs($0.scale / usual - 1) < 0.05 }.map(\.sheet)
  }

  /// Sheets such as `P1` that only look like cells: the overview has no link to them, and another sheet shows
  /// them as a detail in the midst of its own map.
  private static func details(_ sheets: [Sheet], links: [ResolvedLink], overview: Int?) -> Set<Int> {
    let onOverview = Set(links.filter { $0.sheet == overview }.compactMap(\.meant))
    return Set(
      links.compactMap { link in
        guard onOverview.contains(link.sheet), let target = link.target, !onOverview.contains(target),
          let rect = link.link.rect
        else { return nil }
        let parent = sheets[link.sheet].facts.pages[link.page - 1]
        if let outer = parent.georeference, let inner = sheets[target].firstPage?.georeference {
          return inner.metersPerPoint < 0.8 * outer.metersPerPoint ? target : nil
        }
        return parent.frame.depth(of: rect.center) > 0.1 * min(parent.frame.width, parent.frame.height) ? target : nil
      })
  }
}

import BoltBase
import BoltPlaces

/// Where everything goes on an overview that Bolt draws: the cells as they lie, and below them a list of the other maps
/// that no cell leads to.
package struct OverviewLayout {
  /// A cell on the map.
  package struct Cell {
    package let page: MapPage
    package let toOverview: Transform
    package var outline: [Point] { page.frame.corners.map { toOverview($0) } }
    package fileprivate(set) var link: Rect
  }

  /// A heading, and the box of each sheet's name below it.
  package struct List {
    package let title: String
    package let top: Double
    package let entries: [(sheet: String, link: Rect)]
  }

  package private(set) var bounds = Rect()
  package let frame: Rect
  package private(set) var cells: [Cell] = []
  package private(set) var lists: [List] = []
  /// Those of the page, counterclockwise from the top left, if the cells are on the ground.
  package private(set) var corners: [LonLat] = []

  // In points, on tabloid paper that grows as long as its lists need.
  package static let margin = 36.0
  private static let width = 1224.0, leastHeight = 792.0, top = 72.0, frameHeight = 684.0, emptyFrameHeight = 396.0
  private static let rowHeight = 28.0, headingHeight = 44.0, columns = 6
  /// As a share of its cell.
  private static let largestDetail = 0.9
  /// As shares of a cell's sides: how much its link is drawn in, until no two overlap.
  private static let insets = [0, 0.03, 0.08, 0.15, 0.25, 0.35, 0.42]

  package init(_ series: MapSeries) {
    let maps = series.mapPages.filter { $0.number == 1 && $0.kind.isDetailedMap }
    let placed = maps.filter { $0.placement != nil && ($0.kind == .cell || maps.count == 1) }
    let height = placed.isEmpty ? Self.emptyFrameHeight : Self.frameHeight
    frame = Rect(Self.margin, Self.top, Self.width - Self.margin, Self.top + height)

    let extent = Rect(enclosing: placed.flatMap { page in page.frame.corners.compactMap { page.placement?($0) } })
    let scale = 0.96 * min(frame.width / max(1, extent.width), frame.height / max(1, extent.height))
    let shift = frame.center - extent.center * scale
    let fromPlane = Transform(scale, 0, 0, scale, shift.x, shift.y)
    cells = placed.compactMap { page in
      page.placement.map { Cell(page: page, toOverview: $0.then(fromPlane), link: $0.then(fromPlane)(page.frame)) }
    }
    let crowded = partLinks()

    let drawn = Set(cells.map(\.page.sheet)).subtracting(crowded)
    let others = maps.filter { page in
      let isOnCell = page.kind == .plate && Self.isDetailOfACell(page.sheet, in: series)
      return !drawn.contains(page.sheet) && !isOnCell && !(page.isLinked && page.kind == .plate && !drawn.isEmpty)
    }
    var bottom = frame.y1
    addList("Other sheets", of: others.filter { $0.placement != nil }, below: &bottom)
    addList("Sheets without a known place", of: others.filter { $0.placement == nil }, below: &bottom)
    bounds = Rect(0, 0, Self.width, max(Self.leastHeight, bottom + Self.margin))
    let anchors = cells.flatMap { cell in
      cell.page.frame.corners.compactMap { corner in
        cell.page.georeference.map { (cell.toOverview(corner), $0.place(of: corner)) }
      }
    }
    if let ground = Georeference(points: anchors.map(\.0), places: anchors.map(\.1), isGeographic: false) {
      corners = [0, 3, 2, 1].map { ground.place(of: bounds.corners[$0]) }
    }
  }

  private static func isDetailOfACell(_ name: String, in series: MapSeries) -> Bool {
    guard let plate = series.index(of: name), let cell = series.cell(holding: plate),
      let box = series.footprint(of: plate, on: cell), let frame = series.sheets[cell].firstPage?.frame
    else { return false }
    return box.area < largestDetail * frame.area
  }

  /// Returns the sheets that lie too nearly on another to be tapped on the map, which lose their links there.
  private mutating func partLinks() -> Set<String> {
    let whole = cells.map(\.link)
    let grid = SpatialGrid(side: whole.map(\.width).median ?? 1, boxes: whole)
    var hidden: [Int] = []
    for inset in Self.insets {
      let links = whole.map {
        Rect(around: $0.center, width: $0.width * (1 - 2 * inset), height: $0.height * (1 - 2 * inset))
      }
      hidden = links.indices.filter { own in
        grid.items(near: links[own]).contains { $0 < own && links[$0].grown(by: -0.5).touches(links[own]) }
      }
      for index in cells.indices { cells[index].link = hidden.contains(index) ? Rect() : links[index] }
      if hidden.isEmpty { break }
    }
    return Set(hidden.map { cells[$0].page.sheet })
  }

  private mutating func addList(_ title: String, of pages: [MapPage], below bottom: inout Double) {
    guard !pages.isEmpty else { return }
    // No page may be longer than 200 inches.
    let columns = max(Self.columns, 1 + pages.count / 200)
    let (top, width) = (bottom + Self.headingHeight, frame.width / Double(columns))
    let entries = pages.enumerated().map { index, page in
      let corner = Point(frame.x0 + Double(index % columns) * width, top + Double(index / columns) * Self.rowHeight)
      return (page.sheet, Rect(corner.x, corner.y, corner.x + width - 6, corner.y + Self.rowHeight - 4))
    }
    lists.append(List(title: title, top: top, entries: entries))
    bottom = entries[entries.count - 1].1.y1
  }
}

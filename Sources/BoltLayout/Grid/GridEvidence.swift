import BoltBase
import BoltJobs

/// Which cells really lie where the grid has them, in a book that nothing has measured. P1 and P2 may be a row of a
/// grid, or any two pages, so names alone give no distance.
struct GridEvidence {
  let sheets: [Sheet]
  let grid: Grid

  /// As a share of a side: how near two sheets' lines meet.
  private static let meeting = 0.002
  private static let mostByChance = 2
  /// The ratios by which a cell's box or the shape of its frame may differ from the usual one, at the same scale.
  private static let otherArea = 1.25, otherShape = 1.05
  /// The same for a box that covers only a cell's name, and for the shape of a box that covers its cell.
  private static let otherAreaOfName = 4.0, otherShapeOfBox = 1.35

  /// `layout` has a center for each of `cells`.
  func borneOut(_ cells: [Int], layout: CellLayout?, boxes: OverviewBoxes) -> Set<Int> {
    guard let size = grid.cellSize else { return [] }
    let byOverview = layout.map { onOverview(cells, layout: $0, boxes: boxes) } ?? []
    return byOverview.union(byDrawing(cells)).filter { cell in
      sheets[cell].firstPage.map { Self.areAlike($0.frame.width / $0.frame.height, size.x / size.y, Self.otherShape) }
        ?? false
    }
  }

  private static func areAlike(_ a: Double, _ b: Double, _ ratio: Double) -> Bool { max(a / b, b / a) < ratio }

  private func onOverview(_ cells: [Int], layout: CellLayout, boxes: OverviewBoxes) -> Set<Int> {
    guard let size = grid.cellSize, let extent = grid.extent, let usualArea = boxes.bySheet.values.map(\.area).median
    else { return [] }
    let coverCells = Self.areAlike(layout.cellSize.x / layout.cellSize.y, size.x / size.y, Self.otherShapeOfBox)
    // A list of links is a table of contents.
    guard coverCells || (extent.columns.count > 1 && extent.rows.count > 1) else { return [] }
    let shifts = zip(cells, layout.places()).compactMap { cell, seen -> (cell: Int, shift: [Int])? in
      guard let seen, let named = grid.places[cell] else { return nil }
      return (cell, [seen.column - named.column, seen.row - named.row])
    }
    guard let usual = shifts.map(\.shift).tally.first(where: { $0.value * 2 > shifts.count })?.key else { return [] }
    let agreeing = shifts.filter { $0.shift == usual }.map(\.cell)
    // Where the overview bears out nearly all names, a link that is missing or astray is only that.
    let trusted = agreeing.count * 5 >= cells.count * 4 ? cells : agreeing
    return Set(
      trusted.filter { cell in
        guard let box = boxes.bySheet[cell] else { return true }
        return Self.areAlike(box.area, usualArea, coverCells ? Self.otherArea : Self.otherAreaOfName)
      })
  }

  /// Those whose lines run on into a neighbor's, if most do.
  private func byDrawing(_ cells: [Int]) -> Set<Int> {
    var (joined, parted) = ([[Int]](), 0)
    for cell in cells {
      for side in [Direction.e, .s] {
        guard let next = grid.neighbor(of: cell, side), let own = sheets[cell].firstPage?.edgeCrossings,
          let theirs = sheets[next].firstPage?.edgeCrossings
        else { continue }
        let (leaving, entering) = side == .e ? (own.east, theirs.west) : (own.south, theirs.north)
        guard !leaving.isEmpty || !entering.isEmpty else { continue }
        let met = leaving.count { line in entering.contains { abs($0 - line) < Self.meeting } }
        // Pages that are each centered on a street meet in the middle too, but not on one street.
        let areOtherStreets =
          !own.streets.isEmpty && !theirs.streets.isEmpty && !own.streets.contains(where: theirs.streets.contains)
        if met * 2 > max(leaving.count, entering.count), met > Self.mostByChance || !areOtherStreets {
          joined.append([cell, next])
        } else {
          parted += 1
        }
      }
    }
    guard joined.count > parted else { return [] }
    return parted == 0 && joined.count * 2 >= cells.count ? Set(cells) : Set(joined.joined())
  }
}

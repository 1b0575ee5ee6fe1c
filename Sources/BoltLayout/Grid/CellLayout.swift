import BoltBase

/// Where the cells really lie, whatever their names say.
struct CellLayout {
  /// What shows it, in words.
  let source: String
  /// One for each cell; nil for a cell that the source does not place.
  let centers: [Point?]
  let cellSize: Point
  /// The centers from which the grid's spacing is measured.
  private let allCenters: [Point]
  /// In cell sizes: a wider spacing is taken for gaps in the grid.
  private let widestSpacing: Double

  /// In cells: how far off a whole step a neighbor may lie.
  private static let tolerance = 0.3
  /// In cell sizes: a center nearer than this is not the next cell's.
  private static let narrowestSpacing = 0.4
  /// The cosine of the widest angle between an axis and the way to the next cell along it, about 14°.
  private static let alongAxis = 0.97
  private static let mostSpacingSamples = 200

  /// Frames may overlap, but leave little between them.
  init?(measuredBy source: String, centers: [Point?], frameSize: Point) {
    self.init(
      source: source, centers: centers, cellSize: frameSize, allCenters: centers.compactMap { $0 }, widestSpacing: 1.2)
  }

  /// From the overview's links. A link may cover only a cell's name, so cells may be any distance apart.
  init?(cells: [Int], boxes: OverviewBoxes) {
    self.init(
      source: "the overview", centers: cells.map { boxes.bySheet[$0]?.center },
      cellSize: boxes.all.medianSize ?? Point(1, 1), allCenters: boxes.all.map(\.center), widestSpacing: .infinity)
  }

  /// Nil unless two cells are placed.
  private init?(source: String, centers: [Point?], cellSize: Point, allCenters: [Point], widestSpacing: Double) {
    guard centers.count(where: { $0 != nil }) >= 2 else { return nil }
    self.source = source
    self.centers = centers
    self.cellSize = cellSize
    self.allCenters = allCenters
    self.widestSpacing = widestSpacing
  }

  /// A place for each of `centers`. Walks from neighbor to neighbor, so that a slight turn or curve never adds up.
  func places() -> [GridPlace?] {
    let across = spacing(along: Point(1, 0), extent: cellSize.x)
    let down = spacing(along: Point(0, 1), extent: cellSize.y)
    let located = centers.enumerated().compactMap { cell, center in
      center.map { (cell: cell, position: Point($0.x / across, $0.y / down)) }
    }
    let nearby = SpatialGrid(side: 2, boxes: located.map { Rect(enclosing: [$0.position]) })

    var places = [GridPlace?](repeating: nil, count: centers.count)
    for first in located where places[first.cell] == nil {
      let fromOrigin = first.position - located[0].position
      places[first.cell] = GridPlace(column: fromOrigin.x.whole, row: fromOrigin.y.whole)
      var waiting = [first]
      while let current = waiting.popLast() {
        let neighbors = nearby.items(near: current.position, within: 1 + Self.tolerance).map { located[$0] }
        for neighbor in neighbors where places[neighbor.cell] == nil {
          let step = neighbor.position - current.position
          guard step.offsetFromWholeCells < Self.tolerance else { continue }
          places[neighbor.cell] = places[current.cell]?.moved(step.x.whole, step.y.whole)
          waiting.append(neighbor)
        }
      }
    }
    return places
  }

  /// The usual distance to the next center along an axis, and never zero.
  private func spacing(along axis: Point, extent: Double) -> Double {
    func isOnward(_ step: Point) -> Bool {
      step.dot(axis) > Self.narrowestSpacing * extent && step.unit.dot(axis) > Self.alongAxis
    }
    let gaps = allCenters.prefix(Self.mostSpacingSamples).compactMap { center in
      allCenters.map { $0 - center }.filter(isOnward).map(\.length).min()
    }
    var spacing = extent
    if let usual = gaps.median, usual < widestSpacing * extent { spacing = usual }
    return max(1e-6, spacing)
  }
}

extension [Rect] {
  /// Nil if it has no area.
  var medianSize: Point? {
    guard let width = map(\.width).median, let height = map(\.height).median else { return nil }
    return width > 0 && height > 0 ? Point(width, height) : nil
  }
}

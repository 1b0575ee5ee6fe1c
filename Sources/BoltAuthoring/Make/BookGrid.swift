import BoltBase
import BoltJobs
import BoltLayout

/// The cells of a made book, fixed to the ground. Rows are lettered from the north, and columns numbered from the west.
struct BookGrid {
  let paper: Paper
  let scale: Int
  /// In meters.
  let cellSize: Point
  /// The top left of the cell A0, in meters.
  var corner = Point()

  /// A first edition starts at K11, so that the town can grow to the north and west and no cell be renamed.
  private static let start = GridPlace(column: 11, row: 9)
  /// I and O would be taken for digits.
  static let skipped = "IO"
  private static let rowNames = {
    let letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ".filter { !skipped.contains($0) }.map(String.init)
    return letters + letters.flatMap { first in letters.map { first + $0 } }
  }()
  private static let lastColumn = 9999

  var metersPerPoint: Double { Double(scale) * Scale.metersPerPointOfPaper }

  func place(of point: Point) -> GridPlace {
    GridPlace(
      column: ((point.x - corner.x) / cellSize.x).rounded(.down).whole,
      row: ((point.y - corner.y) / cellSize.y).rounded(.down).whole)
  }

  /// A cell's own ground.
  func core(of place: GridPlace) -> Rect {
    let start = corner + Point(Double(place.column) * cellSize.x, Double(place.row) * cellSize.y)
    return Rect(enclosing: [start, start + cellSize])
  }

  /// With what it shows of its neighbors.
  func ground(of place: GridPlace) -> Rect { core(of: place).grown(by: Paper.overlap * metersPerPoint) }

  /// Nil where the names have run out.
  func name(of place: GridPlace) -> String? {
    guard Self.rowNames.indices.contains(place.row), (0...Self.lastColumn).contains(place.column) else { return nil }
    return Self.rowNames[place.row] + String(place.column)
  }

  func cellCount(for points: [Point]) -> Int { Set(points.lazy.map(place(of:))).count }

  /// Centered on the points, unless a shift by some quarters of a cell takes fewer cells.
  init(paper: Paper, scale: Int, over points: [Point]) {
    self.init(paper: paper, scale: scale, corner: Point())
    let bounds = Rect(enclosing: points)
    let counts = Point((bounds.width / cellSize.x).rounded(.down) + 1, (bounds.height / cellSize.y).rounded(.down) + 1)
    let centered = bounds.center - Point(counts.x * cellSize.x, counts.y * cellSize.y) * 0.5
    let quarters = [0, 0.5, 0.25, 0.75]
    let shifted = quarters.flatMap { x in quarters.map { centered - Point(x * cellSize.x, $0 * cellSize.y) } }
    let some = points.sample(20_000)
    corner = shifted.least { BookGrid(paper: paper, scale: scale, corner: $0).cellCount(for: some) } ?? centered
    let first = place(of: Point(bounds.x0, bounds.y0)).moved(-Self.start.column, -Self.start.row)
    let moved = core(of: first)
    corner = Point(moved.x0.rounded(places: 3), moved.y0.rounded(places: 3))
  }

  init(paper: Paper, scale: Int, corner: Point) {
    (self.paper, self.scale, self.corner) = (paper, scale, corner)
    cellSize = Point(paper.core.width, paper.core.height) * (Double(scale) * Scale.metersPerPointOfPaper)
  }
}

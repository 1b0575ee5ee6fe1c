import BoltBase
import BoltJobs

/// The band around a map that links to its neighbors: in the margin, or just inside the page where there is none.
struct Border {
  private let inner: Rect
  private let outer: Rect

  /// In points: room for a finger, and the least that will do.
  private static let usualDepth = 24.0, leastDepth = 10.0

  init?(of page: PageInfo) {
    let depth = min(Self.leastDepth, page.bounds.width / 4)
    guard let inner = page.frame.intersection(page.bounds.grown(by: -depth)) else { return nil }
    guard let outer = inner.grown(by: Self.usualDepth).intersection(page.bounds) else { return nil }
    self.inner = inner
    self.outer = outer
  }

  /// A strip along an edge, or a square at a corner.
  func part(_ direction: Direction) -> Rect {
    let xs = [outer.x0, inner.x0, inner.x1, outer.x1]
    let ys = [outer.y0, inner.y0, inner.y1, outer.y1]
    // The map is the middle one of three columns and three rows.
    let column = 1 + direction.step.columns
    let row = 1 + direction.step.rows
    return Rect(xs[column], ys[row], xs[column + 1], ys[row + 1])
  }
}

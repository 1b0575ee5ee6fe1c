import BoltBase

/// A connected patch of ink that could be a letter, a few that touch, or a hyphen.
struct Component {
  let runs: [PixelRun]
  let hull: [Point]
  let box: Rect
  /// In pixels.
  let area: Double
  /// Of its darkest part.
  let gray: Double
  let tint: Point
  /// How tall its lettering would be, whichever way that runs.
  let size: Double

  /// In pixels: a capital that is lower cannot be read, and one that is taller is a heading or a drawing.
  static let letterSizes = 7.0...110.0
  private static let longest = 700.0, fewestPixels = 4.0
  /// Letters that touch fill at least this share of their hull. A building's outline fills less.
  private static let leastSolidity = 0.17

  init?(_ runs: [PixelRun], in raster: Raster) {
    guard runs.count < 4000 else { return nil }
    area = Double(runs.reduce(0) { $0 + Int($1.end - $1.start) })
    guard area >= Self.fewestPixels else { return nil }
    hull = runs.flatMap { Rect(Double($0.start), Double($0.y), Double($0.end), Double($0.y + 1)).corners }.convexHull
    box = Rect(enclosing: hull)
    let narrow = hull.box(along: hull.longAxis)
    let isWord =
      narrow.width > 1.9 * narrow.height && narrow.height > 1.3 * Self.letterSizes.lowerBound
      && area < 0.7 * narrow.area
    size = isWord ? narrow.height : narrow.width
    guard size <= Self.letterSizes.upperBound, narrow.width < Self.longest,
      area > Self.leastSolidity * abs(hull.signedArea)
    else { return nil }
    self.runs = runs
    let pixels = runs.sample(24).map { run in
      let x = (Int(run.start)..<Int(run.end)).least { raster.grays[Int(run.y) * raster.width + $0] } ?? Int(run.start)
      return (gray: Double(raster.grays[Int(run.y) * raster.width + x]), tint: raster.tint(x: x, y: Int(run.y)))
    }
    gray = pixels.map(\.gray).sorted()[pixels.count / 4]
    tint = pixels.map(\.tint).mean
  }

  /// Between their hulls, roughly; below zero if those overlap.
  func gap(to other: Component) -> Double {
    func beyond(_ own: [Point], _ others: [Point]) -> Double {
      zip(own, own.dropFirst() + own.prefix(1)).reduce(-Double.infinity) { most, side in
        let outward = (side.1 - side.0).unit.normal
        return max(most, others.reduce(Double.infinity) { min($0, ($1 - side.0).dot(outward)) })
      }
    }
    return max(beyond(hull, other.hull), beyond(other.hull, hull))
  }
}

extension [Point] {
  /// For a convex polygon, the direction across which it is narrowest.
  var longAxis: Point {
    zip(self, dropFirst() + prefix(1)).map { ($1 - $0).unit }.least { box(along: $0).height } ?? Point(1, 0)
  }
}

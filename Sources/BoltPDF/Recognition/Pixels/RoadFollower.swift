import BoltBase
import BoltJobs

/// Follows a pictured road from its name, by how a cut across it looks: a line, a band, or two edges.
struct RoadFollower {
  /// Where it has got to, in pixels.
  private struct Place {
    var point: Point
    var direction: Point

    func moved(on: Double, aside: Double = 0) -> Place {
      Place(point: point + direction * on + direction.normal * aside, direction: direction)
    }
  }

  private let raster: Raster
  private let frame: Rect

  /// In font sizes of the name.
  private enum Span {
    /// Of a cut to either side, and between its samples.
    static let halfCut = 1.3, sample = 0.1
    /// The stretch past each end of the name that shows how its road looks.
    static let model = 0.6...8.0
    static let step = 0.5
    /// A crossing street or another name hides the road for so long.
    static let longestGap = 16.0
    static let shortest = 4.0, longest = 400.0
  }

  private static let leastMatch = 0.6
  /// In grays, as the spread of a cut. Blank paper and a park have less.
  private static let leastContrast = 5.0
  private static let turns = [0.0, -2, 2, -4, 4, -7, 7]
  private static let sidesteps = [0, -0.06, 0.06, -0.13, 0.13]
  /// Its heading is taken over so many steps, and it takes so many in a row to pick the road up again.
  private static let headingSteps = 8, fewestInRow = 3

  init(_ raster: Raster, frame: Rect) {
    self.raster = raster
    self.frame = frame
  }

  /// In points, through the name and on to where the road ends or is lost. Empty if none shows at either end.
  func road(of label: Label) -> [Point] {
    let (spine, size) = (label.spine.map { $0 * raster.scale }, label.size * raster.scale)
    guard spine.count > 1 else { return [] }
    let ends = [spine, spine.reversed()].map { line in
      let inner = line.first { $0.distance(to: line[0]) > 3 * size } ?? line[line.count - 1]
      return Place(point: line[0], direction: (line[0] - inner).unit)
    }
    let models = ends.map { model(beyond: $0, size: size) }
    let ways = zip(ends, [models, models.reversed()]).map { end, models in
      // The other end's model runs the other way.
      [models[0], models[1].reversed()].map { follow(from: end, model: $0, size: size) }.least { -$0.count } ?? []
    }
    guard Double(ways[0].count + ways[1].count) * Span.step >= Span.shortest else { return [] }
    // Each step wavers a little.
    let even = ways.map { way in
      way.indices.filter { (way.count - 1 - $0).isMultiple(of: Self.headingSteps / 2) }.map { way[$0] }
    }
    return (even[0].reversed() + spine + even[1]).map { $0 * (1 / raster.scale) }
  }

  /// A name's own direction is a few degrees off, and only at the road's do its edges come out sharp.
  private func model(beyond end: Place, size: Double) -> [Double] {
    let models = Self.turns.map { degrees in
      let start = Place(point: end.point, direction: end.direction.turned(by: Point(degrees: degrees)))
      let cuts = stride(from: Span.model.lowerBound, through: Span.model.upperBound, by: Span.step).map {
        cut(at: start.moved(on: $0 * size), size: size)
      }
      return cuts[0].indices.map { sample in cuts.map { $0[sample] }.median ?? 0 }
    }
    return models.least { -Self.spread(of: $0) } ?? []
  }

  private func follow(from start: Place, model: [Double], size: Double) -> [Point] {
    guard Self.spread(of: model) > Self.leastContrast else { return [] }
    var trail = [start.moved(on: -Double(Self.headingSteps) * Span.step * size).point, start.point]
    var place = start
    var (sure, inRow, gap) = (trail.count, 0, 0.0)
    while gap < Span.longestGap, Double(trail.count) * Span.step < Span.longest,
      frame.contains(place.point * (1 / raster.scale))
    {
      place = place.moved(on: Span.step * size)
      // After a gap, the road may have drifted.
      let tried = Self.sidesteps.map { place.moved(on: 0, aside: $0 * (1 + gap / 4) * size) }
      let matches = tried.map { Self.match(of: cut(at: $0, size: size), to: model) }
      guard let best = tried.indices.least(by: { -matches[$0] }), matches[best] > Self.leastMatch else {
        (inRow, gap) = (0, gap + Span.step)
        trail.removeLast(trail.count - sure)
        continue
      }
      place = tried[best]
      trail.append(place.point)
      inRow += 1
      guard inRow >= Self.fewestInRow else { continue }
      (sure, gap) = (trail.count, 0)
      let behind =
        trail.last { $0.distance(to: place.point) > Double(Self.headingSteps) * Span.step * size } ?? trail[0]
      place.direction = (place.point - behind).unit
    }
    return Array(trail[2..<sure])
  }

  /// Each sample is a mean over its surroundings, which evens out a scan's grain and lets no hairline slip through.
  private func cut(at place: Place, size: Double) -> [Double] {
    let count = (Span.halfCut / Span.sample).rounded().whole
    let along = place.direction * (Span.step * size / 4)
    let fine = (-3 * count - 3...3 * count + 3).map { sample in
      let point = place.moved(on: 0, aside: Double(sample) * Span.sample * size / 3).point
      return raster.gray(at: point - along) + raster.gray(at: point + along)
    }
    return (0...2 * count).map { fine[3 * $0...3 * $0 + 6].reduce(0, +) / 14 }
  }

  private static func spread(of cut: [Double]) -> Double {
    let mean = cut.reduce(0, +) / Double(cut.count)
    return (cut.reduce(0) { $0 + ($1 - mean) * ($1 - mean) } / Double(cut.count)).squareRoot()
  }

  /// 1 for the same cut, and 0 for one that differs from the model as much as blank paper does.
  private static func match(of cut: [Double], to model: [Double]) -> Double {
    let miss = spread(of: zip(cut, model).map(-)) / spread(of: model)
    return 1 - miss * miss
  }
}

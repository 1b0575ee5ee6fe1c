import BoltBase
import BoltPlaces

/// The roads that lie within some distance of a working hydrant, measured along them as the fire code does.
/// Closures come and go, and do not count.
package struct RoadCover {
  /// Part of a stretch that no hydrant covers.
  package struct Gap {
    package let street: String?
    package let sheet: String
    package let meters: Double
    /// Empty where the roads are not on the ground.
    package let places: [LonLat]
  }

  /// The working ones, and those of them that are too far from any road to count.
  package let hydrantCount: Int, offRoadCount: Int
  private let network: RoadNetwork
  private let meters: Double
  private let curbs: [Curb]
  private let search: ShortestPathSearch

  /// In meters: a shorter gap is within the error of the drawing.
  private static let shortestGap = 1.0

  /// `hydrants` are the working ones: where each lies in the plane, or nil if it has no place there.
  package init(meters: Double, from hydrants: [Point?], in network: RoadNetwork) {
    self.network = network
    self.meters = meters
    curbs = hydrants.compactMap { $0.flatMap { network.curb(of: $0, within: HoseLay.farthestSetback) } }
    hydrantCount = hydrants.count
    offRoadCount = hydrants.count - curbs.count
    search = ShortestPathSearch(.hose, from: curbs, in: network)
  }

  /// How far the nearest hydrant is, for a house that is not covered. It is infinite where no road leads to one.
  package func gap(at hit: Hit) -> Distance? {
    guard case .success(let house) = Stop.at(hit, in: network), let path = search.shortestPath(to: house.curb) else {
      return Distance(meters: .infinity)
    }
    return path.meters > meters ? Distance(meters: path.meters) : nil
  }

  /// Those that the sheets show, the longest first.
  package func gaps() -> [Gap] {
    let curbsByStretch = Dictionary(grouping: curbs) { $0.stretch.id }
    let gaps = network.graph.edges.indices.flatMap { id -> [Gap] in
      let spans = uncoveredSpans(of: network.graph.edges[id], hydrants: (curbsByStretch[id] ?? []).map { $0.along })
      guard !spans.isEmpty, let stretch = network.stretch(id) else { return [] }
      return spans.compactMap { gap(along: stretch.points.part(from: $0.lowerBound, to: $0.upperBound), of: stretch) }
    }
    return gaps.sorted { $0.meters > $1.meters }
  }

  private func gap(along line: [Point], of stretch: Stretch) -> Gap? {
    let samples = [line.point(at: line.length / 2), line[0], line[line.count - 1]]
    let spot = samples.lazy.compactMap { network.spots(showing: $0).first }.first
    return spot.map {
      Gap(street: stretch.name, sheet: $0.page.sheet, meters: line.length, places: line.compactMap(network.plane.place))
    }
  }

  /// A hydrant beyond either end counts as one on the edge's own line, that much farther out.
  private func uncoveredSpans(of edge: RoadGraph.Edge, hydrants: [Double]) -> [ClosedRange<Double>] {
    let before = -search.meters(toJunction: Int(edge.start))
    let after = edge.meters + search.meters(toJunction: Int(edge.end))
    let all = [before] + hydrants.sorted() + [after]
    return zip(all, all.dropFirst()).compactMap { one, next in
      let from = max(0, one + meters)
      let to = min(edge.meters, next - meters)
      return to - from >= Self.shortestGap ? from...to : nil
    }
  }
}

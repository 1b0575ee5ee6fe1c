import BoltBase
import BoltPlaces

/// Carries street names along the road lines: through junctions, and in from neighboring sheets.
enum RoadTracer {
  /// In points: how far outside the frame a neighbor's roads are still looked for.
  private static let overhang = 400.0
  /// In points: a road is compared with its neighbors' at spots this far apart.
  private static let sampleSpacing = 6.0
  private static let mostSamplesOfSegment = 200
  /// Two lines that share fewer samples only touch.
  private static let fewestSharedSamples = 2
  /// The cosine of the widest angle between two drawings of one road, about 14°.
  private static let parallel = 0.97
  /// In points, beyond the slack: how near the frame a cut line ends, and how far it is run on to share enough samples.
  private static let cutReach = 2.0
  private static let runOn = 14.0

  /// Names the unnamed roads that run on from named ones, each by the way of least doubt.
  static func spreadNames(_ roads: inout [Road]) {
    let continuations = Junctions(of: roads).continuations()
    let alreadyNamed = Set(roads.indices.filter { roads[$0].name != nil })
    var waiting = alreadyNamed
    while let surest = waiting.min(by: { (roads[$0].doubt, $0) < (roads[$1].doubt, $1) }) {
      waiting.remove(surest)
      for next in continuations[surest] ?? [] where !alreadyNamed.contains(next.road) {
        // The alley that runs on from the end of a street is not that street.
        guard roads[next.road].isNarrow == roads[surest].isNarrow else { continue }
        let doubt = roads[surest].doubt + next.doubt
        guard doubt < Road.Doubt.limit else { continue }
        if roads[next.road].take(roads[surest].name, ifSurerAt: doubt) { waiting.insert(next.road) }
      }
    }
  }

  /// Gives roads the names that the same roads have on neighboring sheets, where those are surer.
  /// `slack` is how far apart, in points, the two sheets may place the same spot.
  static func borrowNames(_ roads: inout [Road], from neighbors: [Road], frame: Rect, slack: Double) {
    let lenders = neighbors.filter { $0.name != nil && !$0.isGuessed }
    guard !lenders.isEmpty else { return }
    let lines = lenders.map { line(of: $0, runOnAt: frame, slack: slack) }
    let index = SegmentIndex(lines, within: frame.grown(by: overhang), side: 64)
    for position in roads.indices where roads[position].wantsSurerName {
      let sameRoads = linesAlong(roads[position], in: index, slack: slack).map { lenders[$0] }
      guard let lender = sameRoads.least(by: \.doubt) else { continue }
      roads[position].take(lender.name, ifSurerAt: lender.doubt + Road.Doubt.sheetEdge)
    }
    spreadNames(&roads)
  }

  /// Some producers cut lines exactly at the frame, so each is run on a little to meet its other half.
  private static func line(of road: Road, runOnAt frame: Rect, slack: Double) -> [Point] {
    func tip(_ end: Road.End) -> Point {
      let isAtFrame = abs(frame.depth(of: end.point)) < 2 * slack + cutReach
      return isAtFrame ? end.extended(by: slack + runOn) : end.point
    }
    return [tip(road.start)] + road.points + [tip(road.finish)]
  }

  /// The lines that run along a road for more than half as long as any does, in rising order.
  private static func linesAlong(_ road: Road, in index: SegmentIndex, slack: Double) -> [Int] {
    var sharedSamples: [Int: Int] = [:]
    for (from, to) in zip(road.points, road.points.dropFirst()) {
      let count = min(mostSamplesOfSegment, max(1, (from.distance(to: to) / sampleSpacing).whole))
      let direction = (to - from).unit
      for step in 0..<count {
        let sample = from + (to - from) * ((Double(step) + 0.5) / Double(count))
        for foot in index.feet(of: sample, within: slack) where abs(foot.tangent.dot(direction)) > parallel {
          sharedSamples[foot.line, default: 0] += 1
        }
      }
    }
    guard let most = sharedSamples.values.max(), most >= fewestSharedSamples else { return [] }
    return sharedSamples.filter { $0.value * 2 > most }.keys.sorted()
  }
}

extension Road {
  fileprivate var wantsSurerName: Bool { name == nil || (doubt > Doubt.straightOn && !isGuessed) }

  /// Returns whether the name was taken.
  @discardableResult fileprivate mutating func take(_ offered: StreetName?, ifSurerAt offeredDoubt: Double) -> Bool {
    guard name == nil || offeredDoubt < doubt else { return false }
    name = offered
    doubt = offeredDoubt
    return true
  }
}

import BoltBase
import Glibc

/// The roads around a page's houses, and what each costs a house by its place alone.
struct RoadMap {
  typealias House = HouseSite

  let roads: [Road]
  /// The usual distance from a number to the nearest street. Other distances are measured in it, to suit any scale.
  let setback: Double
  private let index: SegmentIndex
  /// For each road, its street: the first road of the same name.
  private let streets: [Int]

  /// In setbacks: how far roads are looked for, and how far if that finds no two.
  private static let nearReach = 4.5
  private static let farReach = 10.0
  private static let mostOptions = 6, mostAlleys = 1
  /// In setbacks: a road that is crossed nearer than this to the street only meets it there.
  private static let junctionReach = 0.3

  private enum Cost {
    /// A street's likelihood falls with this power of its distance.
    static let distancePower = 3.0
    /// In setbacks: added to each distance, so that lying right on a road is no proof.
    static let distanceFloor = 0.5
    static let acrossAnotherStreet = 2.0
    /// Less than a run of numbers earns, since a narrow road may be a street that lost its label.
    static let alley = 2.0
    /// For each setback that a house lies beyond the end of the road, and at most.
    static let pastEnd = 1.5
    static let mostPastEnd = 2.0
  }

  init(roads: [Road], houses: [House], frame: Rect) {
    self.roads = roads
    index = SegmentIndex(roads.map(\.points), within: frame.grown(by: max(frame.width, frame.height)), side: 96)
    setback = Self.usualSetback(of: houses, from: roads, in: index)
    streets = Self.streets(of: roads)
  }

  /// The streets around a house, nearest first.
  func options(for house: House) -> [StreetOption] {
    var feet = index.feet(of: house.center, within: Self.nearReach * setback)
    if feet.count(where: { !isAlley($0) }) < 2 { feet = index.feet(of: house.center, within: Self.farReach * setback) }
    // Among garden apartments, service drives would crowd out the streets.
    let crowd = Set(feet.filter(isAlley).dropFirst(Self.mostAlleys).map(\.line))
    return feet.filter { !crowd.contains($0.line) }.distinct { streets[$0.line] }.prefix(Self.mostOptions).map { foot in
      StreetOption(
        street: streets[foot.line], road: foot.line, offset: house.center - foot.point, tangent: foot.tangent,
        distance: foot.distance, placeCost: placeCost(of: house, at: foot))
    }
  }

  /// Whether a road runs between two points.
  func parts(_ point: Point, from other: Point) -> Bool { !index.crossings(from: point, to: other).isEmpty }

  private func isAlley(_ foot: SegmentIndex.Foot) -> Bool { roads[foot.line].isAlley }

  private func placeCost(of house: House, at foot: SegmentIndex.Foot) -> Double {
    let distanceCost = Cost.distancePower * log(Cost.distanceFloor + foot.distance / setback)
    let crossingCost = isAcrossAnotherStreet(house, from: foot) ? Cost.acrossAnotherStreet : 0
    let pastEnd = abs((house.center - foot.point).dot(foot.tangent)) / setback
    let alleyCost = isAlley(foot) ? Cost.alley : 0
    return distanceCost + crossingCost + min(Cost.mostPastEnd, Cost.pastEnd * pastEnd) + alleyCost
  }

  private func isAcrossAnotherStreet(_ house: House, from foot: SegmentIndex.Foot) -> Bool {
    index.crossings(from: house.center, to: foot.point).contains { line, point in
      let isAnotherStreet = streets[line] != streets[foot.line] && !roads[line].isAlley
      return isAnotherStreet && point.distance(to: foot.point) > Self.junctionReach * setback
    }
  }

  private static func streets(of roads: [Road]) -> [Int] {
    var firstOfName: [String: Int] = [:]
    return roads.enumerated().map { position, road in
      guard let key = road.name?.key else { return position }
      if let first = firstOfName[key] { return first }
      firstOfName[key] = position
      return position
    }
  }

  /// The median over a sample of the houses, and at least their font size.
  private static func usualSetback(of houses: [House], from roads: [Road], in index: SegmentIndex) -> Double {
    let sampleSize = 60
    let fontSize = houses.map(\.size).median ?? 6
    let farthestRoad = 40 * fontSize
    let withoutRoads = 6 * fontSize
    let sample = stride(from: 0, to: houses.count, by: max(1, houses.count / sampleSize))
    let distances = sample.compactMap { house in
      index.feet(of: houses[house].center, within: farthestRoad).first { !roads[$0.line].isAlley }?.distance
    }
    return max(fontSize, distances.median ?? withoutRoads)
  }
}
